using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Wits.Tests.Harness;

namespace Wits.Tests
{
    /// <summary>Holds the binding to the headers of the C API, which it reads as text.</summary>
    internal static class HeaderTests
    {
        private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
        private static readonly Assembly Binding = typeof(Simulation).Assembly;

        private static readonly string Header = Regex.Replace(
            string.Concat(Directory.GetFiles(Path.Combine(Root, "include/wits/c")).Select(File.ReadAllText)), @"/\*.*?\*/", "", RegexOptions.Singleline);

        /// <summary>The C types whose names in C# are not theirs without "Wits", or that with "Native" before it.</summary>
        private static readonly Dictionary<string, Type> OtherTypes = new Dictionary<string, Type>
        {
            ["WitsSimulation"] = typeof(ulong),
            ["WitsSnapshot"] = typeof(ulong),
            ["WitsStatus"] = typeof(ErrorCode),
            ["WitsBool"] = typeof(bool),
            ["WitsVec3"] = typeof(Vector3),
            ["WitsColor"] = typeof(Rgba),
            ["WitsRay"] = typeof(SightLine),
            ["WitsPose"] = typeof(BodyPose),
            ["WitsLink"] = typeof(WalkLink),
            ["WitsLine"] = typeof(DebugLine),
            ["WitsEvent"] = typeof(AgentEvent),
            ["WitsObject"] = typeof(RememberedObject),
            ["WitsChance"] = typeof(BeliefSpot),
            ["uint8_t"] = typeof(byte),
            ["char"] = typeof(byte),
            ["int32_t"] = typeof(int),
            ["uint32_t"] = typeof(uint),
            ["int64_t"] = typeof(long),
            ["uint64_t"] = typeof(ulong),
            ["size_t"] = typeof(UIntPtr),
            ["float"] = typeof(float),
            ["double"] = typeof(double),
        };

        public static void EachFunctionIsImportedWithItsArgumentsAndUsed()
        {
            // wits_load_with and wits_walk do all that these do.
            var covered = new[] { "wits_load", "wits_move_to" };
            string sources = string.Concat(Directory.GetFiles(Path.Combine(Root, "bindings/csharp/Wits"), "*.cs", SearchOption.AllDirectories).Select(File.ReadAllText));
            var imports = Binding.GetType("Wits.Native")!.GetMethods(Any).Where(each => each.Name.StartsWith("wits_", StringComparison.Ordinal)).ToDictionary(each => each.Name);
            foreach (Match function in Regex.Matches(Header, @"\nWITS_API [^(]*\b(wits_\w+)\(([^)]*)\)"))
            {
                string name = function.Groups[1].Value;
                if (!covered.Contains(name))
                {
                    Check(imports.Remove(name, out MethodInfo? import) && Regex.IsMatch(sources, $@"Native\.{name}\b"), name);
                    CheckArguments(name, function.Groups[2].Value, import!);
                }
            }
            Check(imports.Count == 0, string.Join(" ", imports.Keys));
        }

        public static void EachStructHasTheFieldsAndLayoutOfItsDeclaration()
        {
            MatchCollection structs = Regex.Matches(Header, @"typedef struct (\w+) \{(.*?)\}", RegexOptions.Singleline);
            Check(structs.Count > 50);
            foreach (Match declared in structs)
            {
                Type type = TypeOf(declared.Groups[1].Value);
                if (type.Assembly == Binding)
                {
                    var fields = type.GetFields(Any).Where(each => !each.IsStatic).Select(each => (Plain(each.Name), OffsetOf(each), SizeOf(each.FieldType), IsReal(each.FieldType)));
                    var layout = LayoutOf(declared.Groups[1].Value);
                    Check(fields.OrderBy(each => each.Item2).SequenceEqual(layout.Fields) && SizeOf(type) == layout.Size, $"{type}\n{string.Join("", fields)}\n{string.Join("", layout.Fields)}");
                }
            }
        }

        public static void EachConstantHasItsNumber()
        {
            var enums = Regex.Matches(Header, @"typedef int32_t (Wits(?!Status)\w+);")
                .Select(each => (Prefix: Regex.Replace(each.Groups[1].Value, "(?<=[a-z])(?=[A-Z])", "_").ToUpperInvariant(), Type: TypeOf(each.Groups[1].Value)))
                .Concat(new[] { ("WITS_DRAW", typeof(Overlays)), ("WITS_BLOCKS", typeof(Blocks)), ("WITS_UP", typeof(UpAxis)), ("WITS_TYPE", typeof(ValueKind)) })
                .Concat(new[] { typeof(ErrorCode), typeof(Status), typeof(ExitReason) }.Select(type => ("WITS", type)));
            var known = new Dictionary<string, long> { [Plain("WITS_MAX_TAGS")] = TagSet.Capacity, [Plain("WITS_CAUSE_BEHAVIOR")] = default(Cause).Number, [Plain("WITS_CAUSE_ELSEWHERE")] = Cause.Elsewhere.Number };
            foreach ((string prefix, Type type) in enums)
            {
                foreach (object? value in Enum.GetValues(type))
                {
                    known[Plain(prefix + value)] = Convert.ToInt64(value, CultureInfo.InvariantCulture);
                }
            }
            foreach (Match constant in Regex.Matches(Header, @"(WITS_[A-Z_]+) =\s+(-?\d+)"))
            {
                Check(known.TryGetValue(Plain(constant.Groups[1].Value), out long number) && number == long.Parse(constant.Groups[2].Value, CultureInfo.InvariantCulture), constant.Value);
            }
        }

        public static void EachCallbackIsStaticAndMarkedForIl2Cpp()
        {
            var marked = Binding.GetType("Wits.Callbacks")!.GetMethods(Any).Where(method => method.GetCustomAttributes().Any(each => each.GetType().Name == "MonoPInvokeCallbackAttribute")).ToList();
            var kept = (List<Delegate>)Binding.GetType("Wits.Callbacks")!.GetField("Kept", Any)!.GetValue(null)!;
            Check(kept.All(each => each.Target == null && marked.Contains(each.Method) && each.GetType().GetCustomAttribute<UnmanagedFunctionPointerAttribute>() != null));

            // Each type of callback has one with the same arguments.
            foreach (Match declared in Regex.Matches(Header, @"typedef [^(;]*\(\*(Wits\w+)\)\(([^)]*)\)"))
            {
                Check(marked.Any(method => Shapes(declared.Groups[2].Value).SequenceEqual(Shapes(method))), declared.Groups[1].Value);
            }
        }

        private static void CheckArguments(string name, string arguments, MethodInfo import)
        {
            Check(Shapes(arguments).SequenceEqual(Shapes(import)), name);
            foreach ((string argument, ParameterInfo parameter) in arguments.Split(',').Zip(import.GetParameters(), (a, b) => (a, b)))
            {
                Match pointer = Regex.Match(argument, @"(Wits\w+)\* (?!items)");
                Check(!pointer.Success || parameter.ParameterType.GetElementType() == TypeOf(pointer.Groups[1].Value), $"{name}: {argument}");
            }
        }

        /// <summary>How each argument is passed: its size, and whether it goes in a register for real numbers.</summary>
        private static IEnumerable<(int, bool)> Shapes(string arguments) => arguments.Split(',').Where(each => each != "void")
            .Select(each => Regex.Match(each, @"(\w+\**) \w+\s*$").Groups[1].Value).Select(type => (LayoutOf(type).Size, type == "float" || type == "double"));

        private static IEnumerable<(int, bool)> Shapes(MethodInfo method) => method.GetParameters().Select(each => (SizeOf(each.ParameterType), IsReal(each.ParameterType)));

        private static bool IsReal(Type type) => type == typeof(float) || type == typeof(double);

        private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant().Replace("OBJECT", "THING");

        private static Type TypeOf(string name) => OtherTypes.TryGetValue(name, out Type? type)
            ? type
            : Binding.GetType("Wits.Native" + name[4..]) ?? Binding.GetType("Wits." + name[4..], throwOnError: true)!;

        /// <summary>By the rules of C: each field lies at the next multiple of its alignment.</summary>
        private static (int Size, int Alignment, List<(string, int, int, bool)> Fields) LayoutOf(string type)
        {
            var fields = new List<(string, int, int, bool)>();
            Match declared = Regex.Match(Header, $@"typedef struct {Regex.Escape(type)} \{{(.*?)\}}", RegexOptions.Singleline);
            if (!declared.Success)
            {
                Match alias = Regex.Match(Header, $@"typedef (\w+) {Regex.Escape(type)};");
                bool isPointer = type.EndsWith('*') || Header.Contains($"(*{type})");
                int size = isPointer ? IntPtr.Size : SizeOf(OtherTypes[alias.Success ? alias.Groups[1].Value : type]);
                return (size, size, fields);
            }
            (int end, int alignment) = (0, 1);
            foreach (Match line in Regex.Matches(declared.Groups[1].Value.Replace("const ", ""), @"(\w+\*?)\s+([^;]+);"))
            {
                string fieldType = line.Groups[1].Value;
                var part = LayoutOf(fieldType);
                foreach (Match name in Regex.Matches(line.Groups[2].Value, @"\b([a-z_]+)(\[)?"))
                {
                    int offset = RoundUp(end, part.Alignment);
                    int size = part.Size * (name.Groups[2].Success ? TagSet.Capacity : 1);
                    fields.Add((Plain(name.Groups[1].Value), offset, size, fieldType == "float" || fieldType == "double"));
                    (end, alignment) = (offset + size, Math.Max(alignment, part.Alignment));
                }
            }
            Check(end % alignment == 0, $"{type} ends in padding, which an older game would leave undefined");
            return (end, alignment, fields);
        }

        private static int RoundUp(int size, int alignment) => (size + alignment - 1) / alignment * alignment;

        // Marshal.SizeOf and Marshal.OffsetOf tell of a marshalled copy, and the binding passes the struct itself.
        private static int SizeOf(Type type) => type.IsValueType ? Measure(code => code.Emit(OpCodes.Sizeof, type)) : IntPtr.Size;

        private static int OffsetOf(FieldInfo field) => Measure(code =>
        {
            LocalBuilder value = code.DeclareLocal(field.DeclaringType!);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Ldflda, field);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Sub);
            code.Emit(OpCodes.Conv_I4);
        });

        private static int Measure(Action<ILGenerator> emit)
        {
            var method = new DynamicMethod("Measure", typeof(int), null, Binding.ManifestModule, skipVisibility: true);
            emit(method.GetILGenerator());
            method.GetILGenerator().Emit(OpCodes.Ret);
            return (int)method.Invoke(null, null)!;
        }
    }
}
