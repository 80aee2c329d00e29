using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>IL2CPP looks for an attribute of this name on each method that native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>What a callback's `user` pointer leads to.</summary>
    internal abstract class CallbackTarget
    {
        protected CallbackTarget(Session session) => Session = session;

        public Session Session { get; }
    }

    /// <summary>
    /// The functions that the library calls. They are static, as IL2CPP needs, and none lets an
    /// exception out. After one, each gives the answer that does the least.
    /// </summary>
    internal static unsafe class Callbacks
    {
        // A delegate must outlive its pointer, so this holds each for good.
        private static readonly List<Delegate> Kept = new List<Delegate>();

        private static readonly byte[] ThrewReason = Utf8.Encode("its callback threw an exception");

        public static readonly IntPtr Tick = Pointer<TickFunction>(OnTick);
        public static readonly IntPtr WindDown = Pointer<TickFunction>(OnWindDown);
        public static readonly IntPtr Exit = Pointer<ExitFunction>(OnExit);
        public static readonly IntPtr Evaluate = Pointer<EvaluateFunction>(OnEvaluate);
        public static readonly IntPtr IsBlocked = Pointer<RayFunction>(OnIsBlocked);
        public static readonly IntPtr LightAt = Pointer<LightFunction>(OnLightAt);
        public static readonly IntPtr ReadFile = Pointer<FileFunction>(OnReadFile);
        public static readonly IntPtr ParallelFor = Pointer<ParallelFunction>(OnParallelFor);
        public static readonly IntPtr FindSoundWay = Pointer<SoundWayFunction>(OnFindSoundWay);
        public static readonly IntPtr FindPath = Pointer<PathFunction>(OnFindPath);
        public static readonly IntPtr FindEdges = Pointer<EdgesFunction>(OnFindEdges);
        public static readonly IntPtr Slide = Pointer<SlideFunction>(OnSlide);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status TickFunction(IntPtr user, NativeCall* call);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ExitFunction(IntPtr user, NativeCall* call, ExitReason reason);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double EvaluateFunction(IntPtr user, NativeCall* call);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int RayFunction(IntPtr user, SightLine* line);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate float LightFunction(IntPtr user, Vector3* point);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate IntPtr FileFunction(IntPtr user, IntPtr path, nuint* size);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ParallelFunction(IntPtr user, ulong sim, nuint count);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int SoundWayFunction(IntPtr user, SightLine* line, float mostLength, SoundWay* way);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PathFunction(IntPtr user, PathQuery* query, Vector3* corners, PathAnswer* answer);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate nuint EdgesFunction(IntPtr user, Vector3* position, float range, Edge* edges, nuint capacity);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void SlideFunction(IntPtr user, Vector3* from, Vector3* to);

        private static IntPtr Pointer<T>(T function)
            where T : Delegate
        {
            Kept.Add(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }

        [MonoPInvokeCallback(typeof(TickFunction))]
        private static Status OnTick(IntPtr user, NativeCall* call)
        {
            using var scope = new Scope<Word>(user);
            try
            {
                return scope.Target.Tick!(new Call(scope.Target, call));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                _ = Native.wits_give_reason(call->Simulation, ThrewReason); // It is refused for a condition.
                return Status.Failure;
            }
        }

        [MonoPInvokeCallback(typeof(TickFunction))]
        private static Status OnWindDown(IntPtr user, NativeCall* call)
        {
            using var scope = new Scope<Word>(user);
            try
            {
                return scope.Target.WindDown!(new Call(scope.Target, call));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return Status.Failure;
            }
        }

        [MonoPInvokeCallback(typeof(ExitFunction))]
        private static void OnExit(IntPtr user, NativeCall* call, ExitReason reason)
        {
            using var scope = new Scope<Word>(user);
            try
            {
                scope.Target.Exit!(new Call(scope.Target, call), reason);
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(EvaluateFunction))]
        private static double OnEvaluate(IntPtr user, NativeCall* call)
        {
            using var scope = new Scope<Word>(user);
            try
            {
                return scope.Target.Evaluate!(new Call(scope.Target, call));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(RayFunction))]
        private static int OnIsBlocked(IntPtr user, SightLine* line)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                return scope.Target.Settings.IsBlocked!(*line) ? 1 : 0;
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(LightFunction))]
        private static float OnLightAt(IntPtr user, Vector3* point)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                return scope.Target.Settings.LightAt!(*point);
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return 1;
            }
        }

        [MonoPInvokeCallback(typeof(FileFunction))]
        private static IntPtr OnReadFile(IntPtr user, IntPtr path, nuint* size)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                return scope.Target.ReadFile(Utf8.Decode(path), out *size);
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return IntPtr.Zero;
            }
        }

        [MonoPInvokeCallback(typeof(ParallelFunction))]
        private static void OnParallelFor(IntPtr user, ulong sim, nuint count)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                scope.Target.Settings.ParallelFor!(new Jobs(sim, (int)count));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(SoundWayFunction))]
        private static int OnFindSoundWay(IntPtr user, SightLine* line, float mostLength, SoundWay* way)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                return scope.Target.Settings.FindSoundWay!(*line, mostLength, ref *way) ? 1 : 0;
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(PathFunction))]
        private static void OnFindPath(IntPtr user, PathQuery* query, Vector3* corners, PathAnswer* answer)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                *answer = scope.Target.Settings.FindPath!(*query, new Span<Vector3>(corners, query->Capacity));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
            }
        }

        [MonoPInvokeCallback(typeof(EdgesFunction))]
        private static nuint OnFindEdges(IntPtr user, Vector3* position, float range, Edge* edges, nuint capacity)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                return (nuint)Math.Max(0, scope.Target.Settings.FindEdges!(*position, range, new Span<Edge>(edges, (int)capacity)));
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SlideFunction))]
        private static void OnSlide(IntPtr user, Vector3* from, Vector3* to)
        {
            using var scope = new Scope<Hooks>(user);
            try
            {
                *to = scope.Target.Settings.Slide!(*from, *to);
            }
            catch (Exception exception)
            {
                scope.Target.Session.Hold(exception);
            }
        }

        /// <summary>Finds a callback's target, and marks this thread as being in its session.</summary>
        private readonly ref struct Scope<T>
            where T : CallbackTarget
        {
            private readonly Session? outer;

            public Scope(IntPtr user)
            {
                Target = (T)GCHandle.FromIntPtr(user).Target;
                outer = Session.Enter(Target.Session);
            }

            public T Target { get; }

            public void Dispose() => Session.Leave(outer);
        }
    }
}
