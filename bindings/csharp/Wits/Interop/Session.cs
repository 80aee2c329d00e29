using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wits
{
    /// <summary>
    /// The link to one native simulation. It turns errors into exceptions, and holds an exception from a
    /// callback until the native code has returned.
    /// </summary>
    internal sealed unsafe class Session
    {
        /// <summary>The session whose callback this thread is in.</summary>
        [ThreadStatic]
        private static Session? running;

        private readonly List<GCHandle> kept = new List<GCHandle>();
        private ExceptionDispatchInfo? thrown;
        private ulong handle;
        private int tagNamesTold;

        public ulong Handle => handle != 0 ? handle : throw new ObjectDisposedException(nameof(Simulation));

        public bool IsOpen => handle != 0;

        /// <summary>The library's own error, whatever any callback has thrown.</summary>
        public static void ThrowIfError(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
            {
                throw new WitsException(code, Utf8.Decode(Native.wits_last_error()));
            }
        }

        public static Session? Enter(Session session)
        {
            Session? outer = running;
            running = session;
            return outer;
        }

        public static void Leave(Session? outer) => running = outer;

        public void Open(NativeSettings settings)
        {
            ulong made = 0;
            try
            {
                ThrowIfError(Native.wits_create(&settings, (nuint)sizeof(NativeSettings), &made));
            }
            finally
            {
                if (made == 0)
                {
                    ReleaseKept();
                }
            }
            handle = made;
        }

        /// <summary>An exception from an action's exit still leaves it closed.</summary>
        public void Close()
        {
            if (IsOpen)
            {
                ThrowIfError(Native.wits_destroy(handle));
                handle = 0;
                ReleaseKept();
                Check(ErrorCode.Ok);
            }
        }

        /// <summary>A `user` pointer for the object, which stays alive until the session is closed.</summary>
        public IntPtr Keep(object target)
        {
            kept.Add(GCHandle.Alloc(target));
            return GCHandle.ToIntPtr(kept[kept.Count - 1]);
        }

        /// <summary>Keeps the first exception of the present call.</summary>
        public void Hold(Exception exception) => Interlocked.CompareExchange(ref thrown, ExceptionDispatchInfo.Capture(exception), null);

        /// <summary>Throws what a callback threw during the call, or else the call's own error.</summary>
        public void Check(ErrorCode code)
        {
            // A call from a callback, or one that another thread was refused, did not lead to it.
            if (thrown != null && running != this && code != ErrorCode.WrongTime)
            {
                Interlocked.Exchange(ref thrown, null)?.Throw();
            }
            ThrowIfError(code);
        }

        /// <summary>The same, for a call where NotFound is an answer.</summary>
        public bool IsFound(ErrorCode code)
        {
            Check(code == ErrorCode.NotFound ? ErrorCode.Ok : code);
            return code == ErrorCode.Ok;
        }

        /// <summary>For a call that lends a text.</summary>
        public string Text(ErrorCode code, IntPtr* text)
        {
            Check(code);
            return Utf8.Decode(*text);
        }

        /// <summary>For a call that lends bytes.</summary>
        public byte[] Bytes(ErrorCode code, void** bytes, nuint* length)
        {
            Check(code);
            return new ReadOnlySpan<byte>(*bytes, checked((int)*length)).ToArray();
        }

        /// <summary>Lets lessons, explanations and recordings show the tags that C# has named.</summary>
        public void TellTagNames()
        {
            while (TagNames.TryGetNth(tagNamesTold, out string name))
            {
                ErrorCode code = Native.wits_add_tag_name(Handle, Utf8.Encode(name));
                tagNamesTold += code == ErrorCode.WrongTime ? 0 : 1;
                Check(code);
            }
        }

        /// <summary>Lets Tag.ToString show the names in the loaded files.</summary>
        public void LearnTagNames()
        {
            foreach (Tag tag in Lists.Read<Tag, Entity>(this, Lists.NamedTags, default, null))
            {
                IntPtr name;
                TagNames.HashOf(Text(Native.wits_get_tag_name(Handle, tag, &name), &name));
            }
        }

        /// <summary>An entity means something only in its own simulation, and an Agent knows which that is.</summary>
        public Entity Own(Agent agent) =>
            agent.Session == this ? agent.Entity : throw new WitsException(ErrorCode.NotFound, "the agent belongs to another simulation");

        public Body GetBody(Entity entity)
        {
            Body body;
            Check(Native.wits_get_body(Handle, entity, &body, (nuint)sizeof(Body)));
            return body;
        }

        private void ReleaseKept()
        {
            kept.ForEach(each => each.Free());
            kept.Clear();
        }
    }
}
