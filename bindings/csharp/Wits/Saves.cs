using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits
{
    /// <summary>A simulation's state: as bytes that outlast the program, or as a quick snapshot.</summary>
    public sealed unsafe class Saves
    {
        private readonly Session session;

        internal Saves(Session session) => this.session = session;

        /// <summary>It is equal for equal states, on every platform.</summary>
        public ulong StateHash
        {
            get
            {
                ulong hash;
                session.Check(Native.wits_get_state_hash(session.Handle, &hash));
                return hash;
            }
        }

        /// <summary>The world and every agent.</summary>
        public byte[] Save()
        {
            void* bytes;
            nuint length;
            session.TellTagNames();
            return session.Bytes(Native.wits_save(session.Handle, &bytes, &length), &bytes, &length);
        }

        /// <summary>One agent with its body. It knows other entities by their host ids.</summary>
        public byte[] SaveAgent(Agent agent)
        {
            void* bytes;
            nuint length;
            session.TellTagNames();
            return session.Bytes(Native.wits_save_agent(session.Handle, session.Own(agent), &bytes, &length), &bytes, &length);
        }

        /// <summary>Load the archetypes first. No action starts or exits, and the future is the same.</summary>
        /// <param name="save">What <see cref="Save"/> gave.</param>
        /// <param name="keepLevel">Whether the grid, walls, zones, spots and stations stay as they are now.</param>
        /// <param name="hostIds">From a saved host id to what the game now calls that thing.</param>
        public void Load(ReadOnlySpan<byte> save, bool keepLevel = false, IReadOnlyDictionary<ulong, ulong>? hostIds = null) =>
            LoadEither(save, keepLevel, hostIds, null);

        /// <summary>Spawns a saved agent. It keeps what it knows, and its decider starts at the root.</summary>
        public Agent LoadAgent(ReadOnlySpan<byte> save, IReadOnlyDictionary<ulong, ulong>? hostIds = null)
        {
            Entity spawned;
            LoadEither(save, false, hostIds, &spawned);
            return new Agent(session, spawned);
        }

        /// <summary>A state to go back to, for rollback. Overwriting an earlier snapshot uses its memory again.</summary>
        public Snapshot TakeSnapshot(Snapshot? earlier = null)
        {
            ulong bits = earlier?.Bits ?? 0;
            session.Check(Native.wits_take_snapshot(session.Handle, &bits));
            return earlier ?? new Snapshot(session, bits);
        }

        /// <summary>No action starts or exits, and the future is the same.</summary>
        public void Restore(Snapshot snapshot) => session.Check(Native.wits_restore(session.Handle, snapshot.Bits));

        /// <summary>Loads one agent if `spawned` is given, and otherwise everything.</summary>
        private void LoadEither(ReadOnlySpan<byte> save, bool keepLevel, IReadOnlyDictionary<ulong, ulong>? hostIds, Entity* spawned)
        {
            NativeRenaming[]? renamings = hostIds?.Select(each => new NativeRenaming { Saved = each.Key, Now = each.Value }).ToArray();
            fixed (byte* first = &Spans.First(save))
            fixed (NativeRenaming* firstRenaming = renamings)
            {
                byte nothing = 0;
                byte* bytes = first != null ? first : &nothing; // An empty file is bad data, and no null pointer.
                var options = new NativeLoadOptions { KeepsLevel = keepLevel, Renamings = firstRenaming, RenamingCount = (nuint)(renamings?.Length ?? 0) };
                session.Check(spawned != null
                    ? Native.wits_load_agent(session.Handle, bytes, (nuint)save.Length, &options, (nuint)sizeof(NativeLoadOptions), spawned)
                    : Native.wits_load_with(session.Handle, bytes, (nuint)save.Length, &options, (nuint)sizeof(NativeLoadOptions)));
            }
            session.LearnTagNames();
        }
    }

    /// <summary>The whole state of one simulation at one moment. It lasts until it or that simulation is disposed of.</summary>
    public sealed class Snapshot : IDisposable
    {
        private readonly Session session;

        internal Snapshot(Session session, ulong bits) => (this.session, Bits) = (session, bits);

        internal ulong Bits { get; }

        public void Dispose()
        {
            if (session.IsOpen)
            {
                session.IsFound(Native.wits_free_snapshot(session.Handle, Bits));
            }
        }
    }
}
