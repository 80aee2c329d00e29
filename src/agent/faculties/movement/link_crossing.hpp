#pragma once

#include <wits/core/detail/inside_archive.hpp>
#include <wits/nav/path.hpp>

#include "agent/faculties/movement/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// An agent on a link. No order interrupts this, as there may be nothing to stand on.
struct LinkCrossing {
    enum class Stage : std::uint8_t {
        under_way,
        across,
        moved_away, ///< The host has put the body far from the link.
        timed_out,  ///< The host has not taken the body across.
    };

    static LinkCrossing begin(const Link& link, const Placement& body, float pace) {
        const float seconds = math::distance(link.from, link.to) / body.limits(pace).speed;
        return {link, seconds + 5 * body.settings().patience,
                height_of(body.walker().position - link.from, body.up()), pace};
    }

    /// For a body that is somewhere on the link, and no longer knows how it got there.
    static LinkCrossing resume(const Link& link, const Placement& body) {
        LinkCrossing crossing = begin(link, body, 1);
        crossing.lift = 0;
        return crossing;
    }

    Stage advance(const Placement& body, float dt) {
        const Walker& walker = body.walker();
        const glm::vec3 feet = feet_of(body);
        // A host may put the body at the link's end with or without its lift.
        const float rise = height_of(link.to - feet, body.up());
        const float off_level = std::min(std::abs(rise), std::abs(rise - lift));
        seconds_left -= dt;
        if (walker.distance_to(link.to) <= walker.tolerance &&
            off_level <= std::max(walker.tolerance, walker.radius)) {
            return Stage::across;
        }
        // A jump may arc far above the line, but nothing that crosses it strays far to a side.
        const UpAxis up = body.up();
        const float leeway = 2 * walker.scale() + walker.tolerance;
        const float aside = distance_to_segment2(to_ground(feet, up), to_ground(link.from, up),
                                                 to_ground(link.to, up));
        if (aside > leeway + ground_distance(link.from, link.to, up) / 4 ||
            math::distance(feet, math::nearest_on_segment(feet, link.from, link.to)) >
                math::distance(link.from, link.to) + leeway) {
            return Stage::moved_away;
        }
        return seconds_left >= 0 ? Stage::under_way : Stage::timed_out;
    }

    /// Straight at the far end, and not beyond it.
    glm::vec3 velocity(const Placement& body, float dt) const {
        const glm::vec3 offset = link.to - feet_of(body);
        return math::direction_of(offset) *
               std::min(body.limits(pace).speed, math::length(offset) / std::max(dt, 1e-9F));
    }

    glm::vec3 feet_of(const Placement& body) const {
        return lifted(body.walker().position, -lift, body.up());
    }

    void fields(Archive& archive) {
        archive(link);
        inside(archive).unbounded(seconds_left);
        archive(lift, pace);
        archive.expect([&] { return math::is_positive(pace); });
    }

    Link link{};
    float seconds_left = 0;
    float lift = 0; ///< Of the body's position above the floor.
    float pace = 1;
};

} // namespace wits::detail
