#pragma once

#include <wits/sense/hearing.hpp>
#include <wits/world/world.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// No level is higher than this, however near its source is.
inline constexpr float loudest_level = 100;

/// The level at which a listener hears a sound, or 0 if it does not.
float heard_level(const World& world, const Entity& listener, const Hearing& hearing,
                  const Sound& sound);

/// The ambient sound at a listener: that of the place, plus each published hum that it can hear.
float ambient_level(const World& world, const Entity& listener, const Hearing& hearing);

/// The level of one entity's hum, or 0 if it is too faint.
float hum_level(const World& world, const Entity& listener, const Hearing& hearing,
                const Entity& source);

} // namespace wits
