#pragma once

// What goes when a list of events or requests is at its ceiling. The first of each kind stays, so
// that a flood of one kind never hides another.

#include <wits/core/event.hpp>

#include "core/function_ref.hpp"

#include <algorithm>
#include <cstddef>

namespace wits::detail {

/// Cuts the events from `first` on down to `limit`, and keeps their order. After the first of each
/// kind come those that `matter`, and then the earliest. Those that go are passed to `drop`.
void thin_out(EventList& events, std::size_t first, std::size_t limit,
              FunctionRef<bool(const Event&)> matters, FunctionRef<void(const Event&)> drop);

/// Makes room for a newcomer among the items from `first` on, if it is the first of its kind. The
/// last one that repeats an earlier kind goes. Returns whether there is room now.
template <class List, class Item, class AreAlike>
bool drop_a_repeat_for(const Item& newcomer, List& items, std::size_t first, AreAlike are_alike) {
    const auto begin = items.begin() + static_cast<std::ptrdiff_t>(first);
    const auto has_like_before = [&](const Item& item, auto end) {
        return std::any_of(begin, end, [&](const Item& other) { return are_alike(other, item); });
    };
    if (has_like_before(newcomer, items.end())) {
        return false;
    }
    for (auto item = items.end(); item != begin;) {
        --item;
        if (has_like_before(*item, item)) {
            items.erase(item);
            return true;
        }
    }
    return false;
}

} // namespace wits::detail
