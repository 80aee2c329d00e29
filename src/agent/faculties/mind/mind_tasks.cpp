// The stock tasks and inputs for motives.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>
#include <wits/mind/decider_settings.hpp>

#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace {

using detail::first_error;
using detail::TagArgument;

struct ReadsMotive {
    TagArgument motive;
    float (Mind::*reading)(Tag) const;

    Result<void> setup(TaskSetup& setup) const {
        if (setup.has("motives") && !setup.has(detail::motive_requirement(motive.name))) {
            return Error(ErrorCode::not_found, "the archetype has no such motive");
        }
        return setup.require("motives");
    }
    float operator()(const AgentContext& self) const { return (self.mind().*reading)(motive.tag); }
};

detail::Attempt attempt_on(const AgentContext& self, Tag behavior, Target target) {
    return {behavior, detail::remembered_tags_of(self, target.entity()),
            target.entity() ? std::optional(target) : std::nullopt};
}

/// What the mind's own decider adds for a need that has no known remedy. Without it, a utility
/// option would give up for good on a food that missed at the first try.
float hope_in(const Mind& mind, const detail::Attempt& attempt) {
    const detail::MindView view = detail::inside(mind).view();
    float most = 0;
    for (std::size_t i = 0; i < view.levels.size() && view.learner != nullptr; ++i) {
        const float hope = mind::Settings{}.hope * view.coming_urgency(i);
        if (hope <= most || view.levels.passes_by_itself(i)) {
            continue;
        }
        const detail::Retries retries(view, i, detail::inside(mind).is_curious());
        if ((view.levels.is_urgent(i) || !retries.knows_remedy()) &&
            retries.considers(attempt.behavior)) {
            most = std::max(most, hope * retries.prospect_of(attempt).weight);
        }
    }
    return most;
}

struct Appeal {
    TagArgument behavior;

    Result<void> setup(TaskSetup& setup) const {
        if (behavior.tag.empty()) {
            return detail::invalid("a behavior needs a name");
        }
        return first_error({setup.require("motives"), behavior.declare(setup)});
    }
    float operator()(const AgentContext& self, Target target) const {
        const detail::Attempt attempt = attempt_on(self, behavior.tag, target);
        const float reward =
            self.mind().appraise(attempt.behavior, attempt.tags, attempt.thing).reward;
        const float hope = hope_in(self.mind(), attempt);
        return reward < 0 ? reward + hope : std::max(reward, hope);
    }
};

struct Trying {
    TagArgument behavior;

    struct State {
        bool has_begun = false;
        void fields(Archive& archive) { archive(has_begun); }
    };

    Result<void> setup(TaskSetup& setup) const { return Appeal{behavior}.setup(setup); }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (!state.has_begun) {
            if (detail::inside(self.mind()).is_settling()) {
                step.explain("waiting for the outcome of the last trial");
                return TaskStatus::running;
            }
            const detail::Attempt attempt = attempt_on(self, behavior.tag, step.target());
            self.mind().begin_trial(attempt.behavior, attempt.tags, attempt.thing);
            state.has_begun = true;
        }
        return step.run_child(0);
    }

    static void exit(AgentContext& self, Step& /*step*/, State& state, ExitReason reason) {
        if (state.has_begun) {
            self.mind().end_trial(reason == ExitReason::success);
        }
    }
};

} // namespace

AgentInput inputs::motive(std::string_view name) {
    const TagArgument motive(name);
    return input(motive.label("motive"), ReadsMotive{motive, &Mind::level});
}

AgentInput inputs::urgency(std::string_view name) {
    const TagArgument motive(name);
    return input(motive.label("urgency"), ReadsMotive{motive, &Mind::urgency});
}

AgentInput inputs::appeal(std::string_view behavior) {
    const TagArgument named(behavior);
    return input(named.label("appeal"), Appeal{named});
}

AgentTask tasks::trying(std::string_view behavior, const AgentTask& task) {
    const TagArgument named(behavior);
    return make_task(named.label("trying"), Trying{named}, task);
}

} // namespace wits
