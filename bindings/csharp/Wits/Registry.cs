using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>What an action's tick gives.</summary>
    public enum Status { Failure = 0, Success = 1, Running = 2 }

    public enum ExitReason
    {
        Failure = 0,
        Success = 1,

        /// <summary>Another branch took over.</summary>
        Interrupted = 3,

        /// <summary>Its agent was removed, stopped or reloaded.</summary>
        Stopped = 4,
    }

    public delegate Status ActionTick(Call call);

    public delegate void ActionExit(Call call, ExitReason reason);

    public delegate bool Condition(Call call);

    public delegate double Measure(Call call);

    /// <summary>Gives its answers through the call, as by <see cref="Call.OfferTarget"/>.</summary>
    public delegate void Provider(Call call);

    /// <summary>A parameter that a file can give, or a value of an action's own state.</summary>
    public readonly struct Parameter
    {
        /// <summary>The fallback is its value until another is given, and decides its kind.</summary>
        public Parameter(string name, Value fallback, bool required = false) => (Name, Fallback, IsRequired) = (name, fallback, required);

        public string Name { get; }
        public Value Fallback { get; }
        public bool IsRequired { get; }
    }

    /// <summary>The game's own names for archetype files. One of them replaces a stock name.</summary>
    public sealed unsafe class Registry
    {
        private readonly Session session;

        internal Registry(Session session) => this.session = session;

        /// <summary>A JSON Schema with these names, for editors and for the program `wits check`.</summary>
        public string Schema()
        {
            IntPtr text;
            return session.Text(Native.wits_get_schema(session.Handle, &text), &text);
        }

        /// <summary>A task of the game's own.</summary>
        /// <param name="name">What a file calls it.</param>
        /// <param name="tick">Is called at each decision, for as long as it returns Running.</param>
        /// <param name="exit">Is called once for each start. A load or a restore neither starts nor exits an action.</param>
        /// <param name="parameters">What a file can give it. The first may be written without its name.</param>
        /// <param name="state">Up to 16 values that it keeps while it runs, and that saves hold.</param>
        /// <param name="windDown">From an interruption on, is called in place of `tick`, for as long as it returns Running.</param>
        /// <param name="stopLimit">The most seconds that `windDown` gets.</param>
        /// <param name="needsTarget">Whether a file can use it only where there is a target.</param>
        public void AddAction(string name, ActionTick tick, ActionExit? exit = null, Parameter[]? parameters = null, Parameter[]? state = null, ActionTick? windDown = null, float stopLimit = 5, bool needsTarget = false)
        {
            var word = new Word(session, name, parameters) { Tick = tick, Exit = exit, WindDown = windDown, State = Word.Copy(state) };
            using var memory = new NativeMemory();
            NativeTask task = TaskFor(word, needsTarget, memory);
            task.StopLimit = stopLimit == 0 ? float.Epsilon : stopLimit; // The C API would take 0 for its default.
            session.Check(Native.wits_add_action(session.Handle, &task, (nuint)sizeof(NativeTask)));
        }

        /// <summary>A task that is true or false, which also works in expressions. It gets a target only with `needsTarget`.</summary>
        public void AddCondition(string name, Condition holds, Parameter[]? parameters = null, bool needsTarget = false)
        {
            var word = new Word(session, name, parameters) { Tick = call => holds(call) ? Status.Success : Status.Failure };
            using var memory = new NativeMemory();
            NativeTask task = TaskFor(word, needsTarget, memory);
            session.Check(Native.wits_add_condition(session.Handle, &task, (nuint)sizeof(NativeTask)));
        }

        /// <summary>A number for expressions and considerations. It gets a target only with `needsTarget`.</summary>
        public void AddInput(string name, Measure measure, Parameter[]? parameters = null, bool needsTarget = false) =>
            AddFunction(Use.Input, name, measure, parameters, needsTarget);

        /// <summary>A list for a `for_each`. It calls <see cref="Call.OfferTarget"/>.</summary>
        public void AddTargets(string name, Provider list, Parameter[]? parameters = null) => AddFunction(Use.Targets, name, WithNoResult(list), parameters);

        /// <summary>A sense, which is used each `interval` seconds. It calls <see cref="Call.Detect"/> or <see cref="Call.ReportClue"/>.</summary>
        public void AddSense(string name, Provider sense, float interval = 0, Parameter[]? parameters = null) =>
            AddFunction(Use.Sense, name, WithNoResult(sense), parameters, interval: interval);

        /// <summary>It calls <see cref="Call.OfferPoint"/> with where the target most likely is, and returns the deviation.</summary>
        public void AddPredictor(string name, Measure predict, Parameter[]? parameters = null) => AddFunction(Use.Predictor, name, predict, parameters);

        /// <summary>For position queries. It calls <see cref="Call.OfferPoint"/> for each candidate.</summary>
        public void AddGenerator(string name, Provider generate, Parameter[]? parameters = null) => AddFunction(Use.Generator, name, WithNoResult(generate), parameters);

        /// <summary>For position queries. It measures <see cref="Call.Point"/>, and a NaN rules that out.</summary>
        public void AddTest(string name, Measure measure, Parameter[]? parameters = null) => AddFunction(Use.Test, name, measure, parameters);

        private static Measure WithNoResult(Provider provide) => call =>
        {
            provide(call);
            return 0;
        };

        private NativeTask TaskFor(Word word, bool needsTarget, NativeMemory memory) => new NativeTask
        {
            Name = memory.Text(word.Name),
            User = session.Keep(word),
            Tick = Hooks.PointerIf(word.Tick, Callbacks.Tick),
            Exit = Hooks.PointerIf(word.Exit, Callbacks.Exit),
            WindDown = Hooks.PointerIf(word.WindDown, Callbacks.WindDown),
            Parameters = memory.Declarations(word.Parameters),
            ParameterCount = (nuint)word.Parameters.Length,
            State = memory.Declarations(word.State),
            StateCount = (nuint)word.State.Length,
            NeedsTarget = needsTarget,
        };

        private void AddFunction(Use use, string name, Measure evaluate, Parameter[]? parameters, bool needsTarget = false, float interval = 0)
        {
            var word = new Word(session, name, parameters) { Evaluate = evaluate };
            using var memory = new NativeMemory();
            var function = new NativeFunction
            {
                Name = memory.Text(name),
                User = session.Keep(word),
                Evaluate = Hooks.PointerIf(evaluate, Callbacks.Evaluate),
                Use = use,
                NeedsTarget = needsTarget,
                Interval = interval,
                Parameters = memory.Declarations(word.Parameters),
                ParameterCount = (nuint)word.Parameters.Length,
            };
            session.Check(Native.wits_add_function(session.Handle, &function, (nuint)sizeof(NativeFunction)));
        }

        /// <summary>Holds what a word's pointers lead to while it is being added.</summary>
        private sealed class NativeMemory : IDisposable
        {
            private readonly List<IntPtr> blocks = new List<IntPtr>();

            public IntPtr Text(string text) => Own(Marshal.StringToCoTaskMemUTF8(text));

            public NativeParameter* Declarations(Parameter[] declared)
            {
                var array = (NativeParameter*)Own(Marshal.AllocCoTaskMem(declared.Length * sizeof(NativeParameter)));
                for (int i = 0; i < declared.Length; i++)
                {
                    array[i] = new NativeParameter { Name = Text(declared[i].Name), IsRequired = declared[i].IsRequired ? 1U : 0U, Fallback = declared[i].Fallback };
                }
                return array;
            }

            public void Dispose() => blocks.ForEach(Marshal.FreeCoTaskMem);

            private IntPtr Own(IntPtr block)
            {
                blocks.Add(block);
                return block;
            }
        }
    }
}
