// The behaviors that respond to neighbors, obstacles and walls.

#include <wits/steer/steering.hpp>

#include "steer/support.hpp"

#include <algorithm>
#include <cmath>

namespace wits::steer {
namespace {

using detail::in_space_of;

glm::vec3 unchanged(const Motion& body, const SteeringLimits& limits, float dt) {
    return detail::are_valid(limits, dt) ? match(body, body.velocity, limits, 0) : glm::vec3(0);
}

Motion mean_of(std::span<const Motion> bodies) {
    Motion sum;
    for (const Motion& each : bodies) {
        sum = {sum.position + each.position, sum.velocity + each.velocity};
    }
    const auto count = static_cast<float>(bodies.size());
    return {sum.position / count, sum.velocity / count};
}

bool is_usable(const Lookahead& look) {
    return math::is_non_negative(look.radius) && math::is_non_negative(look.seconds);
}

/// How far other behaviors can push the body off course in a step, before it can respond.
float slip_of(const SteeringLimits& limits, float dt) {
    return math::is_valid(limits.acceleration)
               ? std::min(limits.acceleration * dt, limits.speed) * dt
               : 0;
}

/// How fast a body may near a wall. It is below zero if the body is too near already.
struct WallLimit {
    glm::vec3 toward;
    float speed;
};

WallLimit limit_of(const Edge& wall, const Motion& body, const Lookahead& look,
                   const SteeringLimits& limits, float dt) {
    const UpAxis up = limits.ground.value_or(UpAxis::z);
    const glm::vec3 position = flatten(body.position, up);
    const glm::vec3 offset =
        math::nearest_on_segment(position, flatten(wall.from, up), flatten(wall.to, up)) - position;
    const glm::vec3 toward = math::direction_of(offset);
    const float room = math::length(offset) - (wall.is_rim ? 0 : look.radius) - slip_of(limits, dt);
    const float seconds = std::max(look.seconds, 2 * dt) + 1e-9F;
    const float speed = room / (room > 0 ? seconds : 2 * dt + seconds / 32);
    return {toward, toward == glm::vec3(0) ? 0 : std::max(speed, -limits.speed)};
}

/// How far a point goes along a ray before it is within `radius` of a center at `offset`.
std::optional<float> distance_to_ball(glm::vec3 offset, glm::vec3 ahead, float radius) {
    if (math::length(offset) < radius) {
        return 0.0F;
    }
    const float along = math::dot(offset, ahead);
    const float depth = radius * radius - math::length_squared(offset - ahead * along);
    return along > 0 && depth > 0 ? std::optional(along - std::sqrt(depth)) : std::nullopt;
}

} // namespace

glm::vec3 separate(const Motion& body, std::span<const Motion> neighbors, float range,
                   const SteeringLimits& limits, float dt) {
    if (!math::is_non_negative(range)) {
        return glm::vec3(0);
    }
    glm::vec3 push(0);
    for (const Motion& other : neighbors) {
        const glm::vec3 offset = in_space_of(limits, body.position - other.position);
        if (const float distance = math::length(offset); distance < range) {
            const glm::vec3 parting = math::direction_of(body.velocity - other.velocity);
            push += math::direction_of(offset, parting) * (1 - distance / range);
        }
    }
    if (push == glm::vec3(0)) {
        return unchanged(body, limits, dt);
    }
    return match(body, body.velocity + push * limits.speed, limits, dt);
}

glm::vec3 cohere(const Motion& body, std::span<const Motion> neighbors,
                 const SteeringLimits& limits, float dt) {
    return neighbors.empty() ? unchanged(body, limits, dt)
                             : seek(body, mean_of(neighbors).position, limits, dt);
}

glm::vec3 align(const Motion& body, std::span<const Motion> neighbors, const SteeringLimits& limits,
                float dt) {
    return neighbors.empty() ? unchanged(body, limits, dt)
                             : match(body, mean_of(neighbors).velocity, limits, dt);
}

glm::vec3 avoid_obstacles(const Motion& body, std::span<const Obstacle> obstacles,
                          const Lookahead& look, const SteeringLimits& limits, float dt) {
    if (!is_usable(look)) {
        return glm::vec3(0);
    }
    const glm::vec3 velocity = in_space_of(limits, body.velocity);
    const glm::vec3 ahead = math::direction_of(velocity);
    const float speed = math::length(velocity);
    float nearest = speed * std::max(look.seconds, 2 * dt);
    std::optional<Obstacle> first; // As seen from the body, and widened by it.
    for (const Obstacle& obstacle : obstacles) {
        const Obstacle seen{in_space_of(limits, obstacle.center - body.position),
                            (obstacle.radius + look.radius) * 1.1F + slip_of(limits, dt)};
        const std::optional<float> distance = distance_to_ball(seen.center, ahead, seen.radius);
        if (distance && *distance <= nearest) {
            nearest = *distance;
            first = seen;
        }
    }
    if (!first) {
        return unchanged(body, limits, dt);
    }
    const glm::vec3 toward = math::direction_of(first->center, {1, 0, 0});
    const glm::vec3 aside = ahead - toward * math::dot(ahead, toward);
    const glm::vec3 side =
        math::length(aside) > 1e-3F ? math::direction_of(aside) : detail::side_of(toward, limits);
    // From inside its margin, the way leads outward.
    const float sine =
        1.05F * first->radius / std::max(math::length(first->center), first->radius / 2);
    const glm::vec3 tangent = sine < 1 ? toward * std::sqrt(1 - sine * sine) + side * sine
                                       : math::direction_of(side - toward * (8 * (sine - 1)));
    return match(body, tangent * std::max(speed, limits.speed / 4), limits, dt);
}

glm::vec3 avoid_walls(const Motion& body, std::span<const Edge> walls, const Lookahead& look,
                      const SteeringLimits& limits, float dt) {
    if (!is_usable(look)) {
        return glm::vec3(0);
    }
    glm::vec3 desired = body.velocity;
    glm::vec3 away(0);
    for (const Edge& wall : walls) {
        const WallLimit limit = limit_of(wall, body, look, limits, dt);
        if (const float approach = math::dot(desired, limit.toward); approach > limit.speed) {
            // What it may not spend on nearing the wall goes into running along it.
            const glm::vec3 along = desired - limit.toward * approach;
            const glm::vec3 side = math::direction_of(along, detail::side_of(limit.toward, limits));
            const float rest = std::sqrt(
                std::max(0.0F, math::length_squared(desired) - limit.speed * limit.speed));
            desired = limit.toward * limit.speed + side * rest;
            away -= limit.toward;
        }
    }
    // In a corner, each wall turns it into the other.
    bool is_cornered = false;
    for (const Edge& wall : away != glm::vec3(0) ? walls : std::span<const Edge>()) {
        const WallLimit limit = limit_of(wall, body, look, limits, dt);
        if (math::dot(desired, limit.toward) > limit.speed + limits.speed / 100) {
            is_cornered = true;
            away -= limit.toward;
        }
    }
    if (is_cornered) {
        desired = math::direction_of(away, -math::direction_of(body.velocity)) *
                  math::length(body.velocity);
    }
    return desired == body.velocity ? unchanged(body, limits, dt)
                                    : match(body, desired, limits, dt);
}

} // namespace wits::steer
