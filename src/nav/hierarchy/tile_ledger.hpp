#pragma once

#include <wits/core/detail/inside_archive.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// The tiles whose ways a budget has already paid for. A Hierarchy is a cache that a restore does
/// not bring back, so what a search is charged goes by this, which is state. It may forget a tile,
/// which is then paid for again.
class TileLedger {
public:
    explicit TileLedger(std::pmr::memory_resource* memory) : marks_(memory) {}

    void reserve(std::size_t tiles) { marks_.reserve(size_for(tiles)); }

    /// Returns whether the tile is yet to be paid for, and counts it as paid from now on. `stamp`
    /// stands for what it holds, and `kind` for the traveler.
    bool enter(std::size_t tile_count, std::uint32_t tile, std::uint64_t stamp,
               std::uint64_t kind) {
        if (marks_.size() != size_for(tile_count)) {
            marks_.assign(size_for(tile_count), 0);
        }
        const std::uint64_t place = scramble(kind) + tile;
        const auto mark = static_cast<std::uint16_t>(scramble(scramble(place) + stamp) | 1U);
        return std::exchange(marks_[place & (marks_.size() - 1)], mark) != mark;
    }

    void fields(Archive& archive) { inside(archive).plain(marks_); }

private:
    static std::size_t size_for(std::size_t tiles) {
        return std::bit_ceil(std::clamp<std::size_t>(16 * tiles, 256, 32'768));
    }

    std::pmr::vector<std::uint16_t> marks_;
};

} // namespace wits::detail
