using System;
using System.Numerics;
using Wits;

using var sim = new Simulation();
sim.Registry.AddAction("arrest", call =>
{
    Console.WriteLine($"Halt! It is second {(int)call.Now}.");
    return Status.Success;
});
Archetype guard = sim.LoadArchetype("guard.json", @"{
    ""version"": 1, ""sight"": {""range"": 10}, ""movement"": {""speed"": 2},
    ""behavior"": {""sequence"": [{""chase"": {""tag"": ""thief"", ""reach"": 1}}, ""arrest"", {""wait"": 60}]}}");

sim.Spawn(guard, new Body { Position = new Vector3(0, 0, 0) });
sim.Add(new Body { Position = new Vector3(6, 2, 0), Tags = "thief" });

for (int frame = 0; frame < 300; frame++)
{
    sim.Update(1f / 60);
    sim.MoveBodies(); // Or give sim.Intents() to your physics.
    foreach (AgentEvent happened in sim.Events())
    {
        Console.WriteLine(happened.Kind);
    }
}
