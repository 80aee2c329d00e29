// The stock tasks that go by prediction, belief and clues.

#include <wits/agent/tasks.hpp>

#include "agent/task_support.hpp"

namespace wits::tasks {
namespace {

using detail::first_error;
using detail::invalid;
using detail::TagArgument;

struct CutOff {
    TagArgument quarry;
    CutOffOptions options;

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_non_negative(options.longest_lead)) {
            return invalid("longest_lead cannot be negative or NaN");
        }
        return first_error({setup.require("sight"), setup.require("movement"),
                            quarry.declare(setup),
                            MoveOptions{options.pace, options.reach}.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const Track* track = self.nearest_visible(quarry.tag);
        if (track == nullptr) {
            step.explain("none is in sight");
            return TaskStatus::failure;
        }
        const glm::vec3 seen = track->entity.position;
        self.face(seen - self.body().position);
        if (self.move_to(seen, {options.pace, options.reach, true}) == MoveStatus::arrived) {
            return TaskStatus::success;
        }
        // If this order cannot be carried out, the one above stands.
        const float speed = self.archetype().movement()->speed * options.pace;
        const std::optional<Interception> meeting = self.aim(*track, speed, options.longest_lead);
        self.move_to(meeting ? meeting->point
                             : self.predict(*track, options.longest_lead).most_likely,
                     {.pace = options.pace, .get_close = true});
        step.explain(meeting ? "heading for where they will meet" : "heading for where it will be");
        return TaskStatus::running;
    }
};

struct SearchByBelief {
    BeliefSearchOptions options;

    struct State {
        EntityId target;
        Timer timer;
        void fields(Archive& archive) { archive(target, timer); }
    };

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_non_negative(options.patience)) {
            return invalid("patience cannot be negative or NaN");
        }
        return first_error({setup.require("belief"), setup.require("movement"),
                            MoveOptions{.pace = options.pace}.validate()});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (const Track* track = self.find_track(state.target);
            track != nullptr && track->visible) {
            step.explain("it is in sight again");
            return TaskStatus::success;
        }
        const std::optional<BeliefSummary> lead = self.belief_summary();
        const Track* track = lead ? self.find_track(lead->subject) : nullptr;
        if (track == nullptr || track->searched) {
            step.explain("it has no belief, for want of a lost target or of a grid");
            return TaskStatus::failure;
        }
        if (lead->subject != state.target) {
            state.target = lead->subject;
            state.timer.start(step);
        }
        if (!lead->best_spot || state.timer.has_reached(step, options.patience)) {
            self.mark_searched(state.target);
            step.explain(lead->best_spot ? "it gives up" : "it has looked everywhere");
            return TaskStatus::failure;
        }
        self.recall(state.target);
        self.move_to(*lead->best_spot, {.pace = options.pace, .get_close = true});
        step.explain("going to the likeliest place");
        return TaskStatus::running;
    }
};

struct HasClue {
    TagArgument sense;

    Result<void> setup(TaskSetup& setup) const {
        if (!setup.has(sense.name)) {
            return Error(ErrorCode::invalid_value,
                         "needs the sense '" + sense.name + "'; add it to the archetype's senses");
        }
        return sense.declare(setup);
    }

    TaskStatus tick(const AgentContext& self, Step& step) const {
        const Clue* clue = self.clue(sense.tag);
        if (clue != nullptr && !clue->followed) {
            return TaskStatus::success;
        }
        step.explain("it has no new clue");
        return TaskStatus::failure;
    }
};

struct FollowClues {
    HasClue has_clue;
    MoveOptions options;

    struct State {
        std::optional<double> arrived_at;
        void fields(Archive& archive) { archive(arrived_at); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({has_clue.setup(setup), setup.require("movement"), options.validate()});
    }

    /// At a clue it waits a moment, for the sense to find the next.
    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (has_clue.tick(self, step) == TaskStatus::failure) {
            return TaskStatus::failure;
        }
        if (self.move_to(self.clue(has_clue.sense.tag)->position,
                         {options.pace, options.reach, true}) == MoveStatus::moving) {
            state.arrived_at.reset();
            return TaskStatus::running;
        }
        state.arrived_at = state.arrived_at.value_or(step.now());
        if (step.now() - *state.arrived_at < 1) {
            return TaskStatus::running;
        }
        self.mark_followed(has_clue.sense.tag);
        step.explain("the trail ends here");
        return TaskStatus::success;
    }
};

} // namespace

AgentTask cut_off(std::string_view tag, const CutOffOptions& options) {
    const TagArgument quarry(tag);
    return make_task(quarry.label("cut_off"), CutOff{quarry, options});
}

AgentTask search_by_belief(const BeliefSearchOptions& options) {
    return make_task("search_by_belief", SearchByBelief{options});
}

AgentTask has_clue(std::string_view sense) {
    const TagArgument named(sense);
    return make_task(named.label("has_clue"), HasClue{named});
}

AgentTask follow_clues(std::string_view sense, const MoveOptions& options) {
    const TagArgument named(sense);
    return make_task(named.label("follow_clues"), FollowClues{{named}, options});
}

} // namespace wits::tasks
