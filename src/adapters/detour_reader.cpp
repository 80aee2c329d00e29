#include "adapters/detour_reader.hpp"

#include "adapters/detour_space.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cstddef>

namespace wits::detail {
namespace {

/// One polygon or off-mesh connection of a Detour mesh.
struct DetourPolygon {
    dtPolyRef reference;
    const dtMeshTile* tile;
    const dtPoly* polygon;

    const float* corner(std::size_t index) const {
        return &tile->verts[std::size_t{3} * polygon->verts[index]];
    }
};

#ifdef DT_VIRTUAL_QUERYFILTER

bool passes(const dtQueryFilter& filter, const DetourPolygon& each) {
    return filter.passFilter(each.reference, each.tile, each.polygon);
}

/// The filter prices a walk, so it is asked about one across the polygon.
float unit_cost(const dtQueryFilter& filter, const DetourPolygon& each) {
    const float* from = each.corner(0);
    const float* to = each.corner(each.polygon->vertCount / 2U);
    const float length = math::distance(from_detour(from, UpAxis::y), from_detour(to, UpAxis::y));
    if (length == 0) {
        return filter.getAreaCost(each.polygon->getArea());
    }
    return filter.getCost(from, to, 0, nullptr, nullptr, each.reference, each.tile, each.polygon, 0,
                          nullptr, nullptr) /
           length;
}

#else

// Detour does not export passFilter and getCost unless they are virtual, so their rules are here.

bool passes(const dtQueryFilter& filter, const DetourPolygon& each) {
    return (each.polygon->flags & filter.getIncludeFlags()) != 0 &&
           (each.polygon->flags & filter.getExcludeFlags()) == 0;
}

float unit_cost(const dtQueryFilter& filter, const DetourPolygon& each) {
    return filter.getAreaCost(each.polygon->getArea());
}

#endif

void read_polygon(const DetourPolygon& each, float cost, MeshSource& source) {
    const dtMeshTile& tile = *each.tile;
    const std::size_t corners = each.polygon->vertCount;
    for (std::size_t i = 0; i < corners; ++i) {
        source.corners.push_back(from_detour(each.corner(i), source.up));
    }
    const std::ptrdiff_t index = each.polygon - tile.polys;
    const dtPolyDetail surface =
        index < tile.header->detailMeshCount ? tile.detailMeshes[index] : dtPolyDetail{};
    for (std::size_t i = 0; i < surface.triCount; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
            // The polygon's own corners are numbered first, and are not stored again.
            const std::size_t point = tile.detailTris[4 * (surface.triBase + i) + j];
            source.surface.push_back(from_detour(
                point < corners ? each.corner(point)
                                : &tile.detailVerts[3 * (surface.vertBase + point - corners)],
                source.up));
        }
    }
    source.polygons.push_back({each.polygon->vertCount, surface.triCount, cost});
}

void read_link(const DetourPolygon& each, float cost, MeshSource& source) {
    const dtMeshTile& tile = *each.tile;
    const dtOffMeshConnection& connection =
        tile.offMeshCons[each.polygon - tile.polys - tile.header->offMeshBase];
    // An end stays where the game put it, unless Detour had to move it by more than a body's
    // radius to reach the mesh.
    const auto end = [&](std::size_t which) {
        const glm::vec3 given = from_detour(&connection.pos[3 * which], source.up);
        const glm::vec3 moved = from_detour(each.corner(which), source.up);
        return math::distance(given, moved) > tile.header->walkableRadius ? moved : given;
    };
    source.links.push_back({.link = {end(0), end(1), connection.userId},
                            .both_ways = (connection.flags & DT_OFFMESH_CON_BIDIR) != 0,
                            .cost = cost});
}

} // namespace

MeshSource read_detour(const dtNavMesh& mesh, UpAxis up, const dtQueryFilter* filter) {
    const dtQueryFilter any_flag;
    const dtQueryFilter& rules = filter != nullptr ? *filter : any_flag;
    MeshSource source;
    source.up = up;
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
        const dtMeshTile* tile = mesh.getTile(i);
        if (tile->header == nullptr) {
            continue;
        }
        source.radius = std::max(source.radius, tile->header->walkableRadius);
        source.height = std::max(source.height, tile->header->walkableHeight);
        source.climb = std::max(source.climb, tile->header->walkableClimb);
        const dtPolyRef first = mesh.getPolyRefBase(tile);
        for (int j = 0; j < tile->header->polyCount; ++j) {
            const DetourPolygon each{first | static_cast<dtPolyRef>(j), tile, &tile->polys[j]};
            if (!passes(rules, each)) {
                continue;
            }
            if (each.polygon->getType() == DT_POLYTYPE_OFFMESH_CONNECTION) {
                read_link(each, unit_cost(rules, each), source);
            } else {
                read_polygon(each, unit_cost(rules, each), source);
            }
        }
    }
    if (source.radius == 0) {
        source.radius = source.height / 8;
    }
    // Recast rounds a floor up to a voxel, and lifts the detail surface by one more. A tile does
    // not record its voxels' height, which is usually a tenth of the body's or less.
    source.height_error = source.height / 5;
    return source;
}

} // namespace wits::detail
