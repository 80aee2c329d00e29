#include "nav/space/grid_nodes.hpp"

#include <wits/nav/detail/grid_graph.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

constexpr int parts_across = GridNode::parts_across;
constexpr int slots_a_part = GridNodes::tile_side * GridNodes::tile_side;

/// In cells. Two neighboring parts that both keep this much cannot have a thin wall between them.
constexpr float least_shape_clearance = 0.15F;

int tiles_along(int cells) { return (cells + GridNodes::tile_side - 1) / GridNodes::tile_side; }

Cell moved(Cell cell, Cell step) { return {cell.x + step.x, cell.y + step.y}; }

} // namespace

AreaId GridNodes::id_of(const Grid& grid, GridNode node) {
    const Cell cell = node.cell;
    const int tile = cell.y / tile_side * tiles_along(grid.width()) + cell.x / tile_side;
    const int slot =
        (node.part + 1) * slots_a_part + cell.y % tile_side * tile_side + cell.x % tile_side;
    return {static_cast<std::uint32_t>(tile), static_cast<std::uint32_t>(slot)};
}

/// An id of another grid gives a cell outside this one.
GridNode GridNodes::node_of(AreaId area) const {
    if (area.tile >= tile_count() || area.slot / slots_a_part > parts_across * parts_across) {
        return {{-2, -2}};
    }
    const auto slot = static_cast<int>(area.slot);
    return {moved(cells_of(area.tile).first, {slot % tile_side, slot % slots_a_part / tile_side}),
            slot / slots_a_part - 1};
}

glm::vec2 GridNodes::ground_of(GridNode node) const {
    const glm::vec2 center = to_ground(grid_.center_of(node.cell), grid_.settings().up);
    if (node.part == GridNode::whole) {
        return center;
    }
    const glm::vec2 offset(node.part % parts_across - 2, node.part / parts_across - 2);
    return center + offset * (cell_size() / parts_across);
}

glm::vec3 GridNodes::point_of(GridNode node) const {
    return from_ground(ground_of(node), grid_.settings().up);
}

float GridNodes::standard_radius(float radius) const {
    const float steps = std::min(20 * radius / cell_size(), 10.0F * static_cast<float>(size_) - 1);
    return std::floor(steps + 0.01F) / 20 * cell_size();
}

float GridNodes::shape_clearance(const Traveler& traveler) const {
    return std::max(standard_radius(traveler.radius), least_shape_clearance * cell_size());
}

float GridNodes::cell_clearance(const Traveler& traveler) const {
    const float beyond_center_cell = static_cast<float>(size_ - 1) / 2 * cell_size();
    return std::clamp(traveler.radius - beyond_center_cell, 0.25F * cell_size(),
                      0.45F * cell_size());
}

float GridNodes::cost_at(Cell cell, glm::vec2 point) const {
    const LevelShape* latest = nullptr;
    if (shapes_.has_areas()) {
        shapes_.tree().for_each_in(GroundBox::around(point, 0), [&](std::uint32_t index) {
            const LevelShape& shape = shapes_.all()[index];
            if (shape.kind == ShapeKind::area && (latest == nullptr || shape.key > latest->key) &&
                shape.prism.distance_to(point) <= 0) {
                latest = &shape;
            }
        });
    }
    return latest != nullptr ? latest->cost : grid_.at(cell).cost;
}

/// Every point of an undivided cell then has full clearance, so steps between such cells need no
/// test against the shapes.
float GridNodes::dividing_range() const {
    return (0.5F * static_cast<float>(size_) + 0.66F) * cell_size();
}

template <class Visit>
void GridNodes::for_each_barrier_near(const CellRange& cells, Visit visit) const {
    const GroundBox box{ground_of({cells.first}), ground_of({cells.last})};
    shapes_.tree().for_each_in(box.widened(dividing_range() + cell_size()),
                               [&](std::uint32_t index) {
                                   if (shapes_.all()[index].kind != ShapeKind::area) {
                                       visit(index);
                                   }
                               });
}

bool GridNodes::is_divided(Cell cell) const {
    const glm::vec2 center = ground_of({cell});
    const float range = dividing_range();
    bool is_near = false;
    shapes_.tree().for_each_in(GroundBox::around(center, range), [&](std::uint32_t index) {
        const LevelShape& shape = shapes_.all()[index];
        is_near =
            is_near || (shape.kind != ShapeKind::area && shape.prism.distance_to(center) < range);
    });
    return is_near;
}

bool GridNodes::is_open_part(GridNode node, const Traveler& traveler) const {
    const glm::vec2 point = ground_of(node);
    const float clearance = shape_clearance(traveler) - cell_size() / 200; // Less the rounding.
    bool is_open = true;
    shapes_.tree().for_each_in(GroundBox::around(point, clearance), [&](std::uint32_t index) {
        const LevelShape& shape = shapes_.all()[index];
        is_open =
            is_open && (!shape.stops(traveler) || shape.prism.distance_to(point) >= clearance);
    });
    const float from_cells = std::max(clearance - static_cast<float>(size_ - 1) / 2 * cell_size(),
                                      least_shape_clearance * cell_size());
    const glm::vec3 spot = from_ground(point, grid_.settings().up);
    return is_open && grid_.can_walk(spot, spot, from_cells);
}

void GridNodes::for_each_in(Cell cell, const Traveler& traveler,
                            FunctionRef<void(GridNode)> visit) const {
    if (!grid_.is_walkable(cell)) {
        return;
    }
    if (!is_divided(cell)) {
        visit({cell});
        return;
    }
    for (int part = 0; part < parts_across * parts_across; ++part) {
        if (is_open_part({cell, part}, traveler)) {
            visit({cell, part});
        }
    }
}

void GridNodes::for_each_neighbor(GridNode node, const Traveler& traveler,
                                  FunctionRef<void(GridNode)> visit) const {
    if (node.part == GridNode::whole) {
        visit_from_whole(node.cell, traveler, visit);
    } else {
        visit_from_part(node, traveler, visit);
    }
}

/// A divided cell is entered from the side, at any of the parts along that side.
void GridNodes::visit_from_whole(Cell cell, const Traveler& traveler,
                                 FunctionRef<void(GridNode)> visit) const {
    bool is_near_barrier = false;
    for_each_barrier_near({cell, cell}, [&](std::uint32_t /*shape*/) { is_near_barrier = true; });
    const std::size_t directions = grid_.settings().neighbors == Neighbors::eight ? 8 : 4;
    for (const Cell step : std::span(grid_steps).first(directions)) {
        const Cell next = moved(cell, step);
        if (!grid_.is_walkable(next) || !grid_.is_walkable({next.x, cell.y}) ||
            !grid_.is_walkable({cell.x, next.y})) {
            continue;
        }
        if (!is_near_barrier || !is_divided(next)) {
            visit({next});
            continue;
        }
        for (int along = 0; along < parts_across && step.x * step.y == 0; ++along) {
            const int column = step.x == 0 ? along : 2 - 2 * step.x;
            const int row = step.y == 0 ? along : 2 - 2 * step.y;
            if (const GridNode part{next, row * parts_across + column};
                is_open_part(part, traveler)) {
                visit(part);
            }
        }
    }
}

void GridNodes::visit_from_part(GridNode node, const Traveler& traveler,
                                FunctionRef<void(GridNode)> visit) const {
    for (const Cell step : grid_steps) {
        // Counted from the first part of the cell before, so that they are never negative.
        const int column = node.part % parts_across + step.x + parts_across;
        const int row = node.part / parts_across + step.y + parts_across;
        const Cell cell = moved(node.cell, {column / parts_across - 1, row / parts_across - 1});
        const GridNode next{cell, row % parts_across * parts_across + column % parts_across};
        if (!grid_.is_walkable(cell)) {
            continue;
        }
        if (cell != node.cell && !is_divided(cell)) {
            if (step.x * step.y == 0) {
                visit({cell});
            }
        } else if (is_open_part(next, traveler)) {
            visit(next);
        }
    }
}

std::uint32_t GridNodes::tile_count() const {
    return static_cast<std::uint32_t>(tiles_along(grid_.width()) * tiles_along(grid_.height()));
}

GridNodes::CellRange GridNodes::cells_of(std::uint32_t tile) const {
    const int across = tiles_along(grid_.width());
    const Cell first{static_cast<int>(tile) % across * tile_side,
                     static_cast<int>(tile) / across * tile_side};
    return {first,
            {std::min(first.x + tile_side, grid_.width()) - 1,
             std::min(first.y + tile_side, grid_.height()) - 1}};
}

/// A hash of what the tile and its border hold, so a restore that changes nothing costs no more.
std::uint64_t GridNodes::tile_stamp(std::uint32_t tile) const {
    const CellRange cells = cells_of(tile);
    std::uint64_t stamp = hash_state(grid_.settings()) + static_cast<std::uint64_t>(grid_.width());
    const std::uint64_t columns = (std::uint64_t{1} << (cells.last.x - cells.first.x + 5)) - 1;
    const BitPlane::Reader rows = inside(grid_).rows().reader();
    for (int y = std::max(cells.first.y - 2, 0); y < std::min(cells.last.y + 3, grid_.height());
         ++y) {
        stamp = scramble(stamp + golden_ratio_bits) ^ (rows.from(y, cells.first.x - 2) & columns);
    }
    for_each_barrier_near(cells, [&](std::uint32_t shape) { stamp += shapes_.hash_of(shape); });
    return stamp;
}

void GridNodes::for_each_join(std::uint32_t tile, const Traveler& traveler,
                              FunctionRef<void(AreaId, AreaId)> visit) const {
    const CellRange cells = cells_of(tile);
    bool has_barriers = false;
    for_each_barrier_near(cells, [&](std::uint32_t /*shape*/) { has_barriers = true; });
    const auto join_all = [&](GridNode node) {
        for_each_neighbor(node, traveler, [&](GridNode next) { visit(id_of(node), id_of(next)); });
    };
    // Diagonals cut no corners, so they join nothing that straight steps do not.
    const auto join_onward = [&](Cell cell) {
        for (const Cell step : std::span(grid_steps).first(2)) {
            if (grid_.is_walkable(moved(cell, step))) {
                visit(id_of({cell}), id_of({moved(cell, step)}));
            }
        }
    };
    for (int y = cells.first.y; y <= cells.last.y; ++y) {
        for (int x = cells.first.x; x <= cells.last.x; ++x) {
            if (has_barriers) {
                for_each_in({x, y}, traveler, join_all);
            } else if (grid_.is_walkable({x, y})) {
                join_onward({x, y});
            }
        }
    }
}

} // namespace wits::detail
