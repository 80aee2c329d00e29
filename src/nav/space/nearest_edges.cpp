#include "nav/space/nearest_edges.hpp"

#include "core/keep_nearest.hpp"
#include "core/plane.hpp"
#include "nav/raster.hpp"

#include <algorithm>
#include <bit>

namespace wits::detail {
namespace {

/// The cells within range of a point, along one axis. They include at most one off each end.
struct CellSpan {
    int first;
    int middle;
    int last;

    CellSpan(double center, double range, int count)
        : first(clamped_cell(center - range, count)), middle(clamped_cell(center, count)),
          last(clamped_cell(center + range, count)) {}

    std::uint64_t mask() const { return (std::uint64_t{2} << (last - first)) - 1; }
};

/// Calls `visit(line, start, end)` for the sides that face the middle cell, between the plane's
/// lines. Those in a row are joined, since a body would catch on the joints.
template <class Visit>
void for_each_side(const BitPlane& plane, const CellSpan& along, const CellSpan& lines,
                   Visit visit) {
    const BitPlane::Reader walkable = plane.reader();
    std::uint64_t before = walkable.from(lines.first, along.first);
    for (int line = lines.first + 1; line <= lines.last; ++line) {
        const std::uint64_t after = walkable.from(line, along.first);
        std::uint64_t sides =
            (before ^ after) & (line <= lines.middle ? after : before) & along.mask();
        while (sides != 0) {
            const int start = std::countr_zero(sides);
            const int end = start + std::countr_one(sides >> start);
            visit(line, along.first + start, along.first + end);
            sides = sides >> end << end;
        }
        before = after;
    }
}

} // namespace

float NearestEdges::distance_to(const Edge& edge) const {
    return distance_to_segment2(position_, to_ground(edge.from, up_), to_ground(edge.to, up_));
}

void NearestEdges::offer(const Edge& edge) {
    const auto is_same = [&](const Edge& kept) {
        return kept.from == edge.from && kept.to == edge.to;
    };
    if (distance_to(edge) <= range_ &&
        std::none_of(edges_.data(), edges_.data() + size_, is_same)) {
        size_ =
            keep_nearest(edges_, size_, edge, [&](const Edge& each) { return distance_to(each); });
    }
}

void NearestEdges::offer_sides_of(const Grid& grid) {
    const GridSettings& settings = grid.settings();
    const glm::vec2 origin = to_ground(settings.origin, settings.up);
    const auto cell_size = static_cast<double>(settings.cell_size);
    const glm::dvec2 place = (glm::dvec2(position_) - glm::dvec2(origin)) / cell_size;
    const double reach = std::min(static_cast<double>(range_) / cell_size + 1e-6, 16.0);
    const CellSpan columns(place.x, reach, grid.width());
    const CellSpan rows(place.y, reach, grid.height());
    // A body that is in a wall, or off the grid, must be able to get back.
    if ((inside(grid).rows().reader().from(rows.middle, columns.middle) & 1U) == 0) {
        return;
    }
    std::uint64_t open = columns.mask();
    for (int row = rows.first; row <= rows.last; ++row) {
        open &= inside(grid).rows().reader().from(row, columns.first);
    }
    if (open == columns.mask()) {
        return;
    }
    const auto corner = [&](int x, int y) {
        return glm::vec2(origin.x + static_cast<float>(x) * settings.cell_size,
                         origin.y + static_cast<float>(y) * settings.cell_size);
    };
    for_each_side(inside(grid).rows(), columns, rows,
                  [&](int y, int start, int end) { offer(corner(start, y), corner(end, y)); });
    for_each_side(inside(grid).columns(), rows, columns,
                  [&](int x, int start, int end) { offer(corner(x, start), corner(x, end)); });
}

} // namespace wits::detail
