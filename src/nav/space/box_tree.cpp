#include "nav/space/box_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wits::detail {

void BoxTree::build(std::span<const GroundBox> boxes) {
    nodes_.clear();
    order_.resize(boxes.size());
    std::iota(order_.begin(), order_.end(), 0U);
    if (!boxes.empty()) {
        add_nodes(boxes, order_);
    }
}

/// The order is total, so each half holds the same items with any standard library.
void BoxTree::add_nodes(std::span<const GroundBox> boxes, std::span<std::uint32_t> items) {
    Node node{.after = static_cast<std::uint32_t>(nodes_.size() + 2 * items.size() - 1)};
    GroundBox centers;
    for (const std::uint32_t item : items) {
        node.box.include(boxes[item].low);
        node.box.include(boxes[item].high);
        centers.include(boxes[item].low + boxes[item].high);
    }
    node.item = items.size() == 1 ? items.front() : 0;
    nodes_.push_back(node);
    if (items.size() == 1) {
        return;
    }
    const glm::vec2 extent = centers.high - centers.low;
    const int axis = extent.x >= extent.y ? 0 : 1;
    const auto rank = [&](std::uint32_t item) {
        return std::pair(boxes[item].low[axis] + boxes[item].high[axis], item);
    };
    const std::span<std::uint32_t> upper = items.subspan(items.size() / 2);
    std::nth_element(items.data(), upper.data(), items.data() + items.size(),
                     [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
    add_nodes(boxes, items.first(items.size() / 2));
    add_nodes(boxes, upper);
}

} // namespace wits::detail
