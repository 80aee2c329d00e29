#pragma once

#include <wits/sense/sight.hpp>

#include "core/scratch.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

/// Keeps the nearest of all the sightings that it is given, by distance and then by id.
class Nearest {
public:
    /// `room` is not empty.
    explicit Nearest(std::span<Sighting> room) : room_(room) {}

    std::span<Sighting> kept() const { return room_.first(size_); }

    bool would_keep(const Sighting& sighting) const {
        return size_ < room_.size() || key_of(sighting) < key_of(room_.back());
    }

    /// Room for the caller to write that many in order, or null unless they are the first and fit.
    Sighting* take_first(std::size_t count) {
        if (size_ > 0 || count > room_.size()) {
            return nullptr;
        }
        size_ = count;
        return room_.data();
    }

    void add(const Sighting& sighting) {
        if (!would_keep(sighting)) {
            return;
        }
        size_ += size_ < room_.size() ? 1U : 0U;
        std::size_t place = size_ - 1;
        for (; place > 0 && key_of(sighting) < key_of(room_[place - 1]); --place) {
            room_[place] = room_[place - 1];
        }
        room_[place] = sighting;
    }

private:
    static std::uint64_t key_of(const Sighting& sighting) {
        return std::uint64_t{std::bit_cast<std::uint32_t>(sighting.distance)} << 32U |
               sighting.id.index;
    }

    std::span<Sighting> room_;
    std::size_t size_ = 0;
};

} // namespace wits::detail
