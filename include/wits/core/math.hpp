#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

namespace wits {

/// The angle in radians.
constexpr float degrees(float angle) {
    return static_cast<float>(static_cast<double>(angle) * (3.141592653589793 / 180));
}

/// Arithmetic that gives the same bits on every platform, with or without fused multiply-add.
namespace math {

inline constexpr float pi = 3.14159265358979F;

/// The largest coordinate, length or duration that wits accepts, so that squares stay finite.
inline constexpr float largest_input = 1e12F;

/// Returns `value`, and keeps the compiler from fusing the product that made it into a later sum.
template <class Real>
inline Real unfused(Real value) {
#if defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(value));
    return value;
#else
    const volatile Real stored = value;
    return stored;
#endif
}

// These two compare bits, since -ffinite-math-only removes ordinary tests for NaN.

inline bool is_finite(float value) {
    return (std::bit_cast<std::uint32_t>(value) & 0x7FFFFFFFU) < 0x7F800000U;
}

/// Whether the value is a number within `largest_input` of zero.
inline bool is_valid(float value) {
    const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(value) & 0x7FFFFFFFU;
    return magnitude <= std::bit_cast<std::uint32_t>(largest_input);
}

inline bool is_valid(glm::vec3 value) {
    return is_valid(value.x) && is_valid(value.y) && is_valid(value.z);
}

inline bool is_positive(float value) { return is_valid(value) && value > 0; }
inline bool is_non_negative(float value) { return is_valid(value) && value >= 0; }
inline bool is_share(float value) { return is_non_negative(value) && value <= 1; }

inline float dot(glm::vec3 a, glm::vec3 b) {
    return unfused(a.x * b.x) + unfused(a.y * b.y) + unfused(a.z * b.z);
}

inline float length_squared(glm::vec3 v) { return math::dot(v, v); }
inline float length(glm::vec3 v) { return std::sqrt(length_squared(v)); }
inline float distance(glm::vec3 a, glm::vec3 b) { return math::length(b - a); }

/// `v` scaled to length 1, or `fallback` if `v` is too short to have a direction.
inline glm::vec3 direction_of(glm::vec3 v, glm::vec3 fallback = glm::vec3(0)) {
    const float size = math::length(v);
    return size > 1e-18F ? v / size : fallback;
}

/// origin + direction * amount.
inline glm::vec3 advance(glm::vec3 origin, glm::vec3 direction, float amount) {
    return {origin.x + unfused(direction.x * amount), origin.y + unfused(direction.y * amount),
            origin.z + unfused(direction.z * amount)};
}

/// The point between `from` and `to` that is nearest to `point`.
inline glm::vec3 nearest_on_segment(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 direction = direction_of(to - from);
    const float along = math::dot(point - from, direction);
    if (along <= 0) {
        return from;
    }
    return along >= math::distance(from, to) ? to : math::advance(from, direction, along);
}

} // namespace math
} // namespace wits
