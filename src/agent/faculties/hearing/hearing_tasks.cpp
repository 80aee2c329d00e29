// The stock tasks for sounds.

#include <wits/agent/tasks.hpp>

#include "agent/faculties/movement/visit.hpp"
#include "agent/questions.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace {

using detail::first_error;
using detail::Recalls;
using detail::TagArgument;
using detail::validate;
using detail::Visit;

struct Investigate {
    TagArgument noise;
    VisitOptions options;

    struct State {
        glm::vec3 spot{0};
        Visit visit;
        void fields(Archive& archive) { archive(spot, visit); }
    };

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("hearing"), setup.require("movement"),
                            noise.declare(setup), validate(options)});
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const HeardSound* sound = self.latest_sound(noise.tag);
        if (sound == nullptr && step.is_first()) {
            step.explain("no such sound is left to investigate");
            return TaskStatus::failure;
        }
        if (sound != nullptr && (step.is_first() || distracts(sound->position, self, state))) {
            state = {.spot = sound->position, .visit = {}};
        }
        if (!state.visit.advance(state.spot, options, self, step)) {
            return TaskStatus::running;
        }
        self.mark_investigated(noise.tag);
        return TaskStatus::success;
    }

    /// A sound that is further off waits until the walk is over, or two sources that take turns
    /// would hold the agent between them.
    static bool distracts(glm::vec3 sound, const AgentContext& self, const State& state) {
        const glm::vec3 here = self.body().position;
        const float way_left = math::distance(here, state.spot);
        const bool is_handy = math::distance(here, sound) < way_left ||
                              math::distance(state.spot, sound) < way_left / 2;
        return sound != state.spot && (state.visit.is_looking || is_handy);
    }
};

} // namespace

AgentTask tasks::heard(std::string_view tag) {
    const TagArgument wanted(tag);
    return make_task(wanted.label("heard"),
                     Recalls<HeardSound>{wanted, "hearing", &AgentContext::latest_sound,
                                         "no such sound is left to investigate"});
}

AgentTask tasks::investigate(std::string_view tag, const VisitOptions& options) {
    const TagArgument noise(tag);
    return make_task(noise.label("investigate"), Investigate{noise, options});
}

} // namespace wits
