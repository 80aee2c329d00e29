// How a WallIndex sorts its walls into bins.

#include <wits/world/detail/wall_index.hpp>

#include "core/median_value.hpp"
#include "core/plane.hpp"
#include "nav/space/box_tree.hpp"
#include "world/bin_walk.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace wits::detail {
namespace {

/// Each layer's bins are this many times as wide as those of the one before. A wall goes in the
/// first layer in which it is no longer than this many bins.
constexpr double layer_growth = 8;

/// So few walls are quicker to test than to look up.
constexpr std::size_t most_walls_in_one_bin = 4;

std::uint32_t side_for_walls(std::size_t count) {
    return std::bit_ceil(
        static_cast<std::uint32_t>(std::ceil(std::sqrt(static_cast<double>(count)))));
}

} // namespace

/// How many others have their first end in the same bin as a wall's, on average.
double WallIndex::crowding_in(const WallLayer& layer) {
    bin_starts_.assign(std::size_t{layer.side} * layer.side, 0);
    std::uint64_t pairs = 0;
    for (const Wall& wall : walls_) {
        const glm::dvec2 place = glm::dvec2(to_ground(wall.from, up_)) * layer.bins_per_unit;
        pairs += bin_starts_[layer.bin_at(whole_below(place.x), whole_below(place.y))]++;
    }
    return 2 * static_cast<double>(pairs) / static_cast<double>(walls_.size());
}

/// It starts from the walls' extent, and shrinks the bins until each has a few walls. So neither a
/// far wall nor a second town makes them too large.
double WallIndex::fitting_bin_size() {
    GroundBox bounds;
    MedianValue length;
    for (const Wall& wall : walls_) {
        bounds.include(to_ground(wall.from, up_));
        bounds.include(to_ground(wall.to, up_));
        length.add(ground_distance(wall.from, wall.to, up_));
    }
    const glm::dvec2 extent = glm::dvec2(bounds.high) - glm::dvec2(bounds.low);
    const double least = std::max(static_cast<double>(length.value()) / 4, 1e-6);
    double size = std::max(extent.x, extent.y) / std::sqrt(static_cast<double>(walls_.size()));
    while (size > least) {
        const double crowding = crowding_in({1 / size, side_for_walls(walls_.size())});
        if (crowding <= 2) {
            break;
        }
        size *= std::clamp(std::sqrt(1 / crowding), 0.25, 0.7);
    }
    return std::max(size, least);
}

void WallIndex::sort_into_bins() {
    layers_.clear();
    has_low_walls_ =
        std::any_of(walls_.begin(), walls_.end(), [](const Wall& wall) { return wall.height > 0; });
    std::uint32_t bins = 0;
    std::size_t placed = 0;
    for (double size = walls_.empty() ? 0 : fitting_bin_size(); placed < walls_.size();
         size *= layer_growth) {
        const double longest = layer_growth * size;
        const auto fits = [&](const Wall& wall) { return length_of(wall) <= longest; };
        const auto fitting =
            static_cast<std::size_t>(std::count_if(walls_.begin(), walls_.end(), fits));
        if (const std::size_t count = fitting - std::exchange(placed, fitting); count > 0) {
            const bool is_one_bin = count <= most_walls_in_one_bin;
            layers_.push_back(
                {is_one_bin ? 0 : 1 / size, is_one_bin ? 1 : side_for_walls(count), bins, longest});
            bins += layers_.back().side * layers_.back().side;
        }
    }
    fill_bins(bins);
}

double WallIndex::length_of(const Wall& wall) const {
    return static_cast<double>(ground_distance(wall.from, wall.to, up_));
}

void WallIndex::fill_bins(std::size_t bins) {
    // Calls `visit(bin, repeats)` for each bin that a wall is in.
    const auto for_each_bin_of = [&](const Wall& wall, auto visit) {
        const WallLayer& layer =
            *std::find_if(layers_.begin(), layers_.end(),
                          [&](const WallLayer& each) { return length_of(wall) <= each.longest; });
        std::int64_t above_first = 1;
        std::int64_t above_last = 0;
        any_bin_row(layer, to_ground(wall.from, up_), to_ground(wall.to, up_), 0,
                    [&](std::int64_t row, std::int64_t first, std::int64_t last) {
                        for (std::int64_t column = first; column <= last; ++column) {
                            const bool is_above = column >= above_first && column <= above_last;
                            visit(layer.bin_at(column, row),
                                  (column > first ? 1 : 0) | (is_above ? 2 : 0));
                        }
                        above_first = first;
                        above_last = last;
                        return false;
                    });
    };
    bin_starts_.assign(bins + 1, 0);
    for (const Wall& wall : walls_) {
        for_each_bin_of(wall, [&](std::size_t bin, int /*repeats*/) { ++bin_starts_[bin]; });
    }
    std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());

    members_.resize(bin_starts_.back());
    for (std::uint32_t i = 0; i < walls_.size(); ++i) {
        const glm::vec2 a = to_ground(walls_[i].from, up_);
        const glm::vec2 b = to_ground(walls_[i].to, up_);
        const std::array box{std::min(a.x, b.x), std::min(a.y, b.y), -std::max(a.x, b.x),
                             -std::max(a.y, b.y)};
        for_each_bin_of(walls_[i], [&](std::size_t bin, int repeats) {
            members_[--bin_starts_[bin]] = {
                box, a, b, i, walls_[i].height > 0, static_cast<std::uint8_t>(repeats)};
        });
    }
}

} // namespace wits::detail
