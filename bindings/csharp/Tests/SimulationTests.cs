using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using static Wits.Tests.Harness;

namespace Wits.Tests
{
    /// <summary>Errors, lifetimes, threads, texts and garbage.</summary>
    internal static class SimulationTests
    {
        public static void AnErrorHasWitsOwnMessageAndCode()
        {
            using var sim = new Simulation();
            Check(Throws<WitsException>("did you mean 'wait'", () => sim.Load("'behavior': 'wiat'")).Code == ErrorCode.NotFound);
            Check(Throws<WitsException>("dt", () => sim.Update(float.NaN)).Code == ErrorCode.InvalidValue);
            Check(Throws<WitsException>("save", () => sim.Saves.Load(Array.Empty<byte>())).Code == ErrorCode.BadData);
            Throws<WitsException>("zero", () => sim.LoadArchetype("a\0b"));
            Throws<WitsException>("needs 4 cells", () => sim.Level.SetGrid(2, 2, cells: new Blocks[3]));
            Throws<WitsException>("not Vector", () => _ = ((Value)1).Vector);
            Throws<WitsException>("never spawned", () => default(Agent).Stop());
        }

        public static void WhatIsRemovedOrDisposedOfThrows()
        {
            var sim = new Simulation();
            Agent agent = sim.Spawn("'blackboard': {'n': 1}"), other = sim.Spawn(agent.State.Archetype, default);
            Snapshot snapshot = sim.Saves.TakeSnapshot();
            sim.Remove(agent);
            Check(!agent.IsAlive && !sim.Contains(agent) && other.IsAlive);
            Throws<WitsException>("stale", () => agent.Get("n"));
            Throws<WitsException>("stale", () => agent.Send("hello"));
            Check(!other.Send("hello"));
            sim.Dispose();
            sim.Dispose();
            snapshot.Dispose();
            Check(!other.IsAlive);
            Throws<ObjectDisposedException>("Simulation", () => other.Get("n"));
        }

        public static void AnExceptionInACallbackComesOutOfUpdate()
        {
            int ticks = 0;
            var sim = new Simulation();
            sim.Registry.AddAction("risky", call =>
            {
                call.Face(At(0, 1));
                return ++ticks == 1 ? throw new FormatException("from the action") : Status.Running;
            }, exit: (call, reason) => Check(reason != ExitReason.Stopped, "from the exit"));
            sim.Spawn(sim.Spawn("'behavior': 'risky'").State.Archetype, default);
            Check(Throws<FormatException>("from the action", () => sim.Update(0.1f)).StackTrace!.Contains(nameof(AnExceptionInACallbackComesOutOfUpdate)));
            Check(ticks == 2, "the other agent was still updated");
            sim.Run(1);
            Check(ticks == 4);
            Throws<InvalidOperationException>("from the exit", sim.Dispose);
            Throws<ObjectDisposedException>("Simulation", () => sim.Run(1));
        }

        public static void AnExceptionInEachHookComesOutToo()
        {
            static T Fail<T>() => throw new FormatException("from the hook");
            static PathAnswer Straight(PathQuery query, Span<Vector3> corners) => new PathAnswer { Status = PathStatus.Found };
            foreach (SimulationSettings settings in new[]
            {
                new SimulationSettings { IsBlocked = _ => Fail<bool>() },
                new SimulationSettings { LightAt = _ => Fail<float>() },
                new SimulationSettings { ParallelFor = _ => Fail<int>() },
                new SimulationSettings { FindSoundWay = (SightLine line, float most, ref SoundWay way) => Fail<bool>() },
                new SimulationSettings { FindPath = (query, corners) => Fail<PathAnswer>() },
                new SimulationSettings { FindPath = Straight, FindEdges = (position, range, edges) => Fail<int>() },
                new SimulationSettings { FindPath = Straight, Slide = (from, to) => Fail<Vector3>() },
            })
            {
                using var sim = new Simulation(settings);
                sim.Spawn("'sight': {'range': 20, 'dark_range': 0.5}, 'movement': {'speed': 3}, 'hearing': {'radius': 9}, 'avoidance': {}, 'behavior': {'move_to': [9, 0]}", new Body { Radius = 0.3f });
                sim.Add(new Body { Position = At(3, 3) });
                sim.EmitSound(At(1, 1));
                Throws<FormatException>("from the hook", () => sim.Run(5));
            }
            using var reader = new Simulation(new SimulationSettings { ReadFile = _ => Fail<byte[]>() });
            Throws<FormatException>("from the hook", () => reader.LoadArchetype("a.json"));
        }

        public static void ACallbackCannotReachTheSimulation()
        {
            using var sim = new Simulation();
            sim.Registry.AddCondition("meddles", call => !sim.Add(default).IsNull);
            sim.Spawn("'behavior': 'meddles'");
            Check(Throws<WitsException>("a callback cannot", () => sim.Run(1)).Code == ErrorCode.WrongTime);
        }

        public static void TextsAreUtf8()
        {
            string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"wits-{Guid.NewGuid()}-größe")).FullName;
            File.WriteAllText(Path.Combine(folder, "狼.json"), "{\"version\": 1, \"blackboard\": {\"größe\": 2}, \"behavior\": {\"sequence\": [\"grüßen\", {\"emit\": \"遠吠え\"}]}}");
            using var sim = new Simulation();
            sim.Registry.AddAction("grüßen", _ => Status.Success);
            Agent agent = sim.Spawn(sim.LoadArchetype(Path.Combine(folder, "狼.json")), default);
            Directory.Delete(folder, recursive: true);
            sim.Run(1);
            Check(sim.Events().Single().Kind.ToString() == "遠吠え" && agent.Get("größe").Number == 2 && sim.Registry.Schema().Contains("grüßen"));
            Throws<WitsException>("狼.json", () => sim.LoadArchetype("nowhere/狼.json"));
        }

        public static void FilesCanComeFromTheGame()
        {
            var files = new Dictionary<string, string>
            {
                ["res/a.json"] = "{\"version\": 1, \"extends\": \"b.json\"}",
                ["res/b.json"] = "{\"version\": 1, \"blackboard\": {\"n\": 3}, \"motives\": {\"thirst\": {\"toward\": 1}}}",
            };
            using var sim = new Simulation(new SimulationSettings { ReadFile = path => files.TryGetValue(path, out string? text) ? Encoding.UTF8.GetBytes(text) : null });
            Check(sim.Spawn(sim.LoadArchetype("res/a.json"), default).Get("n").Number == 3 && sim.Warnings.Contains("toward"));
            Throws<WitsException>("res/c.json", () => sim.LoadStations("res/c.json"));
        }

        public static void SetsOfTagsAreEqualInAnyOrder()
        {
            TagSet bread = new TagSet("food", "bread"), toadstool = new TagSet("food", "toadstool");
            var uses = new Dictionary<TagSet, string> { [bread] = "feeds", [toadstool] = "poisons" };
            using var sim = new Simulation();
            Check(uses[new TagSet("bread", "food")] == "feeds" && uses[sim.GetBody(sim.Add(new Body { Tags = toadstool })).Tags] == "poisons");
            Check(bread != toadstool && bread != "food" && bread.Without("food") == "bread" && !new Body { Tags = bread }.Equals(new Body { Tags = toadstool }));
        }

        public static void AnAgentOfAnotherSimulationIsRefused()
        {
            using Simulation sim = new Simulation(), other = new Simulation();
            Agent agent = sim.Spawn("'blackboard': {}");
            Entity rock = other.Add(default);
            Throws<WitsException>("another simulation", () => other.Remove(agent));
            Throws<WitsException>("another simulation", () => other.Move(agent, At(1, 1)));
            Check(other.Contains(rock));
        }

        public static void AnEventIsWhereItsSubjectWasSeen()
        {
            using var sim = new Simulation();
            Entity cat = sim.Add(new Body { Position = At(3, 4) });
            sim.Registry.AddAction("point", call =>
            {
                call.Emit("there", cat);
                call.Emit("here", value: call.Agent.Body.Height);
                return Status.Running;
            });
            sim.SetHeight(sim.Spawn(AllRound + "'behavior': 'point'", new Body { Position = At(1, 1) }), 2);
            sim.Run(2);
            Check(sim.Events().Select(each => (each.Position, each.Value)).SequenceEqual(new[] { (At(3, 4), 0.0), (At(1, 1), 2.0) }));
        }

        public static void EachKindOfValueComesBack()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn("'blackboard': {'b': false, 'v': 'vec3', 't': 'tag', 'e': 'entity', 'r': 'route'}, 'movement': {'speed': 3}, 'behavior': {'patrol': 'r'}");
            agent.Set("b", true);
            agent.Set("v", At(1, 2));
            agent.Set("t", "red");
            agent.Set("e", agent);
            agent.SetRoute("r", new[] { At(0, 9), At(0, 0) });
            sim.Run(10);
            Check(agent.Get("b").Bool && agent.Get("v").Vector == At(1, 2) && agent.Get("t").Tag == "red" && agent.Get("e").Entity == agent && agent.Body.Position.Y > 2);
        }

        public static void ThreadsGiveTheSameState()
        {
            var threads = new HashSet<int>();
            ulong HashWith(Action<Jobs>? parallelFor)
            {
                using var sim = new Simulation(new SimulationSettings { ParallelFor = parallelFor });
                sim.Registry.AddAction("roam", call =>
                {
                    lock (threads)
                    {
                        threads.Add(Environment.CurrentManagedThreadId);
                    }
                    return call.MoveTo(call.Find(Which.NearestVisible)?.Position ?? At(call.Random(), 0));
                });
                Archetype kind = sim.Load(AllRound + "'behavior': 'roam'");
                for (int i = 0; i < 50; i++)
                {
                    sim.Spawn(kind, new Body { Position = At(i * 3, i * i % 7) });
                }
                sim.Run(20);
                return sim.Saves.StateHash;
            }

            ulong alone = HashWith(null);
            Check(alone == HashWith(jobs =>
            {
                var helper = new Thread(() => jobs.Run(0, jobs.Count / 2));
                helper.Start();
                jobs.Run(jobs.Count / 2, jobs.Count);
                helper.Join();
            }));
            Check(threads.Count > 1 && alone == HashWith(jobs => Parallel.For(0, jobs.Count, i => jobs.Run(i, i + 1))));
        }

        public static void ASteadyFrameMakesNoGarbage()
        {
            using var sim = new Simulation(new SimulationSettings { IsBlocked = line => false });
            var seen = new List<Track>();
            sim.Registry.AddCondition("has_company", call => call.Agent.Memory.Tracks(seen).Count > 0);
            sim.Registry.AddAction("fidget", call =>
            {
                call.SetState("count", call.GetState("count").Number + call.Parameter("by").Number);
                call.Agent.Mind.Change("fun", 0.001f);
                call.Emit("fidgeted", call.Find(Which.NearestVisible, "@ally")?.Entity ?? default);
                return call.MoveTo(At(99, 99));
            }, parameters: new[] { new Parameter("by", 1) }, state: new[] { new Parameter("count", 0) });
            Archetype kind = sim.Load(AllRound + "'motives': {'fun': {}}, 'blackboard': {'n': 0}, 'behavior': {'sequence': ['has_company', 'fidget']}");
            Agent[] agents = Enumerable.Range(0, 300).Select(i => sim.Spawn(kind, new Body { Position = At(i, 0), Team = 1 })).ToArray();
            var (intents, events, requests, poses) = (new List<Intent>(), new List<AgentEvent>(), new List<Request>(), new BodyPose[agents.Length]);
            int fidgets = 0;

            void Frame()
            {
                sim.Update(0.01f);
                sim.Requests(requests);
                sim.Intents(intents);
                for (int i = 0; i < intents.Count; i++)
                {
                    poses[i] = new BodyPose { Entity = intents[i].Agent, Position = agents[i].Body.Position, Velocity = intents[i].Velocity };
                    agents[i].Set("n", agents[i].Mind.Level("fun"));
                }
                sim.SetPoses(poses);
                sim.EmitSound(At(1, 1), "step");
                foreach (AgentEvent happened in sim.Events(events))
                {
                    fidgets += happened.Kind == "fidgeted" ? 1 : 0;
                }
            }

            for (int i = 0; i < 30; i++)
            {
                Frame();
            }
            (long before, int fidgetsBefore) = (GC.GetAllocatedBytesForCurrentThread(), fidgets);
            for (int i = 0; i < 30; i++)
            {
                Frame();
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Check(garbage == 0 && fidgets - fidgetsBefore == 30 * agents.Length, garbage);
            GC.KeepAlive(sim.Events());
            Check(GC.GetAllocatedBytesForCurrentThread() > before, "the runtime does not count garbage");
        }

        public static void CallbacksOutlastTheCollector()
        {
            int ticks = 0;
            using var sim = new Simulation();
            sim.Registry.AddCondition("counted", _ => ++ticks > 0);
            sim.Spawn("'behavior': 'counted'");
            GC.Collect();
            GC.WaitForPendingFinalizers();
            sim.Run(3);
            Check(ticks == 3 && Simulation.Version >= 100);
        }
    }
}
