#pragma once

#include "adapters/bake/floors.hpp"

namespace wits::detail::bake {

struct RegionShape {
    int side = 0; ///< A region stays within one square of this many cells.
    /// A monotone region crosses each row once, and so has no holes. It gives thinner polygons.
    bool is_monotone = false;
};

struct Regions {
    /// For each floor, from 1. It is 0 in the border, and for floors that get no polygon.
    std::vector<std::uint32_t> numbers;
    std::uint32_t count = 0;
    std::size_t most_outlines = 0; ///< A bound on the regions and their holes together.
};

/// Divides the kept floors into regions that never lie above themselves, and that meet along
/// straight lines. Islands smaller than a square of half the radius are left out.
///
/// This is the idea of Recast's layer and monotone partitions, but those cannot bound a region's
/// size, which uneven ground needs. Recast's watershed regions overlap on spiral stairs.
Regions find_regions(const Floors& floors, const Tile& tile, RegionShape shape);

} // namespace wits::detail::bake
