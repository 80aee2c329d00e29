#include "agent/faculties/movement/path_ends.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

constexpr int footing_cells = 8;

/// The acceptable cell at or within a few cells of a point, which may be in a wall or off the grid.
/// Among equals it is the one toward `other`.
template <class Accept>
std::optional<Cell> footing_of(const Grid& grid, glm::vec3 point, glm::vec3 other, Accept accept) {
    const Cell under = grid.cell_at(point);
    if (accept(under)) {
        return under;
    }
    const Cell center{std::clamp(under.x, 0, grid.width() - 1),
                      std::clamp(under.y, 0, grid.height() - 1)};
    const auto rank = [&](Cell cell) {
        const glm::vec3 middle = flatten(grid.center_of(cell), grid.settings().up);
        return std::pair(math::distance(point, middle), math::distance(other, middle));
    };
    std::optional<Cell> best;
    for (int y = center.y - footing_cells; y <= center.y + footing_cells; ++y) {
        for (int x = center.x - footing_cells; x <= center.x + footing_cells; ++x) {
            if (accept({x, y}) && (!best || rank({x, y}) < rank(*best))) {
                best = {x, y};
            }
        }
    }
    return best;
}

/// Whether the request is served by a path that ends in this cell.
bool will_do(const Grid& grid, const Walker& walker, glm::vec3 goal, const MoveOptions& options,
             Cell end) {
    const float distance = math::length(flatten(grid.center_of(end) - goal, grid.settings().up));
    return options.get_close || end == grid.cell_at(goal) ||
           distance <= std::max(options.reach, walker.extent(grid));
}

} // namespace

std::optional<PathQuery> query_for(const Level& level, const Regions* regions, const Walker& walker,
                                   const PathRequest& request) {
    const Grid& grid = *level.grid;
    // A large body that stands where it has too little room starts on its own side of the walls.
    const bool is_on_floor =
        level.floor != nullptr && level.floor->can_walk(walker.position, walker.position);
    const auto can_start_in = [&](Cell cell) {
        return grid.is_walkable(cell) &&
               (!is_on_floor || level.floor->can_walk(walker.position, grid.center_of(cell)));
    };
    const std::optional<Cell> from = footing_of(grid, walker.position, request.goal, can_start_in);
    if (!from) {
        return std::nullopt;
    }
    // Aiming beside a goal that is shut in saves searching the whole region for a way to it.
    const auto is_reachable = [&](Cell cell) {
        return regions != nullptr ? regions->are_connected(*from, cell) : grid.is_walkable(cell);
    };
    const std::optional<Cell> to = footing_of(grid, request.goal, walker.position, is_reachable);
    const bool may_end_further = request.options.get_close ||
                                 request.options.reach > footing_cells * grid.settings().cell_size;
    if (!may_end_further && !(to && will_do(grid, walker, request.goal, request.options, *to))) {
        return std::nullopt;
    }
    return PathQuery{.from = *from,
                     .to = to.value_or(grid.cell_at(request.goal)),
                     .allow_partial = true,
                     .dangers = level.dangers_or_none()};
}

void deliver_path(const Level& level, const Walker& walker, std::span<const Cell> cells,
                  bool is_whole, Course::Plan plan, Course& course) {
    const Grid& grid = *level.grid;
    if (!cells.empty() && cells.back() == grid.cell_at(plan.goal)) {
        plan.end = PathEnd::goal;
    } else if (!is_whole) {
        plan.end = cells.size() > 1 ? PathEnd::stage : PathEnd::gave_up;
    } else {
        plan.end = PathEnd::dead_end;
        if (!cells.empty() &&
            !will_do(grid, walker, plan.goal, course.request().options, cells.back())) {
            cells = {};
        }
    }
    course.take_cells(level, walker, cells, plan);
}

} // namespace wits::detail
