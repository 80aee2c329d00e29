#include "scenes/triangle_tree.hpp"

#include <wits/core/math.hpp>

#include <algorithm>

namespace scenes {
namespace {

using wits::math::unfused;

glm::vec3 cross_product(glm::vec3 a, glm::vec3 b) {
    return {unfused(a.y * b.z) - unfused(a.z * b.y), unfused(a.z * b.x) - unfused(a.x * b.z),
            unfused(a.x * b.y) - unfused(a.y * b.x)};
}

bool line_touches_box(glm::vec3 from, glm::vec3 line, glm::vec3 low, glm::vec3 high) {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (line[axis] != 0) {
            const float one = (low[axis] - from[axis]) / line[axis];
            const float other = (high[axis] - from[axis]) / line[axis];
            enters = std::max(enters, std::min(one, other));
            leaves = std::min(leaves, std::max(one, other));
        } else if (from[axis] < low[axis] || from[axis] > high[axis]) {
            return false;
        }
    }
    return enters <= leaves * 1.0001F;
}

/// By Moeller and Trumbore. Each triangle counts as a hair larger, so that no line slips between
/// two.
bool line_crosses_triangle(glm::vec3 from, glm::vec3 line,
                           const std::array<glm::vec3, 3>& corners) {
    constexpr float hair = 1e-5F;
    const glm::vec3 first = corners[1] - corners[0];
    const glm::vec3 second = corners[2] - corners[0];
    const glm::vec3 across = cross_product(line, second);
    const float determinant = wits::math::dot(first, across);
    if (determinant == 0) {
        return false;
    }
    const glm::vec3 offset = from - corners[0];
    const glm::vec3 turned = cross_product(offset, first);
    const float u = wits::math::dot(offset, across) / determinant;
    const float v = wits::math::dot(line, turned) / determinant;
    const float share = wits::math::dot(second, turned) / determinant;
    return u >= -hair && v >= -hair && u + v <= 1 + hair && share > 0 && share < 1;
}

} // namespace

TriangleTree::TriangleTree(std::span<const glm::vec3> vertices,
                           std::span<const std::uint32_t> indices) {
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        triangles_.push_back(
            {vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
    }
    if (!triangles_.empty()) {
        add_nodes(0, triangles_.size());
    }
}

/// It halves the triangles along the longest side of their box.
void TriangleTree::add_nodes(std::size_t first, std::size_t count) {
    constexpr std::size_t most_in_leaf = 4;
    const std::span<Triangle> own = std::span(triangles_).subspan(first, count);
    Node node{.low = own[0][0], .high = own[0][0], .first = first};
    for (const Triangle& triangle : own) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto [least, most] =
                std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
            node.low[axis] = std::min(node.low[axis], least);
            node.high[axis] = std::max(node.high[axis], most);
        }
    }
    node.count = count <= most_in_leaf ? count : 0;
    const std::size_t index = nodes_.size();
    nodes_.push_back(node);
    if (count > most_in_leaf) {
        const glm::vec3 size = node.high - node.low;
        const int wider = size.x > size.y ? 0 : 1;
        const int axis = size[wider] > size.z ? wider : 2;
        const std::size_t half = count / 2;
        std::nth_element(own.begin(), own.begin() + static_cast<std::ptrdiff_t>(half), own.end(),
                         [axis](const Triangle& a, const Triangle& b) {
                             return (a[0] + a[1] + a[2])[axis] < (b[0] + b[1] + b[2])[axis];
                         });
        add_nodes(first, half);
        add_nodes(first + half, count - half);
    }
    nodes_[index].after = nodes_.size();
}

bool TriangleTree::blocks(glm::vec3 from, glm::vec3 to) const {
    const glm::vec3 line = to - from;
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        if (!line_touches_box(from, line, node.low, node.high)) {
            at = node.after;
            continue;
        }
        for (const Triangle& triangle : std::span(triangles_).subspan(node.first, node.count)) {
            if (line_crosses_triangle(from, line, triangle)) {
                return true;
            }
        }
        ++at;
    }
    return false;
}

} // namespace scenes
