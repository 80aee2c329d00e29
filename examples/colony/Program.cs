using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using Wits;

namespace ColonyGame
{
    /// <summary>Plays the colony with no window, and tells its story.</summary>
    internal static class Program
    {
        private const string Usage = @"usage: Colony [OPTION VALUE]...
  --seed N       which land (1)
  --until N      play until this second (400)
  --load FILE    go on from a save
  --save FILE    save at the end
  --record FILE  write a replay page for the browser
  --schema FILE  write the schema of the game's archetype files";

        private static readonly string[] Known = { "--seed", "--until", "--load", "--save", "--record", "--schema" };

        private static int Main(string[] arguments)
        {
            var options = new Dictionary<string, string> { ["--seed"] = "1", ["--until"] = "400" };
            for (int i = 0; i < arguments.Length; i += 2)
            {
                if (i + 1 == arguments.Length || Array.IndexOf(Known, arguments[i]) < 0)
                {
                    Console.Error.WriteLine(Usage);
                    return 2;
                }
                options[arguments[i]] = arguments[i + 1];
            }
            try
            {
                Play(options);
                return 0;
            }
            catch (Exception error) when (error is WitsException || error is IOException || error is FormatException)
            {
                Console.Error.WriteLine($"colony: {error.Message}");
                return 1;
            }
        }

        private static void Play(Dictionary<string, string> options)
        {
            int Number(string name) => int.Parse(options[name], CultureInfo.InvariantCulture);

            using var colony = new Colony(AppContext.BaseDirectory, Number("--seed"));
            if (options.TryGetValue("--load", out string? save))
            {
                colony.Load(File.OpenRead(save));
            }
            if (options.ContainsKey("--record"))
            {
                colony.Sim.Recorder.Start("The colony", interval: 0.25f);
                colony.People.ForEach(person => colony.Sim.Recorder.Follow(person, Colony.NameOf(person.Body.HostId)));
            }

            var told = new HashSet<string>();
            while (colony.Ticks < Number("--until") * Colony.TicksPerSecond)
            {
                colony.Tick();
                TellNews(colony, told);
            }
            Summarize(colony);

            if (options.TryGetValue("--save", out save))
            {
                colony.Save(File.Create(save));
            }
            if (options.TryGetValue("--record", out string? page))
            {
                File.WriteAllText(page, colony.Sim.Recorder.InspectorPage());
            }
            if (options.TryGetValue("--schema", out string? schema))
            {
                File.WriteAllText(schema, colony.Sim.Registry.Schema());
            }
        }

        /// <summary>Tells each thing only the first time that it happens.</summary>
        private static void TellNews(Colony colony, HashSet<string> told)
        {
            foreach (AgentEvent happened in colony.Events)
            {
                string who = Colony.NameOf(happened.HostId);
                TagSet subject = colony.Sim.Contains(happened.Subject) ? colony.Sim.GetBody(happened.Subject).Tags : default;
                string? news = happened.Kind.ToString() switch
                {
                    "ate" => $"{who} tastes a {subject.Without("plant")}",
                    "sleep" => $"{who} goes to bed",
                    "stacked" => $"{who} brings a log",
                    "seen" when subject.Contains("wolf") && happened.HostId != 0 => $"{who} sees a wolf",
                    "mauled" => $"a wolf bites {Colony.NameOf(happened.SubjectHostId)}",
                    "pocketed" => "a thief takes the idol",
                    "removed" => $"{who} notices that the idol is gone",
                    _ => null,
                };
                if (news != null && told.Add(news))
                {
                    Console.WriteLine($"{colony.Ticks / Colony.TicksPerSecond,3} s: {news}");
                }
            }
        }

        private static void Summarize(Colony colony)
        {
            Console.WriteLine($"\n{colony.WallsBuilt} pieces of the palisade stand, and the pile has {colony.Stock} logs.");
            Console.WriteLine($"{Colony.NameOf(1)} has learned:");
            foreach (Lesson lesson in colony.People[0].Mind.Lessons().FindAll(each => !each.IsRule))
            {
                Console.WriteLine($"  {lesson}");
            }
            Console.WriteLine($"hash {colony.Sim.Saves.StateHash:x16}");
        }
    }
}
