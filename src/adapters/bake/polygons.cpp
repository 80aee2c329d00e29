#include "adapters/bake/polygons.hpp"

#include <DetourNavMesh.h>
#include <Recast.h>
#include <RecastAlloc.h>

namespace wits::detail::bake {
namespace {

/// In cells. Longer sides along a wall would give long thin polygons.
constexpr int longest_side = 96;

Error recast_failed() {
    return Error::literal(ErrorCode::over_limit,
                          "Recast could not make the polygons; lower tile_size or raise cell_size");
}

template <class T>
T* allocate_for_recast(std::size_t count) {
    auto* items = static_cast<T*>(rcAlloc(sizeof(T) * (count + 1), RC_ALLOC_PERM));
    if (items != nullptr) {
        std::uninitialized_value_construct_n(items, count);
    }
    return items;
}

/// Recast tells the sides of a tile by a region for each.
unsigned short region_for_recast(const Floor& floor, std::uint32_t number, const Tile& tile) {
    const int end = tile.side - tile.border;
    const std::array<bool, 4> is_beyond{floor.z < tile.border, floor.z >= end,
                                        floor.x < tile.border, floor.x >= end};
    for (unsigned side = 0; side < 4; ++side) {
        if (is_beyond[side]) {
            return static_cast<unsigned short>(RC_BORDER_REG | (side + 1));
        }
    }
    return static_cast<unsigned short>(number);
}

/// Puts the kept floors into the form that Recast traces.
Result<void> fill(rcCompactHeightfield& field, const Floors& floors, const Regions& regions,
                  const Tile& tile) {
    const std::size_t cells = floors.starts.size() - 1;
    if (regions.count >= RC_BORDER_REG || floors.all.size() >= 1U << 24U) {
        return recast_failed();
    }
    field.width = field.height = tile.side;
    field.borderSize = tile.border;
    field.cs = field.ch = 1;
    field.bmax[0] = field.bmax[2] = static_cast<float>(tile.side);
    // Recast makes room for this many outlines, and warns if there are more.
    field.maxRegions =
        static_cast<unsigned short>(std::min<std::size_t>(regions.most_outlines, RC_BORDER_REG));
    field.cells = allocate_for_recast<rcCompactCell>(cells);
    field.spans = allocate_for_recast<rcCompactSpan>(floors.all.size());
    field.areas = allocate_for_recast<unsigned char>(floors.all.size());
    if (field.cells == nullptr || field.spans == nullptr || field.areas == nullptr) {
        return recast_failed();
    }

    // The place of each floor among the kept ones of its cell.
    std::vector<unsigned char> layers(floors.all.size(), RC_NOT_CONNECTED);
    unsigned count = 0;
    for (std::size_t cell = 0; cell < cells; ++cell) {
        unsigned char layer = 0;
        for (FloorIndex i = floors.starts[cell]; i < floors.starts[cell + 1]; ++i) {
            if (floors.all[i].is_kept && layer == RC_NOT_CONNECTED) {
                return Error::literal(ErrorCode::over_limit,
                                      "more than 63 floors lie above one another, which is "
                                      "Recast's limit; bake the level in parts");
            }
            if (floors.all[i].is_kept) {
                layers[i] = layer++;
            }
        }
        field.cells[cell].index = count & 0xFF'FFFFU;
        field.cells[cell].count = layer;
        count += layer;
    }
    field.spanCount = 0;
    for (FloorIndex i = 0; i < floors.all.size(); ++i) {
        const Floor& floor = floors.all[i];
        if (!floor.is_kept) {
            continue;
        }
        field.areas[field.spanCount] = RC_WALKABLE_AREA;
        rcCompactSpan& span = field.spans[field.spanCount++];
        span.y = static_cast<unsigned short>(floor.y);
        span.reg = region_for_recast(floor, regions.numbers[i], tile);
        int side = 0;
        for (const FloorIndex next : floor.neighbors) {
            rcSetCon(span, side++, next == no_floor ? RC_NOT_CONNECTED : layers[next]);
        }
    }
    return {};
}

std::vector<Point> corners_of(const rcContour& outline) {
    std::vector<Point> corners;
    corners.reserve(static_cast<std::size_t>(outline.nverts));
    for (std::ptrdiff_t i = 0; i < outline.nverts; ++i) {
        corners.push_back({outline.verts[4 * i] + 0.0, 0, outline.verts[4 * i + 2] + 0.0});
    }
    return corners;
}

/// Doubled. The corners are whole numbers, so this and the tests below are exact.
double area_within(std::span<const Point> corners) {
    double area = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        area += doubled_area(corners[0], corners[i - 1], corners[i]);
    }
    return area;
}

/// Sides may share their ends, as they do where Recast has joined a hole to the outline.
bool crosses_itself(std::span<const Point> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point& a = corners[i];
        const Point& b = corners[(i + 1) % corners.size()];
        for (std::size_t j = 0; j < corners.size(); ++j) {
            const Point& c = corners[j];
            const Point& d = corners[(j + 1) % corners.size()];
            const double side = doubled_area(a, b, c);
            const bool touches =
                side == 0 && (c.x - a.x) * (c.x - b.x) + (c.z - a.z) * (c.z - b.z) < 0;
            if (touches || (side * doubled_area(a, b, d) < 0 &&
                            doubled_area(c, d, a) * doubled_area(c, d, b) < 0)) {
                return true;
            }
        }
    }
    return false;
}

bool is_strictly_convex(std::span<const Point> corners) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (doubled_area(corners[i], corners[(i + 1) % count], corners[(i + 2) % count]) <= 0) {
            return false;
        }
    }
    return true;
}

} // namespace

std::vector<Point> corners_of(const rcPolyMesh& mesh, int polygon) {
    std::vector<Point> corners;
    const unsigned short* indices = mesh.polys + std::ptrdiff_t{2} * mesh.nvp * polygon;
    for (int i = 0; i < mesh.nvp && indices[i] != RC_MESH_NULL_IDX; ++i) {
        const unsigned short* vertex = mesh.verts + std::ptrdiff_t{3} * indices[i];
        corners.push_back({vertex[0] + mesh.borderSize + 0.0, vertex[1] + 0.0,
                           vertex[2] + mesh.borderSize + 0.0});
    }
    return corners;
}

Result<TilePolygons> make_polygons(const Floors& floors, const Regions& regions, const Tile& tile,
                                   float outline_error, rcContext& context) {
    const RecastPointer<rcCompactHeightfield> field(rcAllocCompactHeightfield(),
                                                    rcFreeCompactHeightfield);
    const RecastPointer<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    TilePolygons polygons{{rcAllocPolyMesh(), rcFreePolyMesh}};
    if (!field || !outlines || !polygons.mesh) {
        return recast_failed();
    }
    if (const Result<void> filled = fill(*field, floors, regions, tile); !filled) {
        return filled.error();
    }
    if (!rcBuildContours(&context, *field, outline_error, longest_side, *outlines)) {
        return recast_failed();
    }
    double unfilled = 0;
    for (int i = 0; i < outlines->nconts; ++i) {
        const std::vector<Point> corners = corners_of(outlines->conts[i]);
        unfilled += area_within(corners);
        polygons.is_sound = polygons.is_sound && !crosses_itself(corners);
    }
    if (outlines->nconts == 0) {
        return polygons;
    }
    if (!rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons.mesh)) {
        return recast_failed();
    }
    for (int i = 0; i < polygons.mesh->npolys; ++i) {
        const std::vector<Point> corners = corners_of(*polygons.mesh, i);
        unfilled -= area_within(corners);
        polygons.is_sound = polygons.is_sound && is_strictly_convex(corners);
    }
    polygons.is_sound = polygons.is_sound && unfilled == 0;
    return polygons;
}

} // namespace wits::detail::bake
