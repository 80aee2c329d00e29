#pragma once

#include <algorithm>

namespace wits::detail {

/// Removes each item that is alike to an earlier one, after `merge(earlier, item)`. It takes
/// quadratic time, and so is for short lists.
template <class List, class AreAlike, class Merge>
void merge_alike(List& items, AreAlike are_alike, Merge merge) {
    for (auto item = items.begin(); item != items.end();) {
        const auto earlier = std::find_if(items.begin(), item,
                                          [&](const auto& each) { return are_alike(each, *item); });
        if (earlier == item) {
            ++item;
        } else {
            merge(*earlier, *item);
            item = items.erase(item);
        }
    }
}

} // namespace wits::detail
