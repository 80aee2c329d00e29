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

constexpr std::size_t spare_entries = 4;

} // namespace

SpatialIndex::SpatialIndex(UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), added_(memory), cells_(memory),
      sorted_{std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory),
              {std::pmr::vector<float>(memory), std::pmr::vector<float>(memory)},
              std::pmr::vector<EntityId>(memory)},
      cell_starts_(memory) {}

void SpatialIndex::reserve(std::size_t count) {
    if (count <= added_.size()) {
        return;
    }
    added_.resize(count);
    cells_.resize(count);
    for (std::pmr::vector<float>* column :
         {&sorted_.x, &sorted_.y, &sorted_.z, &sorted_.extras.front(), &sorted_.extras.back()}) {
        column->resize(count + spare_entries);
    }
    sorted_.id.resize(count + spare_entries);
    cell_starts_.resize(std::size_t{side_for(count)} * side_for(count) + 1);
}

inline std::uint32_t SpatialIndex::cell_of(glm::vec3 position) const {
    const glm::dvec2 ground(to_ground(position, up_));
    return wrap(coordinate_of(ground.y)) * side_ + wrap(coordinate_of(ground.x));
}

void SpatialIndex::build(float cell_size) {
    crowding_ = 0;
    if (size_ == 0) {
        return;
    }
    side_ = side_for(size_);
    cells_per_unit_ = 1 / static_cast<double>(cell_size > 0 ? cell_size : fitting_cell_size());

    // A counting sort. Filling each cell from its end leaves its start in cell_starts_.
    const std::span starts(cell_starts_.data(), std::size_t{side_} * side_ + 1);
    std::fill(starts.begin(), starts.end(), 0);
    std::uint64_t pairs = 0;
    for (std::size_t i = 0; i < size_; ++i) {
        cells_[i] = cell_of(added_[i].position);
        pairs += starts[cells_[i]]++;
    }
    crowding_ = static_cast<float>(2 * pairs) / static_cast<float>(size_ + 1);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::size_t i = size_; i-- > 0;) {
        const std::uint32_t place = --starts[cells_[i]];
        const Item item = added_[i];
        sorted_.x[place] = item.position.x;
        sorted_.y[place] = item.position.y;
        sorted_.z[place] = item.position.z;
        sorted_.extras[0][place] = item.extras[0];
        sorted_.extras[1][place] = item.extras[1];
        sorted_.id[place] = item.id;
    }
}

float SpatialIndex::fitting_cell_size() const {
    float extent = 0;
    for (const Item& item : std::span(added_).first(size_)) {
        const glm::vec2 offset = to_ground(item.position - added_.front().position, up_);
        extent = std::max({extent, std::abs(offset.x), std::abs(offset.y)});
    }
    const float size = extent / static_cast<float>(side_);
    return size > 0 ? size : 1;
}

} // namespace wits::detail
