#pragma once

#include <wits/adapters/recast.hpp>

#include "adapters/detour_space.hpp"

#include <string>
#include <vector>

namespace wits::detail {

struct BakedLevel {
    /// Tiled. It holds each link that starts in a tile with polygons, but Detour's own searches
    /// take only those that end in the same tile or the next.
    RecastPointer<dtNavMesh> mesh;
    std::vector<std::string> log; ///< Warnings, each with its place in the game's coordinates.
    float height_error = 0;       ///< How far a level floor may lie below its polygons.
};

/// It does not check that the ends of the links are on the mesh.
Result<BakedLevel> bake_level(const LevelGeometry& level, const BakeSettings& body, UpAxis up);

} // namespace wits::detail
