#pragma once

#include <wits/core/result.hpp>

#include <cstdint>

namespace wits {

/// How the errors of Noise are spread.
enum class Distribution : std::uint8_t {
    normal,  ///< The size is the standard deviation. It is cut at three times that.
    uniform, ///< The size is the largest error.
};

/// The size of an error along each axis: `base + growth * distance`.
struct ErrorSize {
    float base = 0;
    float growth = 0;
};

/// Errors in what is sensed. They drift smoothly, so that aim does not jitter.
struct Noise {
    ErrorSize position{};
    ErrorSize velocity{};
    Distribution distribution = Distribution::normal;
    float drift_time = 1; ///< Seconds. Errors twice this far apart in time are unrelated.
    float vertical = 0;   ///< The error in height, as a share of that on the ground.

    Result<void> validate() const;
};

} // namespace wits
