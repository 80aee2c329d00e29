#pragma once

#include <wits/world/detail/wall_index.hpp>

#include "nav/raster.hpp"

#include <algorithm>
#include <cstdint>

namespace wits::detail {

inline std::int64_t whole_below(double value) {
    const double bounded = std::clamp(value, -4e18, 4e18);
    const auto toward_zero = static_cast<std::int64_t>(bounded);
    return toward_zero - static_cast<std::int64_t>(static_cast<double>(toward_zero) > bounded);
}

/// Calls `visit(row, first_column, last_column)` for the bins that come within `range` of a line,
/// until a call returns true. They are not yet wrapped. For a line that is longer than the layer
/// has bins, it visits all of them.
template <class Visit>
bool any_bin_row(const WallLayer& layer, glm::vec2 from, glm::vec2 to, float range, Visit visit) {
    const glm::dvec2 a = glm::dvec2(from) * layer.bins_per_unit;
    const glm::dvec2 b = glm::dvec2(to) * layer.bins_per_unit;
    const double rounding = 1e-6 + 1e-15 * (std::abs(a.x) + std::abs(a.y));
    const double margin = static_cast<double>(range) * layer.bins_per_unit + rounding;
    const double side = layer.side;
    const double extent = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y)) + 2 * margin;
    if (layer.side == 1 || 2 * margin > side || extent > side * side + 16) {
        for (std::int64_t row = 0; row < layer.side; ++row) {
            if (visit(row, std::int64_t{0}, std::int64_t{layer.side} - 1)) {
                return true;
            }
        }
        return false;
    }
    const std::int64_t left = whole_below(std::min(a.x, b.x) - margin);
    const std::int64_t top = whole_below(std::min(a.y, b.y) - margin);
    const glm::dvec2 corner(left, top);
    const int size = static_cast<int>(extent) + 2;
    return any_row_along(
        a - corner, b - corner, margin, size, size,
        [&](int row, int first, int last) { return visit(top + row, left + first, left + last); });
}

} // namespace wits::detail
