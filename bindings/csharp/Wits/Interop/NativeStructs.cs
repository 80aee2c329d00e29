// The structs of the C API that the binding keeps to itself. The others are public as they are.

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSettings
    {
        public ulong Seed, Up;
        public uint MaxEntities, MaxSounds;
        public IntPtr User, IsBlocked, LightAt, ReadFile, ParallelFor, FindSoundWay, FindPath, FindEdges, Slide;
        public float Headroom;
        public uint MaxScents, Searches, FlowFields;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeSound
    {
        public Entity Maker;
        public Vector3 Position;
        public float Loudness;
        public TagSet Tags;
        public ulong RevealsMaker;
        public uint Team, Reserved;

        public static NativeSound Of(TagSet tags, float loudness, bool revealsMaker) =>
            new NativeSound { Tags = tags, Loudness = loudness, RevealsMaker = revealsMaker ? 1U : 0U };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeScent
    {
        public Vector3 Position;
        public TagSet Tags;
        public float Strength, Duration;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeGrid
    {
        public int Width, Height;
        public float CellSize;
        public Vector3 Origin;
        public Blocks* Cells;
        public float* Costs;
        public ulong HasNoDiagonals;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeNavMesh
    {
        public float Radius, Height, Climb;
        public Vector3* Vertices;
        public nuint VertexCount;
        public int* Indices;
        public nuint IndexCount;
        public int* Sizes;
        public nuint SizeCount;
        public float* Costs;
        public nuint CostCount;
        public WalkLink* Links;
        public nuint LinkCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeShape
    {
        public float Radius, Height;
        public Vector3* Points;
        public nuint PointCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeStimulus
    {
        public Entity Source;
        public Tag Kind;
        public bool RevealsSource;
        public Vector3 Direction;
        public float Strength;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeAttempt
    {
        public Tag Behavior;
        public TagSet Tags;
        public Entity Thing;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeLesson
    {
        public Tag Behavior, Motive;
        public TagSet Tags, Sometimes;
        public bool IsRule, IsAtLeast;
        public float Change, Odds, Delay, Confidence;
        public uint Count;
        public IntPtr Text;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeParameter
    {
        public IntPtr Name;
        public nuint IsRequired;
        public Value Fallback;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeCall
    {
        public ulong Simulation;
        public Entity Agent;
        public ulong HostId;
        public double Now;
        public Vector3 Position, Facing;
        public float Elapsed;
        public int IsFirst;
        public Value* Parameters;
        public nuint ParameterCount;
        public Entity Target;
        public Value* State;
        public nuint StateCount;
        public Vector3 Point, Velocity;
        public float Seconds;
        public uint Reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeTask
    {
        public IntPtr Name, User, Tick, Exit;
        public NativeParameter* Parameters;
        public nuint ParameterCount;
        public NativeParameter* State;
        public nuint StateCount;
        public IntPtr WindDown;
        public bool NeedsTarget;
        public float StopLimit;
    }

    internal enum Use { Input, Targets, Sense, Predictor, Generator, Test }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeFunction
    {
        public IntPtr Name, User, Evaluate;
        public Use Use;
        public bool NeedsTarget;
        public float Interval;
        public NativeParameter* Parameters;
        public nuint ParameterCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeWalk
    {
        public Entity Pursued;
        public Vector3 Goal;
        public bool GetsClose, NeedsClearWay;
        public float Pace, Reach;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeRow
    {
        public RowKind Kind;
        public int Parent;
        public Entity Target;
        public double Time, Value, Score;
        public Vector3 Position;
        public IntPtr Name, State, Note;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRecorderSettings
    {
        public float Interval;
        public uint Capacity;
        public byte* Title;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeRenaming
    {
        public ulong Saved, Now;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeLoadOptions
    {
        public bool KeepsLevel;
        public NativeRenaming* Renamings;
        public nuint RenamingCount;
    }
}
