#pragma once

// What lies in the straight way of a sound.

#include <wits/world/world.hpp>

#include <cstddef>

namespace wits::detail {

/// How many walls and floors a line passes through, or `most` if there are more. Each ray that it
/// casts adds one to `rays`.
std::size_t count_walls_and_floors(const World& world, const Ray& line, std::size_t most,
                                   std::size_t& rays);

/// How many shut doors a line enters.
std::size_t count_shut_doors(const World& world, glm::vec3 from, glm::vec3 to);

} // namespace wits::detail
