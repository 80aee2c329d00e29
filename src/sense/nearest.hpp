#pragma once

#include <wits/sense/sight.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Keeps the sightings that it is given, by distance and then by id: all of them in a list that
/// grows, or the nearest in a room of fixed size.
class Nearest {
public:
    /// `room` is not empty.
    explicit Nearest(std::span<Sighting> room) : room_(room) {}

    explicit Nearest(std::pmr::vector<Sighting>& list) : list_(&list) {}

    std::span<Sighting> kept() {
        if (list_ == nullptr) {
            return room_.first(size_);
        }
        if (list_->size() > size_) {
            std::sort(list_->begin(), list_->end(),
                      [](const Sighting& a, const Sighting& b) { return key_of(a) < key_of(b); });
            size_ = list_->size();
        }
        return *list_;
    }

    bool would_keep(const Sighting& sighting) const {
        return list_ != nullptr || size_ < room_.size() || key_of(sighting) < key_of(room_.back());
    }

    /// Room for the caller to write that many in order, or null unless they are the first and fit.
    Sighting* take_first(std::size_t count) {
        if (list_ != nullptr && list_->empty()) {
            list_->resize(count);
            size_ = count;
            return list_->data();
        }
        if (list_ != nullptr || size_ > 0 || count > room_.size()) {
            return nullptr;
        }
        size_ = count;
        return room_.data();
    }

    void add(const Sighting& sighting) {
        if (list_ != nullptr) {
            list_->push_back(sighting);
            return;
        }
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
    std::pmr::vector<Sighting>* list_ = nullptr;
    std::size_t size_ = 0; ///< How many are in order.
};

} // namespace wits::detail
