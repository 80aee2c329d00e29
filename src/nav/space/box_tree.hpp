#pragma once

#include "core/plane.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// A rectangle on the ground, along the axes.
struct GroundBox {
    glm::vec2 low{math::largest_input};
    glm::vec2 high{-math::largest_input};

    static GroundBox around(glm::vec2 center, float range) {
        return {center - glm::vec2(range), center + glm::vec2(range)};
    }

    void include(glm::vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }

    GroundBox widened(float margin) const {
        return {low - glm::vec2(margin), high + glm::vec2(margin)};
    }

    float distance_to(glm::vec2 point) const {
        return length2({std::max({low.x - point.x, point.x - high.x, 0.0F}),
                        std::max({low.y - point.y, point.y - high.y, 0.0F})});
    }

    bool touches(const GroundBox& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
};

/// A bounding volume hierarchy of rectangles. A query costs what lies near it, however the sizes
/// of the rectangles are mixed.
class BoxTree {
public:
    explicit BoxTree(std::pmr::memory_resource* memory) : nodes_(memory), order_(memory) {}

    /// Each item is known by its place in `boxes`.
    void build(std::span<const GroundBox> boxes);

    /// Calls `visit(item)` for each box that touches this one, always in the same order.
    template <class Visit>
    void for_each_in(const GroundBox& box, Visit visit) const {
        for_each([&](const GroundBox& other) { return box.touches(other); }, visit);
    }

    /// The same for the boxes that come within `margin` of a segment, and some others.
    template <class Visit>
    void for_each_along(glm::vec2 from, glm::vec2 to, float margin, Visit visit) const {
        GroundBox bounds;
        bounds.include(from);
        bounds.include(to);
        bounds = bounds.widened(margin);
        const glm::vec2 normal = left_of(direction2(to - from));
        const glm::vec2 spread(std::abs(normal.x), std::abs(normal.y));
        const auto is_near = [&](const GroundBox& box) {
            const glm::vec2 half = (box.high - box.low) / 2.0F;
            return bounds.touches(box) && std::abs(dot2(normal, box.low - from + half)) <=
                                              dot2(spread, half) * 1.001F + margin;
        };
        for_each(is_near, visit);
    }

private:
    /// The nodes lie in depth-first order, so a query needs no stack.
    struct Node {
        GroundBox box{};
        std::uint32_t after = 0; ///< The first node that is not below it.
        std::uint32_t item = 0;  ///< For a leaf.
    };

    template <class Test, class Visit>
    void for_each(Test test, Visit visit) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at++];
            if (!test(node.box)) {
                at = node.after;
            } else if (node.after == at) {
                visit(node.item);
            }
        }
    }

    void add_nodes(std::span<const GroundBox> boxes, std::span<std::uint32_t> items);

    std::pmr::vector<Node> nodes_;
    std::pmr::vector<std::uint32_t> order_; ///< Scratch.
};

} // namespace wits::detail
