#pragma once

#include "sense/eye.hpp"
#include "sense/nearest.hpp"

namespace wits::detail {

/// Gives what Eye::glimpse() and a ray for each target would, four targets at a time. It is for one
/// sample a target and the built-in occluders. The few that are close or have a height go one by
/// one.
void look_quickly(const Eye& eye, EntityId observer, Nearest& nearest);

/// The same for some places in the world's index.
void look_quickly(const Eye& eye, EntityId observer, Nearest& nearest, std::uint32_t first,
                  std::uint32_t end);

} // namespace wits::detail
