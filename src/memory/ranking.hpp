#pragma once

// The one rule by which every full store decides what it keeps. From first to last, it keeps:
//
// 1. The observer's present targets.
// 2. For each tag that is asked about and each side, the item that the question would find. So a
//    flood of one kind never hides the only item of another.
// 3. What is hostile, and then what is asked about or stirs a feeling.
// 4. The strongest by the store's own measure, such as loudness.

#include <wits/sense/detail/concerns.hpp>
#include <wits/world/attitude.hpp>

#include "core/scratch_list.hpp"

#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

/// One item of a store, as far as the rule needs to know it.
struct Contender {
    EntityId subject{};
    std::span<const Tag> tags{};
    Attitude attitude = Attitude::neutral;
    bool stirs_feeling = false;
    bool is_current = false; ///< In sight, or not yet dealt with.
    double aptness = 0;      ///< A question finds the highest, such as the nearest or the newest.
    double strength = 0;
    double tie_break = 0; ///< The higher stays. After that, the later in the list does.

    bool is_kept = false; ///< The verdict.
};

using Contenders = ScratchList<Contender, 64>;

inline std::span<const Tag> all_of(const TagSet& tags) { return {tags.begin(), tags.end()}; }

/// From 0 up, by steps 1 and 3 of the rule.
int priority_of(const Contender& item, const Concerns& concerns);

/// Sets `is_kept` for the `room` most important. The best `least_current` of the current items come
/// before step 3.
void keep_most_important(std::span<Contender> items, std::size_t room, const Concerns& concerns,
                         std::pmr::memory_resource* scratch, std::size_t least_current = 0);

/// Removes the least important of the items from `first` up to `end`, until `room` of those are
/// left. The others keep their order. Returns how many went.
template <class T, class Describe>
std::size_t cut_to_room(std::pmr::vector<T>& list, std::size_t first, std::size_t end,
                        std::size_t room, const Concerns& concerns, Describe describe,
                        std::pmr::memory_resource* scratch) {
    if (end - first <= room) {
        return 0;
    }
    Contenders contenders(scratch);
    contenders.reserve(end - first);
    for (std::size_t i = first; i < end; ++i) {
        contenders.push_back(describe(list[i]));
    }
    keep_most_important(contenders, room, concerns, scratch);
    std::size_t kept = first;
    for (std::size_t i = first; i < list.size(); ++i) {
        if (i >= end || contenders[i - first].is_kept) {
            list[kept++] = list[i];
        }
    }
    list.resize(kept);
    return end - first - room;
}

/// The same for a whole list.
template <class T, class Describe>
std::size_t cut_to_room(std::pmr::vector<T>& list, std::size_t room, const Concerns& concerns,
                        Describe describe) {
    return cut_to_room(list, 0, list.size(), room, concerns, describe, memory_of(list));
}

} // namespace wits::detail
