// Recast's steps from triangles to one Detour tile.

#include <wits/adapters/recast.hpp>

#include "adapters/recast_data.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace wits {
namespace {

using detail::invalid;
using detail::RecastPointer;

Result<void> validate(const LevelGeometry& level, const BakeSettings& body) {
    if (!math::is_positive(body.radius) || !math::is_positive(body.height)) {
        return invalid("radius and height must be numbers above zero");
    }
    if (!math::is_non_negative(body.climb) || body.climb >= body.height) {
        return invalid("climb must be from 0 to less than the height");
    }
    if (!math::is_positive(body.slope) || body.slope >= degrees(90)) {
        return invalid("slope must be in radians, above 0 and below a right angle");
    }
    if (!math::is_non_negative(body.cell_size) || !math::is_non_negative(body.cell_height)) {
        return invalid("cell_size and cell_height cannot be negative or NaN");
    }
    if (level.triangles.empty() || level.triangles.size() % 3 != 0) {
        return invalid("triangles must have three indices each, and there must be one");
    }
    for (const std::uint32_t index : level.triangles) {
        if (index >= level.vertices.size()) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("a triangle has the index {}, but there are {} vertices",
                                     index, level.vertices.size()));
        }
    }
    const auto is_valid = [](glm::vec3 point) { return math::is_valid(point); };
    const auto has_valid_ends = [&](const OffMeshLink& each) {
        return is_valid(each.link.from) && is_valid(each.link.to);
    };
    if (!std::all_of(level.vertices.begin(), level.vertices.end(), is_valid) ||
        !std::all_of(level.links.begin(), level.links.end(), has_valid_ends)) {
        return invalid("a vertex or a link cannot be NaN, infinite or beyond 1e12");
    }
    return {};
}

void append(std::vector<float>& coordinates, glm::vec3 point, UpAxis up) {
    const detail::DetourPoint converted = detail::to_detour(point, up);
    coordinates.insert(coordinates.end(), converted.begin(), converted.end());
}

class Baker {
public:
    Baker(const LevelGeometry& level, const BakeSettings& body, UpAxis up)
        : level_(level), body_(body), up_(up),
          across_(body.cell_size > 0 ? body.cell_size : body.radius / 2),
          upward_(body.cell_height > 0 ? body.cell_height : body.height / 10) {}

    Result<void> bake(dtNavMesh& mesh) {
        for (const auto step : {&Baker::voxelize, &Baker::find_regions, &Baker::make_polygons}) {
            if (auto done = (this->*step)(); !done) {
                return done;
            }
        }
        return make_tile(mesh);
    }

private:
    static Error too_complex() {
        return Error::literal(
            ErrorCode::over_limit,
            "the level is too much for one tile; raise cell_size, or wrap a tiled mesh");
    }

    int height_in_voxels() const {
        return static_cast<int>(std::ceil(body_.height / upward_ - 1e-3F));
    }
    int climb_in_voxels() const { return static_cast<int>(body_.climb / upward_ + 1e-3F); }

    Result<void> voxelize() {
        std::vector<float> vertices;
        for (const glm::vec3 vertex : level_.vertices) {
            append(vertices, vertex, up_);
        }
        const auto vertex_count = static_cast<int>(level_.vertices.size());
        detail::DetourPoint low{};
        detail::DetourPoint high{};
        rcCalcBounds(vertices.data(), vertex_count, low.data(), high.data());
        high[1] += body_.height;
        if (std::max(high[0] - low[0], high[2] - low[2]) / across_ > 4096 ||
            body_.radius / across_ > 100) {
            return too_complex();
        }
        if ((high[1] - low[1]) / upward_ > RC_SPAN_MAX_HEIGHT || height_in_voxels() < 3) {
            return invalid("cell_height must be at most a third of the height, and at least 1/8191 "
                           "of the level's");
        }
        int width = 0;
        int depth = 0;
        rcCalcGridSize(low.data(), high.data(), across_, &width, &depth);
        const std::vector<int> triangles(level_.triangles.begin(), level_.triangles.end());
        const auto count = static_cast<int>(triangles.size() / 3);
        std::vector<unsigned char> areas(triangles.size() / 3);
        rcMarkWalkableTriangles(&context_, body_.slope / degrees(1), vertices.data(), vertex_count,
                                triangles.data(), count, areas.data());
        if (!rcCreateHeightfield(&context_, *solid_, std::max(width, 1), std::max(depth, 1),
                                 low.data(), high.data(), across_, upward_) ||
            !rcRasterizeTriangles(&context_, vertices.data(), vertex_count, triangles.data(),
                                  areas.data(), count, *solid_, climb_in_voxels())) {
            return too_complex();
        }
        rcFilterLowHangingWalkableObstacles(&context_, climb_in_voxels(), *solid_);
        rcFilterLedgeSpans(&context_, height_in_voxels(), climb_in_voxels(), *solid_);
        rcFilterWalkableLowHeightSpans(&context_, height_in_voxels(), *solid_);
        return {};
    }

    static Error no_floor() {
        return invalid("the level has no floor that the body fits on; check the up axis, and which "
                       "way the triangles face");
    }

    Result<void> find_regions() {
        if (rcGetHeightFieldSpanCount(&context_, *solid_) == 0) {
            return no_floor();
        }
        constexpr int smallest_island = 16; // In voxels, as is the next.
        constexpr int merged_below = 400;
        const auto radius = static_cast<int>(std::ceil(body_.radius / across_ - 1e-3F));
        const bool is_done = rcBuildCompactHeightfield(&context_, height_in_voxels(),
                                                       climb_in_voxels(), *solid_, *open_) &&
                             rcErodeWalkableArea(&context_, radius, *open_) &&
                             rcBuildDistanceField(&context_, *open_) &&
                             rcBuildRegions(&context_, *open_, 0, smallest_island, merged_below);
        return is_done ? Result<void>() : too_complex();
    }

    Result<void> make_polygons() {
        constexpr float outline_error = 1.3F; // In voxels, as is the next.
        constexpr int longest_side = 40;
        if (!rcBuildContours(&context_, *open_, outline_error, longest_side, *contours_)) {
            return too_complex();
        }
        if (contours_->nconts == 0) {
            return no_floor();
        }
        const bool is_done =
            rcBuildPolyMesh(&context_, *contours_, DT_VERTS_PER_POLYGON, *polygons_) &&
            rcBuildPolyMeshDetail(&context_, *polygons_, *open_, 6 * across_, upward_, *heights_);
        return is_done ? Result<void>() : too_complex();
    }

    dtNavMeshCreateParams describe_polygons() const {
        dtNavMeshCreateParams tile{};
        tile.verts = polygons_->verts;
        tile.vertCount = polygons_->nverts;
        tile.polys = polygons_->polys;
        tile.polyFlags = polygons_->flags;
        tile.polyAreas = polygons_->areas;
        tile.polyCount = polygons_->npolys;
        tile.nvp = polygons_->nvp;
        tile.detailMeshes = heights_->meshes;
        tile.detailVerts = heights_->verts;
        tile.detailVertsCount = heights_->nverts;
        tile.detailTris = heights_->tris;
        tile.detailTriCount = heights_->ntris;
        std::copy_n(polygons_->bmin, 3, tile.bmin);
        std::copy_n(polygons_->bmax, 3, tile.bmax);
        tile.walkableHeight = body_.height;
        tile.walkableRadius = body_.radius;
        // Detour looks this far up and down for the ends of a link.
        tile.walkableClimb = std::max(body_.climb, 2 * upward_);
        tile.cs = across_;
        tile.ch = upward_;
        tile.buildBvTree = true;
        return tile;
    }

    Result<void> make_tile(dtNavMesh& mesh) {
        std::fill_n(polygons_->flags, polygons_->npolys, 1);
        std::vector<float> ends;
        std::vector<unsigned char> directions;
        std::vector<unsigned> ids;
        for (const OffMeshLink& each : level_.links) {
            append(ends, each.link.from, up_);
            append(ends, each.link.to, up_);
            directions.push_back(each.both_ways ? DT_OFFMESH_CON_BIDIR : 0);
            ids.push_back(each.link.id);
        }
        const std::vector<float> radii(ids.size(), body_.radius);
        const std::vector<unsigned short> flags(ids.size(), 1);
        const std::vector<unsigned char> areas(ids.size(), RC_WALKABLE_AREA);
        dtNavMeshCreateParams tile = describe_polygons();
        tile.offMeshConVerts = ends.data();
        tile.offMeshConRad = radii.data();
        tile.offMeshConFlags = flags.data();
        tile.offMeshConAreas = areas.data();
        tile.offMeshConDir = directions.data();
        tile.offMeshConUserID = ids.data();
        tile.offMeshConCount = static_cast<int>(ids.size());

        unsigned char* bytes = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&tile, &bytes, &size) ||
            dtStatusFailed(mesh.init(bytes, size, DT_TILE_FREE_DATA))) {
            dtFree(bytes);
            return too_complex();
        }
        return {};
    }

    const LevelGeometry& level_;
    const BakeSettings& body_;
    UpAxis up_;
    float across_;
    float upward_;
    rcContext context_{false};
    RecastPointer<rcHeightfield> solid_{rcAllocHeightfield(), rcFreeHeightField};
    RecastPointer<rcCompactHeightfield> open_{rcAllocCompactHeightfield(),
                                              rcFreeCompactHeightfield};
    RecastPointer<rcContourSet> contours_{rcAllocContourSet(), rcFreeContourSet};
    RecastPointer<rcPolyMesh> polygons_{rcAllocPolyMesh(), rcFreePolyMesh};
    RecastPointer<rcPolyMeshDetail> heights_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

/// Detour drops a link in silence if an end is off the mesh.
Result<void> check_links(const NavMesh& mesh, const LevelGeometry& level, const BakeSettings& body,
                         UpAxis up) {
    for (const OffMeshLink& each : level.links) {
        for (const glm::vec3 end : {each.link.from, each.link.to}) {
            const std::optional<glm::vec3> nearest = mesh.nearest_point(end);
            const float reach = mesh.detour().getTile(0)->header->walkableClimb;
            if (!nearest || math::length(flatten(*nearest - end, up)) > body.radius ||
                std::abs(height_of(*nearest - end, up)) > reach) {
                return Error(
                    ErrorCode::invalid_value,
                    fmt::format("link {} has an end at ({}, {}, {}), which is off the mesh",
                                each.link.id, end.x, end.y, end.z));
            }
        }
    }
    return {};
}

} // namespace

Result<NavMesh> NavMesh::bake(const LevelGeometry& level, const BakeSettings& body,
                              const NavMeshSettings& settings) {
    RecastPointer<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    Result<void> done = validate(level, body);
    done = done ? Baker(level, body, settings.up).bake(*mesh) : done;
    if (!done) {
        return done.error();
    }
    Result<NavMesh> wrapped = wrap(*mesh, settings);
    if (!wrapped) {
        return wrapped;
    }
    wrapped->data_->baked = std::move(mesh);
    if (auto linked = check_links(*wrapped, level, body, settings.up); !linked) {
        return linked.error();
    }
    return wrapped;
}

} // namespace wits
