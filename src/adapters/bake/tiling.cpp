#include "adapters/bake/tiling.hpp"

#include <fmt/format.h>

namespace wits::detail::bake {
namespace {

constexpr std::size_t most_tiles = 65'536;
constexpr double tallest_tile = 65'000; // Recast's polygons hold their heights in 16 bits.

/// A float has 24 bits, and must tell half cells apart.
constexpr double furthest_cell = 1 << 23;

/// In voxels. Games put walls and floors at round coordinates, where rounding errors would decide
/// which voxel they fall into, and so the grid is shifted off those.
constexpr double shift_across = 0.382;
constexpr double shift_upward = 0.073;

} // namespace

/// The border holds all that can affect a cell of the tile: an obstacle a radius away, and the
/// floor a radius beyond that, which decides whether the body can step over the obstacle.
Tiling::Tiling(const Scene& scene, int cells)
    : scene_(&scene), cells_(cells),
      border_(2 * round_up(scene.body.radius / scene.body.cell_size) + 3) {}

Result<Tiling> Tiling::make(const Scene& scene, int cells) {
    Tiling tiling(scene, cells);
    Interval x;
    Interval z;
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        if (const Triangle corners = scene.triangle(i); scene.is_floor(corners)) {
            for (const Point& corner : corners) {
                x.include(corner.x);
                z.include(corner.z);
            }
        }
    }
    if (x.is_empty()) {
        return tiling;
    }
    const double cell = scene.body.cell_size;
    if (std::max({-x.low, x.high, -z.low, z.high}) > furthest_cell * cell) {
        return Error(ErrorCode::over_limit,
                     fmt::format("a floor is more than {:g} from the origin, where a float cannot "
                                 "tell its cells apart; move the level, or raise cell_size",
                                 furthest_cell * cell));
    }
    tiling.origin_ = {x.low - shift_across * cell, 0, z.low - shift_across * cell};
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        const Triangle corners = scene.triangle(i);
        if (scene.is_floor(corners) && !tiling.add_tiles_under(tiling.in_cells(corners))) {
            return Error(ErrorCode::over_limit,
                         fmt::format("the floors cover more than {} tiles; raise cell_size or "
                                     "tile_size, or leave out what is not walked on",
                                     most_tiles));
        }
    }
    for (std::size_t i = 0; i < scene.triangle_count(); ++i) {
        tiling.add_to_tiles(static_cast<std::uint32_t>(i));
    }
    return tiling;
}

Triangle Tiling::in_cells(Triangle corners) const {
    for (Point& corner : corners) {
        corner.x = (corner.x - origin_.x) / scene_->body.cell_size;
        corner.z = (corner.z - origin_.z) / scene_->body.cell_size;
    }
    return corners;
}

bool Tiling::add_tiles_under(const Triangle& floor) {
    const double side = cells_;
    const Interval rows = extent(floor, &Point::z);
    for (int row = round_down(rows.low / side); row * side <= rows.high; ++row) {
        const Interval columns = extent_in_strip(floor, {row * side, (row + 1) * side});
        if (columns.is_empty()) {
            continue;
        }
        for (int column = round_down(columns.low / side); column * side <= columns.high; ++column) {
            triangles_.try_emplace({row, column});
        }
        if (triangles_.size() > most_tiles) {
            return false;
        }
    }
    return true;
}

/// It visits only tiles that exist, since a sky can be far larger than the level.
void Tiling::add_to_tiles(std::uint32_t triangle) {
    const Triangle corners = in_cells(scene_->triangle(triangle));
    const double side = cells_;
    const auto tile_at = [&](double cell) {
        return round_down(std::clamp(cell, -1.0, 4 * furthest_cell) / side);
    };
    const Interval rows = extent(corners, &Point::z);
    auto next = triangles_.lower_bound({tile_at(rows.low - border_), 0});
    while (next != triangles_.end() && next->first.first <= tile_at(rows.high + border_)) {
        const int row = next->first.first;
        const Interval columns =
            extent_in_strip(corners, {row * side - border_, (row + 1) * side + border_});
        const Key last{row, tile_at(columns.high + border_)};
        for (auto tile = triangles_.lower_bound({row, tile_at(columns.low - border_)});
             tile != triangles_.end() && tile->first <= last; ++tile) {
            tile->second.push_back(triangle);
        }
        next = triangles_.lower_bound({row + 1, 0});
    }
}

std::vector<Tiling::Key> Tiling::keys() const {
    std::vector<Key> keys;
    keys.reserve(triangles_.size());
    for (const auto& tile : triangles_) {
        keys.push_back(tile.first);
    }
    return keys;
}

Tile Tiling::cut_out(Key key) const {
    const BakeSettings& body = scene_->body;
    Tile tile;
    tile.row = key.first;
    tile.column = key.second;
    tile.side = cells_ + 2 * border_;
    tile.border = border_;

    Interval floors;
    std::vector<double> rises; // Across one cell in the game's unit, or -1 for what is no floor.
    for (const std::uint32_t index : triangles_.find(key)->second) {
        const Triangle given = scene_->triangle(index);
        Triangle corners = in_cells(given);
        for (Point& corner : corners) {
            corner.x -= tile.column * cells_ - border_;
            corner.z -= tile.row * cells_ - border_;
        }
        ClippedTriangle clipped(corners);
        clipped.clip(&Point::x, {0, static_cast<double>(tile.side)});
        clipped.clip(&Point::z, {0, static_cast<double>(tile.side)});
        const std::span<const Point> part = clipped.corners();
        double rise = -1;
        if (scene_->is_floor(given)) {
            const Plane plane(given);
            rise = (std::abs(plane.rise_x) + std::abs(plane.rise_z)) * body.cell_size;
            for (const Point& corner : part) {
                floors.include(corner.y);
            }
        }
        for (std::size_t i = 2; i < part.size(); ++i) {
            tile.triangles.push_back({{part[0], part[i - 1], part[i]}});
            rises.push_back(rise);
        }
    }
    floors = floors.is_empty() ? Interval{0, 0} : floors;

    // Every tile's base is on the same grid, so that a floor has one height in all of them.
    const Interval needed{floors.low - body.height, floors.high + 2.0 * body.height};
    double voxel = body.cell_height;
    while (needed.high - needed.low > tallest_tile * voxel) {
        voxel *= 2;
    }
    tile.cell_height = voxel;
    tile.base = (std::floor(needed.low / voxel) + shift_upward) * voxel;
    tile.top = round_up((needed.high - tile.base) / voxel);
    tile.radius = double{body.radius} / body.cell_size;
    // Rounding can take a voxel from a gap and add one to a step. The body gets the benefit.
    tile.height = round_down(body.height / voxel + 1e-3) - 1;
    tile.climb = std::max(round_up(body.climb / voxel - 1e-3), 1);
    for (std::size_t i = 0; i < rises.size(); ++i) {
        for (Point& corner : tile.triangles[i].corners) {
            corner.y = (corner.y - tile.base) / voxel;
        }
        tile.triangles[i].rise =
            rises[i] < 0 ? 0 : 1 + round_up(std::min(rises[i] / voxel, tallest_tile));
    }
    return tile;
}

DetourPoint Tiling::origin() const {
    return {static_cast<float>(origin_.x), 0, static_cast<float>(origin_.z)};
}

DetourPoint Tiling::place(const Tile& tile, const Point& point) const {
    const double cell = scene_->body.cell_size;
    return {static_cast<float>(origin_.x + (point.x + (tile.column * cells_ - border_)) * cell),
            static_cast<float>(tile.base + point.y * tile.cell_height),
            static_cast<float>(origin_.z + (point.z + (tile.row * cells_ - border_)) * cell)};
}

std::string Tiling::describe(const Tile& tile) const {
    const auto corner = [&](double across, double height) {
        return from_detour(place(tile, {across, height, across}).data(), scene_->up);
    };
    const glm::vec3 a = corner(border_, tile.height);
    const glm::vec3 b = corner(border_ + cells_, tile.top - tile.height);
    return fmt::format("between ({:g}, {:g}, {:g}) and ({:g}, {:g}, {:g})", std::min(a.x, b.x),
                       std::min(a.y, b.y), std::min(a.z, b.z), std::max(a.x, b.x),
                       std::max(a.y, b.y), std::max(a.z, b.z));
}

} // namespace wits::detail::bake
