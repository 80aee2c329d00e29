#pragma once

// Where the walkable spaces put the places that position queries choose from. They follow from the
// level alone, so all who ask get the same ones.

#include "nav/space/box_tree.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {

/// A box holds its low borders and not its high ones, so that boxes side by side share no point.
inline bool is_in_tile(const GroundBox& box, glm::vec2 point) {
    return point.x >= box.low.x && point.y >= box.low.y && point.x < box.high.x &&
           point.y < box.high.y;
}

/// Visits the points in a box that lie evenly along the edge of the floor, at most `spacing` apart.
/// That edge runs a body's radius past each corner, so they keep `inset` from its ends.
template <class Visit>
void for_each_point_along(glm::vec2 from, glm::vec2 to, float inset, float spacing,
                          const GroundBox& box, Visit visit) {
    const float length = length2(to - from);
    const float usable = length - 2 * inset;
    const int gaps =
        usable < spacing / 2 ? 0 : static_cast<int>(std::min(std::ceil(usable / spacing), 1e5F));
    for (int i = 0; i <= gaps && length >= inset / 4 && length > 0; ++i) {
        const float along = gaps == 0
                                ? length / 2
                                : inset + usable * static_cast<float>(i) / static_cast<float>(gaps);
        if (const glm::vec2 point = from + (to - from) * (along / length); is_in_tile(box, point)) {
            visit(point);
        }
    }
}

/// In radii of the body. It puts a shoulder just behind the corner.
inline constexpr float corner_inset = 2.3F;

} // namespace wits::detail
