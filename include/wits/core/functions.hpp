#pragma once

#include <wits/core/math.hpp>

#include <cmath>
#include <limits>

// The standard library's versions of these differ between platforms. These sum series in double
// precision, using only operations that IEEE 754 defines exactly, and round once at the end.

namespace wits::detail {

inline constexpr double half_pi = 1.5707963267948966;
inline constexpr double ln_2 = 0.6931471805599453;

/// sin(x + quarter_turns * pi/2).
inline float shifted_sine(float angle, int quarter_turns) {
    if (!math::is_finite(angle)) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    const double wrapped = std::fmod(static_cast<double>(angle), 4 * half_pi);
    const double quarters = std::floor(wrapped / half_pi + 0.5);
    const double x = wrapped - math::unfused(quarters * half_pi);
    const int quadrant = (static_cast<int>(quarters) + quarter_turns + 4) % 4;
    const bool is_sine = quadrant % 2 == 0;

    double sum = 1;
    for (int n = is_sine ? 13 : 12; n > 1; n -= 2) {
        sum = 1 - sum * x * x / (n * (n - 1));
    }
    const double value = is_sine ? sum * x : sum;
    return static_cast<float>(quadrant < 2 ? value : -value);
}

/// x + x * ratio / 3 + x * ratio^2 / 5 + ..., for ratios within 0.04 of zero.
inline double odd_series(double x, double ratio) {
    double sum = 0;
    for (int n = 17; n >= 1; n -= 2) {
        sum = 1.0 / n + math::unfused(sum * ratio);
    }
    return math::unfused(sum * x);
}

/// For slopes in [0, 1].
inline double arc_tangent(double slope) {
    for (int halvings = 0; halvings < 2; ++halvings) {
        slope /= 1 + std::sqrt(1 + math::unfused(slope * slope));
    }
    return 4 * odd_series(slope, -slope * slope);
}

} // namespace wits::detail

namespace wits::math {

inline float sin(float angle) { return detail::shifted_sine(angle, 0); }
inline float cos(float angle) { return detail::shifted_sine(angle, 1); }

/// The angle of the point (x, y), in [-pi, pi]. Zero at the origin.
inline float atan2(float y, float x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    const auto rise = static_cast<double>(std::abs(y));
    const auto run = static_cast<double>(std::abs(x));
    double angle = rise <= run ? detail::arc_tangent(rise / run)
                               : detail::half_pi - detail::arc_tangent(run / rise);
    if (x < 0) {
        angle = 2 * detail::half_pi - angle;
    }
    return static_cast<float>(y < 0 ? -angle : angle);
}

inline float exp(float power) {
    if (power < -104) {
        return 0;
    }
    if (power > 88.72283F) {
        return std::numeric_limits<float>::infinity();
    }
    if (!is_finite(power)) {
        return power;
    }
    const double doublings = std::floor(static_cast<double>(power) / detail::ln_2 + 0.5);
    const double rest = static_cast<double>(power) - unfused(doublings * detail::ln_2);
    double sum = 1;
    for (int n = 11; n >= 1; --n) {
        sum = 1 + sum * rest / n;
    }
    return static_cast<float>(std::ldexp(sum, static_cast<int>(doublings)));
}

/// The natural logarithm.
inline float log(float value) {
    if (value < 0) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    if (value == 0) {
        return -std::numeric_limits<float>::infinity();
    }
    if (!is_finite(value)) {
        return value;
    }
    int doublings = 0;
    double mantissa = std::frexp(static_cast<double>(value), &doublings);
    if (mantissa < 0.7071) {
        mantissa *= 2;
        --doublings;
    }
    const double x = (mantissa - 1) / (mantissa + 1);
    return static_cast<float>(2 * detail::odd_series(x, x * x) + unfused(doublings * detail::ln_2));
}

} // namespace wits::math
