// The stock tasks and input for what is remembered but out of sight.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

#include "agent/faculties/movement/visit.hpp"
#include "agent/questions.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace {

using detail::distance_to_track;
using detail::first_error;
using detail::Recalls;
using detail::TagArgument;
using detail::validate;
using detail::Visit;

struct SearchFor {
    TagArgument quarry;
    VisitOptions options;

    struct State {
        EntityId target;
        glm::vec3 spot{0};
        Visit visit;
        void fields(Archive& archive) { archive(target, spot, visit); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("memory"), setup.require("movement"),
                            quarry.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        if (step.is_first()) {
            const Track* track = self.latest_lost(quarry.tag);
            if (track == nullptr) {
                step.explain("none is left to search for");
                return TaskStatus::failure;
            }
            state.target = track->id;
            self.recall(track->id);
        }
        if (const Track* track = self.find_track(state.target)) {
            if (track->visible) {
                step.explain("it is in sight again");
                return TaskStatus::success;
            }
            if (track->entity.position != state.spot) {
                state = {.target = track->id, .spot = track->entity.position, .visit = {}};
            }
        }
        if (!state.visit.advance(state.spot, options, self, step)) {
            return TaskStatus::running;
        }
        self.mark_searched(state.target);
        step.explain("it is not here");
        return TaskStatus::success;
    }
};

struct TargetDistance {
    static Result<void> setup(TaskSetup& setup) { return setup.require("memory"); }
    float operator()(const AgentContext& self, Target target) const {
        return distance_to_track(self, self.find_track(target.entity()));
    }
};

} // namespace

AgentTask tasks::lost(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(
        wanted.label("lost"),
        Recalls<Track>{wanted, "memory", &AgentContext::latest_lost, "none is left to search for"});
}

AgentTask tasks::search_for(std::string_view tag, const VisitOptions& options) {
    const TagArgument quarry(tag);
    return make_task(quarry.label("search_for"), SearchFor{quarry, options});
}

AgentInput inputs::distance_to_target() { return input("distance_to_target", TargetDistance{}); }

} // namespace wits
