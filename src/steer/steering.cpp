// The behaviors that have a target, and blending.

#include <wits/steer/steering.hpp>

#include "steer/support.hpp"

#include <algorithm>
#include <cmath>

namespace wits::steer {
namespace {

using detail::in_space_of;

glm::vec3 at_most(glm::vec3 vector, float length) {
    const float size = math::length(vector);
    return size <= length ? vector : vector * (length / size);
}

/// `desired`, turned back toward `velocity` until they are at most `most` radians apart. It loses
/// speed for the turn that is left, so that the body cannot circle its target.
glm::vec3 within_turn(glm::vec3 velocity, glm::vec3 desired, float most,
                      const SteeringLimits& limits) {
    const glm::vec3 ahead = math::direction_of(velocity);
    if (most >= math::pi || ahead == glm::vec3(0)) {
        return desired;
    }
    const float forward = math::dot(desired, ahead);
    const glm::vec3 aside = desired - ahead * forward;
    if (math::atan2(math::length(aside), forward) <= most) {
        return desired;
    }
    const glm::vec3 side = math::direction_of(aside, detail::side_of(ahead, limits));
    const glm::vec3 turned = ahead * math::cos(most) + side * math::sin(most);
    return turned * std::max(math::dot(desired, turned), math::length(desired) / 8);
}

/// Seconds until something at this speed can meet what is at `offset`, if it can.
std::optional<float> time_to_meet(glm::vec3 offset, glm::vec3 velocity, float speed) {
    const auto squared = static_cast<double>(math::length_squared(offset));
    const auto receding = static_cast<double>(math::dot(offset, velocity));
    const auto advantage = static_cast<double>(speed * speed - math::length_squared(velocity));
    const double discriminant = receding * receding + advantage * squared;
    const double closing = discriminant >= 0 ? std::sqrt(discriminant) - receding : 0;
    return closing > 0 ? std::optional(static_cast<float>(squared / closing)) : std::nullopt;
}

} // namespace

glm::vec3 match(const Motion& body, glm::vec3 velocity, const SteeringLimits& limits, float dt) {
    if (!math::is_valid(body.position) || !math::is_valid(body.velocity) ||
        !math::is_valid(velocity) || !detail::are_valid(limits, dt)) {
        return glm::vec3(0);
    }
    if (dt == 0) {
        return body.velocity;
    }
    const glm::vec3 present = in_space_of(limits, body.velocity);
    const glm::vec3 desired =
        within_turn(present, at_most(in_space_of(limits, velocity), limits.speed),
                    limits.turn_rate * dt, limits);
    const float most = limits.acceleration * dt;
    return math::distance(present, desired) <= most ? desired
                                                    : present + at_most(desired - present, most);
}

glm::vec3 seek(const Motion& body, glm::vec3 target, const SteeringLimits& limits, float dt) {
    if (!math::is_valid(target)) {
        return glm::vec3(0);
    }
    const glm::vec3 offset = in_space_of(limits, target - body.position);
    const float speed = dt > 0 ? std::min(limits.speed, math::length(offset) / dt) : 0;
    return match(body, math::direction_of(offset) * speed, limits, dt);
}

glm::vec3 arrive(const Motion& body, glm::vec3 target, const SteeringLimits& limits, float dt) {
    if (!math::is_valid(target)) {
        return glm::vec3(0);
    }
    const glm::vec3 offset = in_space_of(limits, target - body.position);
    const float distance = math::length(offset);
    if (dt == 0 || distance <= std::max(detail::resolution_at(target), 1e-5F * limits.speed * dt)) {
        return match(body, glm::vec3(0), limits, dt);
    }
    // Braking is planned with a little in reserve, so that rounding cannot carry it past the
    // target.
    float speed =
        std::min(limits.speed, detail::braking_speed(distance, 0.98F * limits.acceleration, dt));
    const glm::vec3 direction = math::direction_of(offset);
    const glm::vec3 ahead = math::direction_of(in_space_of(limits, body.velocity), direction);
    if (const float off_course = math::distance(ahead, direction); off_course > 0.01F) {
        // Any faster, and the target would lie inside its turning circle.
        speed = std::min(speed, limits.turn_rate * distance / (4 * off_course));
    }
    return match(body, direction * speed, limits, dt);
}

glm::vec3 flee(const Motion& body, glm::vec3 threat, const SteeringLimits& limits, float dt) {
    if (!math::is_valid(threat)) {
        return glm::vec3(0);
    }
    const glm::vec3 ahead = math::direction_of(in_space_of(limits, body.velocity), {1, 0, 0});
    const glm::vec3 away = math::direction_of(in_space_of(limits, body.position - threat), ahead);
    return match(body, away * limits.speed, limits, dt);
}

glm::vec3 pursue(const Motion& body, const Motion& target, const SteeringLimits& limits, float dt) {
    const glm::vec3 offset = in_space_of(limits, target.position - body.position);
    const float straight_there = limits.speed > 0 ? math::length(offset) / limits.speed : 0;
    const float lead = time_to_meet(offset, in_space_of(limits, target.velocity), limits.speed)
                           .value_or(straight_there);
    return seek(body, math::advance(target.position, target.velocity, std::max(lead, dt)), limits,
                dt);
}

glm::vec3 evade(const Motion& body, const Motion& threat, const SteeringLimits& limits, float dt) {
    // No longer than the two would take head on, so that the point is never behind the body.
    const float closing = limits.speed + math::length(threat.velocity);
    const float distance = math::length(in_space_of(limits, threat.position - body.position));
    const float lead = closing > 0 ? distance / closing : 0;
    return flee(body, math::advance(threat.position, threat.velocity, lead), limits, dt);
}

glm::vec3 Wander::next(const Motion& body, Random& random, const SteeringLimits& limits, float dt,
                       float curviness) {
    if (!detail::are_valid(limits, dt) || !math::is_non_negative(curviness)) {
        return glm::vec3(0);
    }
    glm::vec3 turned(0);
    constexpr float longest_step = 8; // Seconds. It bounds the work of one call.
    for (float left = std::min(dt, longest_step); left > 0;) {
        if (phase_ >= 1) {
            earlier_ = later_;
            for (int axis = 0; axis < 3; ++axis) {
                later_[axis] = random.uniform(-1, 1);
            }
            phase_ = 0;
        }
        const float part = std::min(left, 1 - phase_);
        turned += (earlier_ + (later_ - earlier_) * (phase_ + part / 2)) * (part * curviness);
        phase_ = part < left ? 1 : phase_ + part;
        left -= part;
    }

    const UpAxis up = limits.ground.value_or(UpAxis::z);
    const glm::vec3 present = in_space_of(limits, body.velocity);
    const float heading = present == glm::vec3(0) ? later_.z * math::pi : heading_of(present, up);
    float pitch = math::atan2(height_of(present, up), math::length(flatten(present, up)));
    pitch = limits.ground ? 0 : std::clamp(pitch + turned.y, -1.2F, 1.2F);
    const glm::vec3 direction = from_heading(heading + turned.x, up) * math::cos(pitch) +
                                from_ground({0, 0}, up, math::sin(pitch));
    return match(body, direction * limits.speed, limits, dt);
}

Blend& Blend::prioritize(glm::vec3 velocity) {
    if (!prioritized_ && in_space_of(limits_, velocity - body_.velocity) != glm::vec3(0)) {
        prioritized_ = velocity;
    }
    return *this;
}

Blend& Blend::weigh(glm::vec3 velocity, float weight) {
    const glm::vec3 change = in_space_of(limits_, velocity - body_.velocity);
    if (change != glm::vec3(0) && math::is_positive(weight)) {
        weighted_ += change * weight;
        weights_ += weight;
    }
    return *this;
}

glm::vec3 Blend::velocity() const {
    const glm::vec3 weighted = body_.velocity + weighted_ / std::max(weights_, 1.0F);
    return match(body_, prioritized_.value_or(weighted), limits_, dt_);
}

} // namespace wits::steer
