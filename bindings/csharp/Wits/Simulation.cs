using System;
using System.Collections.Generic;
using System.Numerics;

namespace Wits
{
    /// <summary>
    /// A world and every agent in it. Use it from one thread at a time, and dispose of it when it is done.
    /// A method that takes a list clears, fills and returns that list, and makes a new one if it is null.
    /// </summary>
    public sealed unsafe class Simulation : IDisposable
    {
        private readonly Session session = new Session();
        private readonly Hooks hooks;

        public Simulation(SimulationSettings? settings = null)
        {
            hooks = new Hooks(session, settings?.Copy() ?? new SimulationSettings());
            session.Open(hooks.ToNative());
            Registry = new Registry(session);
            Level = new Level(session);
            Saves = new Saves(session);
            Recorder = new Recorder(session);
        }

        /// <summary>That of the native library: 1.2.3 is 10203.</summary>
        public static uint Version => Native.wits_version();

        /// <summary>The game's own actions and conditions. Add them before the files that use them.</summary>
        public Registry Registry { get; }
        public Level Level { get; }
        public Saves Saves { get; }
        public Recorder Recorder { get; }

        /// <summary>Those of the latest load of a file or a save, one a line.</summary>
        public string Warnings
        {
            get
            {
                IntPtr text;
                return session.Text(Native.wits_get_warnings(session.Handle, &text), &text);
            }
        }

        public Counters Counters
        {
            get
            {
                Counters counters;
                session.Check(Native.wits_get_counters(session.Handle, &counters, (nuint)sizeof(Counters)));
                return counters;
            }
        }

        /// <summary>Running actions exit first.</summary>
        public void Dispose() => session.Close();

        /// <summary>Reads `contents`, or the file if that is null. Loading a path again reloads its living agents.</summary>
        public Archetype LoadArchetype(string path, string? contents = null)
        {
            Archetype loaded;
            byte[]? text = contents != null ? Utf8.Encode(contents) : null;
            FinishLoad(Native.wits_load_archetype(session.Handle, Utf8.Name(path), text, LengthOf(text), &loaded));
            return loaded;
        }

        /// <summary>Replaces all kinds of station with those of `contents`, or of the file if that is null.</summary>
        public void LoadStations(string path, string? contents = null)
        {
            byte[]? text = contents != null ? Utf8.Encode(contents) : null;
            FinishLoad(Native.wits_load_stations(session.Handle, Utf8.Name(path), text, LengthOf(text)));
        }

        /// <summary>Adds a thing with no mind.</summary>
        public Entity Add(Body body)
        {
            Entity added;
            session.Check(Native.wits_add_entity(session.Handle, &body, (nuint)sizeof(Body), &added));
            return added;
        }

        /// <summary>Adds a character, which takes part from the next update on.</summary>
        public Agent Spawn(Archetype archetype, Body body)
        {
            Entity spawned;
            session.Check(Native.wits_spawn(session.Handle, archetype, &body, (nuint)sizeof(Body), &spawned));
            return GetAgent(spawned);
        }

        /// <summary>An agent's running actions exit first. Its events go with it, so read those before.</summary>
        public void Remove(Entity entity) => session.Check(Native.wits_remove(session.Handle, entity));

        /// <inheritdoc cref="Remove(Entity)"/>
        public void Remove(Agent agent) => Remove(session.Own(agent));

        /// <summary>The entity is checked when the agent is used, and not here.</summary>
        public Agent GetAgent(Entity entity) => new Agent(session, entity);

        public bool Contains(Entity entity)
        {
            Body body;
            return session.IsFound(Native.wits_get_body(session.Handle, entity, &body, (nuint)sizeof(Body)));
        }

        /// <summary>Every entity, so that a game can find its own again after a load.</summary>
        public List<Listed> Entities(List<Listed>? into = null) => Lists.Read(session, Lists.Entities, default, into);

        /// <summary>As the game last reported it.</summary>
        public Body GetBody(Entity entity) => session.GetBody(entity);

        /// <summary>Start from what <see cref="GetBody"/> gives.</summary>
        public void SetBody(Entity entity, Body body) => session.Check(Native.wits_set_body(session.Handle, entity, &body, (nuint)sizeof(Body)));

        /// <inheritdoc cref="SetBody(Entity, Body)"/>
        public void SetBody(Agent agent, Body body) => SetBody(session.Own(agent), body);

        /// <summary>Changes only the height, as for an agent that crouches.</summary>
        public void SetHeight(Entity entity, float height)
        {
            Body body = GetBody(entity);
            (body.Height, body.Facing) = (height, Vector3.Zero);
            SetBody(entity, body);
        }

        /// <inheritdoc cref="Move(Entity, Vector3, Vector3, Vector3)"/>
        public void Move(Agent agent, Vector3 position, Vector3 velocity = default, Vector3 facing = default) => Move(session.Own(agent), position, velocity, facing);

        /// <summary>Reports where a body is. Without `facing`, an agent faces where it intends to.</summary>
        public void Move(Entity entity, Vector3 position, Vector3 velocity = default, Vector3 facing = default)
        {
            var pose = new BodyPose { Entity = entity, Position = position, Velocity = velocity, Facing = facing };
            SetPoses(new ReadOnlySpan<BodyPose>(&pose, 1));
        }

        /// <summary>The same for many bodies in one call.</summary>
        public void SetPoses(ReadOnlySpan<BodyPose> poses)
        {
            fixed (BodyPose* first = &Spans.First(poses))
            {
                session.Check(Native.wits_set_poses(session.Handle, first, (nuint)sizeof(BodyPose), (nuint)poses.Length));
            }
        }

        /// <summary>It carries `loudness` times a listener's hearing radius. Its maker does not hear it.</summary>
        public void EmitSound(Vector3 position, TagSet tags = default, float loudness = 1, Entity maker = default, bool revealsMaker = false, uint team = 0)
        {
            NativeSound sound = NativeSound.Of(tags, loudness, revealsMaker);
            (sound.Position, sound.Maker, sound.Team) = (position, maker, team);
            if (loudness != 0)
            {
                session.Check(Native.wits_emit_sound(session.Handle, &sound, (nuint)sizeof(NativeSound)));
            }
        }

        /// <summary>One mark of a trail. It fades evenly to nothing in `duration` seconds.</summary>
        public void LeaveScent(Vector3 position, TagSet tags = default, float strength = 1, float duration = 30)
        {
            var scent = new NativeScent { Position = position, Tags = tags, Strength = strength, Duration = duration };
            if (strength != 0 && duration != 0) // The C API would take 0 for the default.
            {
                session.Check(Native.wits_leave_scent(session.Handle, &scent, (nuint)sizeof(NativeScent)));
            }
        }

        /// <summary>Neither team can be 0. With `oneWay`, how `other` regards `team` stays as it is.</summary>
        public void SetAttitude(uint team, uint other, Attitude attitude, bool oneWay = false) =>
            session.Check(Native.wits_set_attitude(session.Handle, team, other, attitude, oneWay));

        public Attitude GetAttitude(uint team, uint other)
        {
            Attitude attitude;
            session.Check(Native.wits_get_attitude(session.Handle, team, other, &attitude));
            return attitude;
        }

        /// <summary>No save holds them.</summary>
        public void SetBudgets(Budgets budgets) => session.Check(Native.wits_set_budgets(session.Handle, &budgets, (nuint)sizeof(Budgets)));

        /// <summary>
        /// Every agent senses, decides and steers. If a callback throws, its task fails, the update goes on to
        /// its end, and then the first such exception comes out of here.
        /// </summary>
        public void Update(float dt)
        {
            session.TellTagNames();
            session.Check(Native.wits_update(session.Handle, dt));
        }

        /// <summary>In place of <see cref="Update"/>, for a game that then calls <see cref="Agent.Update"/> on each agent.</summary>
        public void Publish(float dt)
        {
            session.TellTagNames();
            session.Check(Native.wits_publish(session.Handle, dt));
        }

        /// <summary>Moves each agent by its intent, for a game with no physics. Call it after an update.</summary>
        public void MoveBodies() => session.Check(Native.wits_move_bodies(session.Handle));

        /// <summary>One for each living agent that has been updated.</summary>
        public List<Intent> Intents(List<Intent>? into = null) => Lists.Read(session, Lists.Intents, default, into);

        /// <summary>Those of all agents, in the latest update.</summary>
        public List<AgentEvent> Events(List<AgentEvent>? into = null) => Lists.Read(session, Lists.Events, default, into);

        /// <summary>What the task `perform` asks of the game, for all agents.</summary>
        public List<Request> Requests(List<Request>? into = null) => Lists.Read(session, Lists.Requests, default, into);

        /// <summary>Without the zero at its end.</summary>
        private static nuint LengthOf(byte[]? text) => text != null ? (nuint)text.Length - 1 : 0;

        private void FinishLoad(ErrorCode code)
        {
            hooks.ReleaseFile();
            session.Check(code);
            session.LearnTagNames();
        }
    }
}
