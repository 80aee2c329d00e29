// The outlines of the grid and the walls, for avoidance.

#include <wits/world/world.hpp>

#include <algorithm>
#include <array>

namespace wits {
namespace {

/// Keeps the nearest of the edges that it is offered, in order.
class NearestEdges {
public:
    NearestEdges(glm::vec3 position, float range, std::span<Edge> edges, UpAxis up)
        : position_(flatten(position, up)), range_(range), edges_(edges), up_(up) {}

    void offer(glm::vec3 from, glm::vec3 to) {
        const Edge edge{flatten(from, up_), flatten(to, up_)};
        const float distance = distance_to(edge);
        const auto is_same = [&](const Edge& kept) {
            return kept.from == edge.from && kept.to == edge.to;
        };
        if (distance > range_ || std::any_of(edges_.data(), edges_.data() + size_, is_same)) {
            return;
        }
        std::size_t place = size_;
        for (; place > 0 && distance < distance_to(edges_[place - 1]); --place) {
            if (place < edges_.size()) {
                edges_[place] = edges_[place - 1];
            }
        }
        if (place < edges_.size()) {
            edges_[place] = edge;
            size_ = std::min(size_ + 1, edges_.size());
        }
    }

    std::size_t size() const { return size_; }

private:
    float distance_to(const Edge& edge) const {
        return math::distance(position_, math::nearest_on_segment(position_, edge.from, edge.to));
    }

    glm::vec3 position_;
    float range_;
    std::span<Edge> edges_;
    UpAxis up_;
    std::size_t size_ = 0;
};

/// The sides that face a cell, along the rows or else along the columns. Those in a line are
/// joined, since a body would catch on the joints.
void offer_sides(const Grid& grid, Cell center, int reach, bool are_rows, NearestEdges& nearest) {
    const auto turned = [&](Cell cell) { return are_rows ? cell : Cell{cell.y, cell.x}; };
    const GridSettings& settings = grid.settings();
    const auto corner = [&](int along, int line) {
        const Cell cell = turned({along, line});
        return math::advance(settings.origin, from_ground(glm::vec2(cell.x, cell.y), settings.up),
                             settings.cell_size);
    };
    const Cell middle = turned(center);
    for (int line = middle.y - reach + 1; line <= middle.y + reach; ++line) {
        const int nearer = line <= middle.y ? line : line - 1;
        const int further = line <= middle.y ? line - 1 : line;
        int start = middle.x - reach;
        for (int along = start; along <= middle.x + reach + 1; ++along) {
            if (along <= middle.x + reach && !grid.is_walkable(turned({along, further})) &&
                grid.is_walkable(turned({along, nearer}))) {
                continue;
            }
            if (start < along) {
                nearest.offer(corner(start, line), corner(along, line));
            }
            start = along + 1;
        }
    }
}

} // namespace

std::size_t World::find_edges(glm::vec3 position, float range, std::span<Edge> edges) const {
    if (!math::is_valid(position) || !math::is_non_negative(range)) {
        return 0;
    }
    NearestEdges nearest(position, range, edges, settings_.up);
    // A body that is in a wall, or off the grid, must be able to get back.
    if (const Cell cell = grid_.cell_at(position); grid_.is_walkable(cell)) {
        const auto reach =
            static_cast<int>(std::min(range / grid_.settings().cell_size, 15.0F)) + 1;
        offer_sides(grid_, cell, reach, true, nearest);
        offer_sides(grid_, cell, reach, false, nearest);
    }
    std::array<std::uint32_t, 64> found;
    for (const std::uint32_t wall :
         std::span(found).first(walls_.find_near(position, range, found))) {
        nearest.offer(walls()[wall].from, walls()[wall].to);
    }
    return nearest.size();
}

} // namespace wits
