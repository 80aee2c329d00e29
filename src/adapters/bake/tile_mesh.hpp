#pragma once

#include "adapters/bake/polygons.hpp"
#include "adapters/bake/surface.hpp"

namespace wits::detail::bake {

struct TileMesh {
    RecastPointer<rcPolyMesh> polygons;
    std::vector<Surface> surfaces; ///< One for each polygon.
};

/// Takes a tile through every step from triangles to polygons. If the polygons come out wrong, or
/// too large to follow the ground, it makes them again in a more careful way.
///
/// Warnings are added to `log`, also when it fails.
Result<TileMesh> make_tile_mesh(const Tile& tile, std::vector<std::string>& log);

} // namespace wits::detail::bake
