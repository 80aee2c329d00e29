#pragma once

#include <wits/nav/navmesh.hpp>

#include <vector>

namespace testing {

/// A navmesh of four-sided polygons, with Z up, for a body that is 1.8 tall.
inline wits::NavMesh mesh_of_quads(const std::vector<glm::vec3>& corners) {
    std::vector<std::uint32_t> indices(corners.size());
    for (std::uint32_t i = 0; i < indices.size(); ++i) {
        indices[i] = i;
    }
    const std::vector<std::uint32_t> sizes(corners.size() / 4, 4);
    return wits::NavMesh::from_polygons({corners, indices, sizes}, {0.3F, 1.8F, 0.4F}).value();
}

/// Adds a rectangle whose height goes from that of `from` to that of `to` along x.
inline void add_slab(std::vector<glm::vec3>& corners, glm::vec3 from, glm::vec3 to) {
    corners.insert(corners.end(), {from, {to.x, from.y, to.z}, to, {from.x, to.y, from.z}});
}

/// A hall of 10 by 10 with a loft at height 4 over it. A ramp leads out along y = 1 to a landing at
/// x = 16, and another back along y = 3.
inline wits::NavMesh hall_with_loft() {
    std::vector<glm::vec3> corners;
    add_slab(corners, {0, 0, 0}, {10, 10, 0});
    add_slab(corners, {10, 0, 0}, {16, 1.8F, 2});
    add_slab(corners, {16, 0, 2}, {18, 4, 2});
    add_slab(corners, {10, 2.2F, 4}, {16, 4, 2});
    add_slab(corners, {0, 0, 4}, {10, 10, 4});
    return mesh_of_quads(corners);
}

} // namespace testing
