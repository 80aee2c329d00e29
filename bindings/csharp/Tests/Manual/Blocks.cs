using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using System.Threading.Tasks;

namespace Wits.Tests.Manual
{
    /// <summary>Stands for a game's physics.</summary>
    internal interface IPhysics
    {
        void Drive(ulong hostId, Vector3 velocity, Vector3 facing);
        bool HitsWall(Vector3 from, Vector3 to);
        void Step(float dt);
        (Vector3 Position, Vector3 Velocity) StateOf(ulong hostId);
    }

    /// <summary>The code blocks of docs/csharp.md, which are only compiled.</summary>
    internal static class Blocks
    {
        public static void Frame(Simulation sim, IPhysics physics, float dt, List<Intent> intents, List<AgentEvent> events)
        {
            sim.Update(dt);
            foreach (Intent intent in sim.Intents(intents))
            {
                physics.Drive(intent.HostId, intent.Velocity, intent.Facing);
            }
            physics.Step(dt);
            foreach (Intent intent in intents)
            {
                (Vector3 position, Vector3 velocity) = physics.StateOf(intent.HostId);
                sim.Move(intent.Agent, position, velocity);
            }
            foreach (AgentEvent happened in sim.Events(events))
            {
                if (happened.Kind == "shot" && sim.GetAgent(happened.Subject).IsAlive)
                {
                    sim.GetAgent(happened.Subject).Damage((float)happened.Value, happened.Agent);
                }
            }
        }

        public static Simulation Level(IPhysics physics, Vector3 post)
        {
            var sim = new Simulation(new SimulationSettings
            {
                Up = UpAxis.Y,
                IsBlocked = line => physics.HitsWall(line.From, line.To), // A navmesh blocks no sight.
            });
            sim.Level.LoadNavMesh(File.ReadAllBytes("level.navmesh")); // From `wits bake`.
            sim.SetAttitude(1, 2, Attitude.Hostile);
            sim.Spawn(sim.LoadArchetype("soldier.json"), new Body { HostId = 7, Position = post, Radius = 0.3f, Height = 1.8f, Team = 1 });
            return sim;
        }

        public static void AddAction(Simulation sim)
        {
            sim.Registry.AddAction("shoot", call =>
            {
                if (!(call.Find(Which.NearestVisible, "@hostile") is Track enemy))
                {
                    return Status.Failure;
                }
                if (call.Elapsed >= 0.5 * call.GetState("shots").Number)
                {
                    call.Emit("shot", enemy.Entity, value: call.Parameter("damage").Number);
                    call.SetState("shots", call.GetState("shots").Number + 1);
                }
                return call.GetState("shots").Number < 3 ? Status.Running : Status.Success;
            }, parameters: new[] { new Parameter("damage", 10) }, state: new[] { new Parameter("shots", 0) });

            sim.Registry.AddCondition("is_hungry", call => call.Agent.Mind.Level("hunger") > 0.5f);
            File.WriteAllText("schema.json", sim.Registry.Schema());
        }

        public static void Debug(Simulation sim, Agent guard, Action play)
        {
            sim.Recorder.Start();
            sim.Recorder.Follow(guard, "the gate's guard");
            play();
            Console.WriteLine(guard.Explain());
            File.WriteAllText("replay.html", sim.Recorder.InspectorPage());
        }

        public static SimulationSettings Threads()
        {
            var settings = new SimulationSettings
            {
                ParallelFor = jobs => Parallel.For(0, 8, part => jobs.Run(jobs.Count * part / 8, jobs.Count * (part + 1) / 8)),
            };
            return settings;
        }
    }
}
