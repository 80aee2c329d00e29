#pragma once

#include <wits/core/math.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

// The standard library's versions of these differ between platforms. These sum series in double
// precision, using only operations that IEEE 754 defines exactly, and round once at the end.

namespace wits::detail {

inline constexpr double half_pi = 1.5707963267948966;
inline constexpr double ln_2 = 0.6931471805599453;

/// 1 / (n (n - 1)) and 1 / n, as a product is much quicker than a quotient.
inline constexpr std::array<double, 14> inverse_pairs{
    0,        0,        1.0 / 2,  1.0 / 6,  1.0 / 12,  1.0 / 20,  1.0 / 30,
    1.0 / 42, 1.0 / 56, 1.0 / 72, 1.0 / 90, 1.0 / 110, 1.0 / 132, 1.0 / 156};
inline constexpr std::array<double, 18> inverses{
    0,       1,        1.0 / 2,  1.0 / 3,  1.0 / 4,  1.0 / 5,  1.0 / 6,  1.0 / 7,  1.0 / 8,
    1.0 / 9, 1.0 / 10, 1.0 / 11, 1.0 / 12, 1.0 / 13, 1.0 / 14, 1.0 / 15, 1.0 / 16, 1.0 / 17};

/// sin(x + quarter_turns * pi/2).
inline float shifted_sine(float angle, int quarter_turns) {
    if (!math::is_finite(angle)) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    const auto whole = static_cast<double>(angle);
    const double wrapped = std::abs(whole) < 4 * half_pi ? whole : std::fmod(whole, 4 * half_pi);
    const double quarters = std::floor(wrapped / half_pi + 0.5);
    const double x = wrapped - math::unfused(quarters * half_pi);
    const int quadrant = (static_cast<int>(quarters) + quarter_turns + 4) % 4;
    const bool is_sine = quadrant % 2 == 0;

    double sum = 1;
    for (std::size_t n = is_sine ? 13 : 12; n > 1; n -= 2) {
        sum = 1 - math::unfused(sum * (x * x * inverse_pairs[n]));
    }
    const double value = is_sine ? sum * x : sum;
    return static_cast<float>(quadrant < 2 ? value : -value);
}

/// x + x * ratio / 3 + x * ratio^2 / 5 + ..., for ratios within 0.04 of zero.
inline double odd_series(double x, double ratio) {
    double sum = 0;
    for (std::size_t terms = 9; terms > 0; --terms) {
        sum = inverses[2 * terms - 1] + math::unfused(sum * ratio);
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
    for (std::size_t n = 11; n >= 1; --n) {
        sum = 1 + unfused(sum * (rest * detail::inverses[n]));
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
