// The places that a GridSpace offers to position queries.

#include <wits/core/detail/compiler.hpp>

#include "nav/space/grid_space.hpp"
#include "nav/space/spot_spacing.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wits::detail {
namespace {

/// For a cell from `first` to `last`, which hold the box's corners.
bool is_open_in(const CellView& grid, const GroundBox& box, Cell first, Cell last, Cell cell) {
    const bool is_at_border =
        cell.x == first.x || cell.x == last.x || cell.y == first.y || cell.y == last.y;
    return grid.is_walkable(cell) &&
           (!is_at_border || is_in_tile(box, to_ground(grid.center_of(cell), grid.settings().up)));
}

/// Visits the cells of a grid whose centers lie in a box.
template <class Visit>
void for_each_cell_in(const CellView& grid, const GroundBox& box, int stride, Visit visit) {
    const UpAxis up = grid.settings().up;
    const Cell first = grid.cell_at(from_ground(box.low, up));
    const Cell last = grid.cell_at(from_ground(box.high, up));
    const auto start = [&](int low) { return (std::max(low, 0) + stride - 1) / stride * stride; };
    for (int y = start(first.y); y <= std::min(last.y, grid.height() - 1); y += stride) {
        for (int x = start(first.x); x <= std::min(last.x, grid.width() - 1); x += stride) {
            if (is_open_in(grid, box, first, last, {x, y})) {
                visit(Cell{x, y});
            }
        }
    }
}

/// A byte for each of up to eight cells along x, which is 1 if the cell is blocked or opaque.
WITS_ALWAYS_INLINE std::uint64_t walls_from(const CellView& grid, const Grid& floor, Cell first,
                                            std::size_t count) {
    constexpr std::uint64_t low_seven = 0x7F7F'7F7F'7F7F'7F7FU;
    const std::uint64_t flags = inside(floor).obstructions(first, count);
    std::uint64_t walls = ((((flags & low_seven) + low_seven) | flags) & ~low_seven) >> 7U;
    const std::uint32_t blocked = grid.whole() == nullptr ? ~grid.walkable_from(first) : 0;
    for (unsigned i = 0; i < 8 && blocked != 0; ++i) {
        walls |= std::uint64_t{blocked >> i & 1U} << (8 * i);
    }
    return walls;
}

/// Visits the same cells, but only those beside a cell that is blocked or opaque in either grid.
/// With each comes a bit for each side that may have one: +x, +y, -x and -y. It tests eight cells
/// at a time, since most lie in the open.
template <class Visit>
void for_each_cell_by_wall(const CellView& grid, const Grid& floor, const GroundBox& box,
                           Visit visit) {
    const UpAxis up = grid.settings().up;
    const Cell first = grid.cell_at(from_ground(box.low, up));
    const Cell last = grid.cell_at(from_ground(box.high, up));
    const int end = std::min(last.x + 1, grid.width());
    const auto walls_beside = [&](Cell at) {
        const auto count = static_cast<std::size_t>(grid.width() - at.x);
        const std::uint64_t walls = walls_from(grid, floor, {at.x + 1, at.y}, count) |
                                    walls_from(grid, floor, {at.x, at.y + 1}, count) << 1U |
                                    walls_from(grid, floor, {at.x - 1, at.y}, count) << 2U |
                                    walls_from(grid, floor, {at.x, at.y - 1}, count) << 3U;
        return end - at.x < 8 ? walls & ((std::uint64_t{1} << (8 * (end - at.x))) - 1) : walls;
    };
    for (int y = std::max(first.y, 0); y <= std::min(last.y, grid.height() - 1); ++y) {
        for (int x = std::max(first.x, 0); x < end; x += 8) {
            std::uint64_t walls = walls_beside({x, y});
            while (walls != 0) {
                const int index = std::countr_zero(walls) / 8;
                const auto sides = static_cast<unsigned>(walls >> (8 * index) & 0xFU);
                walls &= ~(std::uint64_t{0xFF} << (8 * index));
                if (const Cell cell{x + index, y}; is_open_in(grid, box, first, last, cell)) {
                    visit(cell, sides);
                }
            }
        }
    }
}

int cells_in(float spacing, float cell_size) {
    return static_cast<int>(std::clamp(spacing / cell_size + 0.5F, 1.0F, float{Grid::max_side}));
}

} // namespace

/// A shape may move the place aside, or take it away.
Place GridSpace::place_at_center(Cell cell, const Traveler& traveler) const {
    const glm::vec3 center = flatten(cells().center_of(cell), up());
    return shapes_.empty() ? Place{center, nodes_.id_of({cell})} : standing_place(center, traveler);
}

void GridSpace::for_each_lattice_place(const GroundBox& box, float spacing,
                                       const Traveler& traveler,
                                       FunctionRef<void(const Place&)> visit) const {
    for_each_cell_in(cells(), box, cells_in(spacing, cell_size()), [&](Cell cell) {
        if (const Place place = place_at_center(cell, traveler)) {
            visit(place);
        }
    });
}

/// On a fine grid it takes every few cells of a wall, and those at its ends.
void GridSpace::for_each_wall_place(const GroundBox& box, float spacing, const Traveler& traveler,
                                    FunctionRef<void(const WallPlace&)> visit) const {
    const int stride = cells_in(spacing, cell_size());
    const auto is_wall = [&](int x, int y) {
        return cells().contains({x, y}) &&
               (!cells().is_walkable({x, y}) || inside(floor_).obstructions({x, y}, 1) != 0);
    };
    for_each_cell_by_wall(cells(), floor_, box, [&](Cell cell, unsigned sides) {
        if (is_wall(cell.x, cell.y)) {
            return;
        }
        constexpr std::array<Cell, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        for (; sides != 0; sides &= sides - 1) {
            const Cell way = ways[static_cast<std::size_t>(std::countr_zero(sides))];
            const Cell wall{cell.x + way.x, cell.y + way.y};
            if (!is_wall(wall.x, wall.y) || (stride > 1 && (cell.x + cell.y) % stride != 0 &&
                                             is_wall(wall.x + way.y, wall.y + way.x) &&
                                             is_wall(wall.x - way.y, wall.y - way.x))) {
                continue;
            }
            if (const Place place = place_at_center(cell, traveler)) {
                visit({place, glm::vec2(way.x, way.y)});
            }
        }
    });
    const float margin = 1.1F * std::max(nodes_.shape_clearance(traveler), traveler.radius);
    shapes_.tree().for_each_in(box.widened(2 * margin), [&](std::uint32_t index) {
        if (const LevelShape& shape = shapes_.all()[index]; shape.stops(traveler)) {
            for_each_place_round(shape.prism, box, spacing, margin, traveler, visit);
        }
    });
}

/// A cylinder counts as a shape of eight sides that have no length.
void GridSpace::for_each_place_round(const Prism& prism, const GroundBox& box, float spacing,
                                     float margin, const Traveler& traveler,
                                     FunctionRef<void(const WallPlace&)> visit) const {
    const auto offer = [&](glm::vec2 point, glm::vec2 normal) {
        const Place place = standing_place(from_ground(point, up()), traveler);
        if (place && length2(to_ground(place.point, up()) - point) <= spacing / 2) {
            visit({place, -normal});
        }
    };
    const float out = prism.radius + margin;
    for (int side = 0; side < 8 && prism.count == 1; ++side) {
        const glm::vec2 normal =
            to_ground(from_heading(static_cast<float>(side) * math::pi / 4, up()), up());
        if (const glm::vec2 point = prism.corners[0] + normal * out; is_in_tile(box, point)) {
            offer(point, normal);
        }
    }
    glm::vec2 before = prism.hull().back();
    for (const glm::vec2 corner : prism.hull()) {
        const glm::vec2 along = direction2(corner - before);
        const glm::vec2 normal = -left_of(along);
        const glm::vec2 beyond = along * (prism.radius + traveler.radius);
        for_each_point_along(before + normal * out - beyond, corner + normal * out + beyond,
                             corner_inset * traveler.radius, spacing, box,
                             [&](glm::vec2 point) { offer(point, normal); });
        before = corner;
    }
}

} // namespace wits::detail
