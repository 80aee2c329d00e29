#include "nav/space/grid_space.hpp"

#include <wits/nav/detail/grid_graph.hpp>

#include "nav/space/grid_tile.hpp"
#include "nav/space/nearest_edges.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <tuple>

namespace wits::detail {

WalkableSpace::Measures GridSpace::measures() const {
    return {.up = up(),
            .lattice = floor_.settings(),
            .lowest_cost = std::min(cells().lowest_cost(), shapes_.lowest_cost()),
            .has_even_cost = cells().is_uniform() && !shapes_.has_areas(),
            .area_count = static_cast<std::size_t>(cells().width()) *
                          static_cast<std::size_t>(cells().height())};
}

float GridSpace::cost_of(GridNode node) const {
    return nodes_.cost_at(node.cell, to_ground(nodes_.point_of(node), up()));
}

/// For a point on the floor. That of a large body reaches a little beyond its grid.
Place GridSpace::place_at(glm::vec3 point) const {
    const Cell cell = cells().cell_at(point);
    return {flatten(point, up()), nodes_.id_of({{std::clamp(cell.x, 0, cells().width() - 1),
                                                 std::clamp(cell.y, 0, cells().height() - 1)}})};
}

Place GridSpace::floor_under(glm::vec3 point, const Traveler& traveler,
                             const Place& /*hint*/) const {
    const Cell cell = floor_.cell_at(point);
    if (!floor_.is_walkable(cell) || !passes_shapes(point, point, traveler, 0, false)) {
        return {};
    }
    return size_ == 1 ? Place{flatten(point, up()), nodes_.id_of({cell})} : place_at(point);
}

Place GridSpace::nearest_node(Cell center, int range, glm::vec3 point, glm::vec3 other,
                              const Traveler& traveler,
                              FunctionRef<bool(const Place&)> accept) const {
    Place best;
    const auto rank = [&](const Place& place) {
        return std::pair(ground_distance(point, place.point, up()),
                         ground_distance(other, place.point, up()));
    };
    const auto consider = [&](GridNode node) {
        const Place place = nodes_.place_of(node);
        if ((!best || rank(place) < rank(best)) && accept(place)) {
            best = place;
        }
    };
    // Ring by ring, until no further ring can hold a nearer one.
    for (int ring = 0; ring <= range; ++ring) {
        if (best && rank(best).first < static_cast<float>(ring - 1) * cell_size()) {
            break;
        }
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
                nodes_.for_each_in({center.x + x, center.y + y}, traveler, consider);
            }
        }
    }
    return best;
}

/// For a point in a walkable cell. Its center is always clear.
glm::vec3 GridSpace::clear_of_cells(glm::vec3 point, float clearance) const {
    const glm::vec2 center = to_ground(cells().center_of(cells().cell_at(point)), up());
    const glm::vec2 offset = to_ground(point, up()) - center;
    const float most = cell_size() / 2 - clearance;
    const glm::vec2 inner(std::clamp(offset.x, -most, most), std::clamp(offset.y, -most, most));
    if (cells().can_walk(point, point, 0.99F * clearance)) {
        return point;
    }
    for (const glm::vec2 tried : {glm::vec2(inner.x, offset.y), glm::vec2(offset.x, inner.y)}) {
        const glm::vec3 spot = from_ground(center + tried, up());
        if (cells().can_walk(spot, spot, 0.99F * clearance)) {
            return spot;
        }
    }
    return from_ground(center + inner, up());
}

Place GridSpace::standing_place(glm::vec3 point, const Traveler& traveler) const {
    const Cell cell = cells().cell_at(point);
    // An agent with a learned map cannot tell that a cell which it has not seen is a wall.
    const bool seems_open = cells().is_walkable(cell);
    const bool has_floor = seems_open || (size_ > 1 && floor_.is_walkable(floor_.cell_at(point)));
    if (!has_floor || !passes_shapes(point, point, traveler, 0, false)) {
        return {};
    }
    const float overhang =
        nodes_.standard_radius(traveler.radius) - static_cast<float>(size_ - 1) / 2 * cell_size();
    const glm::vec3 spot =
        seems_open ? clear_of_cells(flatten(point, up()), std::max(overhang, 0.0F)) : point;
    if (seems_open && shapes_.empty()) {
        return {spot, nodes_.id_of({cell})};
    }
    const auto is_on_this_side = [&](const Place& node) {
        return (seems_open ? cells().can_walk(spot, node.point)
                           : floor_.can_walk(spot, node.point)) &&
               passes_shapes(spot, node.point, traveler, 0, false);
    };
    const Place node = nearest_node(cell, size_, spot, spot, traveler, is_on_this_side);
    if (!node || ground_distance(node.point, point, up()) >
                     0.71F * static_cast<float>(size_) * cell_size() + traveler.radius / 2) {
        return {};
    }
    const float clearance = 0.95F * nodes_.standard_radius(traveler.radius);
    const bool has_room = seems_open && passes_shapes(spot, node.point, traveler, clearance, false);
    return {has_room ? spot : node.point, node.area};
}

/// All sides of a wall's cell count as equally near to a point within it.
Place GridSpace::nearest_place(glm::vec3 point, glm::vec3 other, const Traveler& traveler,
                               FunctionRef<bool(AreaId)> accept) const {
    constexpr int range_in_cells = 8;
    const Cell under = floor_.cell_at(point);
    const bool is_in_wall = floor_.contains(under) && !floor_.is_walkable(under);
    return nearest_node(nodes_.node_of(place_at(point).area).cell, range_in_cells,
                        is_in_wall ? floor_.center_of(under) : point, other, traveler,
                        [&](const Place& node) { return accept(node.area); });
}

/// How far a point in a walkable cell is from the unwalkable ones, as Grid::can_walk measures it.
float GridSpace::room_at(glm::vec3 point, float most) const {
    const Cell cell = cells().cell_at(point);
    const glm::vec2 offset = to_ground(point - cells().center_of(cell), up());
    if (std::max(std::abs(offset.x), std::abs(offset.y)) + most <= cell_size() / 2) {
        return std::max(most, 0.0F); // It has that much room within its own cell.
    }
    const auto gap = [&](int step, float along) {
        return step == 0 ? 0 : cell_size() / 2 - static_cast<float>(step) * along;
    };
    for (const Cell step : grid_steps) {
        const Cell next{cell.x + step.x, cell.y + step.y};
        if (cells().contains(next) && !cells().is_walkable(next)) {
            most = std::min(most, std::max(gap(step.x, offset.x), gap(step.y, offset.y)));
        }
    }
    return std::max(most, 0.0F);
}

bool GridSpace::passes_cells(glm::vec3 from, glm::vec3 to, const Traveler& traveler,
                             Margin margin) const {
    if (margin == Margin::none && size_ == 1) {
        return cells().can_walk(from, to);
    }
    const float clearance = nodes_.cell_clearance(traveler);
    if (margin == Margin::full) {
        return cells().can_walk(from, to, clearance);
    }
    // A large body can be pushed to where it has too little room, and must be able to leave.
    if (size_ > 1 &&
        !(cells().is_walkable(cells().cell_at(from)) && cells().is_walkable(cells().cell_at(to)))) {
        return margin == Margin::none && floor_.can_walk(from, to);
    }
    return cells().can_walk(
        from, to, margin == Margin::none ? 0 : 0.9F * room_at(to, room_at(from, clearance)));
}

/// With `may_stay_near`, the line only has to keep as far from each shape as its ends are.
bool GridSpace::passes_shapes(glm::vec3 from, glm::vec3 to, const Traveler& traveler,
                              float clearance, bool may_stay_near) const {
    if (shapes_.empty()) {
        return true;
    }
    const glm::vec2 start = to_ground(from, up());
    const glm::vec2 end = to_ground(to, up());
    bool passes = true;
    shapes_.tree().for_each_along(start, end, clearance, [&](std::uint32_t index) {
        const LevelShape& shape = shapes_.all()[index];
        if (!passes || !shape.stops(traveler)) {
            return;
        }
        const float distance = shape.prism.distance_to(start, end);
        const auto is_as_far_as_an_end = [&] {
            return distance >=
                   0.9F * std::min(shape.prism.distance_to(start), shape.prism.distance_to(end));
        };
        passes = distance > clearance || (may_stay_near && distance > 0 && is_as_far_as_an_end());
    });
    return passes;
}

StraightWalk GridSpace::walk(const Place& from, glm::vec3 to, const Traveler& traveler,
                             Margin margin) const {
    if (!passes_cells(from.point, to, traveler, margin)) {
        return {};
    }
    if (!shapes_.empty()) {
        // Even with no margin, two crates that a body cannot pass between are in its way.
        const float share = margin == Margin::none ? 0.6F : 0.95F;
        if (!passes_shapes(from.point, to, traveler, share * nodes_.shape_clearance(traveler),
                           margin != Margin::full)) {
            return {};
        }
    }
    StraightWalk walked{place_at(to), ground_distance(from.point, to, up()), 1};
    if (!cells().is_uniform() || shapes_.has_areas()) {
        add_costs(from.point, to, walked);
    }
    return walked;
}

/// Takes the line from one border of a cell to the next.
void GridSpace::add_costs(glm::vec3 from, glm::vec3 to, StraightWalk& walked) const {
    const glm::vec2 start = to_ground(from - cells().settings().origin, up()) / cell_size();
    const glm::vec2 line = to_ground(to - from, up()) / cell_size();
    glm::ivec2 cell(std::floor(start.x), std::floor(start.y));
    const glm::ivec2 step(line.x > 0 ? 1 : -1, line.y > 0 ? 1 : -1);
    // Shares of the line: up to the next border along each axis, and from one border to the next.
    glm::vec2 next(2);
    glm::vec2 stride(2);
    for (int axis = 0; axis < 2; ++axis) {
        if (std::abs(line[axis]) > 1e-6F) {
            const auto border = static_cast<float>(cell[axis] + (line[axis] > 0 ? 1 : 0));
            next[axis] = (border - start[axis]) / line[axis];
            stride[axis] = 1 / std::abs(line[axis]);
        }
    }
    const float length = walked.cost;
    const float least_stretch = cell_size() / 100; // Any less is only the corner of a cell.
    const bool has_areas = shapes_.has_areas();
    float sum = 0;
    float highest = 0;
    for (float done = 0; done < 1;) {
        const float reached = std::min({next.x, next.y, 1.0F});
        const float stretch = (reached - done) * length;
        const auto middle = [&] {
            return to_ground(math::advance(from, to - from, (done + reached) / 2), up());
        };
        const float cost = has_areas ? nodes_.cost_at({cell.x, cell.y}, middle())
                                     : cells().cost_of({cell.x, cell.y});
        sum += stretch * cost;
        highest = std::max(highest, stretch > least_stretch ? cost : 0);
        done = reached;
        if (next.x <= next.y) {
            next.x += stride.x;
            cell.x += step.x;
        } else {
            next.y += stride.y;
            cell.y += step.y;
        }
    }
    walked.cost = sum;
    walked.highest_cost = highest;
}

bool GridSpace::can_move(glm::vec3 from, glm::vec3 to, const Traveler& traveler) const {
    return floor_.can_walk(from, to) && passes_shapes(from, to, traveler, 0, false);
}

/// The margin is for the rounding of many small steps. A door counts as shut, since the body may
/// lose its key on the way.
bool GridSpace::is_free_run(glm::vec3 from, glm::vec3 to) const {
    const glm::vec2 end = to_ground(to, up());
    const float margin = cell_size() / 64 + 2e-5F * (std::abs(end.x) + std::abs(end.y));
    bool is_near_shape = false;
    if (!shapes_.empty()) {
        shapes_.tree().for_each_along(to_ground(from, up()), end, margin, [&](std::uint32_t index) {
            const ShapeKind kind = shapes_.all()[index].kind;
            is_near_shape = is_near_shape || kind == ShapeKind::obstacle || kind == ShapeKind::door;
        });
    }
    const auto is_well_inside = [&](glm::vec3 point) {
        const glm::vec3 corner = from_ground(glm::vec2(margin), up());
        return floor_.contains(floor_.cell_at(point - corner)) &&
               floor_.contains(floor_.cell_at(point + corner));
    };
    return !is_near_shape && floor_.can_walk(from, to, margin) && is_well_inside(from) &&
           is_well_inside(to);
}

/// It tries the directions of the walls that are nearest, and then the two axes.
Place GridSpace::slide(const Place& from, glm::vec3 to, const Traveler& traveler,
                       float /*leeway*/) const {
    if (can_move(from.point, to, traveler)) {
        return place_at(to);
    }
    const glm::vec2 step = to_ground(to - from.point, up());
    std::array<Edge, 2> walls{};
    std::array<glm::vec2, 4> directions{{{1, 0}, {0, 1}}};
    const std::size_t count = find_edges(from, length2(step), traveler, walls);
    for (std::size_t i = 0; i < count; ++i) {
        directions[2 + i] = direction2(to_ground(walls[i].to - walls[i].from, up()));
    }
    Place best = from;
    float furthest = 0;
    for (const glm::vec2 direction : directions) {
        const float along = dot2(step, direction);
        const glm::vec3 end = from.point + from_ground(direction * along, up());
        if (std::abs(along) > furthest && can_move(from.point, end, traveler)) {
            furthest = std::abs(along);
            best = place_at(end);
        }
    }
    return best;
}

/// A shape with a radius gives the line that touches it where it is nearest.
std::size_t GridSpace::find_edges(const Place& from, float range, const Traveler& traveler,
                                  std::span<Edge> edges) const {
    NearestEdges nearest(from.point, range, edges, up());
    nearest.offer_sides_of(floor_);
    const glm::vec2 position = to_ground(from.point, up());
    shapes_.tree().for_each_in(GroundBox::around(position, range), [&](std::uint32_t index) {
        const Prism& prism = shapes_.all()[index].prism;
        if (!shapes_.all()[index].stops(traveler) || prism.distance_to(position) <= 0) {
            return;
        }
        if (prism.radius > 0 || prism.count == 1) {
            const glm::vec2 core = prism.nearest_on_hull(position);
            const glm::vec2 outward = direction2(position - core);
            const glm::vec2 touch = core + outward * prism.radius;
            nearest.offer(touch - left_of(outward) * (prism.radius / 2),
                          touch + left_of(outward) * (prism.radius / 2));
            return;
        }
        glm::vec2 before = prism.hull().back();
        for (const glm::vec2 corner : prism.hull()) {
            if (cross2(corner - before, position - before) <= 0) {
                nearest.offer(before, corner);
            }
            before = corner;
        }
    });
    return nearest.size();
}

void GridSpace::for_each_step(AreaId from, const Traveler& traveler,
                              FunctionRef<void(const AreaStep&)> visit) const {
    nodes_.for_each_neighbor(nodes_.node_of(from), traveler, [&](GridNode next) {
        const glm::vec3 point = nodes_.point_of(next);
        visit(
            {nodes_.id_of(next), point, point, nodes_.cost_at(next.cell, to_ground(point, up()))});
    });
}

void GridSpace::for_each_tile_in(const GroundBox& box,
                                 FunctionRef<void(std::uint32_t)> visit) const {
    constexpr int side = GridNodes::tile_side;
    const Cell first = cells().cell_at(from_ground(box.low, up()));
    const Cell last = cells().cell_at(from_ground(box.high, up()));
    for (int y = std::max(first.y, 0) / side * side; y <= std::min(last.y, cells().height() - 1);
         y += side) {
        for (int x = std::max(first.x, 0) / side * side; x <= std::min(last.x, cells().width() - 1);
             x += side) {
            visit(nodes_.id_of({{x, y}}).tile);
        }
    }
}

void GridSpace::describe_tile(std::uint32_t tile, const Traveler& traveler,
                              TileGraph& graph) const {
    const GridTile contents(nodes_, tile, traveler);
    graph.clear();
    contents.describe(graph);
    contents.add_exits(graph);
}

float GridSpace::least_length(glm::vec3 from, glm::vec3 to) const {
    const glm::vec2 offset = to_ground(to - from, up());
    const float longer = std::max(std::abs(offset.x), std::abs(offset.y));
    const float shorter = std::min(std::abs(offset.x), std::abs(offset.y));
    return longer + (std::numbers::sqrt2_v<float> - 1) * shorter;
}

} // namespace wits::detail
