// The stock task that heads for where a target will be.

#include <wits/agent/tasks.hpp>

#include "agent/task_support.hpp"

namespace wits {
namespace {

using detail::FilterArgument;
using detail::first_error;
using detail::invalid;

struct CutOff {
    FilterArgument quarry;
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
        const Track* track = self.nearest_visible(quarry.filter);
        if (track == nullptr) {
            step.explain("none is in sight");
            return TaskStatus::failure;
        }
        const glm::vec3 seen = track->entity.position;
        self.face(flatten(seen - self.body().position, self.up()));
        if (self.pursue(*track, {options.pace, options.reach, true, options.needs_clear_way}) ==
            MoveStatus::arrived) {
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

} // namespace

AgentTask tasks::cut_off(std::string_view tag, const CutOffOptions& options) {
    const FilterArgument quarry(tag);
    return make_task(quarry.label("cut_off"), CutOff{quarry, options});
}

} // namespace wits
