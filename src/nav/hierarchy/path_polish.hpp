#pragma once

#include <wits/nav/grid.hpp>

namespace wits::detail {

/// Takes out the kinks that portals leave in a path of cells. Wherever the path passes into another
/// tile, it tries straight and diagonal runs in its place. Returns the path's cost, in cells.
double polish_path(const Grid& grid, CellList& cells, CellList& scratch);

} // namespace wits::detail
