#include <wits/world/detail/spatial_index.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wits::detail {

void SpatialIndex::build(float cell_size) {
    side_ = 1;
    while (std::size_t{side_} * side_ < added_.size()) {
        side_ *= 2;
    }
    cells_per_unit_ = 1 / static_cast<double>(cell_size > 0 ? cell_size : fitting_cell_size());

    // A counting sort. Filling each cell from its end leaves its start in cell_starts_.
    cell_starts_.assign(std::size_t{side_} * side_ + 1, 0);
    for (const Item& item : added_) {
        ++cell_starts_[cell_of(item.position)];
    }
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    sorted_.resize(added_.size());
    for (auto item = added_.rbegin(); item != added_.rend(); ++item) {
        sorted_[--cell_starts_[cell_of(item->position)]] = *item;
    }
}

float SpatialIndex::fitting_cell_size() const {
    float extent = 0;
    for (const Item& item : added_) {
        const glm::vec2 offset = to_ground(item.position - added_.front().position, up_);
        extent = std::max({extent, std::abs(offset.x), std::abs(offset.y)});
    }
    const float size = extent / static_cast<float>(side_);
    return size > 0 ? size : 1;
}

std::int64_t SpatialIndex::coordinate_of(double value) const {
    return static_cast<std::int64_t>(std::floor(std::clamp(value * cells_per_unit_, -1e18, 1e18)));
}

std::uint32_t SpatialIndex::wrap(std::int64_t coordinate) const {
    return static_cast<std::uint32_t>(coordinate) & (side_ - 1);
}

std::uint32_t SpatialIndex::cell_of(glm::vec3 position) const {
    const glm::dvec2 ground(to_ground(position, up_));
    return wrap(coordinate_of(ground.y)) * side_ + wrap(coordinate_of(ground.x));
}

SpatialIndex::Range SpatialIndex::range_around(float center, float radius) const {
    // A little wider, since the distance test that follows rounds to float.
    const double reach = static_cast<double>(radius) * (1 + 1e-6);
    const std::int64_t first = coordinate_of(static_cast<double>(center) - reach);
    const std::int64_t last = coordinate_of(static_cast<double>(center) + reach);
    return {wrap(first),
            static_cast<std::uint32_t>(std::min<std::int64_t>(last - first + 1, side_))};
}

SpatialIndex::Runs SpatialIndex::runs_in(std::uint32_t row, Range columns) const {
    const std::uint32_t* starts = &cell_starts_[std::size_t{wrap(row)} * side_];
    const std::uint32_t end = columns.first + columns.count;
    const std::uint32_t unwrapped_end = std::min(end, side_);
    const auto run = [&](std::uint32_t first, std::uint32_t last) {
        return std::span<const Item>(sorted_).subspan(starts[first], starts[last] - starts[first]);
    };
    return {{run(columns.first, unwrapped_end), run(0, end - unwrapped_end)}};
}

} // namespace wits::detail
