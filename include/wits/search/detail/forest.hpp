#pragma once

#include <cstddef>
#include <vector>

namespace wits::detail {

/// Whether following `parent_of(index)` from each index below `count` stays below it, and ends at
/// one that is its own parent. It takes linear time, and allocates.
template <class ParentOf>
bool all_lead_to_roots(std::size_t count, ParentOf parent_of) {
    std::vector<std::size_t> first_reached_from(count, count);
    for (std::size_t start = 0; start < count; ++start) {
        std::size_t at = start;
        while (at < count && first_reached_from[at] == count) {
            first_reached_from[at] = start;
            at = parent_of(at);
        }
        if (at >= count || (first_reached_from[at] == start && parent_of(at) != at)) {
            return false;
        }
    }
    return true;
}

} // namespace wits::detail
