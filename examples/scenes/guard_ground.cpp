#include "scenes/guard_ground.hpp"

#include "scenes/places.hpp"

#include <algorithm>
#include <tuple>

namespace scenes::guard {
namespace {

constexpr std::size_t cells_per_guard = 300;

/// More than on a grid, as these are shared between the floors.
constexpr std::size_t spots_per_guard = 600;

Spots centers_of(const wits::Grid& grid, const std::vector<wits::Cell>& cells) {
    Spots centers;
    centers.reserve(cells.size());
    for (const wits::Cell cell : cells) {
        centers.push_back(grid.center_of(cell));
    }
    return centers;
}

/// In a straight line, so they include the floors above and below.
Spots nearest_spots(const Spots& all, glm::vec3 center, std::size_t count) {
    const auto rank = [center](glm::vec3 spot) {
        return std::tuple(wits::math::length_squared(spot - center), spot.x, spot.y, spot.z);
    };
    Spots nearest(std::min(count, all.size()));
    std::partial_sort_copy(all.begin(), all.end(), nearest.begin(), nearest.end(),
                           [&](glm::vec3 a, glm::vec3 b) { return rank(a) < rank(b); });
    return nearest;
}

} // namespace

wits::Result<Ground> ground_on_grid(const wits::Grid& grid, int guards, wits::Random& random) {
    const auto places = std::make_shared<Places>(grid);
    const std::vector<wits::Cell> area =
        places->anywhere(static_cast<std::size_t>(guards) * cells_per_guard, random);
    if (area.empty()) {
        return wits::Error(wits::ErrorCode::invalid_value, "the map has no walkable cell");
    }
    return Ground{centers_of(grid, area), [&grid, places](glm::vec3 center) {
                      return centers_of(grid,
                                        places->around(grid.cell_at(center), cells_per_guard));
                  }};
}

Ground ground_on_mesh(const Spots& all, int guards, wits::Random& random) {
    const Spots area =
        nearest_spots(all, pick(all, random), static_cast<std::size_t>(guards) * spots_per_guard);
    return {area,
            [area](glm::vec3 center) { return nearest_spots(area, center, spots_per_guard); }};
}

} // namespace scenes::guard
