using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Wits.Tests
{
    /// <summary>
    /// Runs each public method of each class whose name ends in "Tests". It stands in for a test framework, so that
    /// nothing needs a NuGet server. The arguments are the checkout, and the program that runs an assembly.
    /// </summary>
    internal static class Harness
    {
        public const string AllRound = "'sight': {'range': 20, 'field_of_view': 360}, 'movement': {'speed': 3}, ";

        public static string Root { get; private set; } = "";
        public static string Runner { get; private set; } = "";

        public static void Check(bool holds, object? detail = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"{Path.GetFileName(file)}:{line}: the check failed. {detail}");
            }
        }

        public static T Throws<T>(string part, Action action, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
            where T : Exception
        {
            T? thrown = null;
            try
            {
                action();
            }
            catch (T exception)
            {
                thrown = exception;
            }
            Check(thrown != null && thrown.Message.Contains(part), thrown?.Message ?? "Nothing was thrown.", file, line);
            return thrown!;
        }

        public static Vector3 At(float x, float y) => new Vector3(x, y, 0);

        public static bool IsNear(Vector3 point, float x, float y) => Vector3.Distance(point, At(x, y)) < 0.3f;

        /// <summary>The members of an archetype file, with ' for its quotes and ` for those of an expression.</summary>
        public static Archetype Load(this Simulation sim, string members, string path = "a.json") =>
            sim.LoadArchetype(path, ("{'version': 1, " + members + "}").Replace('\'', '"').Replace('`', '\''));

        public static Agent Spawn(this Simulation sim, string members, Body body = default) => sim.Spawn(sim.Load(members), body);

        public static void Run(this Simulation sim, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++)
            {
                sim.Update(0.1f);
                sim.MoveBodies();
            }
        }

        private static int Main(string[] arguments)
        {
            (Root, Runner) = (arguments[0], arguments[1]);
            MethodInfo[] tests = typeof(Harness).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int passed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                    passed++;
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED: {test.Name}\n{failure.InnerException}");
                }
            }
            Console.WriteLine($"{passed} of {tests.Length} tests passed on {Path.GetFileName(Runner)}");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }
    }
}
