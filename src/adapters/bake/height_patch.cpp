#include "adapters/bake/height_patch.hpp"

namespace wits::detail::bake {
namespace {

/// Recast gives a polygon's corner the height of a kept floor in one of the four cells around it.
FloorIndex floor_at_corner(const Floors& floors, const Point& corner) {
    FloorIndex best = no_floor;
    double least = HeightPatch::unknown;
    const int x = round_down(corner.x);
    const int z = round_down(corner.z);
    for (const int row : {z - 1, z}) {
        const FloorIndex end = floors.starts[floors.cell(x + 1, row)];
        for (FloorIndex i = floors.starts[floors.cell(x - 1, row)]; i < end; ++i) {
            const double distance = std::abs(floors.all[i].y - corner.y);
            if (floors.all[i].is_kept && distance < least) {
                best = i;
                least = distance;
            }
        }
    }
    return best;
}

} // namespace

HeightPatch::HeightPatch(const Floors& floors, std::span<const Point> corners)
    : first_x_(round_down(extent(corners, &Point::x).low) - margin),
      first_z_(round_down(extent(corners, &Point::z).low) - margin),
      width_(static_cast<std::size_t>(extent(corners, &Point::x).high + margin - first_x_)),
      depth_(static_cast<std::size_t>(extent(corners, &Point::z).high + margin - first_z_)),
      heights_(width_ * depth_, unknown) {
    copy_tops(floors, corners);
    // A floor's height is that of its highest point. On any plane, the lowest of four cells has
    // that point at the corner that they share.
    for (std::size_t i = heights_.size() - 1; i >= width_; --i) {
        heights_[i] = std::min(heights_[i], heights_[i - width_]);
    }
    for (std::size_t i = heights_.size() - 1; i > 0; --i) {
        heights_[i] = std::min(heights_[i], heights_[i - 1]);
    }
}

/// It spreads from the corners over joined floors, and stays near the polygon so that it cannot
/// come round to another storey.
void HeightPatch::copy_tops(const Floors& floors, std::span<const Point> corners) {
    std::vector<Interval> rows(depth_);
    for (std::size_t row = 0; row < depth_; ++row) {
        const double z = first_z_ + static_cast<double>(row);
        const Interval covered = extent_in_strip(corners, {z + 1 - margin, z + margin});
        rows[row] = {std::max(covered.low - margin, first_x_ + 0.0),
                     std::min(covered.high + margin, first_x_ + static_cast<double>(width_)) - 1};
    }
    std::vector<FloorIndex> reached;
    const auto reach = [&](FloorIndex next) {
        if (next == no_floor) {
            return;
        }
        const Floor& floor = floors.all[next];
        const auto row = static_cast<std::size_t>(floor.z - first_z_);
        if (row < depth_ && floor.x >= rows[row].low && floor.x <= rows[row].high) {
            if (int& height = heights_[index(floor.x, floor.z)]; height == unknown) {
                height = floor.y;
                reached.push_back(next);
            }
        }
    };
    for (const Point& corner : corners) {
        reach(floor_at_corner(floors, corner));
    }
    std::size_t visited = 0;
    while (visited < reached.size()) {
        for (const FloorIndex next : floors.all[reached[visited++]].neighbors) {
            reach(next);
        }
    }
}

std::optional<double> HeightPatch::height_between(double x, double z) const {
    const int column = round_down(x);
    const int row = round_down(z);
    const std::array<int, 4> around{height(column, row), height(column + 1, row),
                                    height(column, row + 1), height(column + 1, row + 1)};
    if (std::find(around.begin(), around.end(), unknown) != around.end()) {
        return std::nullopt;
    }
    const double first = around[0] + (x - column) * (around[1] - around[0]);
    const double second = around[2] + (x - column) * (around[3] - around[2]);
    return first + (z - row) * (second - first);
}

double HeightPatch::tolerance(int x, int z) const {
    constexpr double on_slopes = 3;
    const int here = height(x, z);
    int bend = 0;
    bool is_level = true;
    const auto compare = [&](int before, int after) {
        if (before != unknown && after != unknown) {
            bend = std::max(bend, std::abs(before + after - 2 * here));
            is_level = is_level && before == here && after == here;
        }
    };
    for (const int reach : {1, 2}) {
        compare(height(x - reach, z), height(x + reach, z));
        compare(height(x, z - reach), height(x, z + reach));
        compare(height(x - reach, z - reach), height(x + reach, z + reach));
        compare(height(x - reach, z + reach), height(x + reach, z - reach));
    }
    return is_level ? level_tolerance : std::max(on_slopes, level_tolerance + bend);
}

} // namespace wits::detail::bake
