#pragma once

#include <wits/nav/grid.hpp>

#include <cstddef>
#include <optional>

namespace wits::detail {

/// A shortest walk between two cells of a grid with eight neighbors.
struct ShortCut {
    Cell second{};    ///< The cell after the start, or the start if that is the goal.
    float length = 0; ///< From there on, in cells.
};

/// Finds a walk that wastes no step, apart from a small detour at its end. Most walks to cover are
/// like that: straight across the floor, and then round the block. It is empty if there is no such
/// walk, and a full search must then decide. `work` rises by the cells that it tries.
std::optional<ShortCut> find_short_cut(const Grid& grid, Cell start, Cell goal, std::size_t& work);

} // namespace wits::detail
