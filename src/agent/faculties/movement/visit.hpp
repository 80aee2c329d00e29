#pragma once

#include <wits/agent/tasks.hpp>

namespace wits::detail {

/// Walking to a spot, or as near as possible, and turning once round there.
struct Visit {
    bool is_looking = false;
    float first_heading = 0;
    Timer timer;

    /// Returns true when it is over.
    bool advance(glm::vec3 spot, const VisitOptions& options, AgentContext& self, Step& step,
                 float reach = 0) {
        if (!is_looking) {
            if (self.move_to(spot, {options.pace, reach, true}) == MoveStatus::moving) {
                step.explain("walking there");
                return false;
            }
            is_looking = true;
            first_heading = heading_of(self.body().facing, self.up());
            timer.start(step);
        }
        if (timer.has_reached(step, options.look_time)) {
            return true;
        }
        const float turned = 2 * math::pi * timer.elapsed(step) / options.look_time;
        self.face(from_heading(first_heading + turned, self.up()));
        step.explain("looking around");
        return false;
    }

    void fields(Archive& archive) { archive(is_looking, first_heading, timer); }
};

inline Result<void> validate(const VisitOptions& options) {
    if (!math::is_non_negative(options.look_time)) {
        return invalid("look_time cannot be negative or NaN");
    }
    return MoveOptions{.pace = options.pace}.validate();
}

} // namespace wits::detail
