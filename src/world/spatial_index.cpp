#include <wits/world/detail/spatial_index.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wits::detail {

namespace {

std::uint32_t side_for(std::size_t count) {
    std::uint32_t side = 1;
    while (std::size_t{side} * side < count) {
        side *= 2;
    }
    return side;
}

constexpr std::size_t spare_entries = 3;

} // namespace

SpatialIndex::SpatialIndex(UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), added_(memory), cells_(memory),
      sorted_{std::pmr::vector<float>(memory), std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory), std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory), std::pmr::vector<EntityId>(memory)},
      cell_starts_(memory) {}

void SpatialIndex::reserve(std::size_t count) {
    added_.reserve(count);
    cells_.reserve(count);
    for (std::pmr::vector<float>* column :
         {&sorted_.x, &sorted_.y, &sorted_.z, &sorted_.middle, &sorted_.strength}) {
        column->reserve(count + spare_entries);
    }
    sorted_.id.reserve(count + spare_entries);
    cell_starts_.reserve(std::size_t{side_for(count)} * side_for(count) + 1);
}

void SpatialIndex::build(float cell_size) {
    side_ = side_for(added_.size());
    cells_per_unit_ = 1 / static_cast<double>(cell_size > 0 ? cell_size : fitting_cell_size());

    // A counting sort. Filling each cell from its end leaves its start in cell_starts_.
    cell_starts_.assign(std::size_t{side_} * side_ + 1, 0);
    cells_.clear();
    for (const Item& item : added_) {
        ++cell_starts_[cells_.emplace_back(cell_of(item.position))];
    }
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    for (std::pmr::vector<float>* column :
         {&sorted_.x, &sorted_.y, &sorted_.z, &sorted_.middle, &sorted_.strength}) {
        column->resize(added_.size() + spare_entries);
    }
    sorted_.id.resize(added_.size() + spare_entries);
    for (std::size_t i = added_.size(); i-- > 0;) {
        const std::uint32_t place = --cell_starts_[cells_[i]];
        sorted_.x[place] = added_[i].position.x;
        sorted_.y[place] = added_[i].position.y;
        sorted_.z[place] = added_[i].position.z;
        sorted_.middle[place] = added_[i].middle;
        sorted_.strength[place] = added_[i].strength;
        sorted_.id[place] = added_[i].id;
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
    const double cells = std::clamp(value * cells_per_unit_, -1e18, 1e18);
    const auto toward_zero = static_cast<std::int64_t>(cells);
    return toward_zero - (static_cast<double>(toward_zero) > cells ? 1 : 0);
}

std::uint32_t SpatialIndex::wrap(std::int64_t coordinate) const {
    return static_cast<std::uint32_t>(coordinate) & (side_ - 1);
}

std::uint32_t SpatialIndex::cell_of(glm::vec3 position) const {
    const glm::dvec2 ground(to_ground(position, up_));
    return wrap(coordinate_of(ground.y)) * side_ + wrap(coordinate_of(ground.x));
}

SpatialIndex::Range SpatialIndex::range_of(float center, float low, float high) const {
    // A little wider, since the tests that follow round to float.
    const auto edge = [&](float offset) {
        return coordinate_of(static_cast<double>(center) +
                             static_cast<double>(offset) * (1 + 1e-6));
    };
    const std::int64_t first = edge(low);
    return {wrap(first),
            static_cast<std::uint32_t>(std::min<std::int64_t>(edge(high) - first + 1, side_))};
}

} // namespace wits::detail
