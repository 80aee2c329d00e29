#pragma once

#include <wits/steer/steering.hpp>

#include "steer/support.hpp"

#include <algorithm>

namespace wits::detail {

/// The velocity that an agent wants before it gives way to anything. It changes no faster than
/// Movement::acceleration_time allows, except that it turns at once at the corners of a path. A
/// body that swung wide there would leave the way that was tested for it.
class Momentum {
public:
    glm::vec3 velocity() const { return velocity_; }
    void set(glm::vec3 velocity) { velocity_ = velocity; }

    /// The speed for the next step, on the way to `wanted`.
    float speed_toward(float wanted, const SteeringLimits& limits, float dt) const {
        const float speed = math::length(velocity_);
        const float change = limits.acceleration * dt;
        return std::clamp(wanted, speed - change, speed + change);
    }

    /// Makes follow() swing round to its next velocity, as for a new goal.
    void begin_turn() { is_turning_ = velocity_ != glm::vec3(0); }
    bool is_turning() const { return is_turning_; }

    glm::vec3 follow(glm::vec3 wanted, const SteeringLimits& limits, float dt) {
        velocity_ = is_turning_ ? changed_toward(wanted, limits, dt) : wanted;
        is_turning_ = velocity_ != wanted;
        return velocity_;
    }

    glm::vec3 swing_to(glm::vec3 wanted, const SteeringLimits& limits, float dt) {
        is_turning_ = true;
        return follow(wanted, limits, dt);
    }

    /// For a body that did not get the velocity that it wanted, and now wants another.
    void keep_within(glm::vec3 actual) {
        if (math::length_squared(actual) < math::length_squared(velocity_)) {
            velocity_ = actual;
        }
    }

    void fields(Archive& archive) { archive(velocity_, is_turning_); }

private:
    glm::vec3 changed_toward(glm::vec3 wanted, const SteeringLimits& limits, float dt) const {
        const float change = limits.acceleration * dt;
        return math::distance(velocity_, wanted) <= 1.001F * change
                   ? wanted
                   : math::advance(velocity_, math::direction_of(wanted - velocity_), change);
    }

    glm::vec3 velocity_{0};
    bool is_turning_ = false;
};

} // namespace wits::detail
