#pragma once

#include "adapters/bake/scene.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wits::detail::bake {

/// A triangle in the voxels of one tile.
struct TileTriangle {
    Triangle corners;
    /// 0 if it is no floor. Otherwise 1 more than the voxels that it rises across one cell.
    int rise = 0;
};

/// One tile, with a border of its neighbors' cells so that both agree on what lies between them.
/// Its lengths are in voxels, from the border's corner. That keeps Recast's own tolerances
/// independent of the game's unit.
struct Tile {
    int column = 0;
    int row = 0;
    int side = 0; ///< With both borders.
    int border = 0;
    int top = 0;            ///< No floor needs to know of anything above this.
    double base = 0;        ///< The height of voxel 0, in the game's unit.
    double cell_height = 0; ///< In the game's unit. Only a very tall tile raises the setting.

    // The body.
    double radius = 0;
    int height = 0;
    int climb = 0;

    std::vector<TileTriangle> triangles;
};

/// Lays square tiles over the floors of a level, and knows which triangles touch each. Tiles with
/// no floor do not exist, so a sparse level costs only what it holds.
class Tiling {
public:
    using Key = std::pair<int, int>; ///< Row and column.

    /// `cells` is the side of a tile. A level with no floor gets no tiles.
    static Result<Tiling> make(const Scene& scene, int cells);

    int cells() const { return cells_; }
    std::vector<Key> keys() const;
    Tile cut_out(Key key) const;

    /// The corner of tile (0, 0), in Detour's coordinates.
    DetourPoint origin() const;
    /// From a tile's voxels to Detour's coordinates. Two tiles give the same bits across for a
    /// point that they share, however far from the origin it is.
    DetourPoint place(const Tile& tile, const Point& point) const;
    /// The box around a tile, in the game's coordinates, for messages.
    std::string describe(const Tile& tile) const;

private:
    Tiling(const Scene& scene, int cells);

    /// In cells across, and in the game's unit upward.
    Triangle in_cells(Triangle corners) const;
    bool add_tiles_under(const Triangle& floor);
    void add_to_tiles(std::uint32_t triangle);

    const Scene* scene_;
    int cells_;
    int border_;
    Point origin_;
    std::map<Key, std::vector<std::uint32_t>> triangles_;
};

} // namespace wits::detail::bake
