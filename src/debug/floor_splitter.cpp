#include "debug/floor_splitter.hpp"

#include <vector>

namespace wits::detail {
namespace {

/// Where a line passes a height. One that changes floors without passing it, as one through the
/// air can, is divided in the middle.
glm::vec3 point_at_boundary(glm::vec3 from, glm::vec3 to, float boundary, UpAxis up) {
    const float start = height_of(from, up) - boundary;
    const float end = height_of(to, up) - boundary;
    return math::advance(from, to - from, (start < 0) != (end < 0) ? start / (start - end) : 0.5F);
}

} // namespace

void FloorSplitter::polyline(std::span<const glm::vec3> points, Color color) {
    if (floors_.count() == 1 || points.empty()) {
        canvas_of_(0).polyline(points, color);
        return;
    }
    std::size_t floor = floors_.floor_of(points.front());
    std::vector<glm::vec3> stretch{points.front()};
    for (const glm::vec3 point : points.subspan(1)) {
        const std::size_t last = floors_.floor_of(point);
        while (floor != last) {
            const std::size_t next = last > floor ? floor + 1 : floor - 1;
            const float boundary = floors_.boundaries()[last > floor ? floor : next];
            const glm::vec3 end = point_at_boundary(stretch.back(), point, boundary, floors_.up());
            stretch.push_back(end);
            canvas_of_(floor).polyline(stretch, color);
            stretch = {end};
            floor = next;
        }
        stretch.push_back(point);
    }
    canvas_of_(floor).polyline(stretch, color);
}

void FloorSplitter::polygon(std::span<const glm::vec3> points, Color color) {
    canvas_of_(points.empty() ? 0 : floors_.floor_of(points.front())).polygon(points, color);
}

void FloorSplitter::circle(glm::vec3 center, float radius, Color color) {
    canvas_of_(floors_.floor_of(center)).circle(center, radius, color);
}

void FloorSplitter::point(glm::vec3 position, Color color) {
    canvas_of_(floors_.floor_of(position)).point(position, color);
}

void FloorSplitter::text(glm::vec3 position, std::string_view words, Color color) {
    canvas_of_(floors_.floor_of(position)).text(position, words, color);
}

} // namespace wits::detail
