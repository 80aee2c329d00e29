using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>
    /// The hash of a name, such as "intruder". A string converts to one, with no garbage after its first
    /// use. The default one is empty.
    /// </summary>
    public readonly struct Tag : IEquatable<Tag>
    {
        public readonly uint Hash;

        public Tag(string name) => Hash = TagNames.HashOf(name);

        internal Tag(uint hash) => Hash = hash;

        public bool IsEmpty => Hash == 0;

        public static implicit operator Tag(string name) => new Tag(name);
        public static bool operator ==(Tag a, Tag b) => a.Hash == b.Hash;
        public static bool operator !=(Tag a, Tag b) => a.Hash != b.Hash;
        public bool Equals(Tag other) => Hash == other.Hash;
        public override bool Equals(object? obj) => obj is Tag other && Equals(other);
        public override int GetHashCode() => (int)Hash;

        /// <summary>Its name, if C# or a loaded file has given that. Otherwise it is "#" and the hash.</summary>
        public override string ToString() => IsEmpty ? "" : TagNames.NameOf(Hash) ?? $"#{Hash:x8}";
    }

    /// <summary>Up to 16 tags, held inline, in no order. A string converts to a set of one, even if it has blanks in it.</summary>
    public unsafe struct TagSet : IEquatable<TagSet>
    {
        public const int Capacity = 16;

        /// <summary>An unused place is 0.</summary>
        private fixed uint hashes[Capacity];

        public TagSet(params Tag[] tags)
        {
            this = default;
            foreach (Tag tag in tags)
            {
                this = With(tag);
            }
        }

        public static implicit operator TagSet(string name) => default(TagSet).With(name);
        public static implicit operator TagSet(Tag tag) => default(TagSet).With(tag);

        public static bool operator ==(TagSet a, TagSet b) => a.Equals(b);
        public static bool operator !=(TagSet a, TagSet b) => !a.Equals(b);
        public readonly bool Equals(TagSet other) => ContainsAll(other) && other.ContainsAll(this);
        public override readonly bool Equals(object? obj) => obj is TagSet other && Equals(other);

        public override readonly int GetHashCode()
        {
            uint sum = 0;
            for (int i = 0; i < Capacity; i++)
            {
                sum += hashes[i];
            }
            return (int)sum;
        }

        public readonly bool ContainsAll(TagSet other)
        {
            for (int i = 0; i < Capacity; i++)
            {
                if (other.hashes[i] != 0 && IndexOf(other.hashes[i]) < 0)
                {
                    return false;
                }
            }
            return true;
        }

        public readonly bool Contains(Tag tag) => !tag.IsEmpty && IndexOf(tag.Hash) >= 0;

        /// <summary>A copy that has this tag too.</summary>
        public readonly TagSet With(Tag tag)
        {
            TagSet copy = this;
            if (!tag.IsEmpty && !Contains(tag))
            {
                int free = IndexOf(0);
                copy.hashes[free >= 0 ? free : throw new WitsException(ErrorCode.OverLimit, "a TagSet holds at most 16 tags")] = tag.Hash;
            }
            return copy;
        }

        /// <summary>A copy that lacks this tag.</summary>
        public readonly TagSet Without(Tag tag)
        {
            TagSet copy = this;
            if (Contains(tag))
            {
                copy.hashes[IndexOf(tag.Hash)] = 0;
            }
            return copy;
        }

        public readonly List<Tag> ToList()
        {
            var tags = new List<Tag>();
            for (int i = 0; i < Capacity; i++)
            {
                if (hashes[i] != 0)
                {
                    tags.Add(new Tag(hashes[i]));
                }
            }
            return tags;
        }

        /// <summary>The names in alphabetical order, with spaces between them.</summary>
        public override readonly string ToString()
        {
            List<string> names = ToList().ConvertAll(tag => tag.ToString());
            names.Sort(StringComparer.Ordinal);
            return string.Join(" ", names);
        }

        private readonly int IndexOf(uint hash)
        {
            for (int i = 0; i < Capacity; i++)
            {
                if (hashes[i] == hash)
                {
                    return i;
                }
            }
            return -1;
        }
    }
}
