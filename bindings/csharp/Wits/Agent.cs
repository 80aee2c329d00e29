using System;
using System.Collections.Generic;
using System.Numerics;

namespace Wits
{
    /// <summary>Who holds a thing, as an agent sees it.</summary>
    public enum Holder { Any, Nobody, Self, Ally, Stranger }

    /// <summary>How an agent feels about the things that match all that this names.</summary>
    public struct Feeling
    {
        public Emotion Emotion;

        /// <summary>Or a side, such as "@ally".</summary>
        public Tag Tag;
        public Holder HeldBy;
        public Entity Thing;

        /// <summary>Names a thing before it exists.</summary>
        public ulong HostId;
    }

    /// <summary>
    /// A handle to one character, which converts to its <see cref="Entity"/>. It stays valid through a save
    /// and a load. Once the agent is removed, using it throws.
    /// </summary>
    public readonly unsafe struct Agent : IEquatable<Agent>
    {
        private readonly Session? session;

        internal Agent(Session session, Entity entity) => (this.session, Entity) = (session, entity);

        public Entity Entity { get; }

        public bool IsAlive
        {
            get
            {
                AgentState state;
                return session != null && session.IsOpen &&
                    session.IsFound(Native.wits_get_agent_state(Sim, Entity, &state, (nuint)sizeof(AgentState)));
            }
        }

        /// <summary>As the game last reported it.</summary>
        public Body Body => Session.GetBody(Entity);

        /// <summary>What it has sensed and remembers.</summary>
        public AgentMemory Memory => new AgentMemory(this);

        /// <summary>Its motives and what it has learned.</summary>
        public Mind Mind => new Mind(this);

        public AgentState State
        {
            get
            {
                AgentState state;
                Session.Check(Native.wits_get_agent_state(Sim, Entity, &state, (nuint)sizeof(AgentState)));
                return state;
            }
        }

        internal Session Session => session ?? throw new WitsException(ErrorCode.NotFound, "the Agent is the default one, and was never spawned");
        internal ulong Sim => Session.Handle;

        public static implicit operator Entity(Agent agent) => agent.Entity;
        public static bool operator ==(Agent a, Agent b) => a.Equals(b);
        public static bool operator !=(Agent a, Agent b) => !a.Equals(b);
        public bool Equals(Agent other) => session == other.session && Entity == other.Entity;
        public override bool Equals(object? obj) => obj is Agent other && Equals(other);
        public override int GetHashCode() => Entity.GetHashCode();
        public override string ToString() => Entity.ToString();

        /// <summary>After <see cref="Simulation.Publish"/>, with a `dt` of its own.</summary>
        public void Update(float dt) => Session.Check(Native.wits_update_agent(Sim, Entity, dt));

        /// <summary>A blackboard value, by the key that its file declares.</summary>
        public Value Get(string key)
        {
            Value value;
            Session.Check(Native.wits_get_value(Sim, Entity, Utf8.Name(key), &value));
            return value;
        }

        /// <summary>The value must be of the kind that the key was declared with.</summary>
        public void Set(string key, Value value) => Session.Check(Native.wits_set_value(Sim, Entity, Utf8.Name(key), &value));

        /// <summary>A route has up to 16 points.</summary>
        public void SetRoute(string key, ReadOnlySpan<Vector3> points)
        {
            fixed (Vector3* first = &Spans.First(points))
            {
                Session.Check(Native.wits_set_route(Sim, Entity, Utf8.Name(key), first, (nuint)points.Length));
            }
        }

        /// <summary>Offers an event to its next decision. Returns false if no task listens for it and it keeps no messages.</summary>
        public bool Send(Tag kind, Entity subject = default, Vector3 position = default, double value = 0)
        {
            var sent = new AgentEvent(kind, subject, position, value, Entity);
            _ = State; // A stale handle throws, and does not pass for an agent that is not listening.
            return Session.IsFound(Native.wits_send_event(Sim, &sent, (nuint)sizeof(AgentEvent)));
        }

        /// <summary>Reports how a <see cref="Request"/> went.</summary>
        public void Finish(uint id, bool succeeded = true) => Session.Check(Native.wits_finish_request(Sim, Entity, id, succeeded));

        /// <summary>Gives it a track of an entity, as that now is or as it is described, and makes it alert to that.</summary>
        public void Tell(Entity about, Body? described = null)
        {
            Body body = described.GetValueOrDefault();
            Session.Check(Native.wits_tell(Sim, Entity, about, described.HasValue ? &body : null, (nuint)sizeof(Body)));
        }

        /// <summary>A hit. It learns who the attacker is only if it has that in view. It needs `stimuli`.</summary>
        public void Damage(float amount, Entity attacker = default) => Session.Check(Native.wits_damage(Sim, Entity, amount, attacker));

        /// <summary>A bump, which gives it a track of the other. It needs `stimuli`.</summary>
        public void Touch(Entity other) => Session.Check(Native.wits_touch(Sim, Entity, other));

        /// <summary>A stimulus of the game's own, which it reports as an event of that kind. It needs `stimuli`.</summary>
        public void Feel(Tag kind, float strength = 1, Entity source = default, Vector3 direction = default, bool revealsSource = false)
        {
            var stimulus = new NativeStimulus { Kind = kind, Strength = strength, Source = source, Direction = direction, RevealsSource = revealsSource };
            Session.Check(Native.wits_feel(Sim, Entity, &stimulus, (nuint)sizeof(NativeStimulus)));
        }

        /// <summary>Replaces the rule with the same subject, for this agent alone.</summary>
        public void SetFeeling(Feeling feeling) => Session.Check(Native.wits_set_feeling(Sim, Entity, &feeling, (nuint)sizeof(Feeling)));

        /// <summary>It takes what happens to the thing in the next two seconds as its own doing.</summary>
        public void ExpectChange(Entity thing) => Session.Check(Native.wits_expect_change(Sim, Entity, thing));

        /// <summary>Its level of detail. It senses and decides only once in this many seconds, and 0 is full detail.</summary>
        public void SetDetail(float interval) => Session.Check(Native.wits_set_detail(Sim, Entity, interval));

        /// <summary>It exits its running tasks, releases its claims and stands still, until its next decision.</summary>
        public void Stop() => Session.Check(Native.wits_stop(Sim, Entity));

        /// <summary>Moves it to its team's squad of this name, in the next update.</summary>
        public void JoinSquad(Tag name) => Session.Check(Native.wits_join_squad(Sim, Entity, name));
        public void LeaveSquad() => Session.Check(Native.wits_leave_squad(Sim, Entity));
        public void LeadSquad() => Session.Check(Native.wits_lead_squad(Sim, Entity));

        /// <summary>With tracing, an explanation also says why each other branch lost.</summary>
        public void SetTracing(bool enabled) => Session.Check(Native.wits_set_tracing(Sim, Entity, enabled ? 1 : 0));

        /// <summary>Why it does what it does, in words.</summary>
        public string Explain()
        {
            IntPtr text;
            return Session.Text(Native.wits_explain(Sim, Entity, &text), &text);
        }

        /// <summary>The same as data. Parents come before their children.</summary>
        public IReadOnlyList<ExplanationRow> Explanation() => ExplanationRow.Link(Lists.Read<NativeRow, Entity>(Session, Lists.Explanation, Entity, null));

        /// <summary>What it senses, remembers and plans, as lines to draw.</summary>
        public List<DebugLine> Lines(Overlays overlays, List<DebugLine>? into = null) => Lists.Read(Session, Lists.AgentLines, (Entity, overlays), into);
    }
}
