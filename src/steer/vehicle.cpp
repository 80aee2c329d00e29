#include <wits/steer/vehicle.hpp>

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

/// A sensor sees most straight ahead, and nothing straight behind.
float light_on(glm::vec3 sensor, glm::vec3 looks, std::span<const Lamp> lamps, UpAxis up) {
    float light = 0;
    for (const Lamp& lamp : lamps) {
        if (math::is_valid(lamp.position) && math::is_positive(lamp.reach)) {
            const glm::vec3 offset = flatten(lamp.position - sensor, up);
            const float facing = (1 + math::dot(math::direction_of(offset), looks)) / 2;
            light += facing / (1 + math::length_squared(offset / lamp.reach));
        }
    }
    return std::min(light, 1.0F);
}

} // namespace

Vehicle::Drive Vehicle::drive(glm::vec3 position, glm::vec3 facing, std::span<const Lamp> lamps,
                              float dt) const {
    if (!math::is_valid(facing)) {
        return {};
    }
    if (!math::is_valid(position) || !math::is_positive(dt) || !math::is_positive(width) ||
        !math::is_valid(glm::vec3(dark_speed, gain, sensor_angle))) {
        return {.facing = facing};
    }
    // Short arcs, so that a long step does not turn it past what it saw.
    const float fastest = std::abs(dark_speed) + std::abs(gain);
    const auto arcs = static_cast<int>(std::min(4 * fastest * dt / width, 63.0F)) + 1;
    const float seconds = dt / static_cast<float>(arcs);
    float heading = heading_of(facing, up);
    glm::vec3 moved(0);
    for (int arc = 0; arc < arcs; ++arc) {
        const auto speed_from = [&](float side) {
            const glm::vec3 mount = from_heading(heading + side * math::pi / 2, up) * (width / 2);
            const glm::vec3 looks = from_heading(heading + side * sensor_angle, up);
            const float light = light_on(position + moved + mount, looks, lamps, up);
            return std::max(0.0F, dark_speed + gain * light);
        };
        const float own_side = wiring == Wiring::straight ? 1 : -1;
        const float left = speed_from(own_side);
        const float right = speed_from(-own_side);
        const float turn = std::clamp((right - left) / width * seconds, -math::pi, math::pi);
        moved += from_heading(heading + turn / 2, up) * ((left + right) / 2 * seconds);
        heading += turn;
    }
    return {moved / dt, from_heading(heading, up)};
}

} // namespace wits
