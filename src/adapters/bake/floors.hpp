#pragma once

#include "adapters/bake/tiling.hpp"

#include <optional>

class rcContext;

namespace wits::detail::bake {

/// The index of a Floor in its Floors.
using FloorIndex = std::uint32_t;
inline constexpr FloorIndex no_floor = 0xFFFF'FFFF;

/// The four sides of a cell, in Recast's order.
enum Side : std::uint8_t { less_x, more_z, more_x, less_z };
inline constexpr std::array<int, 4> side_x{-1, 0, 1, 0};
inline constexpr std::array<int, 4> side_z{0, 1, 0, -1};

/// The top of something solid in one cell, with room above it for the body.
struct Floor {
    int x = 0;
    int z = 0;
    int y = 0; ///< The highest point within the cell, rounded up.
    int ceiling = 0;
    int rise = 0;         ///< As in TileTriangle. With 0 it is too steep, and has no neighbors.
    bool is_kept = false; ///< The body's center may be here.
    /// Where a step to each Side leads.
    std::array<FloorIndex, 4> neighbors{no_floor, no_floor, no_floor, no_floor};
};

/// The floors of a tile: row by row, cell by cell, and from the bottom up.
struct Floors {
    int side = 0;
    std::vector<Floor> all;
    std::vector<FloorIndex> starts; ///< Of each cell's floors, and then the end of the last.

    std::size_t cell(int x, int z) const {
        return static_cast<std::size_t>(z) * static_cast<std::size_t>(side) +
               static_cast<std::size_t>(x);
    }
    bool has_cell(int x, int z) const { return x >= 0 && z >= 0 && x < side && z < side; }
};

/// Voxelizes a tile with Recast, and joins the floors that the body can step between. It gives
/// nothing if Recast runs out of memory.
///
/// Recast's own filters and joins have one limit for steps and slopes alike, so that a low climb
/// cuts ramps, and its ledge filter cuts stairs. Here each floor allows for its own slope.
std::optional<Floors> find_floors(const Tile& tile, rcContext& context);

} // namespace wits::detail::bake
