using System;

namespace Wits
{
    /// <summary>Records what agents do and think, for the inspector. It never changes what they do.</summary>
    public sealed unsafe class Recorder
    {
        private readonly Session session;

        internal Recorder(Session session) => this.session = session;

        /// <summary>
        /// Records every update from now on, in place of an earlier recording. It writes a frame each `interval`
        /// seconds, and beyond `capacity` bytes the oldest frames go.
        /// </summary>
        public void Start(string title = "Recording", float interval = 0.1f, uint capacity = 16 << 20)
        {
            session.TellTagNames();
            fixed (byte* text = Utf8.Encode(title))
            {
                // The C API would take 0 for its default, and here it means every tick.
                var settings = new NativeRecorderSettings { Title = text, Interval = interval == 0 ? float.Epsilon : interval, Capacity = capacity };
                session.Check(Native.wits_start_recording(session.Handle, &settings, (nuint)sizeof(NativeRecorderSettings)));
            }
        }

        /// <summary>Records what this agent thinks, and turns its tracing on. The other entities are only dots.</summary>
        public void Follow(Agent agent, string name = "") => session.Check(Native.wits_follow(session.Handle, session.Own(agent), Utf8.Encode(name)));

        public void Unfollow(Agent agent) => session.Check(Native.wits_unfollow(session.Handle, session.Own(agent)));

        /// <summary>All that is recorded so far, for the program `wits inspect`.</summary>
        public byte[] Recording()
        {
            void* bytes;
            nuint length;
            return session.Bytes(Native.wits_get_recording(session.Handle, &bytes, &length), &bytes, &length);
        }

        /// <summary>The same as a whole HTML page, to open in a browser.</summary>
        public string InspectorPage()
        {
            IntPtr text;
            return session.Text(Native.wits_get_inspector_page(session.Handle, &text), &text);
        }

        /// <summary>Drops the recording.</summary>
        public void Stop() => session.Check(Native.wits_stop_recording(session.Handle));
    }
}
