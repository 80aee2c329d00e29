// What the game reports about its things.

using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>How one team regards another.</summary>
    public enum Attitude { Neutral, Ally, Hostile }

    public struct Rgba
    {
        public byte Red, Green, Blue, Alpha;

        public Rgba(byte red, byte green, byte blue, byte alpha = 255) => (Red, Green, Blue, Alpha) = (red, green, blue, alpha);
    }

    /// <summary>One thing in the game. Every field may be left out.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        /// <summary>The game's own name for it. It cannot change.</summary>
        public ulong HostId;

        /// <summary>Who carries it. The game still moves it.</summary>
        public Entity Holder;

        /// <summary>At its feet.</summary>
        public Vector3 Position;

        /// <summary>It is shown to observers, and does not move the body.</summary>
        public Vector3 Velocity;

        /// <summary>With zero, it starts along +x, and is later left as it is.</summary>
        public Vector3 Facing;

        /// <summary>Avoidance and paths keep this much room.</summary>
        public float Radius;

        /// <summary>From its position up. Its eyes and ears are near the top.</summary>
        public float Height;

        /// <summary>From 0 to 1.</summary>
        public float Camouflage;

        /// <summary>The loudness of a sound that it makes all the time.</summary>
        public float Hum;

        /// <summary>Those of one team are allies, unless it is 0.</summary>
        public uint Team;
        public TagSet Tags;
        private ulong isSolid;

        /// <summary>With an alpha of 0, it is gray. Warm colors draw the eye.</summary>
        public Rgba Color;
        private readonly uint reserved;

        /// <summary>Whether avoidance goes round it, as paths do while it stays put. It is false by default.</summary>
        public bool IsSolid { readonly get => isSolid != 0; set => isSolid = value ? 1U : 0U; }
    }

    /// <summary>Where the game's physics has put a body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyPose
    {
        public Entity Entity;
        public Vector3 Position, Velocity;

        /// <summary>With zero, an agent faces where it intends to.</summary>
        public Vector3 Facing;
        private readonly uint reserved;
    }

    /// <summary>One of a simulation's entities.</summary>
    public readonly struct Listed
    {
        public readonly Entity Entity;
        public readonly ulong HostId;

        /// <summary>It is null unless the entity is an agent.</summary>
        public readonly Archetype Archetype;
    }
}
