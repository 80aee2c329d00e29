#pragma once

#include <wits/adapters/recast.hpp>

#include <array>
#include <cstdint>

namespace testing::market {

/// The market as two floors with a ditch between them, and a link across the ditch.
inline wits::NavMesh bake_navmesh() {
    const std::array<glm::vec3, 8> corners{
        {{0, 0, 0}, {6, 0, 0}, {6, 8, 0}, {0, 8, 0}, {7, 0, 0}, {12, 0, 0}, {12, 8, 0}, {7, 8, 0}}};
    const std::array<std::uint32_t, 12> triangles{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const std::array links{wits::OffMeshLink{{{5.25F, 6.5F, 0}, {7.75F, 6.5F, 0}, 1}}};
    return wits::NavMesh::bake({corners, triangles, links},
                               {.radius = 0.25F, .height = 2, .climb = 0.4F})
        .value();
}

} // namespace testing::market
