#pragma once

#include <wits/core/math.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2_MATH__
#include <xmmintrin.h>
#endif

// Four floats at a time. The vector and the plain version give the same bits, and no product is
// ever fused into a sum. WITS_NO_VECTORS picks the plain one. It changes how Lanes are passed, so a
// program defines it everywhere or nowhere.

namespace wits::detail {

inline constexpr std::size_t lane_count = 4;

#if defined(__GNUC__) && (defined(__SSE2_MATH__) || defined(__aarch64__)) && \
    !defined(WITS_NO_VECTORS)

using Lanes = float __attribute__((vector_size(16)));

inline Lanes times(Lanes a, Lanes b) { return math::unfused(a * b); }

/// For each lane, `a < b ? then : otherwise`.
inline Lanes if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise) {
    return a < b ? then : otherwise;
}

/// A bit for each lane in which `a < b`.
inline unsigned less_mask(Lanes a, Lanes b) {
#ifdef __SSE2_MATH__
    return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Lanes>(a < b)));
#else
    const auto less = a < b;
    return static_cast<unsigned>((less[0] & 1) | (less[1] & 2) | (less[2] & 4) | (less[3] & 8));
#endif
}

inline Lanes root_of(Lanes value) {
#ifdef __SSE2_MATH__
    return _mm_sqrt_ps(value);
#else
    return Lanes{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]),
                 std::sqrt(value[3])};
#endif
}

/// 2 to the power of the whole number in the lowest bits.
inline Lanes two_to_low_bits(Lanes value) {
    using Bits = std::uint32_t __attribute__((vector_size(16)));
    return std::bit_cast<Lanes>((std::bit_cast<Bits>(value) + 127U) << 23U);
}

#else

/// The plain version, for compilers and processors with no vector type.
struct Lanes {
    std::array<float, lane_count> values;

    float& operator[](std::size_t lane) { return values[lane]; }
    float operator[](std::size_t lane) const { return values[lane]; }
};

template <class Function>
Lanes each_lane(Function function) {
    return {function(0U), function(1U), function(2U), function(3U)};
}

inline Lanes operator+(Lanes a, Lanes b) {
    return each_lane([&](std::size_t i) { return a[i] + b[i]; });
}
inline Lanes operator-(Lanes a, Lanes b) {
    return each_lane([&](std::size_t i) { return a[i] - b[i]; });
}
inline Lanes operator/(Lanes a, Lanes b) {
    return each_lane([&](std::size_t i) { return a[i] / b[i]; });
}
inline Lanes times(Lanes a, Lanes b) {
    return each_lane([&](std::size_t i) { return math::unfused(a[i] * b[i]); });
}
inline Lanes if_less(Lanes a, Lanes b, Lanes then, Lanes otherwise) {
    return each_lane([&](std::size_t i) { return a[i] < b[i] ? then[i] : otherwise[i]; });
}
inline unsigned less_mask(Lanes a, Lanes b) {
    unsigned mask = 0;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        mask |= a[lane] < b[lane] ? 1U << lane : 0U;
    }
    return mask;
}
inline Lanes root_of(Lanes value) {
    return each_lane([&](std::size_t i) { return std::sqrt(value[i]); });
}
inline Lanes two_to_low_bits(Lanes value) {
    return each_lane([&](std::size_t i) {
        return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value[i]) + 127U) << 23U);
    });
}

#endif

inline Lanes all_lanes(float value) { return Lanes{value, value, value, value}; }

inline Lanes load_lanes(const float* four) {
    Lanes lanes;
    std::memcpy(&lanes, four, sizeof lanes);
    return lanes;
}

// A NaN in `value` stays one.

inline Lanes at_least(Lanes value, Lanes low) { return if_less(value, low, low, value); }
inline Lanes at_most(Lanes value, Lanes high) { return if_less(high, value, high, value); }

/// e to the power, within 3 parts in 10 million. Powers beyond 80 either way count as 80.
inline Lanes exp_of(Lanes power) {
    const Lanes x = at_most(at_least(power, all_lanes(-80)), all_lanes(80));
    // Adding this leaves no bits for a fraction, and so rounds to a whole number.
    const Lanes rounder = all_lanes(0x1.8p23F);
    const Lanes rounded = times(x, all_lanes(1.44269504F)) + rounder;
    const Lanes doublings = rounded - rounder;
    // ln 2 in two parts, of which the first multiplies exactly.
    const Lanes r =
        x - times(doublings, all_lanes(0.693359375F)) + times(doublings, all_lanes(2.12194440e-4F));
    const Lanes r2 = times(r, r);
    const Lanes low = all_lanes(1.0F / 2) + times(r, all_lanes(1.0F / 6));
    const Lanes high =
        all_lanes(1.0F / 24) + times(r, all_lanes(1.0F / 120)) + times(r2, all_lanes(1.0F / 720));
    const Lanes series = all_lanes(1) + r + times(r2, low) + times(times(r2, r2), high);
    return times(series, two_to_low_bits(rounded));
}

} // namespace wits::detail
