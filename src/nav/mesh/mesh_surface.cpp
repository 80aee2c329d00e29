#include "nav/mesh/mesh_surface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wits::detail {

bool MeshSurface::Triangle::may_touch(const GroundBox& box) const {
    const std::array<glm::vec2, 3> corners{glm::vec2(corner), glm::vec2(corner + first),
                                           glm::vec2(corner + second)};
    GroundBox own;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        own.include(corners[i]);
        const glm::vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        const glm::vec2 inward = left_of(doubled_area > 0 ? edge : -edge);
        const glm::vec2 deepest{inward.x > 0 ? box.high.x : box.low.x,
                                inward.y > 0 ? box.high.y : box.low.y};
        if (dot2(deepest - corners[i], inward) < 0) {
            return false;
        }
    }
    return own.touches(box);
}

MeshSurface::Patch MeshSurface::add(std::span<const glm::vec3> points, float least_area,
                                    float margin) {
    constexpr std::size_t most_without_bins = 4;
    constexpr float widest_square = 24;
    const auto first = static_cast<std::uint32_t>(triangles_.size());
    GroundBox bounds;
    for (; points.size() >= 3; points = points.subspan(3)) {
        const auto [low, high] = std::minmax({points[0].z, points[1].z, points[2].z});
        const glm::vec3 a = points[1] - points[0];
        const glm::vec3 b = points[2] - points[0];
        if (const float area = cross2(glm::vec2(a), glm::vec2(b)); std::abs(area) > least_area) {
            members_.push_back(static_cast<std::uint32_t>(triangles_.size()));
            triangles_.push_back({points[0], a, b, area, high - low});
            for (const glm::vec3 point : points.first(3)) {
                bounds.include(glm::vec2(point));
            }
        }
    }
    Patch patch{.first_bin = static_cast<std::uint32_t>(bin_starts_.size() - 1)};
    bin_starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    const std::size_t count = triangles_.size() - first;
    if (count <= most_without_bins) {
        return patch;
    }

    const float side = std::min(std::ceil(std::sqrt(static_cast<float>(2 * count))), widest_square);
    bounds = bounds.widened(margin);
    const glm::vec2 size = (bounds.high - bounds.low) / side;
    patch = {patch.first_bin, static_cast<std::uint32_t>(side), bounds.low, 1.0F / size};
    for (std::uint32_t bin = 0; bin < patch.side * patch.side; ++bin) {
        const glm::vec2 low = bounds.low + size * glm::vec2(bin % patch.side, bin / patch.side);
        const GroundBox box = GroundBox{low, low + size}.widened(margin);
        for (std::uint32_t i = first; i < triangles_.size(); ++i) {
            if (triangles_[i].may_touch(box)) {
                members_.push_back(i);
            }
        }
        bin_starts_.push_back(static_cast<std::uint32_t>(members_.size()));
    }
    return patch;
}

MeshSurface::Sample MeshSurface::sample(const Patch& patch, glm::vec2 point,
                                        Sample otherwise) const {
    std::uint32_t bin = patch.first_bin;
    if (patch.side > 0) {
        const auto along = [&](int axis) {
            const float place = (point[axis] - patch.origin[axis]) * patch.bins_per_unit[axis];
            return static_cast<std::uint32_t>(
                std::clamp(place, 0.0F, static_cast<float>(patch.side - 1)));
        };
        const std::uint32_t own = bin + 1 + along(1) * patch.side + along(0);
        bin = bin_starts_[own] < bin_starts_[own + 1] ? own : bin;
    }
    Sample found = otherwise;
    float best = -math::largest_input;
    for (std::uint32_t i = bin_starts_[bin]; i < bin_starts_[bin + 1] && best < 0; ++i) {
        const Triangle& triangle = triangles_[members_[i]];
        const glm::vec2 offset = point - glm::vec2(triangle.corner);
        const float u = cross2(offset, glm::vec2(triangle.second)) / triangle.doubled_area;
        const float v = cross2(glm::vec2(triangle.first), offset) / triangle.doubled_area;
        if (const float depth = std::min({u, v, 1 - u - v}); depth > best) {
            best = depth;
            found = {triangle.corner.z + u * triangle.first.z + v * triangle.second.z,
                     triangle.rise};
        }
    }
    return found;
}

} // namespace wits::detail
