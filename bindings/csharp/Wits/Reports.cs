// What agents report after an update.

using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>What an agent wants its body to do until its next update.</summary>
    public readonly struct Intent
    {
        public readonly Entity Agent;
        public readonly ulong HostId;
        public readonly Vector3 Velocity, Facing;

        /// <summary>Where its eyes point.</summary>
        public readonly Vector3 Gaze;

        /// <summary>The seconds that the velocity is planned for, or 0 if the agent was skipped.</summary>
        public readonly float Duration;

        /// <summary>The game should lower its body's height meanwhile.</summary>
        public readonly bool IsCrouching;

        /// <summary>Whether it is crossing <see cref="Link"/>, as by a jump or a ladder.</summary>
        public readonly bool HasLink;
        public readonly WalkLink Link;

        public override string ToString() => $"{Agent} wants {Velocity}";
    }

    /// <summary>Something that happened to an agent, that one of its tasks announced, or that it was told.</summary>
    public readonly struct AgentEvent
    {
        public readonly Entity Agent, Subject;
        public readonly ulong HostId, SubjectHostId;
        public readonly Tag Kind;
        public readonly Vector3 Position;
        public readonly double Value;

        /// <summary>Of a message.</summary>
        public readonly Entity Sender;

        internal AgentEvent(Tag kind, Entity subject, Vector3 position, double value, Entity agent = default)
        {
            this = default;
            (Kind, Subject, Position, Value, Agent) = (kind, subject, position, value, agent);
        }

        public override string ToString() => $"{Agent}: {Kind}" + (Subject.IsNull ? "" : $" {Subject}");
    }

    /// <summary>How far a <see cref="Request"/> has come.</summary>
    public enum Stage
    {
        /// <summary>Carry it out, and then call <see cref="Agent.Finish"/>.</summary>
        Running,

        /// <summary>Bring it to an end, and then call <see cref="Agent.Finish"/>.</summary>
        Stopping,

        /// <summary>The agent waits no longer, so cut it off.</summary>
        Dropped,
    }

    /// <summary>What the task `perform` asks of the game, such as an animation.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Request
    {
        public readonly Entity Agent, Subject;
        public readonly ulong HostId, SubjectHostId;

        /// <summary>No two of one agent share it.</summary>
        public readonly uint Id;
        public readonly Tag Name;

        /// <summary>Where the agent believes the subject to be, or else its own position.</summary>
        public readonly Vector3 Position;

        /// <summary>Whether it reached this stage in the latest update.</summary>
        public readonly bool IsNew;
        public readonly Stage Stage;
        private readonly uint reserved;
    }

    /// <summary>The clock, and the work since the simulation was made. A load leaves the latter as it is.</summary>
    public readonly struct Counters
    {
        public readonly double Now;
        public readonly ulong Ticks;

        /// <summary>Those that are alive now.</summary>
        public readonly ulong Agents;
        public readonly ulong Updates, Looks, Decisions, Arrivals;

        /// <summary>As the <see cref="Budgets"/> count it.</summary>
        public readonly ulong PathWork, Rays, Planning, SoundWork, QueryWork;

        /// <summary>Each tick adds the number of agents that it left waiting.</summary>
        public readonly ulong WaitsForPaths, WaitsForRays, WaitsForPlanning, WaitsForSound, WaitsForQueries;

        /// <summary>Items that a full store had no room for. An explanation says which.</summary>
        public readonly ulong Dropped;
    }
}
