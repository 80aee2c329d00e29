#include <wits/steer/path_follower.hpp>

#include "steer/support.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::are_valid;
using detail::braking_speed;
using detail::resolution_at;

/// Whether `position` is level with or past the end of the leg that leads to `waypoint`.
bool is_past(glm::vec3 position, glm::vec3 leg_start, glm::vec3 waypoint) {
    return math::dot(position - waypoint, waypoint - leg_start) >= 0;
}

/// Whether going straight to `aim` passes each corner within `radius`, and leaves it behind.
bool may_cut(glm::vec3 leg_start, std::span<const glm::vec3> corners, glm::vec3 position,
             glm::vec3 aim, float radius) {
    for (const glm::vec3 corner : corners) {
        const float tolerance = radius + resolution_at(corner);
        if (!is_past(aim, leg_start, corner) ||
            math::distance(corner, math::nearest_on_segment(corner, position, aim)) > tolerance) {
            return false;
        }
        leg_start = corner;
    }
    return true;
}

/// The point `stride` further along the path, or the first corner on the way that cannot be cut.
glm::vec3 aim_along(glm::vec3 leg_start, std::span<const glm::vec3> ahead, glm::vec3 position,
                    float stride, float radius) {
    constexpr std::size_t most_corners = 64; // Bounds the work of one step.
    glm::vec3 aim = position;
    for (std::size_t i = 0; i < ahead.size() && i <= most_corners && stride > 0; ++i) {
        const float leg = math::distance(aim, ahead[i]);
        const glm::vec3 further =
            leg <= stride ? ahead[i] : math::advance(aim, ahead[i] - aim, stride / leg);
        if (!may_cut(leg_start, ahead.first(i), position, further, radius)) {
            break;
        }
        aim = further;
        stride -= leg;
    }
    return aim;
}

/// The length of the path, measured no further than `enough`.
float length_ahead(std::span<const glm::vec3> ahead, glm::vec3 position, float enough) {
    float length = 0;
    for (std::size_t i = 0; i < ahead.size() && length <= enough; ++i) {
        length += math::distance(i == 0 ? position : ahead[i - 1], ahead[i]);
    }
    return length;
}

} // namespace

void PathFollower::start(glm::vec3 position) {
    if (math::is_valid(position)) {
        leg_start_ = position;
    }
    next_ = 0;
}

glm::vec3 PathFollower::follow(std::span<const glm::vec3> waypoints, glm::vec3 position,
                               float radius, const SteeringLimits& limits, float dt) {
    if (next_ >= waypoints.size() || !math::is_valid(position) || !math::is_non_negative(radius) ||
        !are_valid(limits, dt) || dt == 0) {
        return glm::vec3(0);
    }
    for (; next_ + 1 < waypoints.size(); ++next_) {
        const glm::vec3 waypoint = waypoints[next_];
        const bool is_near = math::distance(position, waypoint) <= radius + resolution_at(waypoint);
        if (!is_near && !is_past(position, leg_start_, waypoint)) {
            break;
        }
        leg_start_ = waypoint;
    }

    const std::span<const glm::vec3> ahead = waypoints.subspan(next_);
    const float change = limits.acceleration * dt;
    const float wanted = std::clamp(limits.speed, speed_ - change, speed_ + change);
    const float stopping_room = wanted * (dt + wanted / limits.acceleration);
    const float length = length_ahead(ahead, position, stopping_room);
    if (!math::is_valid(length) ||
        length <= std::max(resolution_at(position), 1e-5F * limits.speed * dt)) {
        speed_ = 0;
        return glm::vec3(0);
    }
    speed_ = std::min(wanted, braking_speed(length, limits.acceleration, dt));

    const float stride = speed_ * dt;
    if (stride < math::distance(position, ahead.front())) {
        return math::direction_of(ahead.front() - position) * speed_;
    }
    return (aim_along(leg_start_, ahead, position, stride, radius) - position) / dt;
}

void PathFollower::slow_down(const SteeringLimits& limits, float dt) {
    if (are_valid(limits, dt) && dt > 0) {
        speed_ = std::max(0.0F, speed_ - limits.acceleration * dt);
    }
}

} // namespace wits
