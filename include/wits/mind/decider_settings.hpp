#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <limits>

namespace wits::mind {

/// For decider().
struct Settings {
    /// As a `travel_cost`, 0.02 for each second of walking, so that it suits any unit of length.
    /// Where the owner's speed is not known, it is 0.01 for each unit.
    static constexpr float by_speed = (std::numeric_limits<float>::max)();

    float idle = 0.01F;           ///< The reward of doing nothing.
    float travel_cost = by_speed; ///< The reward that a unit of distance costs.
    float interval = 0.5F;        ///< Seconds between second thoughts, while it is on its way.
    float commitment = 0.25F;     ///< What it is on its way to counts as this share better.
    float hope = 0.1F; ///< The share of a need with no known remedy that exploring is worth.
    float retry_interval = 10; ///< Seconds for which it leaves alone what has failed.

    // Budgets and capacities.
    std::size_t budget = 64; ///< Passes over its examples in one tick.
    /// States in the search for one plan. Each owner has room for all.
    std::size_t max_nodes = 128;
    std::size_t failures = 16; ///< Those that it remembers at once.

    Result<void> validate() const {
        const float for_travel = travel_cost == by_speed ? 0 : travel_cost;
        for (const float value : {for_travel, interval, commitment, hope, retry_interval, idle}) {
            if (!math::is_non_negative(value)) {
                return detail::invalid("no setting can be negative or NaN");
            }
        }
        if (max_nodes < 1 || max_nodes > 1U << 24U || failures < 1 || failures > 65'536) {
            return detail::invalid(
                "max_nodes must be from 1 to 16777216, and failures from 1 to 65536");
        }
        return {};
    }
};

} // namespace wits::mind
