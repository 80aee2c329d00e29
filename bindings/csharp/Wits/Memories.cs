// What an agent knows. Times are on its own clock.

using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>How an agent feels about a thing or a place.</summary>
    public enum Emotion { Neutral, Positive, Negative }

    /// <summary>How an agent last came to know something.</summary>
    public enum Source { OwnSenses, Told, Hearsay }

    public enum Alertness { Unaware, Suspicious, Alert }

    /// <summary>What an agent last found of an object. One that is passing has not been seen to stay anywhere.</summary>
    public enum Whereabouts { InPlace, Missing, Passing }

    public enum ChangeKind { Added, Removed, Moved, EmotionChanged, SoundChanged }

    /// <summary>Where an agent stands with a claim. The next update answers one that is asked for.</summary>
    public enum ClaimStatus { Asked, Waiting, Held }

    public enum WalkFailure { None, NoWay, NoFloorAtGoal, NoFloorUnderAgent, OutOfReach, Stuck, SearchGaveUp }

    /// <summary>What an agent remembers of something, as it seemed when it was last sensed.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Track
    {
        public readonly Entity Entity;
        public readonly ulong HostId;
        public readonly double LastSeen;
        public readonly Vector3 Position, Velocity;
        public readonly TagSet Tags;
        private readonly ulong isVisible;
        public readonly Entity Holder;
        public readonly Vector3 Facing;
        public readonly uint Team;
        public readonly Attitude Attitude;
        public readonly Emotion Emotion;
        public readonly Source Source;

        /// <summary>Whether it was looked for since it was lost.</summary>
        public readonly bool IsSearched;

        /// <summary>Whether the agent has headed for it, and found its place empty.</summary>
        public readonly bool IsMissing;
        public readonly double FirstSeen;

        public bool IsVisible => isVisible != 0;
    }

    /// <summary>How aware an agent is of one thing.</summary>
    public readonly struct Focus
    {
        public readonly Entity Entity;

        /// <summary>From 0 to 1.</summary>
        public readonly float Awareness;
        public readonly Alertness Alertness;
    }

    /// <summary>A sound, or the latest of a series from one source.</summary>
    public readonly struct Heard
    {
        /// <summary>It is null unless the sound reveals it.</summary>
        public readonly Entity Maker;

        /// <summary>The source, or the last corner on the sound's way.</summary>
        public readonly Vector3 Position;

        /// <summary>In multiples of the faintest that can be heard.</summary>
        public readonly float Level;
        public readonly TagSet Tags;
        public readonly Attitude Attitude;
        public readonly bool IsInvestigated;
        public readonly double Time;
    }

    /// <summary>A hit, a touch or another stimulus, or a series of them from one source.</summary>
    public readonly struct Felt
    {
        /// <summary>It is null unless the agent saw it, or the stimulus revealed it.</summary>
        public readonly Entity Source;
        public readonly Tag Kind;

        /// <summary>The sum over the series.</summary>
        public readonly float Strength;

        /// <summary>Toward the cause.</summary>
        public readonly Vector3 Direction;
        public readonly bool IsAnswered;
        public readonly double Time;
    }

    /// <summary>A place that an agent remembers.</summary>
    public readonly struct Probe
    {
        public readonly Vector3 Center;
        public readonly Emotion Mood;
        public readonly double LastVisit;
    }

    /// <summary>An object in an agent's probes, as it last seemed.</summary>
    public readonly struct RememberedObject
    {
        public readonly Entity Entity;
        public readonly TagSet Tags;
        public readonly Vector3 Position;
        public readonly Emotion Emotion;
        public readonly Whereabouts Whereabouts;
        public readonly Source Source;
        public readonly double LastSeen;
    }

    /// <summary>A difference between a place and the memory of it.</summary>
    public readonly struct Change
    {
        /// <summary>It is null for a sound.</summary>
        public readonly Entity Thing;

        /// <summary>Whom the agent saw holding it, if anybody.</summary>
        public readonly Entity Cause;
        public readonly ChangeKind Kind;
        public readonly TagSet Tags;

        /// <summary>Where it is, or where it was if it is removed.</summary>
        public readonly Vector3 Position;

        /// <summary>Where it was, if it has moved.</summary>
        public readonly Vector3 From;
        public readonly bool IsAlarming;

        /// <summary>Whether an ally caused it, or it has been looked into.</summary>
        public readonly bool IsExplained;
        public readonly double Time;
    }

    /// <summary>What only so many agents at a time may have: an entity, a named role, or a named part of an entity.</summary>
    public struct Claim
    {
        public Entity Thing;
        public Tag Name;

        /// <summary>How many may hold it at once. With 0, it is 1.</summary>
        public uint Count;
    }

    /// <summary>An agent's place in the line for a claim.</summary>
    public readonly struct Ticket
    {
        public readonly Claim Claim;
        public readonly ClaimStatus Status;

        /// <summary>How many agents hold it or will get it first.</summary>
        public readonly uint Ahead;
    }

    /// <summary>One member of a squad.</summary>
    public readonly struct Member
    {
        public readonly Entity Entity;
        public readonly Vector3 Position;
        public readonly Tag Role;
    }

    /// <summary>A place where a lost target may be.</summary>
    public readonly struct BeliefSpot
    {
        public readonly Vector3 Position;
        public readonly float Chance;
    }

    /// <summary>What an agent has only one of.</summary>
    public readonly struct AgentState
    {
        public readonly double Now;
        public readonly Archetype Archetype;

        /// <summary>Of its squad. It is null for an agent in none.</summary>
        public readonly Entity Leader;
        public readonly Tag Squad, Role;

        /// <summary>The lost target that its belief is about, if any.</summary>
        public readonly Entity BeliefSubject;

        /// <summary>Whether a task such as `take_cover` has chosen one.</summary>
        public readonly bool HasChosenSpot;
        public readonly Vector3 ChosenSpot;

        /// <summary>Why its latest failed walk failed.</summary>
        public readonly WalkFailure WalkFailure;

        /// <summary>Before it gave way to walls and bodies.</summary>
        public readonly Vector3 PreferredVelocity;
    }
}
