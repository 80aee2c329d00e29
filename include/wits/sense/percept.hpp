#pragma once

#include <wits/sense/emotion.hpp>
#include <wits/sense/sight.hpp>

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
};

} // namespace wits
