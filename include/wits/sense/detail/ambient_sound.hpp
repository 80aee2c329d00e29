#pragma once

#include <wits/sense/hearing.hpp>
#include <wits/world/world.hpp>

namespace wits::detail {

/// The ambient sound at a listener: that of the place, plus each published hum that it can hear.
float ambient_level(const World& world, const Entity& listener, const Hearing& hearing);

/// The level of one entity's hum, or 0 if it is too faint.
float hum_level(const World& world, const Entity& listener, const Hearing& hearing,
                const Entity& source);

} // namespace wits::detail
