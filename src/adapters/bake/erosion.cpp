#include "adapters/bake/erosion.hpp"

namespace wits::detail::bake {
namespace {

/// Cells that a floor's center must keep from a wall, beyond the radius. They make up for the
/// cell's own corners, and for the straightening of the outline.
constexpr double wall_margin = 0.9;
/// The same for the center of the cell that holds a ledge. No body catches on a ledge.
constexpr double ledge_margin = 0.25;

/// Finds the points of a tile's triangles that are in the body's way in one cell.
class WallFinder {
public:
    explicit WallFinder(const Tile& tile)
        : tile_(tile), buckets_across_(bucket_of(tile.side) + 1),
          buckets_(buckets_across_ * buckets_across_) {
        for (const TileTriangle& each : tile.triangles) {
            const Entry entry{&each.corners, extent(each.corners, &Point::x),
                              extent(each.corners, &Point::y), extent(each.corners, &Point::z)};
            for (std::size_t row = bucket_of(entry.z.low); row <= bucket_of(entry.z.high); ++row) {
                for (std::size_t column = bucket_of(entry.x.low); column <= bucket_of(entry.x.high);
                     ++column) {
                    buckets_[row * buckets_across_ + column].push_back(entries_.size());
                }
            }
            entries_.push_back(entry);
        }
    }

    /// Adds the corners of what lies between the climb and the height above `floor_y`. They are
    /// rounded to 8 by 8 places, which bounds their number however fine the triangles are.
    void add_points(int x, int z, int floor_y, std::vector<Point>& points) const {
        const Interval across{x + 0.0, x + 1.0};
        const Interval along{z + 0.0, z + 1.0};
        const Interval upward{floor_y + tile_.climb + 0.0, floor_y + tile_.height + 0.0};
        std::uint64_t taken = 0;
        for (const std::size_t index : buckets_[bucket_of(z) * buckets_across_ + bucket_of(x)]) {
            const Entry& entry = entries_[index];
            if (!entry.y.overlaps(upward) || !entry.x.overlaps(across) ||
                !entry.z.overlaps(along)) {
                continue;
            }
            ClippedTriangle part(*entry.corners);
            part.clip(&Point::x, across);
            part.clip(&Point::z, along);
            part.clip(&Point::y, upward);
            for (const Point& corner : part.corners()) {
                const int column = round_down((corner.x - x) * 7 + 0.5);
                const int row = round_down((corner.z - z) * 7 + 0.5);
                const std::uint64_t bit = std::uint64_t{1} << (8 * row + column);
                if ((taken & bit) == 0) {
                    taken |= bit;
                    points.push_back({x + column / 7.0, 0, z + row / 7.0});
                }
            }
        }
    }

private:
    struct Entry {
        const Triangle* corners;
        Interval x, y, z;
    };

    static std::size_t bucket_of(double cell) { return static_cast<std::size_t>(cell + 8) / 8; }

    const Tile& tile_;
    std::size_t buckets_across_;
    std::vector<Entry> entries_;
    std::vector<std::vector<std::size_t>> buckets_;
};

/// Clears the floors around obstacles. It spreads from floor to floor, so that an obstacle does
/// not affect another storey.
class Eraser {
public:
    explicit Eraser(Floors& floors) : floors_(floors), visits_(floors.all.size()) {}

    void erase_near(FloorIndex start, std::span<const Point> points, double distance) {
        ++visit_;
        visits_[start] = visit_;
        open_.assign(1, start);
        while (!open_.empty()) {
            Floor& floor = floors_.all[open_.back()];
            open_.pop_back();
            floor.is_kept = false;
            for (const FloorIndex next : floor.neighbors) {
                if (next != no_floor && visits_[next] != visit_) {
                    visits_[next] = visit_;
                    if (is_near(floors_.all[next], points, distance)) {
                        open_.push_back(next);
                    }
                }
            }
        }
    }

private:
    static bool is_near(const Floor& floor, std::span<const Point> points, double distance) {
        for (const Point& point : points) {
            const double x = floor.x + 0.5 - point.x;
            const double z = floor.z + 0.5 - point.z;
            if (x * x + z * z < distance * distance) {
                return true;
            }
        }
        return false;
    }

    Floors& floors_;
    std::vector<std::uint32_t> visits_;
    std::uint32_t visit_ = 0;
    std::vector<FloorIndex> open_;
};

} // namespace

void erode(Floors& floors, const Tile& tile) {
    const WallFinder walls(tile);
    Eraser eraser(floors);
    std::vector<Point> points;
    for (FloorIndex i = 0; i < floors.all.size(); ++i) {
        const Floor& floor = floors.all[i];
        bool is_ledge = false;
        points.clear();
        for (std::size_t side = 0; side < 4 && floor.rise > 0; ++side) {
            if (floor.neighbors[side] != no_floor) {
                continue;
            }
            const int x = floor.x + side_x[side];
            const int z = floor.z + side_z[side];
            if (floors.has_cell(x, z)) {
                const std::size_t before = points.size();
                walls.add_points(x, z, floor.y, points);
                is_ledge = is_ledge || points.size() == before;
            }
        }
        if (!points.empty()) {
            eraser.erase_near(i, points, tile.radius + wall_margin);
        }
        if (is_ledge) {
            const Point center{floor.x + 0.5, 0, floor.z + 0.5};
            eraser.erase_near(i, {&center, 1}, tile.radius + ledge_margin);
        }
    }
}

} // namespace wits::detail::bake
