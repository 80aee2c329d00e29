using System.Collections.Generic;
using System.Linq;
using static Wits.Tests.Harness;

namespace Wits.Tests
{
    /// <summary>Levels, saves and the recorder.</summary>
    internal static class LevelTests
    {
        private const string Walker = "'movement': {'speed': 4}, 'behavior': {'move_to': [9.5, 1.5]}";

        public static void DoorsObstaclesAndLinksDecideWhoCrossesANavMesh()
        {
            using Simulation maker = new Simulation(), sim = new Simulation();
            maker.Level.SetNavMesh(new NavMeshPolygons { Vertices = new[] { At(0, 0), At(10, 0), At(10, 3), At(0, 3) }, Indices = Enumerable.Range(0, 4).ToArray(), Sizes = Enumerable.Repeat(4, 1).ToArray(), Radius = 0.3f, Height = 2, Climb = 0.3f });
            sim.Level.LoadNavMesh(maker.Level.StoreNavMesh());
            Check(IsNear(sim.Level.FindFloor(At(10.5f, 1))!.Value, 10, 1) && sim.Level.FindFloor(At(50, 1)) == null);

            Feature door = sim.Level.AddDoor(Footprint.Panel(At(5, -1), At(5, 4), 2), new Access { Only = "guard" });
            Check(Crosses(sim, "guard") && !Crosses(sim));
            sim.Level.Remove(door);
            Check(Crosses(sim));
            sim.Level.AddObstacle(Footprint.Box(At(4.5f, -1), At(5.5f, 4) + System.Numerics.Vector3.UnitZ));
            Check(!Crosses(sim));
            sim.Level.SetCost(sim.Level.AddLink(new WalkLink { From = At(3, 1.5f), To = At(7, 1.5f), Id = 4 }), 2);
            Check(Crosses(sim));
            sim.Level.SetLinkAccess(4, new Access { Except = "dog" });
            Check(!Crosses(sim, "dog"));
        }

        public static void APathGoesRoundWhatIsCostlyOrSolid()
        {
            foreach (System.Action<Level> spoil in new System.Action<Level>[]
            {
                level => level.SetGrid(10, 3, costs: Enumerable.Range(0, 30).Select(i => i == 15 ? 50f : 1f).ToArray()),
                level => level.SetGrid(10, 3, cells: Enumerable.Range(0, 30).Select(i => i == 15 ? Blocks.Walking : Blocks.Nothing).ToArray()),
                level => level.SetCellCost(5, 1, 50),
                level => level.AddArea(Footprint.Cylinder(At(5.5f, 1.5f), 0.4f, 1), 50),
                level => level.SetWalls(new[] { new Wall(At(5.5f, 1.1f), At(5.5f, 1.9f)) }),
            })
            {
                using var sim = new Simulation();
                sim.Level.SetGrid(10, 3);
                spoil(sim.Level);
                Agent agent = sim.Spawn(Walker, new Body { Position = At(0.5f, 1.5f) });
                sim.Run(3);
                Check(agent.Memory.Path().Count > 1 && agent.Lines(Overlays.Path).Count > 1 && sim.Level.Lines().Count > 0);
            }
        }

        public static void TheGamesOwnPathfinderLeadsAnAgent()
        {
            int asked = 0;
            using var sim = new Simulation(new SimulationSettings
            {
                FindPath = (query, corners) =>
                {
                    asked++;
                    (corners[0], corners[1]) = (At(5, 8), query.To);
                    return new PathAnswer { Status = PathStatus.Found, Count = 2 };
                },
            });
            Agent agent = sim.Spawn(Walker);
            sim.Run(10);
            sim.Level.SetPathRevision(1);
            sim.Run(3);
            Check(asked == 2 && agent.Body.Position.Y > 2);
        }

        public static void LightDecidesWhatIsSeen()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn("'sight': {'range': 20, 'dark_range': 0.1}");
            Entity cat = sim.Add(new Body { Position = At(9, 0) });
            sim.Level.SetAmbience(light: 0);
            sim.Run(5);
            Check(agent.Memory.TrackOf(cat) == null);
            sim.Level.SetZones(new[] { new Zone(At(8, -1), At(10, 1)) });
            sim.Run(5);
            Check(agent.Memory.TrackOf(cat)!.Value.IsVisible);
        }

        public static void ASnapshotBringsBackTheSameState()
        {
            using var sim = new Simulation();
            sim.Spawn(Walker);
            Snapshot snapshot = sim.Saves.TakeSnapshot();
            sim.Run(2);
            ulong before = sim.Saves.StateHash;
            Check(sim.Saves.TakeSnapshot(snapshot) == snapshot);
            sim.Run(5);
            sim.Saves.Restore(snapshot);
            Check(sim.Saves.StateHash == before);
            snapshot.Dispose();
            Throws<WitsException>("stale", () => sim.Saves.Restore(snapshot));
        }

        public static void AnAgentMovesToAnotherSimulation()
        {
            using Simulation sim = new Simulation(), other = new Simulation();
            Agent agent = sim.Spawn(Walker, new Body { HostId = 7 });
            sim.Run(5);
            other.Load(Walker);
            Agent twin = other.Saves.LoadAgent(sim.Saves.SaveAgent(agent), new Dictionary<ulong, ulong> { [7] = 8 });
            Check(twin.Body.Position == agent.Body.Position && other.Entities().Single().HostId == 8);
        }

        public static void AnAgentThatIsUpdatedByItselfCanBePaused()
        {
            using var sim = new Simulation();
            Agent busy = sim.Spawn(Walker), paused = sim.Spawn(busy.State.Archetype, default);
            sim.SetBudgets(new Budgets { Paths = 100 });
            busy.SetDetail(0.2f);
            for (int tick = 0; tick < 10; tick++)
            {
                sim.Publish(0.1f);
                busy.Update(0.1f);
                sim.MoveBodies();
            }
            Check(busy.Body.Position.X > 2 && paused.Body.Position.X == 0 && sim.Counters.Ticks == 10);
        }

        public static void ARecordingBecomesAPage()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn(Walker);
            sim.Recorder.Start("A short walk");
            sim.Recorder.Follow(agent, "Ada");
            sim.Run(5);
            sim.Recorder.Unfollow(agent);
            Check(sim.Recorder.Recording().Length > 100 && sim.Recorder.InspectorPage().Contains("<html"));
            sim.Recorder.Stop();
            Throws<WitsException>("no recording", () => sim.Recorder.Recording());
        }

        private static bool Crosses(Simulation sim, TagSet tags = default)
        {
            Agent agent = sim.Spawn(Walker, new Body { Position = At(0.5f, 1.5f), Tags = tags });
            sim.Run(60);
            bool hasArrived = IsNear(agent.Body.Position, 9.5f, 1.5f);
            sim.Remove(agent);
            return hasArrived;
        }
    }
}
