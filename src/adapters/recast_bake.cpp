// A bake from end to end. The steps for each tile are in bake/, in this order: tiling, floors,
// erosion, regions, polygons, surface, detour_writer.

#include "adapters/recast_bake.hpp"

#include "adapters/bake/detour_writer.hpp"
#include "adapters/bake/height_patch.hpp"
#include "adapters/bake/winding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

// The side of a tile, in cells.
constexpr int usual_tile = 192;
constexpr int smallest_tile = 16;
constexpr int largest_tile = 1536;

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
    if (!math::is_non_negative(body.cell_size) || !math::is_non_negative(body.cell_height) ||
        !math::is_non_negative(body.tile_size)) {
        return invalid("tile_size, cell_size and cell_height cannot be negative or NaN");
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

Result<bake::Scene> make_scene(const LevelGeometry& level, BakeSettings body, UpAxis up) {
    if (const Result<void> valid = validate(level, body); !valid) {
        return valid.error();
    }
    body.cell_size = body.cell_size > 0 ? body.cell_size : body.radius / 4;
    body.cell_height = body.cell_height > 0 ? body.cell_height : body.height / 100;
    if (body.cell_size == 0 || body.radius > 100 * body.cell_size) {
        return Error::literal(ErrorCode::over_limit,
                              "the radius is more than 100 cells; raise cell_size");
    }
    if (body.cell_height == 0 || body.cell_height > body.height / 2.999F) {
        return invalid("cell_height must be at most a third of the height");
    }
    const float tile_cells = std::round(body.tile_size / body.cell_size);
    if (body.tile_size > 0 && (tile_cells < smallest_tile || tile_cells > largest_tile)) {
        return Error(ErrorCode::invalid_value,
                     fmt::format("tile_size must be from {} to {} times cell_size, which is {:g}",
                                 smallest_tile, largest_tile, body.cell_size));
    }
    // A ramp of just the steepest slope must not depend on how its corners were rounded.
    const double steepest = 1.002 * math::sin(body.slope) / std::max(math::cos(body.slope), 1e-6F);
    return bake::Scene{level, body, up, steepest};
}

/// Bakes every tile of one tiling, and keeps what is to be reported about them.
class LevelBaker {
public:
    LevelBaker(const bake::Scene& scene, const bake::Tiling& tiling)
        : scene_(scene), tiling_(tiling), writer_(scene, tiling) {}

    /// Whether the bake failed only because Detour cannot number its tiles and polygons.
    bool needs_larger_tiles() const { return !writer_.fits(); }

    Result<BakedLevel> bake() {
        for (const bake::Tiling::Key& key : tiling_.keys()) {
            const bake::Tile tile = tiling_.cut_out(key);
            std::vector<std::string> lines;
            const Result<void> added = add(tile, lines);
            for (const std::string& line : lines) {
                log_.push_back(fmt::format("{}: {}", tiling_.describe(tile), line));
            }
            if (!added) {
                return with_log(added.error().within(tiling_.describe(tile)));
            }
            if (!writer_.fits()) {
                return with_log(Error::literal(
                    ErrorCode::over_limit,
                    "the tiles and their polygons are too many for Detour's 22 bits; raise "
                    "tile_size, raise cell_size, or build Detour with DT_POLYREF64"));
            }
        }
        if (writer_.is_empty()) {
            return with_log(invalid("the level has no floor that the body fits on; check the up "
                                    "axis, and that is_clockwise tells how the faces are wound"));
        }
        Result<RecastPointer<dtNavMesh>> mesh = std::move(writer_).finish();
        if (!mesh) {
            return with_log(mesh.error());
        }
        return BakedLevel{std::move(*mesh), std::move(log_), static_cast<float>(height_error_)};
    }

private:
    Result<void> add(const bake::Tile& tile, std::vector<std::string>& lines) {
        if (tile.height < 2) {
            return Error::literal(ErrorCode::over_limit,
                                  "the floors are too far above one another; leave out those that "
                                  "are not walked on");
        }
        const Result<bake::TileMesh> mesh = bake::make_tile_mesh(tile, lines);
        if (!mesh) {
            return mesh.error();
        }
        if (mesh->surfaces.empty()) {
            return {};
        }
        if (tile.cell_height > scene_.body.cell_height) {
            lines.push_back(fmt::format("the floors are so far above one another that cell_height "
                                        "was raised to {:g}",
                                        tile.cell_height));
        }
        // A floor is rounded up to a voxel, the surface is fitted to that, and a float holds it.
        const double furthest = std::abs(tile.base) + tile.top * tile.cell_height;
        height_error_ =
            std::max(height_error_, (1.5 + bake::HeightPatch::level_tolerance) * tile.cell_height +
                                        furthest * 0x1p-23);
        return writer_.add(tile, *mesh);
    }

    Error with_log(const Error& error) const {
        std::string message = error.message();
        for (const std::string& line : log_) {
            message += '\n' + line;
        }
        return {error.code(), std::move(message)};
    }

    const bake::Scene& scene_;
    const bake::Tiling& tiling_;
    bake::DetourWriter writer_;
    std::vector<std::string> log_;
    double height_error_ = 0;
};

} // namespace

Result<BakedLevel> bake_level(const LevelGeometry& level, const BakeSettings& body, UpAxis up) {
    const Result<bake::Scene> scene = make_scene(level, body, up);
    if (!scene) {
        return scene.error();
    }
    int cells = body.tile_size > 0 ? bake::round_down(body.tile_size / scene->body.cell_size + 0.5)
                                   : usual_tile;
    Result<bake::Tiling> tiling = bake::Tiling::make(*scene, cells);
    if (tiling && bake::is_inside_out(*scene)) {
        return Error(ErrorCode::invalid_value,
                     fmt::format("the level's floors face down, so its triangles are wound the "
                                 "wrong way; set is_clockwise to {}, or check the up axis",
                                 !body.is_clockwise));
    }
    while (tiling) {
        LevelBaker baker(*scene, *tiling);
        Result<BakedLevel> baked = baker.bake();
        // Larger tiles help where a few crowded tiles lie among many plain ones.
        if (baked || !baker.needs_larger_tiles() || body.tile_size > 0 || cells == largest_tile) {
            return baked;
        }
        cells *= 2;
        tiling = bake::Tiling::make(*scene, cells);
    }
    return tiling.error();
}

} // namespace wits::detail
