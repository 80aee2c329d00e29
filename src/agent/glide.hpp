#pragma once

#include <wits/agent/movement.hpp>
#include <wits/nav/detail/place.hpp>
#include <wits/world/entity.hpp>

#include "core/plane.hpp"

#include <cstdint>

namespace wits::detail {

/// A stretch of time for which an agent keeps the velocity that it last worked out, because nothing
/// can need another sooner. Its Navigator is not even loaded meanwhile. A glide ends early if the
/// level or the orders change, or if the host puts the body anywhere else than it was told to.
struct Glide {
    /// Whether the body is where the last update has sent it.
    bool is_followed_by(const Entity& body, UpAxis up) const {
        const glm::vec2 aside = to_ground(body.position - expected, up);
        return dot2(aside, aside) <= leeway * leeway;
    }

    /// Whether it can go on for another update. A slope lifts a body less than it carries it along.
    bool holds(const Entity& body, const Intent& intent, float dt, std::uint64_t level_revision,
               UpAxis up) const {
        const float rise = std::abs(height_of(body.position - expected, up)) - leeway;
        return is_on && seconds_left >= 0.999F * dt && is_followed_by(body, up) &&
               revision == static_cast<std::uint32_t>(level_revision) && radius == body.radius &&
               (rise <= 0 || rise * rise <= 2 * math::length_squared(intent.velocity) * dt * dt);
    }

    /// One update of it. The facing turns evenly toward that of its end.
    void advance(const Entity& body, Intent& intent, float dt, UpAxis up) {
        const glm::vec3 start = at_height(expected, height_of(body.position, up), up);
        is_clear_of_walls = is_clear_of_walls && start == body.position;
        expected = math::advance(start, intent.velocity, dt);
        if (intent.facing != facing && dt > 0) {
            intent.facing =
                seconds_left < 1.5F * dt
                    ? facing
                    : math::direction_of(
                          math::advance(intent.facing, facing - intent.facing, dt / seconds_left),
                          facing);
        }
        seconds_left -= dt;
        seconds += dt;
    }

    /// The next update then works out a new velocity.
    void cut_short() {
        seconds_left = -1;
        is_clear_of_walls = false;
    }

    void fields(Archive& archive) {
        archive(expected, leeway, seconds_left, seconds, radius, revision, facing, wish);
        archive(is_on, is_clear_of_walls, is_in_mid_walk, is_resting);
        archive.expect([&] { return seconds >= 0 && is_unit(facing) && math::is_valid(wish); });
    }

    glm::vec3 expected{0}; ///< Where the body should be at the next publish.
    float leeway = 0;
    float seconds_left = 0;
    float seconds = 0; ///< That the Navigator has yet to learn of.
    float radius = 0;  ///< The body's.
    std::uint32_t revision = 0;
    glm::vec3 facing{1, 0, 0};
    bool is_on = false;
    bool is_clear_of_walls = false; ///< Whether move_bodies() need test nothing.
    bool is_in_mid_walk = false; ///< Whether it follows a path, and cannot arrive before it ends.

    // For the crowd, as the Navigator would give them.
    bool is_resting = false;
    glm::vec3 wish{0};
};

} // namespace wits::detail
