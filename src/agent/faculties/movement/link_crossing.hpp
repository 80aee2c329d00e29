#pragma once

#include <wits/nav/path.hpp>

#include "agent/faculties/movement/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// An agent on an off-mesh link. No order interrupts this, as there may be nothing to stand on.
struct LinkCrossing {
    enum class Stage : std::uint8_t {
        under_way,
        over,      ///< The body is across, or the host has moved it far from the link.
        timed_out, ///< The host has not taken the body across.
    };

    static LinkCrossing begin(const Link& link, const Placement& body, float pace) {
        const float seconds = math::distance(link.from, link.to) / body.limits(pace).speed;
        return {link, seconds + 5 * body.settings().patience,
                body.walker().height - height_of(link.from, body.up())};
    }

    Stage advance(const Placement& body, float dt) {
        const Walker& walker = body.walker();
        const glm::vec3 feet = feet_of(body);
        const glm::vec3 offset = link.to - feet;
        // A host may put the body at the link's end with or without its lift.
        const float rise = height_of(offset, body.up());
        const float off_level = std::min(std::abs(rise), std::abs(rise - lift));
        const bool is_across = math::length(flatten(offset, body.up())) <= walker.tolerance &&
                               off_level <= std::max(walker.tolerance, walker.radius);
        const bool was_moved_away =
            math::distance(feet, math::nearest_on_segment(feet, link.from, link.to)) >
            math::distance(link.from, link.to) + 2 * walker.radius + walker.tolerance;
        seconds_left -= dt;
        if (is_across || was_moved_away) {
            return Stage::over;
        }
        return seconds_left >= 0 ? Stage::under_way : Stage::timed_out;
    }

    /// Straight at the far end, and not beyond it.
    glm::vec3 velocity(const Placement& body, float pace, float dt) const {
        const glm::vec3 offset = link.to - feet_of(body);
        return math::direction_of(offset) *
               std::min(body.limits(pace).speed, math::length(offset) / std::max(dt, 1e-9F));
    }

    glm::vec3 feet_of(const Placement& body) const {
        return body.walker().position + from_ground({0, 0}, body.up(), body.walker().height - lift);
    }

    void fields(Archive& archive) {
        archive(link);
        inside(archive).unbounded(seconds_left);
        archive(lift);
    }

    Link link{};
    float seconds_left = 0;
    float lift = 0; ///< Of the body's position above the mesh.
};

} // namespace wits::detail
