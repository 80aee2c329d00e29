#pragma once

#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Points sorted into a square of ground cells that wraps around, so that neither the size of the
/// world nor a stray point far away affects its memory or speed.
///
/// Things of very different reach go in different layers, which each have their own cells. A cell
/// that holds a throng is divided by a tree, so that a query for the nearest few can stop early.
class SpatialIndex {
public:
    static constexpr std::size_t layer_count = 8;

    /// The sorted items, a field at a time. Each has four spare entries at its end, so that they
    /// can be read four at a time.
    struct Columns {
        std::pmr::vector<float> x;
        std::pmr::vector<float> y;
        std::pmr::vector<float> z;
        std::array<std::pmr::vector<float>, 2> extras;
        std::pmr::vector<EntityId> id;
    };

    /// A node of a throng's tree. Its first half follows it in the list of nodes.
    struct Cluster {
        glm::vec2 low{0};
        glm::vec2 high{0};
        std::uint32_t first = 0; ///< In the columns.
        std::uint32_t end = 0;
        std::uint32_t second_half = 0; ///< It is 0 for a leaf.
        std::uint32_t kind = 0;        ///< Of all its items, or 0 if they differ.

        float squared_distance_to(glm::vec2 point) const {
            const float across = std::max<float>({low.x - point.x, point.x - high.x, 0.0F});
            const float along = std::max<float>({low.y - point.y, point.y - high.y, 0.0F});
            return math::unfused(across * across) + math::unfused(along * along);
        }
    };

    /// How build() sorts.
    struct Sorting {
        /// By layer. With zero it picks one from how the points are spread.
        std::array<float, layer_count> cell_sizes{};

        std::uint32_t least_throng = 256; ///< The items of one cell.

        /// If it is given, a throng's tree keeps those of one kind together.
        std::uint32_t (*kind_of)(const void* context, EntityId id) = nullptr;
        const void* context = nullptr;
    };

    SpatialIndex(UpAxis up, std::pmr::memory_resource* memory);

    /// Makes room for that many. Nothing else allocates.
    void reserve(std::size_t count);
    void clear() { size_ = 0; }

    /// There must be room.
    void add(glm::vec3 position, EntityId id, float first_extra = 0, float second_extra = 0,
             std::size_t layer = 0) {
        Item& item = added_[size_++];
        item.position = position;
        item.id = id;
        item.extras[0] = first_extra;
        item.extras[1] = second_extra;
        item.group = static_cast<std::uint32_t>(layer);
    }

    void build(const Sorting& sorting);

    const Columns& columns() const { return sorted_; }
    std::span<const EntityId> ids() const { return {sorted_.id.data(), size_}; }
    std::span<const Cluster> clusters() const { return clusters_; }

    /// No later layer holds anything.
    std::size_t layers_in_use() const { return layers_in_use_; }

    /// How many others share a point's cell, on average.
    float crowding() const { return crowding_; }

    /// Calls `visit(first, end)` for runs of the columns that hold, among others, every point
    /// within `radius` of `center` on the ground.
    template <class Visit>
    void for_each_run(glm::vec3 center, float radius, Visit visit, std::size_t layer = 0) const {
        for_each_row(
            center, radius, layers_[layer],
            [&](const std::uint32_t* first, const std::uint32_t* end) { visit(*first, *end); });
    }

    /// The same, but for each throng it calls `visit_throng(cluster)` with the root of its tree.
    template <class Visit, class VisitThrong>
    void for_each_run_or_throng(glm::vec3 center, float radius, Visit visit,
                                VisitThrong visit_throng, std::size_t layer = 0) const {
        const auto visit_row = [&](const std::uint32_t* first, const std::uint32_t* end) {
            for (const std::uint32_t* cell = first; cell != end && *end - *cell >= least_throng_;
                 ++cell) {
                if (cell[1] - cell[0] >= least_throng_) {
                    visit(*first, *cell);
                    visit_throng(throng_at(*cell));
                    first = cell + 1;
                }
            }
            visit(*first, *end);
        };
        for_each_row(center, radius, layers_[layer], visit_row);
    }

    /// Calls `visit(first, end)` for the leaves of a cluster, roughly from near to far. It leaves
    /// out those that are no nearer than `squared_range`, which the visitor may lower.
    template <class Visit>
    void for_each_leaf(std::uint32_t index, glm::vec2 center, const float& squared_range,
                       Visit& visit) const {
        const Cluster& cluster = clusters_[index];
        if (cluster.squared_distance_to(center) >= squared_range) {
            return;
        }
        if (cluster.second_half == 0) {
            visit(cluster.first, cluster.end);
            return;
        }
        const bool is_second_nearer = clusters_[cluster.second_half].squared_distance_to(center) <
                                      clusters_[index + 1].squared_distance_to(center);
        for_each_leaf(is_second_nearer ? cluster.second_half : index + 1, center, squared_range,
                      visit);
        for_each_leaf(is_second_nearer ? index + 1 : cluster.second_half, center, squared_range,
                      visit);
    }

    /// Calls `visit(id.index)` for each point within `radius` of `center`. With `leeway`, a point
    /// may also lie that much higher or lower.
    template <class Visit>
    void for_each_within(glm::vec3 center, float radius, Visit visit, float leeway = 0,
                         std::size_t layer = 0) const {
        const auto visit_run = [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t i = first; i < end; ++i) {
                glm::vec3 offset = glm::vec3(sorted_.x[i], sorted_.y[i], sorted_.z[i]) - center;
                float& rise = up_ == UpAxis::z ? offset.z : offset.y;
                rise -= std::clamp(rise, -leeway, leeway);
                if (math::length_squared(offset) <= radius * radius) {
                    visit(sorted_.id[i].index);
                }
            }
        };
        const float squared_range = math::unfused(1.001F * radius * radius) + 1e-30F;
        const auto visit_throng = [&](std::uint32_t cluster) {
            for_each_leaf(cluster, to_ground(center, up_), squared_range, visit_run);
        };
        for_each_run_or_throng(center, radius, visit_run, visit_throng, layer);
    }

private:
    struct Item {
        glm::vec3 position{0};
        EntityId id{};
        std::array<float, 2> extras{}; ///< Whatever its user reads along with the position.
        std::uint32_t group = 0;       ///< Its layer. As it is sorted, its cell and then its kind.
    };

    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };

    struct Layer {
        std::int64_t coordinate_of(double value) const {
            const double cells =
                std::min<double>(std::max<double>(value * cells_per_unit, -1e18), 1e18);
            const auto toward_zero = static_cast<std::int64_t>(cells);
            return toward_zero -
                   static_cast<std::int64_t>(static_cast<double>(toward_zero) > cells);
        }

        std::uint32_t wrap(std::int64_t coordinate) const {
            return static_cast<std::uint32_t>(coordinate) & (side - 1);
        }

        Range range_of(float center, float radius) const {
            // A little wider, since the tests that follow round to float.
            const auto edge = [&](float offset) {
                return coordinate_of(static_cast<double>(center) +
                                     math::unfused(static_cast<double>(offset) * (1 + 1e-6)));
            };
            const std::int64_t first = edge(-radius);
            return {wrap(first), static_cast<std::uint32_t>(
                                     std::min<std::int64_t>(edge(radius) - first + 1, side))};
        }

        double cells_per_unit = 1;
        std::uint32_t side = 0; ///< A power of two, or 0 if it is empty.
        std::uint32_t first_cell = 0;
    };

    /// Calls `visit(first, end)` with stretches of cell_starts_.
    template <class Visit>
    void for_each_row(glm::vec3 center, float radius, const Layer& layer, Visit visit) const {
        if (layer.side == 0) {
            return;
        }
        const glm::vec2 ground = to_ground(center, up_);
        const Range columns = layer.range_of(ground.x, radius);
        const Range rows = layer.range_of(ground.y, radius);
        const std::uint32_t end = columns.first + columns.count;
        for (std::uint32_t row = rows.first; row < rows.first + rows.count; ++row) {
            const std::uint32_t* starts =
                &cell_starts_[layer.first_cell + std::size_t{row & (layer.side - 1)} * layer.side];
            visit(starts + columns.first, starts + (end < layer.side ? end : layer.side));
            if (end > layer.side) {
                visit(starts, starts + (end - layer.side));
            }
        }
    }

    std::uint32_t throng_at(std::uint32_t first) const;
    std::size_t lay_out(const Sorting& sorting);
    float fitting_cell_size(std::uint32_t side) const;
    void add_throngs(const Sorting& sorting, std::size_t cells);
    void add_cluster(std::uint32_t first, std::uint32_t end);

    UpAxis up_;
    std::pmr::vector<Item> added_; ///< The first `size_` are in use.
    std::size_t size_ = 0;
    std::pmr::vector<std::uint32_t> order_; ///< Of the added items, by their places in the columns.
    Columns sorted_;
    std::array<Layer, layer_count> layers_{};
    std::size_t layers_in_use_ = 0;
    std::pmr::vector<std::uint32_t> cell_starts_; ///< Into sorted_, with one more for the end.
    std::pmr::vector<Cluster> clusters_;
    std::uint32_t least_throng_ = UINT32_MAX;
    float crowding_ = 0;
};

/// The layer for something that reaches this far, where the first holds those up to `usual`.
inline std::size_t layer_for(float reach, float usual) {
    std::size_t layer = 0;
    for (; reach > usual && layer + 1 < SpatialIndex::layer_count; ++layer) {
        usual *= 4;
    }
    return layer;
}

} // namespace wits::detail
