using System.Collections.Generic;
using System.Numerics;

namespace Wits
{
    /// <summary>
    /// What one agent knows. A list is empty if its archetype lacks that faculty. Each method clears, fills and
    /// returns the list that it is given, and makes a new one if that is null.
    /// </summary>
    public readonly unsafe struct AgentMemory
    {
        private readonly Agent agent;

        internal AgentMemory(Agent agent) => this.agent = agent;

        public List<Track> Tracks(List<Track>? into = null) => Read(Lists.Tracks, into);

        /// <summary>It is null if the agent has no track of that entity.</summary>
        public Track? TrackOf(Entity about)
        {
            Track track;
            agent.Session.Check(Native.wits_get_track(agent.Sim, agent, about, &track, (nuint)sizeof(Track)));
            return track.Entity.IsNull ? null : (Track?)track;
        }

        /// <summary>Where it expects something that it tracks to be, `seconds` from now.</summary>
        public (Vector3 MostLikely, float Deviation) Predict(Entity about, float seconds = 0)
        {
            Vector3 mostLikely;
            float deviation;
            agent.Session.Check(Native.wits_predict(agent.Sim, agent, about, seconds, &mostLikely, &deviation));
            return (mostLikely, deviation);
        }

        /// <summary>How aware it is of each thing, with `awareness` or a `reaction_time`.</summary>
        public List<Focus> Foci(List<Focus>? into = null) => Read(Lists.Foci, into);
        public List<Heard> Sounds(List<Heard>? into = null) => Read(Lists.Sounds, into);
        public List<Felt> Stimuli(List<Felt>? into = null) => Read(Lists.Stimuli, into);
        public List<Probe> Probes(List<Probe>? into = null) => Read(Lists.Probes, into);

        /// <summary>Those in its probes.</summary>
        public List<RememberedObject> Objects(List<RememberedObject>? into = null) => Read(Lists.Objects, into);

        /// <summary>How its probes' places differ from its memory of them.</summary>
        public List<Change> Changes(List<Change>? into = null) => Read(Lists.Changes, into);

        /// <summary>Oldest first.</summary>
        public List<AgentEvent> Messages(List<AgentEvent>? into = null) => Read(Lists.Messages, into);

        /// <summary>Those that it holds or waits for.</summary>
        public List<Ticket> Claims(List<Ticket>? into = null) => Read(Lists.Claims, into);

        /// <summary>The members, with itself.</summary>
        public List<Member> Squad(List<Member>? into = null) => Read(Lists.Squad, into);

        /// <summary>The corners of its path that lie ahead.</summary>
        public List<Vector3> Path(List<Vector3>? into = null) => Read(Lists.Path, into);

        /// <summary>Where its lost target may be.</summary>
        public List<BeliefSpot> Belief(List<BeliefSpot>? into = null) => Read(Lists.Belief, into);

        private List<T> Read<T>(Reader<Entity> reader, List<T>? into)
            where T : unmanaged => Lists.Read(agent.Session, reader, agent.Entity, into);
    }
}
