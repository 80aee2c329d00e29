using System;
using System.Collections.Generic;

namespace Wits
{
    /// <summary>A wits_read_ function, with its arguments before the array gathered in one.</summary>
    internal unsafe delegate ErrorCode Reader<in TSubject>(ulong sim, TSubject subject, void* items, nuint size, nuint capacity, nuint* count);

    /// <summary>Reads the lists of the C API, with no garbage once the lists have grown.</summary>
    internal static unsafe class Lists
    {
        // Made once, since C# 9 would make a new delegate at each use of a method's name.
        public static readonly Reader<Entity> Tracks = Native.wits_read_tracks;
        public static readonly Reader<Entity> Foci = Native.wits_read_foci;
        public static readonly Reader<Entity> Sounds = Native.wits_read_sounds;
        public static readonly Reader<Entity> Stimuli = Native.wits_read_stimuli;
        public static readonly Reader<Entity> Probes = Native.wits_read_probes;
        public static readonly Reader<Entity> Objects = Native.wits_read_objects;
        public static readonly Reader<Entity> Changes = Native.wits_read_changes;
        public static readonly Reader<Entity> Messages = Native.wits_read_messages;
        public static readonly Reader<Entity> Claims = Native.wits_read_claims;
        public static readonly Reader<Entity> Squad = Native.wits_read_squad;
        public static readonly Reader<Entity> Path = Native.wits_read_path;
        public static readonly Reader<Entity> Belief = Native.wits_read_belief;
        public static readonly Reader<Entity> Motives = Native.wits_read_motives;
        public static readonly Reader<Entity> Lessons = Native.wits_read_lessons;
        public static readonly Reader<Entity> Explanation = Native.wits_read_explanation;
        public static readonly Reader<float> Nearby = Native.wits_read_nearby;

        public static readonly Reader<(Entity Agent, Overlays Overlays)> AgentLines = (sim, of, items, size, capacity, count) =>
            Native.wits_read_agent_lines(sim, of.Agent, (uint)of.Overlays, items, size, capacity, count);

        // These have no subject.
        public static readonly Reader<Entity> Intents = (sim, _, items, size, capacity, count) => Native.wits_read_intents(sim, items, size, capacity, count);
        public static readonly Reader<Entity> Events = (sim, _, items, size, capacity, count) => Native.wits_read_events(sim, items, size, capacity, count);
        public static readonly Reader<Entity> Requests = (sim, _, items, size, capacity, count) => Native.wits_read_requests(sim, items, size, capacity, count);
        public static readonly Reader<Entity> Entities = (sim, _, items, size, capacity, count) => Native.wits_read_entities(sim, items, size, capacity, count);
        public static readonly Reader<Entity> NamedTags = (sim, _, items, size, capacity, count) => Native.wits_read_named_tags(sim, items, size, capacity, count);
        public static readonly Reader<Entity> LevelLines = (sim, _, items, size, capacity, count) => Native.wits_read_level_lines(sim, items, size, capacity, count);

        /// <summary>The library writes here first, since a List does not show its array.</summary>
        [ThreadStatic]
        private static ulong[]? scratch;

        /// <summary>Clears and fills `into`, or else a new list.</summary>
        public static List<T> Read<T, TSubject>(Session session, Reader<TSubject> reader, TSubject subject, List<T>? into)
            where T : unmanaged
        {
            while (true)
            {
                scratch ??= new ulong[1024];
                nuint capacity = (nuint)scratch.Length * sizeof(ulong) / (nuint)sizeof(T);
                nuint count = 0;
                fixed (ulong* items = scratch)
                {
                    ErrorCode code = reader(session.Handle, subject, items, (nuint)sizeof(T), capacity, &count);
                    if (count <= capacity)
                    {
                        session.Check(code);
                        return Fill(into ?? new List<T>((int)count), (T*)items, (int)count);
                    }
                }
                scratch = new ulong[2 * count * (nuint)sizeof(T) / sizeof(ulong)];
            }
        }

        private static List<T> Fill<T>(List<T> list, T* items, int count)
            where T : unmanaged
        {
            list.Clear();
            for (int i = 0; i < count; i++)
            {
                list.Add(items[i]);
            }
            return list;
        }
    }
}
