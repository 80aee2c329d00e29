#pragma once

#include <wits/sense/hearing.hpp>
#include <wits/world/world.hpp>

#include <optional>

namespace wits {

/// The level at which a listener hears a sound in a straight line, or by the answer of
/// HostHooks::sound_way. It is 0 if the listener does not hear it, and at most 100.
float heard_level(const World& world, const Entity& listener, const Hearing& hearing,
                  const Sound& sound);

/// The loudest way from a sound to a listener, which may lead round corners, as an agent would hear
/// it. It is empty if the sound is too faint by every way. It allocates.
std::optional<SoundWay> find_sound_way(const World& world, const Entity& listener,
                                       const Hearing& hearing, const Sound& sound);

} // namespace wits
