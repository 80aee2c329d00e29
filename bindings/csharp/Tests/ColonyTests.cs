using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Numerics;
using ColonyGame;
using static Wits.Tests.Harness;

namespace Wits.Tests
{
    /// <summary>What the colonists of the example do, on several lands.</summary>
    internal static class ColonyTests
    {
        private static readonly string Folder = Path.Combine(Root, "examples/colony");
        private static readonly List<Chronicle> Runs = Enumerable.Range(1, 8).Select(seed => new Chronicle(seed)).ToList();

        public static void ColonistsLearnWhatToEat()
        {
            foreach (Chronicle run in Runs)
            {
                foreach (Agent person in run.Colony.People)
                {
                    var meals = run.Of(person, "ate").Select(each => run.Colony.Sim.GetBody(each.Event.Subject).Tags).ToList();
                    Check(meals.Count(tags => tags.Contains("toadstool")) <= 1 && meals.Count(tags => tags.Contains("nettle")) <= 2, run);
                    Check(meals.Count >= 7 && meals.Skip(meals.Count - 5).All(tags => tags.Contains("berry")) && person.Mind.Level("hunger") < 0.6f, run);
                    Check(person.Mind.Lessons().Any(each => each.Tags.Contains("berry") && each.Motive == "hunger" && each.Change < -0.25f), run);
                }
            }
            Check(Runs.Any(run => run.Colony.People.Any(person => person.Mind.Appraise("eat", new TagSet("plant", "toadstool")) < -1)));
        }

        public static void ColonistsSleepInBedsOneAtATime()
        {
            foreach (Chronicle run in Runs)
            {
                Check(run.Colony.People.All(person => run.Of(person, "used").Any() && person.Mind.Level("fatigue") < 0.9f), run);
                var sleepers = new Dictionary<Entity, Entity>();
                foreach ((_, AgentEvent each) in run.Events)
                {
                    Check(each.Kind != "sleep" || sleepers.TryAdd(each.Subject, each.Agent), run);
                    Check((each.Kind != "used" && each.Kind != "abandoned") || sleepers.Remove(each.Subject), run);
                }
            }
        }

        public static void ColonistsHaulToTheQuotaWhileWallsAreBuilt()
        {
            foreach (Chronicle run in Runs)
            {
                int stacked = run.Events.Count(each => each.Event.Kind == "stacked");
                Check(run.Colony.WallsBuilt == Colony.WallLength && run.Colony.Stock == Colony.Quota && stacked == Colony.WallLength + Colony.Quota, run);
                Check(run.Events.Count(each => each.Event.Kind == "felled") >= stacked && run.TicksInAWall == 0, run);
            }
        }

        public static void ColonistsNoticeTheTheftAndNotBefore()
        {
            foreach (Chronicle run in Runs)
            {
                (int stolenAt, AgentEvent theft) = run.Events.Single(each => each.Event.Kind == "pocketed");
                var notices = run.Events.Where(each => each.Event.Kind == "removed").ToList();
                Check(notices.Count > 0 && notices.All(each => each.Tick > stolenAt && each.Event.Subject == theft.Subject), run);
                Check(run.Events.Any(each => each.Event.Kind == "alarmed" && each.Tick >= notices[0].Tick), run);
            }
        }

        public static void ColonistsRunFromWolvesThatTheySee()
        {
            foreach (Chronicle run in Runs)
            {
                Check(run.TicksNearAWolf > 100 && run.TicksRunningAway > 0.7 * run.TicksNearAWolf, $"{run}: {run.TicksRunningAway} of {run.TicksNearAWolf}");
            }
        }

        public static void ASaveGoesOnInANewProcessToTheSameHash()
        {
            // Each save catches something half done: a tree being felled, a flight from the wolves, and the theft.
            foreach (string name in new[] { "felled", "mauled", "pocketed" })
            {
                Chronicle run = Runs.First(each => each.Events.Any(one => one.Event.Kind == name));
                int second = (run.Events.First(each => each.Event.Kind == name).Tick - 10) / Colony.TicksPerSecond;
                string save = Path.GetTempFileName();
                PlayInNewProcess($"--seed {run.Seed} --until {second} --save \"{save}\"");
                string story = PlayInNewProcess($"--seed {run.Seed} --load \"{save}\"");
                File.Delete(save);
                Check(story.Contains($"hash {run.Colony.Sim.Saves.StateHash:x16}"), story);
            }
        }

        public static void TheSchemaInTheExampleIsTheGames() =>
            Check(File.ReadAllText(Path.Combine(Folder, "schema.json")) == Runs[0].Colony.Sim.Registry.Schema(), "write it again with --schema");

        private static string PlayInNewProcess(string options)
        {
            string assembly = Path.Combine(AppContext.BaseDirectory.Replace("/Tests/", "/Colony/"), "Colony.dll");
            using Process process = Process.Start(new ProcessStartInfo(Runner, $"\"{assembly}\" {options}") { RedirectStandardOutput = true, UseShellExecute = false })!;
            string story = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Check(process.ExitCode == 0, options);
            return story;
        }

        /// <summary>All that happened in 400 seconds on one land.</summary>
        private sealed class Chronicle
        {
            public Chronicle(int seed)
            {
                (Seed, Colony) = (seed, new Colony(Folder, seed));
                while (Colony.Ticks < 400 * Colony.TicksPerSecond)
                {
                    Colony.Tick();
                    int tick = Colony.Ticks;
                    Events.AddRange(Colony.Events.Select(each => (tick, each)));
                    Colony.People.ForEach(Watch);
                }
            }

            public int Seed { get; }
            public Colony Colony { get; }
            public List<(int Tick, AgentEvent Event)> Events { get; } = new List<(int, AgentEvent)>();
            public int TicksInAWall { get; private set; }
            public int TicksNearAWolf { get; private set; }
            public int TicksRunningAway { get; private set; }

            public IEnumerable<(int Tick, AgentEvent Event)> Of(Agent person, Tag kind) => Events.Where(each => each.Event.Agent == person && each.Event.Kind == kind);

            public override string ToString() => $"seed {Seed}";

            private void Watch(Agent person)
            {
                Body body = person.Body;
                int row = (int)body.Position.Y - Colony.FirstWallRow;
                TicksInAWall += (int)body.Position.X == Colony.WallColumn && row >= 0 && row < Colony.WallsBuilt ? 1 : 0;
                var wolves = person.Memory.Tracks().Where(each => each.IsVisible && each.Tags.Contains("wolf"))
                    .Select(each => body.Position - each.Position).Where(away => away.Length() < 6).OrderBy(away => away.Length()).ToList();
                if (wolves.Count > 0)
                {
                    TicksNearAWolf++;
                    TicksRunningAway += Vector3.Dot(body.Velocity, wolves[0]) > 0 ? 1 : 0;
                }
            }
        }
    }
}
