#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

// Durations are float seconds. Clocks are doubles, which sum float steps of 1/60 s without any
// rounding for 194 days.

namespace wits::detail {

/// Whether `seconds` lie between two clock readings. The tolerance is one part in a million, since
/// 25 steps of 0.04f add up to a little less than a second.
inline bool has_elapsed(double since, double now, float seconds) {
    return now - since >= static_cast<double>(seconds) * (1 - 1e-6);
}

inline Result<void> validate_dt(float dt) {
    if (!math::is_non_negative(dt)) {
        return invalid("dt must be a number of seconds from 0 to 1e12, not negative or NaN");
    }
    return {};
}

} // namespace wits::detail
