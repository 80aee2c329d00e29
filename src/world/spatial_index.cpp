#include <wits/world/detail/spatial_index.hpp>

#include <numeric>
#include <tuple>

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
constexpr std::uint32_t largest_leaf = 16;

} // namespace

SpatialIndex::SpatialIndex(UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), added_(memory), order_(memory),
      sorted_{std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory),
              std::pmr::vector<float>(memory),
              {std::pmr::vector<float>(memory), std::pmr::vector<float>(memory)},
              std::pmr::vector<EntityId>(memory)},
      cell_starts_(memory), clusters_(memory) {}

void SpatialIndex::reserve(std::size_t count) {
    if (count <= added_.size()) {
        return;
    }
    added_.resize(count);
    order_.resize(count);
    for (std::pmr::vector<float>* column :
         {&sorted_.x, &sorted_.y, &sorted_.z, &sorted_.extras.front(), &sorted_.extras.back()}) {
        column->resize(count + spare_entries);
    }
    sorted_.id.resize(count + spare_entries);
    cell_starts_.resize(4 * count + 1); // A layer has fewer than four cells an item.
    clusters_.reserve(4 * count / largest_leaf);
}

/// Returns how many cells there are in all.
std::size_t SpatialIndex::lay_out(const Sorting& sorting) {
    std::array<std::size_t, layer_count> counts{size_};
    for (const Item& item : std::span(added_).first(size_)) {
        if (item.group != 0) {
            --counts[0];
            ++counts[item.group];
        }
    }
    std::uint32_t cells = 0;
    layers_in_use_ = 0;
    for (std::size_t i = 0; i < layer_count; ++i) {
        layers_[i] = {};
        if (counts[i] > 0) {
            const std::uint32_t side = side_for(counts[i]);
            const float size =
                sorting.cell_sizes[i] > 0 ? sorting.cell_sizes[i] : fitting_cell_size(side);
            layers_[i] = {1 / static_cast<double>(size), side, cells};
            cells += side * side;
            layers_in_use_ = i + 1;
        }
    }
    return cells;
}

/// It goes by the middle half of a sample, so that a stray point counts for nothing.
float SpatialIndex::fitting_cell_size(std::uint32_t side) const {
    std::array<float, 32> sample{};
    const std::size_t count = std::min(sample.size(), size_);
    float spread = 0;
    for (const int axis : {0, 1}) {
        for (std::size_t i = 0; i < count; ++i) {
            sample[i] = to_ground(added_[i * size_ / count].position, up_)[axis];
        }
        std::sort(sample.data(), sample.data() + count);
        spread = std::max(spread, sample[count - 1 - count / 4] - sample[count / 4]);
    }
    const float size = 2 * spread / static_cast<float>(side);
    return size > 0 ? size : 1;
}

void SpatialIndex::build(const Sorting& sorting) {
    crowding_ = 0;
    clusters_.clear();
    least_throng_ = UINT32_MAX;
    const std::size_t cells = lay_out(sorting);
    if (size_ == 0) {
        return;
    }

    // A counting sort. Filling each cell from its end leaves its start in cell_starts_.
    const std::span starts(cell_starts_.data(), cells + 1);
    std::fill(starts.begin(), starts.end(), 0);
    std::uint64_t pairs = 0;
    std::uint32_t fullest = 0;
    for (Item& item : std::span(added_).first(size_)) {
        const Layer& layer = layers_[item.group];
        const glm::dvec2 ground(to_ground(item.position, up_));
        item.group = layer.first_cell + layer.wrap(layer.coordinate_of(ground.y)) * layer.side +
                     layer.wrap(layer.coordinate_of(ground.x));
        pairs += starts[item.group];
        fullest = std::max(fullest, ++starts[item.group]);
    }
    crowding_ = static_cast<float>(2 * pairs) / static_cast<float>(size_ + 1);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto i = static_cast<std::uint32_t>(size_); i-- > 0;) {
        order_[--starts[added_[i].group]] = i;
    }
    if (fullest >= sorting.least_throng) {
        add_throngs(sorting, cells);
    }

    for (std::size_t place = 0; place < size_; ++place) {
        const Item& item = added_[order_[place]];
        sorted_.x[place] = item.position.x;
        sorted_.y[place] = item.position.y;
        sorted_.z[place] = item.position.z;
        sorted_.extras[0][place] = item.extras[0];
        sorted_.extras[1][place] = item.extras[1];
        sorted_.id[place] = item.id;
    }
}

void SpatialIndex::add_throngs(const Sorting& sorting, std::size_t cells) {
    least_throng_ = sorting.least_throng;
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const std::uint32_t first = cell_starts_[cell];
        const std::uint32_t end = cell_starts_[cell + 1];
        if (end - first >= least_throng_) {
            for (std::uint32_t place = first; place < end; ++place) {
                Item& item = added_[order_[place]];
                item.group =
                    sorting.kind_of != nullptr ? sorting.kind_of(sorting.context, item.id) | 1U : 1;
            }
            add_cluster(first, end);
        }
    }
}

/// It halves by kind until all are of one, and from there across the longer side. The order is
/// total, so every implementation of nth_element makes the same halves.
void SpatialIndex::add_cluster(std::uint32_t first, std::uint32_t end) {
    const std::span<std::uint32_t> items = std::span(order_).subspan(first, end - first);
    const auto ground_of = [&](std::uint32_t item) {
        return to_ground(added_[item].position, up_);
    };
    Cluster cluster{ground_of(items[0]),   ground_of(items[0]), first, end, 0,
                    added_[items[0]].group};
    for (const std::uint32_t item : items) {
        const glm::vec2 point = ground_of(item);
        cluster.low = {std::min(cluster.low.x, point.x), std::min(cluster.low.y, point.y)};
        cluster.high = {std::max(cluster.high.x, point.x), std::max(cluster.high.y, point.y)};
        cluster.kind = added_[item].group == cluster.kind ? cluster.kind : 0;
    }
    const std::size_t index = clusters_.size();
    clusters_.push_back(cluster);
    if (items.size() <= largest_leaf) {
        std::sort(items.begin(), items.end());
        return;
    }
    const int axis = cluster.high.x - cluster.low.x >= cluster.high.y - cluster.low.y ? 0 : 1;
    const std::uint32_t half = (end - first) / 2;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](std::uint32_t a, std::uint32_t b) {
                         return std::tuple(added_[a].group, ground_of(a)[axis], a) <
                                std::tuple(added_[b].group, ground_of(b)[axis], b);
                     });
    add_cluster(first, first + half);
    clusters_[index].second_half = static_cast<std::uint32_t>(clusters_.size());
    add_cluster(first + half, end);
}

/// A root is the first of the clusters that begin where it does.
std::uint32_t SpatialIndex::throng_at(std::uint32_t first) const {
    const auto root = std::partition_point(clusters_.begin(), clusters_.end(),
                                           [&](const Cluster& each) { return each.first < first; });
    return static_cast<std::uint32_t>(root - clusters_.begin());
}

} // namespace wits::detail
