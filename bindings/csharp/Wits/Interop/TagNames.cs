using System;
using System.Collections.Concurrent;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>The name of each tag that the program has used or loaded. Any thread may use it.</summary>
    internal static class TagNames
    {
        private static readonly ConcurrentDictionary<string, uint> Hashes = new ConcurrentDictionary<string, uint>();
        private static readonly Dictionary<uint, string> Names = new Dictionary<uint, string>();
        private static readonly List<string> InOrder = new List<string>();

        public static uint HashOf(string name)
        {
            if (Hashes.TryGetValue(name ?? throw new ArgumentNullException(nameof(name), "A tag's name is null."), out uint hash))
            {
                return hash;
            }
            hash = Native.wits_tag(Utf8.Name(name));
            lock (Names)
            {
                if (hash != 0 && Names.TryAdd(hash, name))
                {
                    InOrder.Add(name);
                }
                else if (hash != 0 && Names[hash] != name)
                {
                    throw new WitsException(ErrorCode.InvalidValue, $"the tags '{Names[hash]}' and '{name}' have the same hash; rename one");
                }
            }
            return Hashes.GetOrAdd(name, hash);
        }

        public static string? NameOf(uint hash)
        {
            lock (Names)
            {
                return Names.TryGetValue(hash, out string? name) ? name : null;
            }
        }

        /// <summary>They are numbered in the order of their first use.</summary>
        public static bool TryGetNth(int index, out string name)
        {
            lock (Names)
            {
                name = index < InOrder.Count ? InOrder[index] : "";
                return index < InOrder.Count;
            }
        }
    }
}
