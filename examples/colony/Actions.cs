using Wits;

namespace ColonyGame
{
    /// <summary>The game's own words, which its archetype files use.</summary>
    public static class Actions
    {
        private const float SwingTime = 0.6f;

        public static void AddTo(Registry registry)
        {
            registry.AddAction("bite", Bite, needsTarget: true);
            registry.AddAction("chop", Chop, needsTarget: true,
                parameters: new[] { new Parameter("swings", 3) },
                state: new[] { new Parameter("hits", 0), new Parameter("next_swing", SwingTime) });
            registry.AddAction("maul", Maul);
            registry.AddAction("pocket", call => Take(call, "pocketed"), needsTarget: true);
            registry.AddAction("vanish", call =>
            {
                call.RequestRemoval(call.Agent);
                return Status.Running;
            });
        }

        /// <summary>Only the game knows what a plant does. A mind has to find that out.</summary>
        private static Status Bite(Call call)
        {
            if (call.Elapsed < 1)
            {
                return Status.Running;
            }
            TagSet plant = call.Agent.Memory.TrackOf(call.Target)?.Tags ?? default;
            if (plant.Contains("berry"))
            {
                call.Agent.Mind.Change("hunger", -0.3f);
            }
            else if (plant.Contains("toadstool"))
            {
                call.Agent.Mind.Change("pain", 0.6f);
            }
            call.Emit("ate", call.Target);
            return Status.Success;
        }

        /// <summary>Some swings miss. The count is the action's own state, so a save holds a tree that is half felled.</summary>
        private static Status Chop(Call call)
        {
            if (call.Elapsed >= call.GetState("next_swing").Number)
            {
                call.SetState("next_swing", call.GetState("next_swing").Number + SwingTime);
                call.SetState("hits", call.GetState("hits").Number + (call.Random() < 0.8f ? 1 : 0));
            }
            return call.GetState("hits").Number < call.Parameter("swings").Number ? Status.Running : Take(call, "felled");
        }

        /// <summary>An action cannot reach another agent, so the game applies the wound after the update.</summary>
        private static Status Maul(Call call)
        {
            if (!(call.Find(Which.NearestVisible, "@hostile") is Track prey))
            {
                return Status.Failure;
            }
            call.Emit("mauled", prey.Entity);
            return Status.Success;
        }

        private static Status Take(Call call, Tag kind)
        {
            call.Emit(kind, call.Target);
            call.RequestRemoval(call.Target);
            return Status.Success;
        }
    }
}
