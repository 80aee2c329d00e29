#pragma once

#include <cstddef>

namespace wits::goap {

/// For planner().
struct Settings {
    std::size_t budget = 64;     ///< States examined in one tick.
    std::size_t max_nodes = 512; ///< States that one search may hold. Each owner has room for all.
    /// At least 1. A higher one searches less. The plan then costs at most `weight` times as much
    /// as the cheapest.
    float weight = 1;
    /// Seconds before it tries again a goal that had no plan, or an action that failed.
    float retry_interval = 1;
    /// An action waits twice as long after each further failure in a row, up to this many seconds.
    float longest_retry = 60;
    /// The pursued goal counts as having this share more priority, if that comes from a source.
    float commitment = 0.25F;
};

} // namespace wits::goap
