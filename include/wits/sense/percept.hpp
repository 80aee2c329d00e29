#pragma once

#include <wits/sense/emotion.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/attitude.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// A sighting as its observer takes it.
struct Percept {
    Percept() = default;
    Percept(const Sighting& seen)
        : sighting(seen), position(seen.entity->position), velocity(seen.entity->velocity) {}

    Sighting sighting{};
    glm::vec3 position{0}; ///< With the observer's error, as is the velocity.
    glm::vec3 velocity{0};
    Emotion emotion = Emotion::neutral;
    float importance = 1;
    bool identified = true; ///< Otherwise it has only caught the eye.
    Attitude attitude = Attitude::neutral;
    bool is_moving = false;
    bool is_harmless = false; ///< It is noticed as any other thing is, but raises no alarm.
};

namespace detail {

/// An ally alarms nobody, unless the observer feels badly about it, as about its corpse.
inline bool is_reassuring(Attitude attitude, Emotion emotion) {
    return attitude == Attitude::ally && emotion != Emotion::negative;
}

} // namespace detail
} // namespace wits
