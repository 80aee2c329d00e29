#pragma once

#include <wits/core/id.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <span>

namespace wits {

/// Writes what the observer sees in the published world, nearest first and then by id, and returns
/// the part of `room` that it filled. If more is in sight than fits, the nearest are kept.
/// A stale observer, or settings that are not valid, see nothing. It casts every ray that it needs,
/// and adds their number to `rays` if that is given.
std::span<Sighting> look(const World& world, EntityId observer, const Sight& sight,
                         std::span<Sighting> room, std::size_t* rays = nullptr);

/// The same test for one target.
bool can_see(const World& world, EntityId observer, const Sight& sight, EntityId target);

} // namespace wits
