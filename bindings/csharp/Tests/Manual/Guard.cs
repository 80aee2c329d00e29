// The block of docs/unity.md, which is only compiled. It is written as Unity's scripts are.
#nullable disable
#pragma warning disable CA1001, CA1050, CS0649

using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;
using Wits;

public class Guard : MonoBehaviour
{
    [SerializeField] private TextAsset archetypeFile;
    [SerializeField] private CharacterController controller;
    [SerializeField] private int wallLayers;

    private readonly List<Intent> intents = new List<Intent>();
    private Simulation sim;
    private Agent agent;

    private static System.Numerics.Vector3 ToWits(Vector3 v) => new System.Numerics.Vector3(v.x, v.y, v.z);
    private static Vector3 ToUnity(System.Numerics.Vector3 v) => new Vector3(v.X, v.Y, v.Z);

    private void Start()
    {
        sim = new Simulation(new SimulationSettings
        {
            Up = UpAxis.Y,
            IsBlocked = line => Physics.Linecast(ToUnity(line.From), ToUnity(line.To), wallLayers),
        });
        NavMeshTriangulation baked = NavMesh.CalculateTriangulation();
        sim.Level.SetNavMesh(new NavMeshPolygons
        {
            Vertices = Array.ConvertAll(baked.vertices, ToWits),
            Indices = baked.indices,
            Radius = 0.5f, // These three are those of the agent type that Unity baked for.
            Height = 2,
            Climb = 0.75f,
        });
        Archetype kind = sim.LoadArchetype("guard.json", archetypeFile.text);
        agent = sim.Spawn(kind, new Body { Position = ToWits(transform.position), Radius = 0.5f, Height = 2 });
    }

    private void FixedUpdate()
    {
        sim.Move(agent, ToWits(transform.position), ToWits(controller.velocity));
        sim.Update(Time.fixedDeltaTime);
        foreach (Intent intent in sim.Intents(intents))
        {
            controller.SimpleMove(ToUnity(intent.Velocity));
            transform.forward = ToUnity(intent.Facing);
        }
    }

    private void OnDestroy() => sim?.Dispose();
}
