#include "nav/space/level_shapes.hpp"

#include <algorithm>

namespace wits::detail {

void LevelShapes::assign(std::span<const LevelShape> shapes) {
    shapes_.assign(shapes.begin(), shapes.end());
    boxes_.clear();
    hashes_.clear();
    has_shut_doors_ = false;
    has_areas_ = false;
    lowest_cost_ = 1000;
    for (const LevelShape& shape : shapes_) {
        boxes_.push_back(shape.prism.bounds());
        hashes_.push_back(hash_state(shape));
        has_shut_doors_ = has_shut_doors_ || shape.is_shut_door();
        if (shape.kind == ShapeKind::area) {
            has_areas_ = true;
            lowest_cost_ = std::min(lowest_cost_, shape.cost);
        }
    }
    tree_.build(boxes_);
}

bool LevelShapes::has_solid_at(glm::vec2 point) const {
    bool is_found = false;
    tree_.for_each_in(GroundBox::around(point, 0), [&](std::uint32_t index) {
        const LevelShape& shape = shapes_[index];
        is_found = is_found || (shape.kind == ShapeKind::solid &&
                                length2(shape.prism.corners[0] - point) <= shape.prism.radius / 10);
    });
    return is_found;
}

} // namespace wits::detail
