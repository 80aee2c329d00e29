#include <wits/steer/steering.hpp>

#include <wits/core/math.hpp>

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

bool are_valid(const SteeringLimits& limits, float dt) {
    // An infinite acceleration is allowed: it changes the speed at once.
    return math::is_non_negative(limits.speed) && limits.acceleration >= 0 &&
           math::is_non_negative(dt);
}

bool are_valid(const Motion& body, glm::vec3 target, const SteeringLimits& limits, float dt) {
    return math::is_valid(body.position) && math::is_valid(body.velocity) &&
           math::is_valid(target) && are_valid(limits, dt);
}

/// How far apart two points must be before rounding alone cannot explain it.
float resolution_at(glm::vec3 point) {
    return 4e-7F * std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

/// The highest speed from which whole steps of `dt`, each slower by `acceleration * dt`, cover
/// exactly `distance`. The continuous sqrt(2ad) overshoots, by more the longer the step.
float braking_speed(float distance, float acceleration, float dt) {
    const auto step = static_cast<double>(dt);
    const double loss = static_cast<double>(acceleration) * step;
    const double in_one_step = static_cast<double>(distance) / step;
    if (in_one_step <= loss || loss == 0) {
        return static_cast<float>(std::min(in_one_step, loss));
    }
    const double later_steps = std::floor((std::sqrt(1 + 8 * in_one_step / loss) - 1) / 2);
    return static_cast<float>(in_one_step / (later_steps + 1) + later_steps * loss / 2);
}

glm::vec3 accelerate(glm::vec3 velocity, glm::vec3 desired, float most) {
    const glm::vec3 change = desired - velocity;
    const float size = math::length(change);
    return size <= most ? desired : math::advance(velocity, change, most / size);
}

/// Whether `position` is level with or past the end of the leg that leads to `waypoint`.
bool is_past(glm::vec3 position, glm::vec3 leg_start, glm::vec3 waypoint) {
    return math::dot(position - waypoint, waypoint - leg_start) >= 0;
}

float distance_to_segment(glm::vec3 point, glm::vec3 a, glm::vec3 b) {
    const glm::vec3 direction = math::direction_of(b - a);
    const float along = std::clamp(math::dot(point - a, direction), 0.0F, math::distance(a, b));
    return math::distance(point, math::advance(a, direction, along));
}

/// Whether going straight to `aim` passes each corner within `radius`, and leaves it behind.
bool may_cut(glm::vec3 leg_start, std::span<const glm::vec3> corners, glm::vec3 position,
             glm::vec3 aim, float radius) {
    for (const glm::vec3 corner : corners) {
        const float tolerance = radius + resolution_at(corner);
        if (!is_past(aim, leg_start, corner) ||
            distance_to_segment(corner, position, aim) > tolerance) {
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

glm::vec3 seek(const Motion& body, glm::vec3 target, const SteeringLimits& limits, float dt) {
    if (!are_valid(body, target, limits, dt)) {
        return glm::vec3(0);
    }
    if (dt == 0) {
        return body.velocity;
    }
    const glm::vec3 offset = target - body.position;
    const float speed = std::min(limits.speed, math::length(offset) / dt);
    return accelerate(body.velocity, math::direction_of(offset) * speed, limits.acceleration * dt);
}

glm::vec3 arrive(const Motion& body, glm::vec3 target, const SteeringLimits& limits, float dt) {
    if (!are_valid(body, target, limits, dt)) {
        return glm::vec3(0);
    }
    if (dt == 0) {
        return body.velocity;
    }
    const glm::vec3 offset = target - body.position;
    const float distance = math::length(offset);
    // Braking is planned with a little in reserve, so that rounding cannot carry it past the
    // target.
    const float speed =
        std::min(limits.speed, braking_speed(distance, 0.98F * limits.acceleration, dt));
    const bool is_there = distance <= std::max(resolution_at(target), 1e-5F * limits.speed * dt);
    const glm::vec3 desired = is_there ? glm::vec3(0) : math::direction_of(offset) * speed;
    return accelerate(body.velocity, desired, limits.acceleration * dt);
}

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
