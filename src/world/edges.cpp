// The outlines of the grid and the walls, for avoidance.

#include <wits/world/world.hpp>

#include "core/keep_nearest.hpp"
#include "nav/raster.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace wits {
namespace {

/// Keeps the nearest of the edges that it is offered, in order.
class NearestEdges {
public:
    NearestEdges(glm::vec3 position, float range, std::span<Edge> edges, UpAxis up)
        : position_(to_ground(position, up)), range_squared_(range * range), edges_(edges),
          up_(up) {}

    void offer(glm::vec2 from, glm::vec2 to) {
        const float squared = squared_distance(from, to);
        if (squared > range_squared_) {
            return;
        }
        const Edge edge{from_ground(from, up_), from_ground(to, up_)};
        const auto is_same = [&](const Edge& kept) {
            return kept.from == edge.from && kept.to == edge.to;
        };
        if (std::any_of(edges_.data(), edges_.data() + size_, is_same)) {
            return;
        }
        size_ = detail::keep_nearest(edges_, size_, edge,
                                     [&](const Edge& each) { return squared_distance(each); });
    }

    std::size_t size() const { return size_; }

private:
    float squared_distance(glm::vec2 from, glm::vec2 to) const {
        const float x = position_.x - from.x;
        const float y = position_.y - from.y;
        const glm::vec2 along = to - from;
        const float length_squared = std::max(along.x * along.x + along.y * along.y, 1e-36F);
        const float ahead = std::min(std::max(x * along.x + y * along.y, 0.0F), length_squared);
        const float share = ahead / length_squared;
        const glm::vec2 gap(x - share * along.x, y - share * along.y);
        return gap.x * gap.x + gap.y * gap.y;
    }

    float squared_distance(const Edge& edge) const {
        return squared_distance(to_ground(edge.from, up_), to_ground(edge.to, up_));
    }

    glm::vec2 position_;
    float range_squared_;
    std::span<Edge> edges_;
    UpAxis up_;
    std::size_t size_ = 0;
};

/// The cells within range of a point, along one axis. They include at most one off each end.
struct CellSpan {
    int first;
    int middle;
    int last;

    CellSpan(double center, double range, int count)
        : first(detail::clamped_cell(center - range, count)),
          middle(detail::clamped_cell(center, count)),
          last(detail::clamped_cell(center + range, count)) {}

    std::uint64_t mask() const { return (std::uint64_t{2} << (last - first)) - 1; }
};

/// Calls `visit(line, start, end)` for the sides that face the middle cell, between the plane's
/// lines. Those in a row are joined, since a body would catch on the joints.
template <class Visit>
void for_each_side(const detail::BitPlane& plane, const CellSpan& along, const CellSpan& lines,
                   Visit visit) {
    const detail::BitPlane::Reader walkable = plane.reader();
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

void offer_sides(const Grid& grid, glm::vec2 position, float range, NearestEdges& nearest) {
    const GridSettings& settings = grid.settings();
    const glm::vec2 origin = to_ground(settings.origin, settings.up);
    const auto cell_size = static_cast<double>(settings.cell_size);
    const glm::dvec2 place = (glm::dvec2(position) - glm::dvec2(origin)) / cell_size;
    const double reach = std::min(static_cast<double>(range) / cell_size + 1e-6, 16.0);
    const CellSpan columns(place.x, reach, grid.width());
    const CellSpan rows(place.y, reach, grid.height());
    // A body that is in a wall, or off the grid, must be able to get back.
    if ((detail::inside(grid).rows().reader().from(rows.middle, columns.middle) & 1U) == 0) {
        return;
    }
    const auto corner = [&](int x, int y) {
        return glm::vec2(origin.x + static_cast<float>(x) * settings.cell_size,
                         origin.y + static_cast<float>(y) * settings.cell_size);
    };
    for_each_side(detail::inside(grid).rows(), columns, rows, [&](int y, int start, int end) {
        nearest.offer(corner(start, y), corner(end, y));
    });
    for_each_side(detail::inside(grid).columns(), rows, columns, [&](int x, int start, int end) {
        nearest.offer(corner(x, start), corner(x, end));
    });
}

} // namespace

std::size_t World::find_edges(glm::vec3 position, float range, std::span<Edge> edges) const {
    if (!math::is_valid(position) || !math::is_non_negative(range)) {
        return 0;
    }
    const UpAxis up = settings_.up;
    NearestEdges nearest(position, range, edges, up);
    if (!grid_.empty()) {
        offer_sides(grid_, to_ground(position, up), range, nearest);
    }
    std::array<std::uint32_t, 64> found;
    for (const std::uint32_t wall :
         std::span(found).first(walls_.find_near(position, range, found))) {
        nearest.offer(to_ground(walls()[wall].from, up), to_ground(walls()[wall].to, up));
    }
    return nearest.size();
}

} // namespace wits
