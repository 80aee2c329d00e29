#pragma once

#include "trials/site.hpp"

namespace trials {

/// An upright cylinder with gravity and inertia, as an engine's character controller is. It slides
/// along what it meets, climbs steps, and falls off ledges. It does not collide with other bodies.
struct PhysicalBody {
    /// Speeds up toward a level velocity.
    void step(const Site& site, glm::vec2 wanted, float dt);

    /// Moves it by force.
    void shove(const Site& site, glm::vec2 offset);

    /// Puts it on the floor beneath it.
    void land(const Site& site);

    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float radius = 0;
    float acceleration = 0;
    wits::TagSet tags{};
    bool is_falling = false;
};

} // namespace trials
