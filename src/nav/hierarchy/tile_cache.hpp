#pragma once

#include "nav/hierarchy/placed_links.hpp"

#include <cstdint>
#include <deque>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Keeps a `Data` for each tile that has been asked about, and has it made again once the tile has
/// changed. A reference to one is valid until clear(). It belongs to one thread at a time.
template <class Data>
class TileCache {
public:
    explicit TileCache(std::pmr::memory_resource* memory) : places_(memory), entries_(memory) {}

    /// For another level, or another traveler.
    void clear() {
        places_.clear();
        entries_.clear();
    }

    /// Calls `make(Data&)` if it must, on one that is new or that holds the tile as it was.
    template <class Make>
    Data& find(const TiledLevel& level, std::uint32_t tile, Make make) {
        if (tile >= places_.size()) {
            places_.resize(level.space.tile_count());
        }
        const bool is_new = places_[tile] == nullptr;
        if (is_new) {
            places_[tile] = &entries_.emplace_back(Entry{Data(places_.get_allocator().resource())});
        }
        Entry& entry = *places_[tile];
        if (entry.generation != level.generation) {
            entry.generation = level.generation;
            if (const std::uint64_t stamp = level.stamp_of(tile); is_new || stamp != entry.stamp) {
                entry.stamp = stamp;
                make(entry.data);
            }
        }
        return entry.data;
    }

private:
    struct Entry {
        Data data;
        std::uint64_t stamp = 0;
        std::uint64_t generation = 0; ///< In which the stamp was last compared.
    };

    std::pmr::vector<Entry*> places_; ///< By tile.
    std::pmr::deque<Entry> entries_;
};

} // namespace wits::detail
