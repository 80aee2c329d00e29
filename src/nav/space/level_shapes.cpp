#include "nav/space/level_shapes.hpp"

#include <algorithm>

namespace wits::detail {

void LevelShapes::assign(std::span<const LevelShape> shapes) {
    shapes_.assign(shapes.begin(), shapes.end());
    boxes_.clear();
    hashes_.clear();
    has_areas_ = false;
    lowest_cost_ = 1000;
    for (const LevelShape& shape : shapes_) {
        boxes_.push_back(shape.prism.bounds());
        hashes_.push_back(hash_state(shape));
        if (shape.kind == ShapeKind::area) {
            has_areas_ = true;
            lowest_cost_ = std::min(lowest_cost_, shape.cost);
        }
    }
    tree_.build(boxes_);
}

} // namespace wits::detail
