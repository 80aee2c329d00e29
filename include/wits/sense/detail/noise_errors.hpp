#pragma once

#include <wits/core/ground.hpp>
#include <wits/sense/noise.hpp>

#include <glm/vec3.hpp>

#include <cstdint>

namespace wits::detail {

// These are pure functions of the time, so noise needs no state. Each `stream`, such as one for
// each observer and target, has its own errors.

glm::vec3 position_error(const Noise& noise, std::uint64_t stream, double time, float distance,
                         UpAxis up);
glm::vec3 velocity_error(const Noise& noise, std::uint64_t stream, double time, float distance,
                         UpAxis up);

/// The longest that a position error can be.
float largest_position_error(const Noise& noise, float distance);

} // namespace wits::detail
