#include "adapters/bake/detour_writer.hpp"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <bit>
#include <cstring>

namespace wits::detail::bake {
namespace {

constexpr unsigned short walkable_flag = 1;

void append(std::vector<float>& coordinates, const DetourPoint& point) {
    coordinates.insert(coordinates.end(), point.begin(), point.end());
}

/// Two bits for each edge, of which the first tells that the edge is on the polygon's outline.
unsigned char outline_flags(const Surface& surface, const Surface::Face& face) {
    unsigned flags = 0;
    for (unsigned i = 0; i < 3; ++i) {
        if (face[i] < surface.next_on_outline.size() &&
            surface.next_on_outline[face[i]] == face[(i + 1) % 3]) {
            flags |= 1U << (2 * i);
        }
    }
    return static_cast<unsigned char>(flags);
}

/// The arrays of one tile, as Detour takes them.
struct TileArrays {
    TileArrays(const Tiling& tiling, const Tile& tile, const TileMesh& mesh)
        : vertices(3 * static_cast<std::size_t>(mesh.polygons->nverts)) {
        const auto most_corners = static_cast<std::size_t>(mesh.polygons->nvp);
        const unsigned short* corners = mesh.polygons->polys;
        for (const Surface& surface : mesh.surfaces) {
            surfaces.insert(surfaces.end(), {static_cast<unsigned>(points.size() / 3),
                                             static_cast<unsigned>(surface.points.size()),
                                             static_cast<unsigned>(faces.size() / 4),
                                             static_cast<unsigned>(surface.faces.size())});
            for (const Point& point : surface.points) {
                append(points, tiling.place(tile, point));
            }
            for (const Surface::Face& face : surface.faces) {
                faces.insert(faces.end(),
                             {face[0], face[1], face[2], outline_flags(surface, face)});
            }
            for (std::size_t i = 0; i < most_corners && corners[i] != RC_MESH_NULL_IDX; ++i) {
                std::copy_n(tiling.place(tile, surface.points[i]).data(), 3,
                            &vertices[std::size_t{3} * corners[i]]);
            }
            corners += 2 * most_corners;
        }
    }

    std::vector<float> vertices;
    std::vector<unsigned> surfaces;
    std::vector<float> points;
    std::vector<unsigned char> faces;
};

/// The climb in a tile's header is how far apart two heights may be and still count as the same
/// floor: across the side of a tile, and at the end of a link. So it covers the error on a slope,
/// but stays far below the distance between storeys.
float climb_for_header(const Scene& scene) {
    const BakeSettings& body = scene.body;
    const double on_slope = 2 * scene.steepest * body.cell_size + 4.0 * body.cell_height;
    return std::max(body.climb, std::min(static_cast<float>(on_slope), body.height / 4));
}

} // namespace

DetourWriter::DetourWriter(const Scene& scene, const Tiling& tiling)
    : scene_(scene), tiling_(tiling), link_radii_(scene.level.links.size(), scene.body.radius),
      link_flags_(scene.level.links.size(), walkable_flag),
      link_areas_(scene.level.links.size(), RC_WALKABLE_AREA) {
    for (const OffMeshLink& each : scene.level.links) {
        append(link_ends_, to_detour(each.link.from, scene.up));
        append(link_ends_, to_detour(each.link.to, scene.up));
        link_directions_.push_back(each.both_ways ? DT_OFFMESH_CON_BIDIR : 0);
        link_ids_.push_back(each.link.id);
    }
}

Result<void> DetourWriter::add(const Tile& tile, const TileMesh& mesh) {
    const rcPolyMesh& polygons = *mesh.polygons;
    const TileArrays arrays(tiling_, tile, mesh);
    const std::vector<unsigned short> flags(mesh.surfaces.size(), walkable_flag);
    const double start = tile.border;
    const double end = tile.side - tile.border;

    dtNavMeshCreateParams parts{};
    parts.verts = polygons.verts;
    parts.vertCount = polygons.nverts;
    parts.polys = polygons.polys;
    parts.polyFlags = flags.data();
    parts.polyAreas = polygons.areas;
    parts.polyCount = polygons.npolys;
    parts.nvp = polygons.nvp;
    parts.detailMeshes = arrays.surfaces.data();
    parts.detailVerts = arrays.points.data();
    parts.detailVertsCount = static_cast<int>(arrays.points.size() / 3);
    parts.detailTris = arrays.faces.data();
    parts.detailTriCount = static_cast<int>(arrays.faces.size() / 4);
    parts.offMeshConVerts = link_ends_.data();
    parts.offMeshConRad = link_radii_.data();
    parts.offMeshConFlags = link_flags_.data();
    parts.offMeshConAreas = link_areas_.data();
    parts.offMeshConDir = link_directions_.data();
    parts.offMeshConUserID = link_ids_.data();
    parts.offMeshConCount = static_cast<int>(link_ids_.size());
    parts.tileX = tile.column;
    parts.tileY = tile.row;
    std::copy_n(tiling_.place(tile, {start, 0, start}).data(), 3, parts.bmin);
    std::copy_n(tiling_.place(tile, {end, tile.top + 0.0, end}).data(), 3, parts.bmax);
    parts.walkableHeight = scene_.body.height;
    parts.walkableRadius = scene_.body.radius;
    parts.walkableClimb = climb_for_header(scene_);
    parts.cs = scene_.body.cell_size;
    parts.ch = static_cast<float>(tile.cell_height);
    parts.buildBvTree = true;

    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&parts, &bytes, &size)) {
        return Error::literal(ErrorCode::over_limit,
                              "Detour cannot hold the tile; lower tile_size or raise cell_size");
    }
    tiles_.push_back({{bytes, dtFree}, size});
    // The vertices follow the header. Detour has computed them from each tile's own corner, with
    // rounding errors that would part the tiles of a large level.
    static_assert(sizeof(dtMeshHeader) % 4 == 0);
    std::memcpy(bytes + sizeof(dtMeshHeader), arrays.vertices.data(),
                arrays.vertices.size() * sizeof(float));
    dtMeshHeader header{};
    std::memcpy(&header, bytes, sizeof(header));
    most_polygons_ = std::max(most_polygons_, static_cast<unsigned>(header.polyCount));
    return {};
}

bool DetourWriter::fits() const {
    // A 32-bit reference keeps 10 bits to tell a tile from an earlier one in its place.
    constexpr std::uint64_t references = std::uint64_t{1} << 22U;
    return sizeof(dtPolyRef) > 4 ||
           std::bit_ceil(std::uint64_t{tiles_.size()}) * std::bit_ceil(most_polygons_) <=
               references;
}

Result<RecastPointer<dtNavMesh>> DetourWriter::finish() && {
    dtNavMeshParams layout{};
    std::copy_n(tiling_.origin().data(), 3, layout.orig);
    layout.tileWidth = static_cast<float>(tiling_.cells()) * scene_.body.cell_size;
    layout.tileHeight = layout.tileWidth;
    // With fewer than two of each, Detour would shift a 32-bit number by 32 bits.
    layout.maxTiles = std::max(static_cast<int>(tiles_.size()), 2);
    layout.maxPolys = std::max(static_cast<int>(most_polygons_), 2);

    const Error refused = Error::literal(ErrorCode::over_limit, "Detour is out of memory");
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (!mesh || dtStatusFailed(mesh->init(&layout))) {
        return refused;
    }
    for (TileData& tile : tiles_) {
        auto* bytes = static_cast<unsigned char*>(tile.bytes.release());
        if (dtStatusFailed(mesh->addTile(bytes, tile.size, DT_TILE_FREE_DATA, 0, nullptr))) {
            dtFree(bytes);
            return refused;
        }
    }
    return mesh;
}

} // namespace wits::detail::bake
