#pragma once

#include <wits/core/functions.hpp>
#include <wits/core/random.hpp>

#include <glm/vec2.hpp>

#include <cmath>

namespace wits::detail {

/// Two independent draws from the standard normal distribution.
inline glm::vec2 normal_pair(Random& random) {
    const float length = std::sqrt(-2 * math::log(1 - random.uniform()));
    const float angle = 2 * math::pi * random.uniform();
    return {length * math::cos(angle), length * math::sin(angle)};
}

/// The chance that a standard normal draw is below `z`, to within 2e-7. The coefficients are those
/// of Abramowitz and Stegun's formula 26.2.17.
inline float normal_below(float z) {
    const double t = 1 / (1 + 0.2316419 * std::abs(static_cast<double>(z)));
    double series = 0;
    for (const double term : {1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.319381530}) {
        series = (series + term) * t;
    }
    const double tail = 0.3989422804 * static_cast<double>(math::exp(-z * z / 2)) * series;
    return static_cast<float>(z < 0 ? tail : 1 - tail);
}

} // namespace wits::detail
