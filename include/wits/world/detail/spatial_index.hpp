#pragma once

#include <wits/core/ground.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Points sorted into a square of ground cells that wraps around, so that neither the size of the
/// world nor a stray point far away affects its memory or speed.
class SpatialIndex {
public:
    struct Item {
        glm::vec3 position{0};
        EntityId id{};
        // For sight.
        float middle = 0;   ///< The height of its middle.
        float strength = 1; ///< One less its camouflage.
    };

    /// The sorted items, a field at a time. Each has three spare entries at its end, so that they
    /// can be read four at a time.
    struct Columns {
        std::pmr::vector<float> x;
        std::pmr::vector<float> y;
        std::pmr::vector<float> z;
        std::pmr::vector<float> middle;
        std::pmr::vector<float> strength;
        std::pmr::vector<EntityId> id;
    };

    SpatialIndex(UpAxis up, std::pmr::memory_resource* memory);

    /// Makes room, so that build() does not allocate.
    void reserve(std::size_t count);
    void clear() { added_.clear(); }
    void add(const Item& item) { added_.push_back(item); }

    /// Sorts what was added. With a `cell_size` of zero it picks one from the points' extent.
    void build(float cell_size);

    const Columns& columns() const { return sorted_; }

    /// Calls `visit(first, end)` for runs of the columns that hold, among others, every point in a
    /// box on the ground. Its sides are offsets from `center`.
    template <class Visit>
    void for_each_run(glm::vec3 center, glm::vec2 low, glm::vec2 high, Visit visit) const {
        if (added_.empty()) {
            return;
        }
        const glm::vec2 ground = to_ground(center, up_);
        const Range columns = range_of(ground.x, low.x, high.x);
        const Range rows = range_of(ground.y, low.y, high.y);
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
        for_each_run(center, glm::vec2(-radius), glm::vec2(radius), visit_run);
    }

private:
    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };

    float fitting_cell_size() const;
    std::int64_t coordinate_of(double value) const;
    std::uint32_t wrap(std::int64_t coordinate) const;
    std::uint32_t cell_of(glm::vec3 position) const;
    Range range_of(float center, float low, float high) const;

    UpAxis up_;
    std::pmr::vector<Item> added_;
    std::pmr::vector<std::uint32_t> cells_; ///< Of the added items.
    Columns sorted_;
    std::pmr::vector<std::uint32_t> cell_starts_; ///< Into sorted_, with one more for the end.
    double cells_per_unit_ = 1;
    std::uint32_t side_ = 1; ///< A power of two.
};

} // namespace wits::detail
