// The stock tasks and inputs for motives.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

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

TagSet tags_of_target(const AgentContext& self, Target target) {
    const Track* track = self.find_track(target.entity());
    return track != nullptr ? track->entity.tags : TagSet();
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
        return self.mind().appraise(behavior.tag, tags_of_target(self, target)).reward;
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
            self.mind().begin_trial(behavior.tag, tags_of_target(self, step.target()));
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
