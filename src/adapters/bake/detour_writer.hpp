#pragma once

#include "adapters/bake/tile_mesh.hpp"

namespace wits::detail::bake {

/// Collects tiles in Detour's format. The mesh is made last, because its tiles and the polygons of
/// its fullest tile must share the bits of a polygon's reference.
class DetourWriter {
public:
    DetourWriter(const Scene& scene, const Tiling& tiling);

    /// `mesh` has at least one polygon.
    Result<void> add(const Tile& tile, const TileMesh& mesh);

    bool is_empty() const { return tiles_.empty(); }
    /// Whether Detour can number the tiles so far and their polygons.
    bool fits() const;
    Result<RecastPointer<dtNavMesh>> finish() &&;

private:
    struct TileData {
        RecastPointer<void> bytes;
        int size = 0;
    };

    const Scene& scene_;
    const Tiling& tiling_;
    std::vector<TileData> tiles_;
    unsigned most_polygons_ = 1;

    // The links, as Detour takes them. It picks those that start in each tile.
    std::vector<float> link_ends_;
    std::vector<float> link_radii_;
    std::vector<unsigned short> link_flags_;
    std::vector<unsigned char> link_areas_;
    std::vector<unsigned char> link_directions_;
    std::vector<unsigned> link_ids_;
};

} // namespace wits::detail::bake
