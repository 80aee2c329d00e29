#include <wits/agent/movement.hpp>

namespace wits {

Result<void> Movement::validate() const {
    if (!math::is_positive(speed)) {
        return detail::invalid("speed must be a number above zero");
    }
    if (!math::is_non_negative(acceleration_time)) {
        return detail::invalid("acceleration_time cannot be negative or NaN");
    }
    if (!math::is_positive(turn_rate) || !math::is_positive(patience)) {
        return detail::invalid("turn_rate and patience must be numbers above zero");
    }
    if (max_waypoints < 3 || max_waypoints > 65'536) {
        return detail::invalid("max_waypoints must be from 3 to 65536");
    }
    return {};
}

Result<void> MoveOptions::validate() const {
    if (!math::is_positive(pace)) {
        return detail::invalid("pace must be a number above zero");
    }
    if (!math::is_non_negative(reach)) {
        return detail::invalid("reach cannot be negative or NaN");
    }
    return {};
}

Result<void> Caution::validate() const {
    if (!math::is_positive(radius) || !math::is_positive(cost) || cost > 1000) {
        return detail::invalid("radius and cost must be numbers above zero, and cost at most 1000");
    }
    return {};
}

Result<void> LearnedMap::validate() const {
    if (!math::is_non_negative(interval) || !math::is_non_negative(retry_interval)) {
        return detail::invalid("interval and retry_interval cannot be negative or NaN");
    }
    return {};
}

} // namespace wits
