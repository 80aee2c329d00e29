#include <wits/nav/grid_hierarchy.hpp>
#include <wits/nav/grid_search.hpp>

#include "nav/hierarchy/coarse_search.hpp"
#include "nav/hierarchy/path_polish.hpp"
#include "nav/space/grid_space.hpp"

#include <algorithm>
#include <cstdlib>

namespace wits {

struct GridHierarchy::Parts {
    explicit Parts(std::pmr::memory_resource* memory)
        : shapes(memory), links(memory), hierarchy(detail::Stepping::area_by_area, memory),
          coarse(memory), exact({.max_nodes = 4096, .memory = memory, .grows = true}),
          stops(memory), areas(memory), polisher(memory) {}

    detail::TiledLevel level_of(const Grid& grid, const detail::GridSpace& space) {
        if (const std::uint64_t own = detail::frame_of(grid); std::exchange(frame, own) != own) {
            hierarchy.clear();
        }
        const std::uint64_t own = detail::inside(grid).fingerprint();
        generation += std::exchange(fingerprint, own) != own ? 1U : 0U;
        return {space, {}, links, generation};
    }

    /// Returns false if the search has not ended within the budget.
    bool find_exactly(const Grid& grid, Cell from, Cell to, std::size_t budget, CellList& path) {
        exact.start(grid, {.from = from, .to = to});
        exact.advance(grid, budget);
        exact.path(path);
        return exact.status() != PathStatus::searching;
    }

    /// Returns false if only an exact search can tell.
    bool find_coarsely(const Grid& grid, Cell from, Cell to, CellList& path);

    // A bare grid has none of these.
    detail::LevelShapes shapes;
    detail::PlacedLinks links;

    detail::Hierarchy hierarchy;
    std::uint64_t frame = 0;
    std::uint64_t fingerprint = 0;
    std::uint64_t generation = 1;

    // Scratch.
    detail::CoarseSearch coarse;
    GridSearch exact;
    std::pmr::vector<detail::CoarseStop> stops;
    std::pmr::vector<detail::AreaId> areas;
    detail::PathPolisher polisher;
};

bool GridHierarchy::Parts::find_coarsely(const Grid& grid, Cell from, Cell to, CellList& path) {
    const detail::GridSpace space({grid, 1}, grid, 1, shapes);
    const detail::TiledLevel level = level_of(grid, space);
    const detail::CoarseGround ground{level, hierarchy};
    const detail::Place start = space.center_of(detail::GridNodes::id_of(grid.width(), {from}));
    const detail::Place goal = space.center_of(detail::GridNodes::id_of(grid.width(), {to}));
    std::size_t work = 0;
    coarse.start(ground, goal, {}, work);
    if (coarse.advance(ground, start, {}, work) != PathStatus::found) {
        return start.area.tile != goal.area.tile;
    }
    coarse.trace(ground, stops);
    stops.push_back({goal});
    areas.assign(1, start.area);
    for (const detail::CoarseStop& stop : stops) {
        if (!hierarchy.add_areas(level, areas.back(), stop.place.area, areas)) {
            return false;
        }
    }
    std::uint32_t tile = UINT32_MAX;
    Cell corner;
    for (const detail::AreaId area : areas) {
        if (std::exchange(tile, area.tile) != area.tile) {
            corner = space.nodes().first_cell_of(tile);
        }
        path.push_back(detail::GridNodes::node_in_tile(corner, area.slot).cell);
    }
    return true;
}

GridHierarchy::GridHierarchy(std::pmr::memory_resource* memory)
    : parts_(std::allocate_shared<Parts>(std::pmr::polymorphic_allocator<>(memory), memory)) {}

void GridHierarchy::prepare(const Grid& grid) {
    const detail::GridSpace space({grid, 1}, grid, 1, parts_->shapes);
    const detail::TiledLevel level = parts_->level_of(grid, space);
    for (std::uint32_t tile = 0; tile < space.tile_count(); ++tile) {
        parts_->hierarchy.tile(level, tile);
    }
    parts_->exact.reserve(grid);
}

/// On a short path the way by a portal would be a large share of the whole, so that is searched
/// exactly.
PathStatus GridHierarchy::find(const Grid& grid, Cell from, Cell to, CellList& cells) {
    constexpr int longest_exact_path = 40;
    constexpr std::size_t most_exact_work = 4096;
    cells.clear();
    cost_ = 0;
    if (!grid.is_walkable(from) || !grid.is_walkable(to)) {
        return PathStatus::unreachable;
    }
    const bool is_near =
        std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= longest_exact_path;
    if (!is_near || !parts_->find_exactly(grid, from, to, most_exact_work, cells)) {
        if (parts_->find_coarsely(grid, from, to, cells)) {
            cost_ = parts_->polisher.polish(grid, cells);
            return cells.empty() ? PathStatus::unreachable : PathStatus::found;
        }
        parts_->find_exactly(grid, from, to, unlimited, cells);
    }
    cost_ = parts_->exact.cost();
    return parts_->exact.status();
}

} // namespace wits
