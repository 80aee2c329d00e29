// The stock tasks that follow the clues of a sense.

#include <wits/agent/tasks.hpp>

#include "agent/task_support.hpp"

#include <optional>

namespace wits {
namespace {

using detail::first_error;
using detail::TagArgument;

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

AgentTask tasks::has_clue(std::string_view sense) {
    const TagArgument named(sense);
    return make_task(named.label("has_clue"), HasClue{named});
}

AgentTask tasks::follow_clues(std::string_view sense, const MoveOptions& options) {
    const TagArgument named(sense);
    return make_task(named.label("follow_clues"), FollowClues{{named}, options});
}

} // namespace wits
