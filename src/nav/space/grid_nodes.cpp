#include "nav/space/grid_nodes.hpp"

#include "nav/space/grid_node_steps.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

constexpr int parts_across = GridNode::parts_across;
constexpr int slots_a_part = GridNodes::tile_side * GridNodes::tile_side;

/// In cells. Two neighboring parts that both keep this much cannot have a thin wall between them.
constexpr float least_shape_clearance = 0.15F;

/// Asks the shapes about each node as it comes up.
struct UnmappedFloor {
    bool is_walkable(Cell cell) const { return nodes.cells().is_walkable(cell); }
    bool is_divided(Cell cell) const { return is_near_shape && nodes.is_divided(cell); }
    bool is_open_part(GridNode node) const { return nodes.is_open_part(node, traveler); }

    const GridNodes& nodes;
    const Traveler& traveler;
    bool is_near_shape;
};

} // namespace

/// An id of another grid gives a cell outside this one.
GridNode GridNodes::node_of(AreaId area) const {
    if (area.tile >= tile_count() || area.slot / slots_a_part > parts_across * parts_across) {
        return {{-2, -2}};
    }
    return node_in_tile(first_cell_of(area.tile), area.slot);
}

glm::vec2 GridNodes::ground_of(GridNode node) const {
    const glm::vec2 center = to_ground(cells_.center_of(node.cell), cells_.settings().up);
    if (node.part == GridNode::whole) {
        return center;
    }
    const glm::vec2 offset(node.part % parts_across - 2, node.part / parts_across - 2);
    return center + offset * (cell_size() / parts_across);
}

glm::vec3 GridNodes::point_of(GridNode node) const {
    return from_ground(ground_of(node), cells_.settings().up);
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
    return latest != nullptr ? latest->cost : cells_.cost_of(cell);
}

/// Every point of an undivided cell then has full clearance, so steps between such cells need no
/// test against the shapes.
float GridNodes::dividing_range() const {
    return (0.5F * static_cast<float>(size_) + 0.66F) * cell_size();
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
    const glm::vec3 spot = from_ground(point, cells_.settings().up);
    return is_open && cells_.can_walk(spot, spot, from_cells);
}

void GridNodes::for_each_in(Cell cell, const Traveler& traveler,
                            FunctionRef<void(GridNode)> visit) const {
    if (!cells_.is_walkable(cell)) {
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
    UnmappedFloor floor{*this, traveler, node.part != GridNode::whole};
    if (node.part != GridNode::whole) {
        for_each_step_from_part(floor, node, visit);
        return;
    }
    if (!shapes_.empty()) {
        shapes_.tree().for_each_in(
            GroundBox::around(ground_of(node), dividing_range() + cell_size()),
            [&](std::uint32_t /*shape*/) { floor.is_near_shape = true; });
    }
    for_each_step_from_whole(floor, node.cell, cells_.settings().neighbors, visit);
}

std::uint32_t GridNodes::tile_count() const {
    return static_cast<std::uint32_t>(InsideGrid::tiles_along(cells_.width()) *
                                      InsideGrid::tiles_along(cells_.height()));
}

Cell GridNodes::first_cell_of(std::uint32_t tile) const {
    const auto across = static_cast<std::uint32_t>(InsideGrid::tiles_along(cells_.width()));
    return {static_cast<int>(tile % across) * tile_side,
            static_cast<int>(tile / across) * tile_side};
}

GroundBox GridNodes::tile_bounds(std::uint32_t tile) const {
    const Cell first = first_cell_of(tile);
    const Cell last{first.x + tile_side - 1, first.y + tile_side - 1};
    return GroundBox{ground_of({first}), ground_of({last})}.widened(cell_size() / 2);
}

void GridNodes::for_each_shape_near(std::uint32_t tile,
                                    FunctionRef<void(std::uint32_t)> visit) const {
    if (!shapes_.empty()) {
        shapes_.tree().for_each_in(tile_bounds(tile).widened(dividing_range() + cell_size()),
                                   visit);
    }
}

std::uint64_t GridNodes::tile_stamp(std::uint32_t tile) const {
    std::uint64_t stamp = cells_.stamp_around(first_cell_of(tile));
    for_each_shape_near(tile, [&](std::uint32_t shape) { stamp += shapes_.hash_of(shape); });
    return stamp;
}

} // namespace wits::detail
