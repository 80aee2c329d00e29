#pragma once

#include <wits/core/ground.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

// Turns continuous percepts into a few steady values.

namespace wits {

/// A switch that goes on at one value, and off only at another. With `on` below `off`, it is on
/// for low values.
struct Threshold {
    float on = 0;
    float off = 0;

    /// The new state. A NaN changes nothing.
    bool update(bool was_on, float value) const;
};

/// How many of the rising `edges` the value has reached. With the `previous` result, the value must
/// pass an edge by `margin` to change that. A NaN gives the previous result, or 0.
std::size_t bucket_of(float value, std::span<const float> edges,
                      std::optional<std::size_t> previous = {}, float margin = 0);

/// East is +x, and north is the ground plane's second axis.
enum class Compass : std::uint8_t {
    east,
    northeast,
    north,
    northwest,
    west,
    southwest,
    south,
    southeast
};

/// Empty for a direction with no length on the ground, or with a NaN in it.
std::optional<Compass> compass_of(glm::vec3 direction, UpAxis up = UpAxis::z);

/// The column and row of the square of the ground that a point is in. Square (0, 0) starts at the
/// origin. `size` is above zero.
glm::ivec2 square_of(glm::vec3 position, float size, UpAxis up = UpAxis::z);

} // namespace wits
