using System;
using System.Collections.Generic;
using System.Linq;
using static Wits.Tests.Harness;

namespace Wits.Tests
{
    /// <summary>Minds, senses, squads and the game's own words.</summary>
    internal static class FacultyTests
    {
        public static void AMindLearnsFromTheGamesTrials()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn("'motives': {'pain': {}}, 'learning': {}"), pupil = sim.Spawn(agent.State.Archetype, default);
            agent.Mind.SetLevel("pain", 0.2f);
            agent.Mind.SetWeight("pain", 3);
            agent.Mind.BeginTrial("pat", "cat");
            agent.Mind.CancelTrial();
            agent.Mind.BeginTrial("pat", "bee");
            agent.Mind.EndTrial();
            sim.Run(20);
            agent.Mind.Change("pain", 0.5f, agent.Mind.LatestTrial);
            agent.Mind.Change("pain", 0.1f, Cause.Elsewhere);
            Lesson lesson = agent.Mind.Lessons().Single();
            Check(lesson.Tags.Contains("bee") && Math.Abs(lesson.Change - 0.5f) < 0.01f && lesson.ToString().StartsWith("pat bee: pain", StringComparison.Ordinal), lesson);
            agent.Mind.Reflect();
            pupil.Mind.LearnFrom(agent, 0.5f);
            Check(pupil.Mind.Appraise("pat", "bee") < 0 && agent.Mind.ExportLessons().Contains("bee"));
            Check(agent.Mind.Motives().Single().Weight == 3 && agent.Mind.Motives()[0].Name.ToString() == "pain");
        }

        public static void AnExplanationHasAMindsRunnersUp()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn("'sight': {'range': 20}, 'movement': {'speed': 1}, 'learning': {}, 'motives': {'boredom': {'level': 0.8}}, " +
                "'behavior': {'mind': {'behaviors': [{'name': 'pet', 'do': {'wait': 9}}]}}");
            sim.Add(new Body { Position = At(3, 0), Tags = "cat" });
            Entity farther = sim.Add(new Body { Position = At(6, 0), Tags = "cat" });
            agent.SetTracing(true);
            sim.Run(3);
            Check(agent.Explanation().Single(row => row.Kind == RowKind.RunnerUp).Target == farther);
        }

        public static void AnExplanationHasAnAwaitedClaim()
        {
            using var sim = new Simulation();
            Agent first = sim.Spawn("'coordination': {}, 'behavior': {'claiming': {'role': 'lookout', 'do': {'wait': 9}}}");
            Agent second = sim.Spawn(first.State.Archetype, default);
            sim.Run(3);
            ExplanationRow claim = second.Explanation().Single(row => row.Kind == RowKind.Claim);
            Check(claim.Name == "lookout" && claim.State == "awaited" && claim.Value == 1, claim);
        }

        public static void AnExplanationHasTheEarlierChangeThatBeganABranch()
        {
            using var sim = new Simulation();
            Agent agent = sim.Spawn("'sight': {'range': 9}, 'behavior': {'reactive_selector': [" +
                "{'reactive_sequence': [{'sees': 'dog'}, {'sequence': [{'wait': 1}, {'wait': 9}]}]}, {'wait': 99}]}");
            agent.SetTracing(true);
            sim.Run(5);
            Entity dog = sim.Add(new Body { Position = At(4, 0), Tags = "dog" });
            sim.Run(20);
            Check(agent.Explanation().Single(row => row.Kind == RowKind.EarlierChange).Target == dog);
        }

        public static void AnActionWindsDownWithItsOwnState()
        {
            var log = new List<string>();
            using var sim = new Simulation();
            sim.Registry.AddAction("count", call =>
            {
                call.SetState("ticks", call.GetState("ticks").Number + 1);
                return Status.Running;
            }, exit: (call, reason) => log.Add($"{reason} {call.GetState("ticks")}"), state: new[] { new Parameter("ticks", 0) }, windDown: call => Status.Running, stopLimit: 1);
            sim.Spawn("'behavior': {'reactive_selector': [{'if': 'now > 0.55'}, 'count']}");
            sim.Run(12);
            Check(log.Count == 0);
            sim.Run(8);
            Check(log.Single() == "Interrupted 5", log.Single());
        }

        public static void AnAgentFeelsIsToldAndDealsWithIt()
        {
            using var sim = new Simulation();
            Entity wolf = sim.Add(new Body { Position = At(30, 0), Velocity = At(1, 0), Team = 2, Tags = "wolf" });
            sim.SetAttitude(1, 2, Attitude.Hostile, oneWay: true);
            Check(sim.GetAttitude(1, 2) == Attitude.Hostile && sim.GetAttitude(2, 1) == Attitude.Neutral);
            Agent agent = ActOnce(sim, AllRound + "'stimuli': {}, 'hearing': {'radius': 9}, 'awareness': {}, 'feelings': [], ", call =>
            {
                call.SetRelevance(wolf, 2);
                call.MarkSearched(call.Find(Which.NearestKnown, "@hostile")!.Value.Entity);
                call.MarkAnswered();
                call.MarkInvestigated();
            });
            agent.SetFeeling(new Feeling { Emotion = Emotion.Negative, Tag = "wolf" });
            agent.Tell(wolf);
            agent.Damage(5);
            agent.Touch(wolf);
            agent.Feel("cold");
            sim.EmitSound(At(1, 0));
            sim.Run(3);
            AgentMemory memory = agent.Memory;
            Check(memory.Tracks().Single().IsSearched && memory.Tracks()[0].Emotion == Emotion.Negative && memory.Foci()[0].Alertness == Alertness.Alert);
            Check(memory.Stimuli().Count(each => each.IsAnswered) == 3 && memory.Sounds().Single().IsInvestigated && memory.Predict(wolf, 2).MostLikely.X > 31);
        }

        public static void ProbesNoticeATheftUnlessItIsExpected()
        {
            using var sim = new Simulation();
            Entity own = sim.Add(new Body { Position = At(2, 0), Tags = "vase" }), stolen = sim.Add(new Body { Position = At(2, 2), Tags = "vase" });
            sim.Registry.AddAction("shrug", call =>
            {
                call.MarkExplained(stolen);
                return Status.Running;
            });
            Agent agent = sim.Spawn(AllRound + "'probes': {'radius': 8, 'remembers': ['vase']}, 'behavior': 'shrug'");
            sim.Run(30);
            Check(agent.Memory.Probes().Count == 1 && agent.Memory.Objects().Count == 2);
            agent.ExpectChange(own);
            sim.Remove(own);
            sim.Remove(stolen);
            sim.Run(30);
            Change change = agent.Memory.Changes().Single();
            Check(change.Kind == ChangeKind.Removed && change.Thing == stolen && change.IsExplained);
        }

        public static void AnActionClaimsSignalsAndSpawns()
        {
            const string Members = AllRound + "'coordination': {}, 'radio': {}, 'talk': {'range': 9}, ";
            using var sim = new Simulation();
            Archetype kind = sim.Load(Members + "'hearing': {'radius': 9}");
            Agent friend = sim.Spawn(kind, new Body { Position = At(2, 0), Team = 1 });
            Agent agent = ActOnce(sim, Members, call =>
            {
                Check(call.IsFree(new Claim { Name = "cook" }) && call.Claim(new Claim { Name = "cook" }) == ClaimStatus.Asked);
                call.Claim(new Claim { Thing = friend });
                call.Release(new Claim { Thing = friend });
                call.Send(friend, "hello", value: call.TakeMessage("order")!.Value.Value);
                call.Broadcast(5, "all");
                call.Radio("far");
                call.RadioReport(friend);
                call.TalkTo(friend);
                call.MakeSound("cough");
                call.GiveReason("it is busy");
                call.RequestSpawn(kind, default);
            });
            agent.SetTracing(true);
            Check(agent.Send("order", value: 4));
            sim.Run(3);
            Check(agent.Explain().Contains("it is busy"));
            sim.Run(10);
            List<AgentEvent> messages = friend.Memory.Messages();
            Check(messages.Count == 3 && messages[0].Value == 4 && messages[0].Sender == agent && sim.Counters.Agents == 3);
            Check(agent.Memory.Claims().Single().Status == ClaimStatus.Held && friend.Memory.Sounds().Single().Tags.Contains("cough"));
        }

        public static void AnActionPursuesSteersLooksAndAsksTheLevel()
        {
            using var sim = new Simulation();
            sim.Level.SetGrid(20, 20, origin: At(-1.5f, -1.5f));
            sim.Level.SetCell(5, 1, Blocks.Both);
            Entity prey = sim.Add(new Body { Position = At(0, 8) });
            ActOnce(sim, AllRound + "'tactics': {}, ", call =>
            {
                Check(call.IsLineClear(call.Position, At(8, 0)) == false && call.WalkLength(At(8, 0)) > 8 && call.Pursue(prey) == Status.Running);
                call.Steer(At(0, -1));
                call.LookAt(At(0, 9));
            });
            sim.Run(3);
            Check(sim.Intents().Single().Velocity.Y < 0 && sim.Intents()[0].Gaze.Y > sim.Intents()[0].Facing.Y);
        }

        public static void SquadsAndRequestsReachTheGame()
        {
            using var sim = new Simulation();
            Archetype kind = sim.Load("'actions': {}, 'squad': {'roles': {'medic': {}}}, 'behavior': {'sequence': [{'perform': 'yawn'}, {'emit': 'done'}]}");
            Agent first = sim.Spawn(kind, new Body { Team = 1 }), second = sim.Spawn(kind, new Body { Team = 1 });
            first.JoinSquad("red");
            second.JoinSquad("red");
            second.LeadSquad();
            sim.Run(3);
            Check(first.State.Leader == second && first.State.Squad == "red" && first.Memory.Squad().Count(each => each.Role.ToString() == "medic") == 1);
            Request request = sim.Requests()[0];
            Check(request.Agent == first && request.Name == "yawn" && request.Stage == Stage.Running);
            first.Finish(request.Id);
            first.LeaveSquad();
            sim.Run(1);
            Check(sim.Events().Single(each => each.Kind == "done").Agent == first && second.Memory.Squad().Count == 1);
        }

        public static void TheGamesOwnSensesTargetsInputsAndPredictorsWorkInAFile()
        {
            using var sim = new Simulation();
            sim.Registry.AddSense("tremor", call =>
            {
                foreach (Entity entity in call.Nearby(10))
                {
                    call.Detect(entity);
                    call.ReportClue(call.GetBody(entity).Position);
                }
            });
            sim.Registry.AddTargets("felt", call =>
            {
                foreach (Track track in call.Agent.Memory.Tracks())
                {
                    call.OfferTarget(track.Entity);
                }
            });
            sim.Registry.AddInput("height", call => call.Agent.Memory.TrackOf(call.Target)!.Value.Position.Y / 10, needsTarget: true);
            sim.Registry.AddPredictor("ahead", call =>
            {
                call.OfferPoint(call.Point + At(7, 0));
                return 2;
            });
            Agent agent = sim.Spawn("'senses': ['tremor'], 'movement': {'speed': 3}, 'prediction': {'predictor': 'ahead'}, " +
                "'behavior': {'choose': [{'name': 'go', 'for_each': 'felt', 'consider': ['height'], 'do': 'move_to_target'}]}");
            Entity low = sim.Add(new Body { Position = At(3, 1) }), high = sim.Add(new Body { Position = At(-3, 4) });
            agent.SetTracing(true);
            sim.Run(40);
            Check(IsNear(agent.Body.Position, -3, 4) && agent.Memory.Predict(low) == (At(10, 1), 2));
            ExplanationRow height = agent.Explanation().Single(row => row.Kind == RowKind.Consideration);
            Check(Math.Abs(height.Value!.Value - 0.4) < 1e-6 && height.Parent!.Target == high && height.Parent.Children.Contains(height) && height.Time == null);
        }

        public static void APositionQueryTakesMarkedSpotsAndTheGamesOwnParts()
        {
            using var sim = new Simulation();
            sim.Level.SetGrid(20, 20);
            sim.Level.SetSpots(new[] { new Spot { Position = At(4.5f, 9.5f), Tags = "post" } });
            sim.Registry.AddGenerator("corner", call => call.OfferPoint(At(9.5f, 2.5f)));
            sim.Registry.AddTest("north", call => call.Point.Y / 10);
            Agent agent = sim.Spawn("'movement': {'speed': 3}, 'tactics': {}, 'behavior': {'move_to_best': {'from': ['corner', {'marked': {'tag': 'post', 'radius': 20}}], 'consider': ['north']}}", new Body { Position = At(1.5f, 1.5f) });
            agent.SetTracing(true);
            sim.Run(3);
            Check(IsNear(agent.State.ChosenSpot, 4.5f, 9.5f) && IsNear(agent.Explanation().Single(row => row.Name == "runner_up").Position, 9.5f, 2.5f));
        }

        public static void AnAgentFollowsAScentAndBelievesWhereALostTargetIs()
        {
            using var sim = new Simulation();
            sim.Level.SetGrid(40, 9);
            Agent agent = sim.Spawn("'sight': {'range': 5}, 'movement': {'speed': 3}, 'belief': {'speed': 2}, 'senses': [{'smell': {'radius': 4}}], 'behavior': {'follow_clues': 'smell'}", new Body { Position = At(1.5f, 1.5f) });
            Entity fox = sim.Add(new Body { Position = At(5.5f, 1.5f) });
            sim.Run(3);
            sim.Move(fox, At(39, 1.5f));
            sim.LeaveScent(At(1.5f, 4.5f));
            sim.Run(20);
            Check(IsNear(agent.Body.Position, 1.5f, 4.5f) && agent.State.BeliefSubject == fox && agent.Memory.Belief().Any(each => IsNear(each.Position, 5.5f, 1.5f)));
        }

        /// <summary>Spawns an agent of team 1 whose whole behavior is to call `act` once, on its third tick.</summary>
        private static Agent ActOnce(Simulation sim, string members, Provider act)
        {
            int ticks = 0;
            sim.Registry.AddAction("act", call =>
            {
                if (++ticks == 3)
                {
                    act(call);
                }
                return Status.Running;
            });
            return sim.Spawn(sim.Load(members + "'behavior': 'act'", "actor.json"), new Body { Team = 1 });
        }
    }
}
