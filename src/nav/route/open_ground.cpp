#include "nav/route/open_ground.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

constexpr std::uint32_t start_node = 0;
constexpr std::uint32_t goal_node = 1;
constexpr std::size_t most_corners_a_shape = 8;

} // namespace

std::optional<std::uint32_t> OpenGround::blocker_of(glm::vec2 from, glm::vec2 to) const {
    std::optional<std::uint32_t> nearest;
    float least = math::largest_input;
    shapes.tree().for_each_along(from, to, radius, [&](std::uint32_t index) {
        const LevelShape& shape = shapes.all()[index];
        const float distance = shape.prism.distance_to(from);
        const float needed = 0.99F * std::min({radius, distance, shape.prism.distance_to(to)});
        if (distance < least && needed > 0 && counts(shape) &&
            shape.prism.distance_to(from, to) < needed) {
            least = distance;
            nearest = index;
        }
    });
    return nearest;
}

std::optional<std::uint32_t> OpenGround::cover_of(glm::vec2 point) const {
    std::optional<std::uint32_t> found;
    shapes.tree().for_each_in(GroundBox::around(point, radius), [&](std::uint32_t index) {
        const LevelShape& shape = shapes.all()[index];
        if (counts(shape) && shape.prism.distance_to(point) < radius) {
            found = index;
        }
    });
    return found;
}

/// It halves the stretch in which the walk first comes too near something.
glm::vec2 OpenGround::end_of_walk(glm::vec2 from, glm::vec2 to) const {
    glm::vec2 reached = from;
    for (int i = 0; i < 16; ++i) {
        const glm::vec2 middle = reached + (to - reached) / 2.0F;
        (blocker_of(from, middle) || cover_of(middle) ? to : reached) = middle;
    }
    return reached;
}

void OpenGroundSearch::reserve(const LevelShapes& shapes) {
    const std::size_t nodes = most_corners_a_shape * shapes.all().size() + 2;
    nodes_.reserve(nodes);
    visits_.reserve(shapes.all().size());
    pending_.reserve(nodes);
    open_.reserve(2 * nodes);
}

std::size_t OpenGroundSearch::find(const OpenGround& ground, glm::vec3 from, glm::vec3 to,
                                   UpAxis up, Waypoints& corners) {
    nodes_.assign({{to_ground(from, up), 0}, {to_ground(to, up)}});
    visits_.assign(ground.shapes.all().size(), {});
    open_.clear();
    open_.push({0, start_node});
    std::size_t work = 0;
    while (!open_.empty() && !nodes_[goal_node].is_closed) {
        const std::uint32_t node = open_.pop().record;
        if (!std::exchange(nodes_[node].is_closed, true) && node != goal_node) {
            work += expand(ground, node);
        }
    }
    corners.clear();
    for (std::uint32_t node = goal_node; nodes_[node].parent != none; node = nodes_[node].parent) {
        corners.push_back(from_ground(nodes_[node].point, up));
    }
    std::reverse(corners.begin(), corners.end());
    return work;
}

std::size_t OpenGroundSearch::expand(const OpenGround& ground, std::uint32_t node) {
    pending_.assign(1, goal_node);
    std::size_t tested = 0;
    while (tested < pending_.size()) {
        const std::uint32_t next = pending_[tested++];
        const glm::vec2 point = nodes_[next].point;
        std::optional<std::uint32_t> shape = ground.blocker_of(nodes_[node].point, point);
        shape = shape || next == goal_node ? shape : ground.cover_of(point);
        if (shape) {
            look_at(ground, *shape, node);
        } else {
            // Where walls join, this corner may be on the way only because it revealed the next.
            const std::uint32_t before = nodes_[node].parent;
            const bool can_skip = before != none && !ground.blocker_of(nodes_[before].point, point);
            offer(next, can_skip ? before : node);
        }
    }
    return 2 * tested;
}

void OpenGroundSearch::look_at(const OpenGround& ground, std::uint32_t shape, std::uint32_t from) {
    Visit& visit = visits_[shape];
    if (visit.seen_from == none) {
        visit.first_node = static_cast<std::uint32_t>(nodes_.size());
        add_corners(ground.shapes.all()[shape].prism, ground.radius);
        visit.end_node = static_cast<std::uint32_t>(nodes_.size());
    }
    if (std::exchange(visit.seen_from, from) != from) {
        for (std::uint32_t node = visit.first_node; node < visit.end_node; ++node) {
            pending_.push_back(node);
        }
    }
}

/// A solid gets an octagon, and a wall a rectangle. They leave a little more room than the body
/// needs.
void OpenGroundSearch::add_corners(const Prism& prism, float radius) {
    const float width = prism.radius + 1.15F * radius;
    if (prism.count == 1) {
        for (std::size_t i = 0; i < most_corners_a_shape; ++i) {
            const float heading = 2 * math::pi * static_cast<float>(i) / most_corners_a_shape;
            const glm::vec2 outward(from_heading(heading, UpAxis::z));
            nodes_.push_back({prism.corners[0] + outward * (1.083F * width)});
        }
        return;
    }
    for (std::size_t end = 0; end < 2; ++end) {
        const glm::vec2 outward = direction2(prism.corners[end] - prism.corners[1 - end]) * width;
        nodes_.push_back({prism.corners[end] + outward + left_of(outward)});
        nodes_.push_back({prism.corners[end] + outward - left_of(outward)});
    }
}

void OpenGroundSearch::offer(std::uint32_t node, std::uint32_t parent) {
    Node& next = nodes_[node];
    const float cost = nodes_[parent].cost + length2(next.point - nodes_[parent].point);
    if (!next.is_closed && cost < next.cost) {
        next.cost = cost;
        next.parent = parent;
        open_.push({cost + length2(nodes_[goal_node].point - next.point), node});
    }
}

} // namespace wits::detail
