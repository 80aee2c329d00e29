#include "adapters/bake/tile_mesh.hpp"

#include "adapters/bake/erosion.hpp"
#include "adapters/bake/recast_log.hpp"

#include <Recast.h>
#include <fmt/format.h>

namespace wits::detail::bake {
namespace {

struct Attempt {
    float outline_error; ///< In cells.
    bool is_monotone;
};

/// The first gives the fewest polygons. The last follows the cells exactly and leaves no holes to
/// join, so that its outlines cannot cross.
constexpr std::array<Attempt, 6> attempts{
    {{1.1F, false}, {0.9F, false}, {0.9F, true}, {0.72F, false}, {0.72F, true}, {0, true}}};

/// In cells. Regions shrink where the ground is too uneven for large polygons.
constexpr int largest_region = 192;
constexpr int smallest_region = 48;

/// Voxels by which a surface may exceed its tolerance before that is worth more polygons.
constexpr double harmless_excess = 0.5;

Result<TilePolygons> make_sound_polygons(const Floors& floors, const Tile& tile, int region_side,
                                         std::vector<std::string>& log) {
    const RecastPointer<rcContext> context = make_logging_context(log);
    for (std::size_t i = 0;; ++i) {
        const std::size_t logged = log.size();
        const Regions regions = find_regions(floors, tile, {region_side, attempts[i].is_monotone});
        Result<TilePolygons> polygons =
            make_polygons(floors, regions, tile, attempts[i].outline_error, *context);
        if (i + 1 == attempts.size() || (polygons && polygons->is_sound && log.size() == logged)) {
            return polygons;
        }
        for (std::string& line : std::span(log).subspan(logged)) {
            line += " (The tile was then made again in another way.)";
        }
    }
}

} // namespace

Result<TileMesh> make_tile_mesh(const Tile& tile, std::vector<std::string>& log) {
    const RecastPointer<rcContext> context = make_logging_context(log);
    std::optional<Floors> floors = find_floors(tile, *context);
    if (!floors) {
        return Error::literal(ErrorCode::over_limit, "Recast is out of memory");
    }
    erode(*floors, tile);

    for (int region_side = largest_region;; region_side /= 2) {
        Result<TilePolygons> polygons = make_sound_polygons(*floors, tile, region_side, log);
        if (!polygons) {
            return polygons.error();
        }
        if (!polygons->is_sound) {
            return Error::literal(ErrorCode::invalid_value,
                                  "Recast's polygons do not fit the floor; change cell_size");
        }
        TileMesh mesh{std::move((*polygons).mesh), {}};
        double excess = 0;
        for (int i = 0; i < mesh.polygons->npolys; ++i) {
            mesh.surfaces.push_back(fit_surface(*floors, corners_of(*mesh.polygons, i)));
            excess = std::max(excess, mesh.surfaces.back().excess);
        }
        if (excess <= harmless_excess) {
            return mesh;
        }
        if (region_side == smallest_region) {
            log.push_back(fmt::format("the ground is so uneven that the mesh is up to {:.2g} "
                                      "further from it than usual; lower tile_size",
                                      excess * tile.cell_height));
            return mesh;
        }
    }
}

} // namespace wits::detail::bake
