using System.Collections.Generic;
using System.Numerics;

namespace Wits
{
    /// <summary>Which track <see cref="Call.Find"/> gives.</summary>
    public enum Which { NearestVisible, NearestKnown, LatestLost, LatestSuspect }

    /// <summary>
    /// What one of the game's callbacks is told, and what it can ask and order. A callback knows only what its
    /// agent knows, so it cannot reach the simulation or another agent. Only an action can give orders.
    /// </summary>
    public readonly unsafe ref struct Call
    {
        private readonly Word word;
        private readonly NativeCall* call;

        internal Call(Word word, NativeCall* call)
        {
            this.word = word;
            this.call = call;
        }

        /// <summary>Any callback may read its memory, mind and blackboard, and an action may change the last two. A predictor has none.</summary>
        public Agent Agent => new Agent(word.Session, call->Agent);
        public ulong HostId => call->HostId;

        /// <summary>The thing that the mind, the utility option or the plan's step has chosen, if any.</summary>
        public Entity Target => call->Target;

        /// <summary>On the agent's clock.</summary>
        public double Now => call->Now;
        public Vector3 Position => call->Position;
        public Vector3 Facing => call->Facing;

        /// <summary>Whether the action begins with this tick.</summary>
        public bool IsFirst => call->IsFirst != 0;

        /// <summary>Seconds since the action began.</summary>
        public float Elapsed => call->Elapsed;

        /// <summary>In an action, those since the previous decision. In a predictor, those since the target was at <see cref="Point"/>.</summary>
        public float Seconds => call->Seconds;

        /// <summary>In a test, the candidate. In a predictor, where the target last was.</summary>
        public Vector3 Point => call->Point;

        /// <summary>In a predictor, the target's.</summary>
        public Vector3 Velocity => call->Velocity;

        private ulong Sim => call->Simulation;

        /// <summary>As the file gives it, or else its fallback.</summary>
        public Value Parameter(string name) => call->Parameters[word.IndexIn(word.Parameters, name, "parameter")];

        /// <summary>One of the action's own values.</summary>
        public Value GetState(string name) => call->State[word.IndexIn(word.State, name, "state")];

        public void SetState(string name, Value value)
        {
            Value* place = call->State + word.IndexIn(word.State, name, "state");
            *place = place->Kind == value.Kind
                ? value
                : throw new WitsException(ErrorCode.InvalidValue, $"the state '{name}' is of the kind {place->Kind}, and not {value.Kind}");
        }

        /// <summary>The filter is a tag, a side such as "@hostile", both as in "wolf@hostile", or "" for anything.</summary>
        public Track? Find(Which which, string filter = "")
        {
            Track track;
            Check(Native.wits_find_track(Sim, which, Utf8.Name(filter), &track, (nuint)sizeof(Track)));
            return track.Entity.IsNull ? null : (Track?)track;
        }

        /// <summary>Whether the agent holds the claim, or there is room for one more holder.</summary>
        public bool IsFree(Claim claim)
        {
            bool isFree;
            Check(Native.wits_is_free(Sim, &claim, &isFree));
            return isFree;
        }

        /// <summary>Whether nothing in the level blocks the line. It needs `tactics`, and is null while the budget for queries is used up.</summary>
        public bool? IsLineClear(Vector3 from, Vector3 to)
        {
            bool isClear, isKnown;
            Check(Native.wits_check_line(Sim, &from, &to, &isClear, &isKnown));
            return isKnown ? (bool?)isClear : null;
        }

        /// <summary>The length of the agent's shortest walk there, under the same terms. It is infinite if there is none.</summary>
        public float? WalkLength(Vector3 to)
        {
            float length;
            bool isKnown;
            Check(Native.wits_measure_walk(Sim, &to, &length, &isKnown));
            return isKnown ? (float?)length : null;
        }

        /// <summary>From 0 up to 1, from the agent's own stream, which saves hold. It is for an action or a sense.</summary>
        public float Random()
        {
            float value;
            Check(Native.wits_random(Sim, &value));
            return value;
        }

        /// <summary>An order that holds until the next decision, so a running action gives it on each tick. It succeeds within `reach`.</summary>
        public Status MoveTo(Vector3 goal, float pace = 1, float reach = 0, bool getClose = false, bool needsClearWay = false) =>
            Walk(new NativeWalk { Goal = goal, Pace = pace, Reach = reach, GetsClose = getClose, NeedsClearWay = needsClearWay });

        /// <summary>The same toward a thing that may be moving. It fails if the agent has no track of that.</summary>
        public Status Pursue(Entity target, float pace = 1, float reach = 0, bool getClose = false, bool needsClearWay = false) =>
            target.IsNull ? Status.Failure : Walk(new NativeWalk { Pursued = target, Pace = pace, Reach = reach, GetsClose = getClose, NeedsClearWay = needsClearWay });

        /// <summary>A velocity in place of a goal. The agent still turns away from walls.</summary>
        public void Steer(Vector3 velocity) => Check(Native.wits_steer(Sim, &velocity));
        public void Face(Vector3 direction) => Check(Native.wits_face(Sim, &direction));

        /// <summary>Turns its gaze, wherever it walks.</summary>
        public void LookAt(Vector3 point) => Check(Native.wits_look_at(Sim, &point));

        /// <summary>Adds to <see cref="Simulation.Events"/>, which is how an action has the game change the world. By default, it is where the agent believes the subject to be.</summary>
        public void Emit(Tag kind, Entity subject = default, Vector3? position = null, double value = 0)
        {
            var emitted = Placed(kind, subject, position, value);
            Check(Native.wits_emit_event(Sim, &emitted, (nuint)sizeof(AgentEvent)));
        }

        /// <summary>Joins the line for a claim. The agent stays in it until <see cref="Release"/>, so call that in the action's exit.</summary>
        public ClaimStatus Claim(Claim claim)
        {
            ClaimStatus status;
            Check(Native.wits_claim(Sim, &claim, &status));
            return status;
        }

        public void Release(Claim claim) => Check(Native.wits_release(Sim, &claim));

        /// <summary>Removes the oldest message of a kind, or of any kind.</summary>
        public AgentEvent? TakeMessage(Tag kind = default)
        {
            AgentEvent message;
            Check(Native.wits_take_message(Sim, kind, &message, (nuint)sizeof(AgentEvent)));
            return message.Kind.IsEmpty ? null : (AgentEvent?)message;
        }

        /// <summary>Says that a lost track has been looked for, so that `lost` passes over it.</summary>
        public void MarkSearched(Entity entity) => Check(Native.wits_mark_searched(Sim, entity));

        /// <summary>The same for the sounds that match a filter.</summary>
        public void MarkInvestigated(string filter = "") => Check(Native.wits_mark_investigated(Sim, Utf8.Name(filter)));

        /// <summary>The same for the changes to a thing.</summary>
        public void MarkExplained(Entity thing) => Check(Native.wits_mark_explained(Sim, thing));

        /// <summary>The same for the stimuli of a kind, or of any kind.</summary>
        public void MarkAnswered(Tag kind = default) => Check(Native.wits_mark_answered(Sim, kind));

        /// <summary>With `forgetting`, a track lasts longer with a relevance above 1.</summary>
        public void SetRelevance(Entity entity, float relevance) => Check(Native.wits_set_relevance(Sim, entity, relevance));

        /// <summary>The reason for this tick's result, for explanations. Use a fixed text.</summary>
        public void GiveReason(string reason) => Check(Native.wits_give_reason(Sim, Utf8.Name(reason)));

        /// <summary>A sound where the agent stands. Like the orders below, it happens when the next update begins.</summary>
        public void MakeSound(TagSet tags = default, float loudness = 1, bool revealsMaker = false)
        {
            NativeSound sound = NativeSound.Of(tags, loudness, revealsMaker);
            Check(Native.wits_make_sound(Sim, &sound, (nuint)sizeof(NativeSound)));
        }

        /// <summary>A message to one agent.</summary>
        public void Send(Entity receiver, Tag kind, Entity subject = default, Vector3? position = null, double value = 0)
        {
            var message = Placed(kind, subject, position, value);
            Check(Native.wits_send_message(Sim, receiver, &message, (nuint)sizeof(AgentEvent)));
        }

        /// <summary>A message to its team within a radius.</summary>
        public void Broadcast(float radius, Tag kind, Entity subject = default, Vector3? position = null, double value = 0)
        {
            var message = Placed(kind, subject, position, value);
            Check(Native.wits_broadcast(Sim, radius, &message, (nuint)sizeof(AgentEvent)));
        }

        /// <summary>A message to those of its team with a `radio`.</summary>
        public void Radio(Tag kind, Entity subject = default, Vector3? position = null, double value = 0)
        {
            var message = Placed(kind, subject, position, value);
            Check(Native.wits_radio(Sim, &message, (nuint)sizeof(AgentEvent)));
        }

        /// <summary>Passes one track to those of its team with a `radio`.</summary>
        public void RadioReport(Entity about) => Check(Native.wits_radio_report(Sim, about));

        /// <summary>Shares what it knows, if both have `talk` and the listener is in range.</summary>
        public void TalkTo(Entity listener) => Check(Native.wits_talk_to(Sim, listener));
        public void RequestSpawn(Archetype archetype, Body body) => Check(Native.wits_request_spawn(Sim, archetype, &body, (nuint)sizeof(Body)));
        public void RequestRemoval(Entity entity) => Check(Native.wits_request_removal(Sim, entity));

        /// <summary>For a list of targets. In a plan, the step costs `cost` more for this one.</summary>
        public void OfferTarget(Entity target, float cost = 0) => Check(Native.wits_offer_target(Sim, target, cost));

        /// <summary>For a generator or a predictor.</summary>
        public void OfferPoint(Vector3 point) => Check(Native.wits_offer_point(Sim, &point));

        /// <summary>For a sense: the other entities within a radius of its agent.</summary>
        public List<Entity> Nearby(float radius, List<Entity>? into = null) => Lists.Read(word.Session, Lists.Nearby, radius, into);

        /// <summary>For a sense: an entity as it was when the update began.</summary>
        public Body GetBody(Entity entity) => word.Session.GetBody(entity);

        /// <summary>For a sense: gives its agent a track of an entity.</summary>
        public void Detect(Entity entity) => Check(Native.wits_detect(Sim, entity));

        /// <summary>For a sense: a place for the task `follow_clues`.</summary>
        public void ReportClue(Vector3 position, float strength = 1) => Check(Native.wits_report_clue(Sim, &position, strength));

        private void Check(ErrorCode code) => word.Session.Check(code);

        private AgentEvent Placed(Tag kind, Entity subject, Vector3? position, double value) =>
            new AgentEvent(kind, subject, position ?? (subject.IsNull ? null : Agent.Memory.TrackOf(subject)?.Position) ?? Position, value);

        private Status Walk(NativeWalk walk)
        {
            if (walk.Pace == 0) // The C API would take it for the default.
            {
                throw new WitsException(ErrorCode.InvalidValue, "a pace must be above 0");
            }
            Status result;
            Check(Native.wits_walk(Sim, &walk, (nuint)sizeof(NativeWalk), &result));
            return result;
        }
    }
}
