// What a level is made of.

using System;
using System.Numerics;

namespace Wits
{
    /// <summary>What a cell of the grid blocks.</summary>
    [Flags]
    public enum Blocks : byte { Nothing = 0, Walking = 1, Sight = 2, Both = Walking | Sight }

    /// <summary>A line on the ground that blocks sight and walking.</summary>
    public struct Wall
    {
        public Vector3 From, To;

        /// <summary>With 0, it has no top.</summary>
        public float Height;

        public Wall(Vector3 from, Vector3 to, float height = 0) => (From, To, Height) = (from, to, height);
    }

    /// <summary>A part of a way that is not walked, such as a jump or a ladder.</summary>
    public struct WalkLink
    {
        /// <summary>It lies on the floor, or within a body's radius of it.</summary>
        public Vector3 From, To;

        /// <summary>The game's own name for it.</summary>
        public uint Id;
        public bool IsOneWay;

        /// <summary>Of each unit of its length. With 0, it is 1, as for plain floor.</summary>
        public float Cost;
    }

    /// <summary>Who may pass a door or take a link, by the tags of an agent's body.</summary>
    public struct Access
    {
        /// <summary>Keeps everybody out.</summary>
        public bool IsLocked;

        /// <summary>Muffles sound, and keeps nobody out.</summary>
        public bool IsShut;

        /// <summary>Unless it is empty, an agent needs one of these.</summary>
        public TagSet Only;

        /// <summary>An agent with any of these is kept out.</summary>
        public TagSet Except;
    }

    /// <summary>A box with a light and a noise of its own.</summary>
    public struct Zone
    {
        public Vector3 Low, High;

        /// <summary>From 0 for pitch dark to 1.</summary>
        public float Light;

        /// <summary>In multiples of the faintest sound that can be heard.</summary>
        public float Noise;

        public Zone(Vector3 low, Vector3 high, float light = 1, float noise = 0) => (Low, High, Light, Noise) = (low, high, light, noise);
    }

    /// <summary>A place that position queries can choose, such as a sniper's nest.</summary>
    public struct Spot
    {
        public Vector3 Position;

        /// <summary>Toward its cover, if it has any.</summary>
        public Vector3 Facing;
        public TagSet Tags;
    }

    /// <summary>
    /// An upright volume. Seen from above, it is the outline round up to eight points, widened by its radius.
    /// It reaches from its lowest point to its height above the highest.
    /// </summary>
    public sealed class Footprint
    {
        public Footprint(ReadOnlySpan<Vector3> points, float height = 0, float radius = 0)
        {
            Points = points.ToArray();
            Height = height;
            Radius = radius;
        }

        internal Vector3[] Points { get; }
        internal float Height { get; }
        internal float Radius { get; }

        /// <summary>A box along the axes, between two opposite corners.</summary>
        public static Footprint Box(Vector3 low, Vector3 high)
        {
            var corners = new Vector3[8];
            for (int i = 0; i < corners.Length; i++)
            {
                corners[i] = new Vector3((i & 1) == 0 ? low.X : high.X, (i & 2) == 0 ? low.Y : high.Y, (i & 4) == 0 ? low.Z : high.Z);
            }
            return new Footprint(corners);
        }

        /// <summary>`bottom` is the middle of its underside.</summary>
        public static Footprint Cylinder(Vector3 bottom, float radius, float height) => new Footprint(new[] { bottom }, height, radius);

        /// <summary>A thin sheet that stands on a line, such as the leaf of a door.</summary>
        public static Footprint Panel(Vector3 from, Vector3 to, float height) => new Footprint(new[] { from, to }, height);
    }

    /// <summary>Convex polygons that an engine has baked, wound either way.</summary>
    public sealed class NavMeshPolygons
    {
        public Vector3[] Vertices { get; set; } = Array.Empty<Vector3>();

        /// <summary>The corners of each polygon in turn.</summary>
        public int[] Indices { get; set; } = Array.Empty<int>();

        /// <summary>How many corners each polygon has. Without it, each has three.</summary>
        public int[]? Sizes { get; set; }

        /// <summary>Of a unit of length on each polygon. Without it, that is 1.</summary>
        public float[]? Costs { get; set; }
        public WalkLink[]? Links { get; set; }

        /// <summary>How far the polygons end from the walls.</summary>
        public float Radius { get; set; }

        /// <summary>Of the body that they were baked for.</summary>
        public float Height { get; set; }

        /// <summary>The highest step between two polygons, and the most that they float above the floor.</summary>
        public float Climb { get; set; }
    }
}
