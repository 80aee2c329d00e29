#pragma once

#include "adapters/bake/floors.hpp"

namespace wits::detail::bake {

/// Clears Floor::is_kept within the body's radius of walls and ledges.
///
/// Distances are measured to a wall's triangles. Its voxels, which Recast's erosion goes by, reach
/// up to a cell further on each side of a door, and would shut doors that the body fits through.
void erode(Floors& floors, const Tile& tile);

} // namespace wits::detail::bake
