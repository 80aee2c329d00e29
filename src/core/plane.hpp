#pragma once

// Arithmetic on the ground plane. "Left" is with the first axis to the right and the second ahead.

#include <wits/core/ground.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {

inline float dot2(glm::vec2 a, glm::vec2 b) { return a.x * b.x + a.y * b.y; }
inline glm::vec2 left_of(glm::vec2 v) { return {-v.y, v.x}; }

/// Above zero if `b` points to the left of `a`.
inline float cross2(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

inline float length2(glm::vec2 v) { return std::sqrt(dot2(v, v)); }

/// Zero if `v` is too short to have a direction.
inline glm::vec2 direction2(glm::vec2 v) {
    const float length = length2(v);
    return length > 1e-18F ? v / length : glm::vec2(0);
}

/// How far along a segment its nearest point to `point` lies, from 0 to 1.
inline float share_along(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const float squared = dot2(to - from, to - from);
    return squared > 0 ? std::clamp(dot2(point - from, to - from) / squared, 0.0F, 1.0F) : 0;
}

inline glm::vec2 nearest_on_segment2(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    return from + (to - from) * share_along(point, from, to);
}

inline float distance_to_segment2(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
    const glm::vec2 offset = point - from;
    return length2(offset - (to - from) * share_along(point, from, to));
}

/// The distance between two points, leaving out their heights.
inline float ground_distance(glm::vec3 a, glm::vec3 b, UpAxis up) {
    return length2(to_ground(b - a, up));
}

inline glm::vec3 at_height(glm::vec3 point, float height, UpAxis up) {
    return from_ground(to_ground(point, up), up, height);
}

inline glm::vec3 lifted(glm::vec3 point, float rise, UpAxis up) {
    return at_height(point, height_of(point, up) + rise, up);
}

} // namespace wits::detail
