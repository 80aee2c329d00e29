#pragma once

#include <wits/adapters/recast.hpp>

#include "adapters/bake/shapes.hpp"
#include "adapters/detour_space.hpp"

#include <utility>

namespace wits::detail::bake {

/// A valid level and body as every step of a bake sees them: with Y up, with floors wound
/// counter-clockwise, and in the game's unit of length.
struct Scene {
    LevelGeometry level;
    BakeSettings body; ///< With the defaults of its sizes filled in.
    UpAxis up = UpAxis::z;
    double steepest = 0; ///< The tangent of the steepest floor's slope.

    std::size_t triangle_count() const { return level.triangles.size() / 3; }

    Triangle triangle(std::size_t index) const {
        Triangle corners;
        for (std::size_t i = 0; i < 3; ++i) {
            const DetourPoint point = to_detour(level.vertices[level.triangles[3 * index + i]], up);
            corners[i] = {point[0], point[1], point[2]};
        }
        if (body.is_clockwise) {
            std::swap(corners[1], corners[2]);
        }
        return corners;
    }

    /// Whether it faces up and is not too steep.
    bool is_floor(const Triangle& corners) const {
        return doubled_area(corners[0], corners[1], corners[2]) > 0 &&
               Plane(corners).steepness() <= steepest;
    }
};

} // namespace wits::detail::bake
