#include "nav/space/prism.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

Result<void> Prism::validate(const Footprint& shape) {
    if (shape.count < 1 || shape.count > Footprint::max_points) {
        return invalid("a shape needs from 1 to 8 points");
    }
    if (!std::all_of(shape.points.data(), shape.points.data() + shape.count,
                     [](glm::vec3 point) { return math::is_valid(point); })) {
        return invalid("a shape's points cannot be NaN, infinite or beyond 1e12");
    }
    if (!math::is_non_negative(shape.radius) || !math::is_non_negative(shape.height)) {
        return invalid("a shape's radius and height cannot be negative, NaN or infinite");
    }
    return {};
}

/// It wraps the points as a string would, starting from the leftmost.
Prism Prism::of(const Footprint& shape, UpAxis up) {
    const std::span<const glm::vec3> points(shape.points.data(), shape.count);
    Prism prism{.radius = shape.radius, .low = math::largest_input, .high = -math::largest_input};
    glm::vec2& first = prism.corners[0];
    first = to_ground(points[0], up);
    for (const glm::vec3 point : points) {
        const glm::vec2 ground = to_ground(point, up);
        first = std::tie(ground.x, ground.y) < std::tie(first.x, first.y) ? ground : first;
        prism.low = std::min(prism.low, height_of(point, up));
        prism.high = std::max(prism.high, height_of(point, up) + shape.height);
    }
    while (prism.count < points.size()) {
        const glm::vec2 at = prism.corners[prism.count - 1];
        glm::vec2 next = at;
        for (const glm::vec3 point : points) {
            const glm::vec2 offset = to_ground(point, up) - at;
            const float turn = cross2(next - at, offset);
            if (turn < 0 || (turn == 0 && length2(offset) > length2(next - at))) {
                next = to_ground(point, up);
            }
        }
        if (std::find(prism.hull().begin(), prism.hull().end(), next) != prism.hull().end()) {
            break;
        }
        prism.corners[prism.count++] = next;
    }
    return prism;
}

GroundBox Prism::bounds() const {
    GroundBox box;
    for (const glm::vec2 corner : hull()) {
        box.include(corner);
    }
    return box.widened(radius);
}

glm::vec2 Prism::nearest_on_hull(glm::vec2 point) const {
    glm::vec2 nearest = corners[0];
    bool is_inside = count > 2;
    glm::vec2 from = corners[count - 1];
    for (const glm::vec2 to : hull()) {
        is_inside = is_inside && cross2(to - from, point - from) >= 0;
        const glm::vec2 candidate = nearest_on_segment2(point, from, to);
        if (dot2(candidate - point, candidate - point) < dot2(nearest - point, nearest - point)) {
            nearest = candidate;
        }
        from = to;
    }
    return is_inside ? point : nearest;
}

float Prism::distance_to(glm::vec2 point) const {
    return length2(nearest_on_hull(point) - point) - radius;
}

float Prism::distance_to(glm::vec2 from, glm::vec2 to) const {
    float least = std::min(distance_to(from), distance_to(to));
    glm::vec2 before = corners[count - 1];
    for (const glm::vec2 corner : hull()) {
        const bool parts_corners =
            (cross2(to - from, before - from) > 0) != (cross2(to - from, corner - from) > 0);
        const bool parts_ends = (cross2(corner - before, from - before) > 0) !=
                                (cross2(corner - before, to - before) > 0);
        if (parts_corners && parts_ends) {
            return -radius;
        }
        least = std::min(least, distance_to_segment2(corner, from, to) - radius);
        before = corner;
    }
    return least;
}

glm::vec2 Prism::furthest_along(glm::vec2 direction) const {
    glm::vec2 furthest = corners[0];
    for (const glm::vec2 corner : hull()) {
        furthest = dot2(corner - furthest, direction) > 0 ? corner : furthest;
    }
    return furthest;
}

void Prism::fields(Archive& archive) {
    archive(count);
    if (count < 1 || count > corners.size()) {
        count = 1;
        archive.reject();
    }
    for (glm::vec2& corner : std::span(corners).first(count)) {
        archive(corner);
        archive.expect([&] { return math::is_valid(corner.x) && math::is_valid(corner.y); });
    }
    if (archive.is_reading()) {
        std::fill(corners.begin() + static_cast<std::ptrdiff_t>(count), corners.end(),
                  glm::vec2(0)); // They count for ==.
    }
    archive(radius, low, high);
    archive.expect([&] { return math::is_non_negative(radius); });
}

} // namespace wits::detail
