#include "adapters/bake/floors.hpp"

#include <Recast.h>

#include <tuple>

namespace wits::detail::bake {
namespace {

/// A heightfield is 8,191 voxels tall, so a taller tile is voxelized in bands. Each has a margin
/// above and below, in which Recast's clamping does no harm.
constexpr int band_margin = 256;
constexpr int band_height = RC_SPAN_MAX_HEIGHT - 2 * band_margin;
constexpr int open_sky = 1 << 20;

using Band = RecastPointer<rcHeightfield>;

/// A triangle's rise travels through Recast as its area, of which the last stands for all beyond.
constexpr int largest_area = RC_WALKABLE_AREA;

bool voxelize(std::span<const TileTriangle* const> triangles, const Tile& tile, int bottom,
              rcHeightfield& band, rcContext& context) {
    const auto side = static_cast<float>(tile.side);
    const DetourPoint low{0, 0, 0};
    const DetourPoint high{side, RC_SPAN_MAX_HEIGHT - 1, side};
    if (!rcCreateHeightfield(&context, band, tile.side, tile.side, low.data(), high.data(), 1, 1)) {
        return false;
    }
    const auto in_band = [&](const Point& point) {
        // Recast converts heights to integers, which those of a distant sky would overflow.
        return DetourPoint{static_cast<float>(point.x),
                           static_cast<float>(std::clamp(point.y - bottom, -1e9, 1e9)),
                           static_cast<float>(point.z)};
    };
    for (const TileTriangle* each : triangles) {
        const auto& [a, b, c] = each->corners;
        if (!rcRasterizeTriangle(&context, in_band(a).data(), in_band(b).data(), in_band(c).data(),
                                 static_cast<unsigned char>(std::min(each->rise, largest_area)),
                                 band, tile.climb)) {
            return false;
        }
    }
    return true;
}

/// Adds the tops of one cell's solids that have room for the body.
void add_floors(std::span<const Band> bands, const Tile& tile, int steepest_rise, int x, int z,
                Floors& floors) {
    const std::size_t cell = floors.cell(x, z);
    const std::size_t first = floors.all.size();
    int start = 0;
    for (const Band& band : bands) {
        const int end = start + band_height;
        for (const rcSpan* span = band->spans[cell]; span != nullptr; span = span->next) {
            const int bottom = static_cast<int>(span->smin) + start - band_margin;
            const int top = static_cast<int>(span->smax) + start - band_margin;
            if (top <= start || bottom >= end) {
                continue;
            }
            if (floors.all.size() > first) {
                floors.all.back().ceiling = bottom;
                if (bottom - floors.all.back().y < tile.height) {
                    floors.all.pop_back();
                }
            }
            const auto area = top < tile.top ? static_cast<int>(span->area) : 0;
            floors.all.push_back({.x = x,
                                  .z = z,
                                  .y = top,
                                  .ceiling = open_sky,
                                  .rise = area == largest_area ? steepest_rise : area});
        }
        start = end;
    }
}

/// The floor in the next cell that the body can step to, even if that floor is too steep.
FloorIndex find_step(const Floors& floors, const Tile& tile, const Floor& from, Side side) {
    const int x = from.x + side_x[side];
    const int z = from.z + side_z[side];
    if (!floors.has_cell(x, z)) {
        return no_floor;
    }
    const std::size_t cell = floors.cell(x, z);
    for (FloorIndex i = floors.starts[cell]; i < floors.starts[cell + 1]; ++i) {
        const Floor& to = floors.all[i];
        const Floor& upper = to.y > from.y ? to : from;
        const int ceiling = to.ceiling < from.ceiling ? to.ceiling : from.ceiling;
        const int slope = upper.rise > 0 ? upper.rise - 1 : 0;
        if (std::abs(to.y - from.y) <= tile.climb + slope && ceiling - upper.y >= tile.height) {
            return i;
        }
    }
    return no_floor;
}

/// Makes floors of steep things that one step clears, such as a beveled curb or a pipe: they have
/// a floor on both sides, and are no higher than the climb and no wider than the radius.
void allow_steps_over(Floors& floors, const Tile& tile) {
    const auto widest = static_cast<std::size_t>(round_up(tile.radius));
    std::vector<FloorIndex> allowed;
    for (FloorIndex first = 0; first < floors.all.size(); ++first) {
        if (floors.all[first].rise > 0) {
            continue;
        }
        for (const auto& [back, ahead] : {std::pair(less_x, more_x), std::pair(less_z, more_z)}) {
            const FloorIndex start = find_step(floors, tile, floors.all[first], back);
            if (start == no_floor || floors.all[start].rise == 0) {
                continue;
            }
            const std::size_t before = allowed.size();
            Interval heights;
            heights.include(floors.all[start].y);
            FloorIndex next = first;
            while (next != no_floor && floors.all[next].rise == 0 &&
                   allowed.size() - before < widest) {
                allowed.push_back(next);
                heights.include(floors.all[next].y);
                next = find_step(floors, tile, floors.all[next], ahead);
            }
            const bool lands = next != no_floor && floors.all[next].rise > 0;
            if (lands) {
                heights.include(floors.all[next].y);
            }
            if (!lands || heights.high - heights.low > tile.climb) {
                allowed.resize(before);
            }
        }
    }
    for (const FloorIndex index : allowed) {
        floors.all[index].rise = 1;
    }
}

void join_floors(Floors& floors, const Tile& tile) {
    for (FloorIndex i = 0; i < floors.all.size(); ++i) {
        Floor& from = floors.all[i];
        from.is_kept = from.rise > 0;
        const auto join = [&](Side ahead, Side back) {
            const FloorIndex next = find_step(floors, tile, from, ahead);
            if (next == no_floor) {
                return;
            }
            if (Floor& to = floors.all[next]; to.rise > 0 && to.neighbors[back] == no_floor) {
                from.neighbors[ahead] = next;
                to.neighbors[back] = i;
            }
        };
        if (from.is_kept) {
            join(more_x, less_x);
            join(more_z, less_z);
        }
    }
}

} // namespace

std::optional<Floors> find_floors(const Tile& tile, rcContext& context) {
    // Where solids merge, Recast keeps the area of the later triangle unless the earlier one's top
    // is near the merged top. So floors go first, the steepest of them last, and then the walls.
    std::vector<const TileTriangle*> triangles;
    int steepest_rise = 0;
    for (const TileTriangle& each : tile.triangles) {
        triangles.push_back(&each);
        steepest_rise = std::max(steepest_rise, each.rise);
    }
    std::sort(triangles.begin(), triangles.end(), [](const auto* a, const auto* b) {
        return std::tuple(a->rise == 0, a->rise, a) < std::tuple(b->rise == 0, b->rise, b);
    });
    std::vector<Band> bands;
    for (int start = 0; start < tile.top; start += band_height) {
        const Band& band = bands.emplace_back(rcAllocHeightfield(), rcFreeHeightField);
        if (!band || !voxelize(triangles, tile, start - band_margin, *band, context)) {
            return std::nullopt;
        }
    }

    Floors floors;
    floors.side = tile.side;
    floors.all.reserve(floors.cell(0, tile.side));
    floors.starts.reserve(floors.cell(1, tile.side));
    for (int z = 0; z < tile.side; ++z) {
        for (int x = 0; x < tile.side; ++x) {
            floors.starts.push_back(static_cast<FloorIndex>(floors.all.size()));
            add_floors(bands, tile, steepest_rise, x, z, floors);
        }
    }
    floors.starts.push_back(static_cast<FloorIndex>(floors.all.size()));
    allow_steps_over(floors, tile);
    join_floors(floors, tile);
    return floors;
}

} // namespace wits::detail::bake
