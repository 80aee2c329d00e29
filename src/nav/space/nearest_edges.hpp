#pragma once

#include <wits/nav/grid.hpp>
#include <wits/nav/pathfinder.hpp>

#include <cstddef>
#include <span>

namespace wits::detail {

/// Keeps the nearest of the edges that it is offered, in order.
class NearestEdges {
public:
    NearestEdges(glm::vec3 position, float range, std::span<Edge> edges, UpAxis up)
        : position_(to_ground(position, up)), range_(range), edges_(edges), up_(up) {}

    void offer(const Edge& edge);
    void offer(glm::vec2 from, glm::vec2 to) {
        offer({from_ground(from, up_), from_ground(to, up_)});
    }

    /// Offers the sides of the grid's unwalkable cells, up to 16 cells away.
    void offer_sides_of(const Grid& grid);

    std::size_t size() const { return size_; }

private:
    float distance_to(const Edge& edge) const;

    glm::vec2 position_;
    float range_;
    std::span<Edge> edges_;
    UpAxis up_;
    std::size_t size_ = 0;
};

} // namespace wits::detail
