#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <wits/core/budget.hpp>

// Every search is started, then advanced under a budget until it is no longer `searching`.
// In between it can be archived, and it keeps no pointer to the graph or the game.

namespace wits {

/// How a search has gone.
enum class SearchStatus : std::uint8_t {
    searching,    ///< The budget ran out first. Advance again.
    found,        ///< The answer is complete.
    unreachable,  ///< There is no answer, or no search was started.
    out_of_nodes, ///< The search gave up. Raise `max_nodes`.
    invalid_cost, ///< A number is NaN, a cost is negative, or a sum of integers overflows.
};
/// A save with a later value is refused.
constexpr SearchStatus last_enumerator(SearchStatus /*any*/) { return SearchStatus::invalid_cost; }

/// The room of one search. `memory` must outlive it.
struct SearchSettings {
    std::size_t max_nodes = 65'536; ///< How many one search may hold. It reserves room for all.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// Whether a GraphSearch of a NumberedGraph allocates more room when that is full, and so never
    /// ends with `out_of_nodes`.
    bool grows = false;
};

} // namespace wits
