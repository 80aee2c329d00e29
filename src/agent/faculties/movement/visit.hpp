#pragma once

#include <wits/agent/tasks.hpp>

#include <algorithm>
#include <cmath>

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
                if (is_steep(spot, self)) {
                    self.look_at(spot);
                }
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
        // Tilted halfway, a usual cone takes in both a balcony and the floor.
        const float tilt =
            is_steep(spot, self)
                ? std::copysign(0.7F, height_of(spot - self.body().position, self.up()))
                : 0;
        self.face(from_heading(first_heading + turned, self.up()) +
                  from_ground({0, 0}, self.up(), tilt));
        step.explain("looking around");
        return false;
    }

    /// Whether a spot is on another floor, and too far above or below for a level gaze.
    static bool is_steep(glm::vec3 spot, const AgentContext& self) {
        const std::optional<Sight>& sight = self.archetype().sight();
        const float tall = std::max(self.body().height, sight ? sight->eye_height : 0);
        const glm::vec3 offset = spot - self.body().position;
        const float rise = std::abs(height_of(offset, self.up()));
        return tall > 0 && rise > tall && 2 * rise > math::length(flatten(offset, self.up()));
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
