#pragma once

#include <wits/core/detail/compiler.hpp>
#include <wits/nav/grid.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits::detail {

/// Where a point lies on a grid, in cells.
inline glm::dvec2 in_cells(glm::vec3 point, const GridSettings& settings) {
    const glm::dvec2 ground(to_ground(point, settings.up));
    const glm::dvec2 origin(to_ground(settings.origin, settings.up));
    return (ground - origin) / static_cast<double>(settings.cell_size);
}

/// For a value within the range of an int. Without SSE4.1, std::floor is a call into the library.
inline int round_down(double value) {
    const auto toward_zero = static_cast<int>(value);
    return toward_zero - static_cast<int>(static_cast<double>(toward_zero) > value);
}

/// The cell of a coordinate, kept within one step of [0, count).
WITS_ALWAYS_INLINE int clamped_cell(double coordinate, int count) {
    return round_down(std::min(std::max(coordinate, -1.0), static_cast<double>(count)));
}

/// Calls `visit(row, first_column, last_column)` for the cells of a width x height raster that a
/// square of half-side `margin` touches on its way from `a` to `b`, until a call returns true.
/// All are in cells. Both directions give the same cells, and a corner touches all four of its own.
template <class Visit>
bool any_row_along(glm::dvec2 a, glm::dvec2 b, double margin, int width, int height, Visit visit) {
    if (b.y < a.y || (b.y == a.y && b.x < a.x)) {
        std::swap(a, b);
    }
    const double slope = b.y > a.y ? (b.x - a.x) / (b.y - a.y) : 0;
    const double slack = slope == 0 ? 0 : std::copysign(1e-9, slope);
    const auto x_at = [&](double y, double if_level, double nudge) {
        if (a.y == b.y) {
            return if_level;
        }
        if (y <= a.y || y >= b.y) {
            return y <= a.y ? a.x : b.x;
        }
        return a.x + (y - a.y) * slope + nudge;
    };
    const int first_row = std::max(clamped_cell(a.y - margin, height), 0);
    const int last_row = std::min(clamped_cell(b.y + margin, height), height - 1);

    for (int row = first_row; row <= last_row; ++row) {
        const double entry = x_at(row - margin, a.x, -slack);
        const double exit = x_at(row + 1 + margin, b.x, slack);
        const double left = std::max(std::min(entry, exit) - margin, 0.0);
        const double right = std::min(std::max(entry, exit) + margin, width - 0.5);
        if (left < width && right >= 0 &&
            visit(row, static_cast<int>(left), static_cast<int>(right))) {
            return true;
        }
    }
    return false;
}

} // namespace wits::detail
