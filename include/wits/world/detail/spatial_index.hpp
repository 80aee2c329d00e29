#pragma once

#include <wits/core/ground.hpp>
#include <wits/core/math.hpp>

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
    struct Item {
        glm::vec3 position{0};
        std::uint32_t slot = 0;
    };

    SpatialIndex(UpAxis up, std::pmr::memory_resource* memory)
        : up_(up), added_(memory), sorted_(memory), cell_starts_(memory) {}

    void clear() { added_.clear(); }
    void add(const Item& item) { added_.push_back(item); }

    /// Sorts what was added. With a `cell_size` of zero it picks one from the points' extent.
    void build(float cell_size);

    /// Calls `visit(slot)` for each point within `radius` of `center`.
    template <class Visit>
    void for_each_within(glm::vec3 center, float radius, Visit visit) const {
        if (sorted_.empty()) {
            return;
        }
        const glm::vec2 ground = to_ground(center, up_);
        const Range columns = range_around(ground.x, radius);
        const Range rows = range_around(ground.y, radius);
        const float limit = radius * radius;
        for (std::uint32_t row = rows.first; row < rows.first + rows.count; ++row) {
            for (const std::span<const Item> run : runs_in(row, columns).parts) {
                for (const Item& item : run) {
                    if (math::length_squared(item.position - center) <= limit) {
                        visit(item.slot);
                    }
                }
            }
        }
    }

private:
    struct Range {
        std::uint32_t first;
        std::uint32_t count;
    };
    /// A range of columns is two runs of items where it wraps around.
    struct Runs {
        std::array<std::span<const Item>, 2> parts;
    };

    float fitting_cell_size() const;
    std::int64_t coordinate_of(double value) const;
    std::uint32_t wrap(std::int64_t coordinate) const;
    std::uint32_t cell_of(glm::vec3 position) const;
    Range range_around(float center, float radius) const;
    Runs runs_in(std::uint32_t row, Range columns) const;

    UpAxis up_;
    std::pmr::vector<Item> added_;
    std::pmr::vector<Item> sorted_;
    std::pmr::vector<std::uint32_t> cell_starts_; ///< Into sorted_, with one more for the end.
    double cells_per_unit_ = 1;
    std::uint32_t side_ = 1; ///< A power of two.
};

} // namespace wits::detail
