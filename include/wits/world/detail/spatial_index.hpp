#pragma once

#include <wits/core/ground.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>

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
class SpatialIndex {
public:
    /// The sorted items, a field at a time. Each has four spare entries at its end, so that they
    /// can be read four at a time.
    struct Columns {
        std::pmr::vector<float> x;
        std::pmr::vector<float> y;
        std::pmr::vector<float> z;
        std::array<std::pmr::vector<float>, 2> extras;
        std::pmr::vector<EntityId> id;
    };

    SpatialIndex(UpAxis up, std::pmr::memory_resource* memory);

    /// Makes room for that many. Nothing else allocates.
    void reserve(std::size_t count);
    void clear() { size_ = 0; }

    /// There must be room.
    void add(glm::vec3 position, EntityId id, float first_extra = 0, float second_extra = 0) {
        Item& item = added_[size_++];
        item.position = position;
        item.id = id;
        item.extras[0] = first_extra;
        item.extras[1] = second_extra;
    }

    /// Sorts what was added. With a `cell_size` of zero it picks one from the points' extent.
    void build(float cell_size);

    const Columns& columns() const { return sorted_; }

    std::span<const EntityId> ids() const { return {sorted_.id.data(), size_}; }

    /// How many others share a point's cell, on average.
    float crowding() const { return crowding_; }

    /// Calls `visit(first, end)` for runs of the columns that hold, among others, every point
    /// within `radius` of `center` on the ground.
    template <class Visit>
    void for_each_run(glm::vec3 center, float radius, Visit visit) const {
        if (size_ == 0) {
            return;
        }
        const glm::vec2 ground = to_ground(center, up_);
        const Range columns = range_of(ground.x, radius);
        const Range rows = range_of(ground.y, radius);
        const std::uint32_t end = columns.first + columns.count;
        for (std::uint32_t row = rows.first; row < rows.first + rows.count; ++row) {
            const std::uint32_t* starts = &cell_starts_[std::size_t{row & (side_ - 1)} * side_];
            visit(starts[columns.first], starts[end < side_ ? end : side_]);
            if (end > side_) {
                visit(starts[0], starts[end - side_]);
            }
        }
    }

    /// Calls `visit(id.index)` for each point within `radius` of `center`.
    template <class Visit>
    void for_each_within(glm::vec3 center, float radius, Visit visit) const {
        const auto visit_run = [&](std::uint32_t first, std::uint32_t end) {
            for (std::uint32_t i = first; i < end; ++i) {
                const glm::vec3 position(sorted_.x[i], sorted_.y[i], sorted_.z[i]);
                if (math::length_squared(position - center) <= radius * radius) {
                    visit(sorted_.id[i].index);
                }
            }
        };
        for_each_run(center, radius, visit_run);
    }

private:
    struct Item {
        glm::vec3 position{0};
        EntityId id{};
        std::array<float, 2> extras{}; ///< Whatever its user reads along with the position.
    };

    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };

    float fitting_cell_size() const;
    std::uint32_t cell_of(glm::vec3 position) const;

    std::int64_t coordinate_of(double value) const {
        const double cells =
            std::min<double>(std::max<double>(value * cells_per_unit_, -1e18), 1e18);
        const auto toward_zero = static_cast<std::int64_t>(cells);
        return toward_zero - static_cast<std::int64_t>(static_cast<double>(toward_zero) > cells);
    }

    std::uint32_t wrap(std::int64_t coordinate) const {
        return static_cast<std::uint32_t>(coordinate) & (side_ - 1);
    }

    Range range_of(float center, float radius) const {
        // A little wider, since the tests that follow round to float.
        const auto edge = [&](float offset) {
            return coordinate_of(static_cast<double>(center) +
                                 math::unfused(static_cast<double>(offset) * (1 + 1e-6)));
        };
        const std::int64_t first = edge(-radius);
        return {wrap(first), static_cast<std::uint32_t>(
                                 std::min<std::int64_t>(edge(radius) - first + 1, side_))};
    }

    UpAxis up_;
    std::pmr::vector<Item> added_; ///< The first `size_` are in use.
    std::size_t size_ = 0;
    std::pmr::vector<std::uint32_t> cells_; ///< Of the added items.
    Columns sorted_;
    std::pmr::vector<std::uint32_t> cell_starts_; ///< Into sorted_, with one more for the end.
    double cells_per_unit_ = 1;
    float crowding_ = 0;
    std::uint32_t side_ = 1; ///< A power of two.
};

} // namespace wits::detail
