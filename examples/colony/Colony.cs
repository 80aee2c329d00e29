using System;
using System.Collections.Generic;
using System.IO;
using System.Numerics;
using Wits;

namespace ColonyGame
{
    /// <summary>
    /// The game. It lays out the land, turns logs into a palisade, and lets in a thief and two wolves. What anybody
    /// does about that is decided by the archetype files.
    /// </summary>
    public sealed class Colony : IDisposable
    {
        public const int TicksPerSecond = 20;
        public const int Quota = 6;

        /// <summary>The palisade goes up along this column, between the camp and the woods.</summary>
        public const int WallColumn = 17;
        public const int FirstWallRow = 8;
        public const int WallLength = 14;

        private const int ThiefTime = 200;
        private const int WolfTime = 100;
        private const uint Colonists = 1, Wolves = 2;
        private static readonly string[] Names = { "Ada", "Bram", "Cleo", "Dov" };

        private readonly Archetype colonist, wolf, thief;
        private readonly List<Listed> entities = new List<Listed>();

        public Colony(string folder, int seed = 1)
        {
            Sim = new Simulation(new SimulationSettings { Seed = (ulong)seed });
            Actions.AddTo(Sim.Registry);
            Sim.LoadStations(Path.Combine(folder, "stations.json"));
            colonist = Sim.LoadArchetype(Path.Combine(folder, "colonist.json"));
            wolf = Sim.LoadArchetype(Path.Combine(folder, "wolf.json"));
            thief = Sim.LoadArchetype(Path.Combine(folder, "thief.json"));
            Sim.SetAttitude(Colonists, Wolves, Attitude.Hostile);
            LayOutLand(new Random(seed));
        }

        public Simulation Sim { get; }
        public List<Agent> People { get; } = new List<Agent>();

        /// <summary>Those of the latest tick.</summary>
        public List<AgentEvent> Events { get; } = new List<AgentEvent>();
        public int Stock { get; private set; }
        public int WallsBuilt { get; private set; }
        public int Ticks => (int)Sim.Counters.Ticks;

        /// <summary>A colonist's host id is its place among the names, from 1.</summary>
        public static string NameOf(ulong hostId) => hostId - 1 < (ulong)Names.Length ? Names[hostId - 1] : "somebody";

        public void Dispose() => Sim.Dispose();

        public void Tick()
        {
            foreach (Agent person in People)
            {
                person.Set("stock", Stock);
            }
            Sim.Update(1f / TicksPerSecond);
            Sim.MoveBodies();
            foreach (AgentEvent happened in Sim.Events(Events))
            {
                Respond(happened);
            }
            if (Ticks % (10 * TicksPerSecond) == 0)
            {
                BuildWall();
            }
            LetInVisitors();
        }

        /// <summary>The game's own numbers, and then all that wits has.</summary>
        public void Save(Stream stream)
        {
            using var writer = new BinaryWriter(stream);
            byte[] minds = Sim.Saves.Save();
            writer.Write(Stock);
            writer.Write(WallsBuilt);
            writer.Write(minds.Length);
            writer.Write(minds);
        }

        public void Load(Stream stream)
        {
            using var reader = new BinaryReader(stream);
            (int stock, int wallsBuilt) = (reader.ReadInt32(), reader.ReadInt32());
            Sim.Saves.Load(reader.ReadBytes(reader.ReadInt32()));
            (Stock, WallsBuilt) = (stock, wallsBuilt);
            People.Clear();
            People.AddRange(Sim.Entities().FindAll(each => each.Archetype == colonist).ConvertAll(each => Sim.GetAgent(each.Entity)));
        }

        private void LayOutLand(Random random)
        {
            Vector3 Within(int x, int y, int width, int height) => new Vector3(x + random.Next(width) + 0.5f, y + random.Next(height) + 0.5f, 0);

            Sim.Level.SetGrid(40, 30);
            Sim.Add(new Body { Position = new Vector3(12, 15, 0), Tags = "pile" });
            Sim.Add(new Body { Position = new Vector3(6, 15, 0), Tags = "idol" });
            Sim.Add(new Body { Position = new Vector3(9, 10, 0), Radius = 0.5f, Tags = "bed" });
            Sim.Add(new Body { Position = new Vector3(9, 20, 0), Radius = 0.5f, Tags = "bed" });
            foreach (string kind in new[] { "berry", "toadstool", "nettle", "berry", "toadstool", "nettle" })
            {
                Sim.Add(new Body { Position = Within(3, 6, 12, 18), Tags = new TagSet("plant", kind) });
            }
            for (int i = 0; i < 40; i++)
            {
                Sim.Add(new Body { Position = Within(20, 3, 10, 24), Tags = "tree" });
            }
            for (int i = 0; i < Names.Length; i++)
            {
                var body = new Body { HostId = (ulong)i + 1, Position = new Vector3(10, 13.5f + i, 0), Radius = 0.3f, Team = Colonists };
                People.Add(Sim.Spawn(colonist, body));
                People[i].Set("quota", Quota);
            }
        }

        private void Respond(AgentEvent happened)
        {
            if (happened.Kind == "stacked")
            {
                Stock++;
            }
            else if (happened.Kind == "mauled")
            {
                Agent victim = Sim.GetAgent(happened.Subject);
                victim.Damage(1, happened.Agent);
                victim.Mind.Change("pain", 0.4f, Cause.Elsewhere);
            }
        }

        /// <summary>Uses up a log, unless somebody stands in the way.</summary>
        private void BuildWall()
        {
            var middle = new Vector3(WallColumn + 0.5f, FirstWallRow + WallsBuilt + 0.5f, 0);
            bool isInTheWay = Sim.Entities(entities).Exists(each => !each.Archetype.IsNull && Vector3.Distance(Sim.GetBody(each.Entity).Position, middle) < 1.2f);
            if (Stock > 0 && WallsBuilt < WallLength && !isInTheWay)
            {
                Sim.Level.SetCell(WallColumn, FirstWallRow + WallsBuilt, Blocks.Both);
                WallsBuilt++;
                Stock--;
            }
        }

        private void LetInVisitors()
        {
            if (Ticks == WolfTime * TicksPerSecond)
            {
                foreach (float y in new[] { 12f, 18f })
                {
                    Sim.Spawn(wolf, new Body { Position = new Vector3(38, y, 0), Facing = -Vector3.UnitX, Radius = 0.3f, Team = Wolves, Tags = "wolf" });
                }
            }
            else if (Ticks == ThiefTime * TicksPerSecond)
            {
                Entity idol = Sim.Entities(entities).Find(each => Sim.GetBody(each.Entity).Tags.Contains("idol")).Entity;
                Sim.Spawn(thief, new Body { Position = new Vector3(0.5f, 29, 0), Radius = 0.3f, Tags = "thief" }).Tell(idol);
            }
        }
    }
}
