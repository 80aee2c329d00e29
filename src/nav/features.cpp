#include <wits/nav/features.hpp>

#include <algorithm>

namespace wits {

Footprint Footprint::box(glm::vec3 low, glm::vec3 high) {
    Footprint shape{.count = max_points};
    for (std::size_t i = 0; i < max_points; ++i) {
        shape.points[i] = {(i & 1U) != 0 ? high.x : low.x, (i & 2U) != 0 ? high.y : low.y,
                           (i & 4U) != 0 ? high.z : low.z};
    }
    return shape;
}

Footprint Footprint::cylinder(glm::vec3 base, float radius, float height) {
    return {.points = {base}, .count = 1, .radius = radius, .height = height};
}

Footprint Footprint::panel(glm::vec3 from, glm::vec3 to, float height) {
    return {.points = {from, to}, .count = 2, .height = height};
}

/// It keeps a count that is too high, so that the World can refuse the shape.
Footprint Footprint::around(std::span<const glm::vec3> points, float height) {
    Footprint shape{.count = points.size(), .height = height};
    std::copy_n(points.begin(), std::min(points.size(), max_points), shape.points.begin());
    return shape;
}

} // namespace wits
