#pragma once

#include <wits/sense/hearing.hpp>
#include <wits/world/world.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// The level at which a listener hears a sound, or 0 if it does not. It is at most 100.
float heard_level(const World& world, const Entity& listener, const Hearing& hearing,
                  const Sound& sound);

} // namespace wits
