using System;
using System.Numerics;

namespace Wits
{
    /// <summary>A 2D game has Z up, with z = 0.</summary>
    public enum UpAxis { Z, Y }

    public enum PathStatus
    {
        Unreachable,
        Found,

        /// <summary>The way ends as near to the goal as it can.</summary>
        Partial,

        /// <summary>The game is asked again in the next update.</summary>
        Searching,
        GaveUp,
    }

    /// <summary>Returns false if the sound does not arrive. The line goes from the ears to the source, and the way starts as that line.</summary>
    public delegate bool SoundWayFinder(SightLine line, float mostLength, ref SoundWay way);

    /// <summary>Writes the corners of a way, up to and including its end. The same question must get the same answer.</summary>
    public delegate PathAnswer PathFinder(PathQuery query, Span<Vector3> corners);

    /// <summary>Writes the edges within range, nearest first, and returns how many it wrote.</summary>
    public delegate int EdgeFinder(Vector3 position, float range, Span<Edge> edges);

    /// <summary>A line of sight. A cast should ignore the colliders of the two host ids.</summary>
    public readonly struct SightLine
    {
        public readonly Vector3 From, To;
        public readonly ulong FromHostId, ToHostId;
    }

    /// <summary>How a sound travels to a listener.</summary>
    public struct SoundWay
    {
        public float Length;

        /// <summary>The share of its level that is left after walls and doors.</summary>
        public float Transmission;

        /// <summary>The last corner on the way, or the source if there is none.</summary>
        public Vector3 HeardFrom;

        /// <summary>The sum of the way's turns, in radians.</summary>
        public float Bend;
    }

    /// <summary>What the game's own pathfinder is asked.</summary>
    public readonly struct PathQuery
    {
        public readonly ulong HostId;
        public readonly Vector3 From, To;
        public readonly float Radius;

        /// <summary>How many corners there is room for.</summary>
        public readonly int Capacity;
    }

    /// <summary>What the game's own pathfinder says about its corners.</summary>
    public struct PathAnswer
    {
        public PathStatus Status;

        /// <summary>Of the way's corners. The agent asks later for those that did not fit.</summary>
        public int Count;

        /// <summary>Whether <see cref="Link"/> follows the last corner.</summary>
        public bool HasLink;
        public WalkLink Link;
    }

    /// <summary>A line on the ground that a body cannot cross.</summary>
    public struct Edge
    {
        public Vector3 From, To;
        private uint isRim;

        /// <summary>Whether it bounds a body's center, as the rim of a navmesh does. The walkable side is then on its left.</summary>
        public bool IsRim { readonly get => isRim != 0; set => isRim = value ? 1U : 0U; }
    }

    /// <summary>The work that all agents together may do in one tick. 0 is the default, and uint.MaxValue is no limit.</summary>
    public struct Budgets
    {
        public uint Paths, Rays, Planning, Sound, Queries;
    }

    /// <summary>The jobs of one parallel-for, which are numbered from 0.</summary>
    public readonly struct Jobs
    {
        private readonly ulong sim;

        internal Jobs(ulong sim, int count) => (this.sim, Count) = (sim, count);

        public int Count { get; }

        /// <summary>Does the jobs from `begin` up to, but not including, `end`. Any thread may call it.</summary>
        public void Run(int begin, int end) => Session.ThrowIfError(Native.wits_run_jobs(sim, (nuint)begin, (nuint)end));
    }

    /// <summary>A simulation keeps a copy of these. A number that is left at 0 has its default.</summary>
    public sealed class SimulationSettings
    {
        public ulong Seed { get; set; }
        public UpAxis Up { get; set; }
        public uint MaxEntities { get; set; }

        /// <summary>Between two updates.</summary>
        public uint MaxSounds { get; set; }
        public uint MaxScents { get; set; }

        /// <summary>The path searches that may be under way at once.</summary>
        public uint Searches { get; set; }

        /// <summary>For agents that share paths.</summary>
        public uint FlowFields { get; set; }

        /// <summary>The game's ray cast. Without it, the grid and the walls block sight.</summary>
        public Func<SightLine, bool>? IsBlocked { get; set; }

        /// <summary>The light at a point, from 0 to 1. Without it, the level's ambience and zones give that.</summary>
        public Func<Vector3, float>? LightAt { get; set; }

        /// <summary>A file's bytes, or null if there is no such file. Without it, files come from the disk.</summary>
        public Func<string, byte[]?>? ReadFile { get; set; }

        /// <summary>
        /// Runs ranges of the jobs on the game's threads, and returns when all are done. Actions, conditions,
        /// <see cref="IsBlocked"/> and <see cref="LightAt"/> then run on those threads too.
        /// </summary>
        public Action<Jobs>? ParallelFor { get; set; }

        /// <summary>Without it, sounds go round the level's corners.</summary>
        public SoundWayFinder? FindSoundWay { get; set; }

        /// <summary>The game's own pathfinder, in place of a grid or a navmesh.</summary>
        public PathFinder? FindPath { get; set; }

        /// <summary>With <see cref="FindPath"/>, for avoidance.</summary>
        public EdgeFinder? FindEdges { get; set; }

        /// <summary>With <see cref="FindPath"/>: where a body that heads from one point to another ends up.</summary>
        public Func<Vector3, Vector3, Vector3>? Slide { get; set; }

        /// <summary>With <see cref="FindPath"/>: a goal further than this above or below an agent is on another floor.</summary>
        public float Headroom { get; set; }

        internal SimulationSettings Copy() => (SimulationSettings)MemberwiseClone();
    }
}
