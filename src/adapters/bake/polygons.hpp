#pragma once

#include "adapters/bake/regions.hpp"

struct rcPolyMesh;

namespace wits::detail::bake {

struct TilePolygons {
    /// Its vertices are in voxels from the corner of the tile proper, without the border.
    RecastPointer<rcPolyMesh> mesh;
    /// False if outlines cross or the polygons do not fill them. Recast does not always notice.
    bool is_sound = true;
};

/// Has Recast trace the regions, straighten their outlines by up to `outline_error` cells, and
/// fill them with convex polygons.
Result<TilePolygons> make_polygons(const Floors& floors, const Regions& regions, const Tile& tile,
                                   float outline_error, rcContext& context);

/// The corners of one polygon, in the voxels of the tile with its border.
std::vector<Point> corners_of(const rcPolyMesh& mesh, int polygon);

} // namespace wits::detail::bake
