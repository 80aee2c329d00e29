#pragma once

#include <wits/core/id.hpp>

#include "core/scratch_list.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// Finds the place of an id in a list, in constant time, for the length of one call. Of several
/// items with one id it finds the first.
class IdLookup {
public:
    static constexpr std::size_t absent = UINT32_MAX;

    /// `id_of(item)` gives an item's id.
    template <class List, class IdOf>
    IdLookup(const List& items, IdOf id_of, std::pmr::memory_resource* memory) : slots_(memory) {
        slots_.resize(std::bit_ceil(2 * items.size() + 1));
        for (std::size_t i = items.size(); i-- > 0;) {
            const EntityId id = id_of(items[i]);
            slots_[slot_of(id)] = {id, static_cast<std::uint32_t>(i)};
        }
    }

    std::size_t find(EntityId id) const { return slots_[slot_of(id)].place; }

private:
    struct Slot {
        EntityId id{};
        std::uint32_t place = absent;
    };

    std::size_t slot_of(EntityId id) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = (id.index * 0x9E3779B9U >> 12U) & mask;
        while (slots_[slot].place != absent && slots_[slot].id != id) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    ScratchList<Slot, 256> slots_;
};

} // namespace wits::detail
