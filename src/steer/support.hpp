#pragma once

#include <wits/core/math.hpp>
#include <wits/steer/steering.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {

inline bool are_valid(const SteeringLimits& limits, float dt) {
    return math::is_non_negative(limits.speed) && limits.acceleration >= 0 &&
           limits.turn_rate >= 0 && math::is_non_negative(dt);
}

/// Without its height, if the limits keep to the ground.
inline glm::vec3 in_space_of(const SteeringLimits& limits, glm::vec3 vector) {
    return limits.ground ? flatten(vector, *limits.ground) : vector;
}

/// Some direction at right angles to one of length 1. It is level unless that is upright.
inline glm::vec3 side_of(glm::vec3 direction, const SteeringLimits& limits) {
    const UpAxis up = limits.ground.value_or(UpAxis::z);
    const glm::vec2 ground = to_ground(direction, up);
    return math::direction_of(from_ground({ground.y, -ground.x}, up), {1, 0, 0});
}

/// How far apart two points must be before rounding alone cannot explain it.
inline float resolution_at(glm::vec3 point) {
    return 4e-7F * std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

/// The highest speed from which whole steps of `dt`, each slower by `acceleration * dt`, cover
/// exactly `distance`. The continuous sqrt(2ad) overshoots, by more the longer the step.
inline float braking_speed(float distance, float acceleration, float dt) {
    const auto step = static_cast<double>(dt);
    const double loss = static_cast<double>(acceleration) * step;
    const double in_one_step = static_cast<double>(distance) / step;
    if (in_one_step <= loss || loss == 0) {
        return static_cast<float>(std::min(in_one_step, loss));
    }
    const double later_steps = std::floor((std::sqrt(1 + 8 * in_one_step / loss) - 1) / 2);
    return static_cast<float>(in_one_step / (later_steps + 1) + later_steps * loss / 2);
}

} // namespace wits::detail
