#include "nav/route/route_search.hpp"

#include "nav/space/grid_nodes.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// Enough for all but the longest searches. A node takes about 100 bytes.
std::size_t room_for_areas(const RouteGround& ground, std::size_t most) {
    return std::min({2 * ground.space.measures().area_count + 1024, most, std::size_t{1} << 16U});
}

/// Adds all but the first, which the route's start is in.
void add_cells(const Grid& grid, std::span<const Cell> cells, Route& route) {
    for (std::size_t i = 1; i < cells.size(); ++i) {
        route.add({flatten(grid.center_of(cells[i]), grid.settings().up),
                   GridNodes::id_of(grid.width(), {cells[i]})});
    }
}

/// Starting a FlowField takes time for every cell, which is too much on a large grid.
bool suits_flow_field(const RouteGround& ground) {
    return ground.plain_grid() != nullptr && ground.space.measures().area_count <= 1U << 18U;
}

} // namespace

void RouteSearch::reserve(const RouteGround& ground) {
    if (ground.plain_grid() != nullptr) {
        cells_.reserve(*ground.space.plain_grid());
        path_.reserve(std::min(room_, ground.space.measures().area_count));
    } else {
        areas_.reserve(room_for_areas(ground, room_));
    }
}

void RouteSearch::start(const RouteGround& ground, const RouteQuery& query) {
    uses_cells_ = ground.plain_grid() != nullptr;
    from_ = query.from;
    to_ = query.to;
    if (!uses_cells_) {
        areas_.start(ground, query);
        return;
    }
    const Grid& grid = *ground.space.plain_grid();
    cells_.start(grid, {.from = grid.cell_at(query.from.point),
                        .to = grid.cell_at(query.to.point),
                        .allow_partial = true,
                        .dangers = query.dangers});
}

std::size_t RouteSearch::advance(const RouteGround& ground, std::size_t budget) {
    if (!uses_cells_) {
        return areas_.advance(ground, budget);
    }
    const std::uint64_t before = cells_.work();
    const Grid* grid = ground.space.plain_grid();
    // A save can come from a level of another kind. The search then ends with no way.
    cells_.advance(grid != nullptr ? *grid : static_cast<const Grid&>(Grid()), budget);
    return static_cast<std::size_t>(std::max(cells_.work(), before) - before);
}

bool RouteSearch::has_ended() const {
    return (uses_cells_ ? cells_.status() : areas_.status()) != PathStatus::searching;
}

bool RouteSearch::trace(const RouteGround& ground, Route& route) {
    if (!uses_cells_) {
        areas_.trace(ground, route);
        return areas_.status() == PathStatus::found;
    }
    route.clear();
    route.add(from_);
    if (ground.space.plain_grid() == nullptr) {
        return false;
    }
    cells_.path(path_);
    add_cells(*ground.space.plain_grid(), path_, route);
    const bool is_found = to_ && cells_.status() == PathStatus::found;
    if (is_found) {
        route.add(to_);
    }
    return is_found;
}

void RouteSearch::fields(Archive& archive) {
    archive(uses_cells_, from_, to_);
    if (uses_cells_) {
        archive(cells_);
    } else {
        archive(areas_);
    }
}

void RouteField::reserve(const RouteGround& ground) {
    if (suits_flow_field(ground)) {
        cells_.reserve(*ground.space.plain_grid());
        path_.reserve(ground.space.measures().area_count);
    } else {
        areas_.reserve(room_for_areas(ground, unlimited));
    }
}

void RouteField::start(const RouteGround& ground, const Place& goal, const DangerField& dangers) {
    uses_cells_ = suits_flow_field(ground);
    if (uses_cells_) {
        const Cell cell = ground.space.plain_grid()->cell_at(goal.point);
        cells_.start(*ground.space.plain_grid(), {&cell, 1}, dangers);
    } else {
        areas_.start_field(ground, goal, dangers);
    }
}

std::size_t RouteField::advance(const RouteGround& ground, std::size_t budget) {
    if (!uses_cells_) {
        return areas_.advance(ground, budget);
    }
    const Grid* grid = ground.space.plain_grid();
    return cells_.advance(grid != nullptr ? *grid : static_cast<const Grid&>(Grid()), budget);
}

bool RouteField::is_complete() const {
    return uses_cells_ ? cells_.is_complete() : areas_.status() != PathStatus::searching;
}

bool RouteField::covers(const Place& place) const {
    return uses_cells_ ? cells_.covers(cells_.settings().cell_at(place.point))
                       : areas_.covers(place.area);
}

void RouteField::trace(const RouteGround& ground, const Place& start, const Place& goal,
                       Route& route) {
    if (uses_cells_) {
        route.clear();
        route.add(start);
        cells_.path(cells_.settings().cell_at(start.point), path_);
        if (const Grid* grid = ground.space.plain_grid()) {
            add_cells(*grid, path_, route);
        }
    } else {
        areas_.trace_from(start, route);
    }
    if (!route.link) {
        route.add(goal);
    }
}

void RouteField::fields(Archive& archive) {
    archive(uses_cells_);
    if (uses_cells_) {
        archive(cells_);
    } else {
        archive(areas_);
    }
}

} // namespace wits::detail
