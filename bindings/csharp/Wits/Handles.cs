using System;

namespace Wits
{
    /// <summary>A thing or an agent in one simulation. The default one is null.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>It stays the same through a save and a load, so a game can put it in its own save.</summary>
        public readonly ulong Bits;

        public Entity(ulong bits) => Bits = bits;

        public bool IsNull => Bits == 0;

        public static bool operator ==(Entity a, Entity b) => a.Bits == b.Bits;
        public static bool operator !=(Entity a, Entity b) => a.Bits != b.Bits;
        public bool Equals(Entity other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>As explanations write it, such as "#3.1".</summary>
        public override string ToString() => IsNull ? "nobody" : $"#{(uint)Bits}.{Bits >> 32}";
    }

    /// <summary>A loaded kind of agent. The default one is null.</summary>
    public readonly struct Archetype : IEquatable<Archetype>
    {
        /// <summary>It means something only to the simulation that loaded it.</summary>
        public readonly ulong Bits;

        public Archetype(ulong bits) => Bits = bits;

        public bool IsNull => Bits == 0;

        public static bool operator ==(Archetype a, Archetype b) => a.Bits == b.Bits;
        public static bool operator !=(Archetype a, Archetype b) => a.Bits != b.Bits;
        public bool Equals(Archetype other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Archetype other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
    }

    /// <summary>An obstacle, an area, a door or a link of a level. The default one is null.</summary>
    public readonly struct Feature : IEquatable<Feature>
    {
        /// <summary>It stays the same through a save and a load, so a game can put it in its own save.</summary>
        public readonly ulong Bits;

        public Feature(ulong bits) => Bits = bits;

        public bool IsNull => Bits == 0;

        public static bool operator ==(Feature a, Feature b) => a.Bits == b.Bits;
        public static bool operator !=(Feature a, Feature b) => a.Bits != b.Bits;
        public bool Equals(Feature other) => Bits == other.Bits;
        public override bool Equals(object? obj) => obj is Feature other && Equals(other);
        public override int GetHashCode() => Bits.GetHashCode();
    }
}
