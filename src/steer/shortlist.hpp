#pragma once

#include <wits/core/detail/lanes.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace wits::detail {

/// Sorts out the nearest of many candidates. Counting how many are nearer than each takes more
/// comparisons than a sort, but the compiler does them four at a time, and none is a branch.
class Shortlist {
public:
    static constexpr std::size_t capacity = 64;

    bool has_room_for(std::size_t count) const { return size_ + count <= capacity; }
    std::span<const std::uint32_t> items() const { return {items_.data(), size_}; }

    /// After keep(): the squared distance of the last, or a hair less.
    float farthest() const {
        return std::bit_cast<float>(keys_[size_ - 1] & -std::int32_t{capacity});
    }

    /// Of the four from `first` on, those that have a bit in `wanted`.
    void add(unsigned wanted, std::uint32_t first, Lanes squared_distances) {
        const auto bits = std::bit_cast<std::array<std::int32_t, lane_count>>(squared_distances);
        std::size_t size = size_;
        const auto add_lane = [&](std::size_t lane) {
            items_[size] = first + static_cast<std::uint32_t>(lane);
            keys_[size] = key_at(size, bits[lane]);
            size += wanted >> lane & 1U;
        };
        add_lane(0);
        add_lane(1);
        add_lane(2);
        add_lane(3);
        size_ = size;
    }

    /// It leaves them in order.
    void keep(std::size_t count) {
        std::fill_n(&keys_[size_], block, INT32_MAX);
        std::fill_n(&items_[size_], block, 0);
        Keys keys;
        Items items;
        for (std::size_t first = 0; first < size_; first += block) {
            std::array<std::uint32_t, block> ranks{};
            for (const std::int32_t other : std::span(keys_).first(size_)) {
                for (std::size_t i = 0; i < block / 2; ++i) {
                    ranks[i] += other < keys_[first + i] ? 1U : 0U;
                }
                for (std::size_t i = block / 2; i < block; ++i) {
                    ranks[i] += other < keys_[first + i] ? 1U : 0U;
                }
            }
            for (std::size_t i = 0; i < block; ++i) {
                items[ranks[i]] = items_[first + i];
                keys[ranks[i]] = keys_[first + i];
            }
        }
        size_ = std::min(size_, count);
        for (std::size_t i = 0; i < size_; ++i) {
            items_[i] = items[i];
            keys_[i] = key_at(i, keys[i]);
        }
    }

private:
    static constexpr std::size_t block = 8;
    using Items = std::array<std::uint32_t, capacity + block>;
    using Keys = std::array<std::int32_t, capacity + block>;

    /// The bits of a float that is not negative, with the place in the lowest, so that no two are
    /// equal.
    static std::int32_t key_at(std::size_t place, std::int32_t bits) {
        return (bits & -std::int32_t{capacity}) | static_cast<std::int32_t>(place);
    }

    Items items_;
    Keys keys_;
    std::size_t size_ = 0;
};

} // namespace wits::detail
