#pragma once

#include <wits/core/math.hpp>

namespace wits::detail {

/// For the cost of a cell, a polygon, an area or a link.
inline bool is_valid_cost(float cost) {
    return math::is_valid(cost) && cost >= 0.001F && cost <= 1000;
}

} // namespace wits::detail
