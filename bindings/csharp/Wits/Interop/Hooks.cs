using System;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>The settings of one simulation, as its hooks reach them.</summary>
    internal sealed class Hooks : CallbackTarget
    {
        /// <summary>The file that the library is reading.</summary>
        private GCHandle file;

        public Hooks(Session session, SimulationSettings settings)
            : base(session) => Settings = settings;

        public SimulationSettings Settings { get; }

        public NativeSettings ToNative() => new NativeSettings
        {
            Seed = Settings.Seed,
            Up = (ulong)Settings.Up,
            MaxEntities = Settings.MaxEntities,
            MaxSounds = Settings.MaxSounds,
            User = Session.Keep(this),
            IsBlocked = PointerIf(Settings.IsBlocked, Callbacks.IsBlocked),
            LightAt = PointerIf(Settings.LightAt, Callbacks.LightAt),
            ReadFile = PointerIf(Settings.ReadFile, Callbacks.ReadFile),
            ParallelFor = PointerIf(Settings.ParallelFor, Callbacks.ParallelFor),
            FindSoundWay = PointerIf(Settings.FindSoundWay, Callbacks.FindSoundWay),
            FindPath = PointerIf(Settings.FindPath, Callbacks.FindPath),
            FindEdges = PointerIf(Settings.FindEdges, Callbacks.FindEdges),
            Slide = PointerIf(Settings.Slide, Callbacks.Slide),
            Headroom = Settings.Headroom,
            MaxScents = Settings.MaxScents,
            Searches = Settings.Searches,
            FlowFields = Settings.FlowFields,
        };

        public static IntPtr PointerIf(Delegate? given, IntPtr callback) => given != null ? callback : IntPtr.Zero;

        /// <summary>The bytes stay pinned until the next file, or until ReleaseFile.</summary>
        public IntPtr ReadFile(string path, out nuint size)
        {
            ReleaseFile();
            byte[]? bytes = Settings.ReadFile!(path);
            size = (nuint)(bytes?.Length ?? 0);
            if (bytes == null)
            {
                return IntPtr.Zero;
            }
            file = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            return file.AddrOfPinnedObject();
        }

        public void ReleaseFile()
        {
            if (file.IsAllocated)
            {
                file.Free();
            }
        }
    }
}
