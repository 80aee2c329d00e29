#pragma once

#include <wits/nav/features.hpp>

#include "nav/space/box_tree.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace wits::detail {

/// A Footprint as the level uses it: a convex outline on the ground, and the heights that it spans.
struct Prism {
    static Result<void> validate(const Footprint& shape);

    /// The shape must be valid.
    static Prism of(const Footprint& shape, UpAxis up);

    /// Counterclockwise. It is a point or a segment if there are only one or two.
    std::span<const glm::vec2> hull() const { return {corners.data(), count}; }

    GroundBox bounds() const;

    /// The nearest point of the hull, which is the point itself if that is inside.
    glm::vec2 nearest_on_hull(glm::vec2 point) const;

    /// From its outline. These are below zero within its radius.
    float distance_to(glm::vec2 point) const;
    float distance_to(glm::vec2 from, glm::vec2 to) const;

    /// The point of the hull that lies furthest in a direction.
    glm::vec2 furthest_along(glm::vec2 direction) const;

    friend bool operator==(const Prism&, const Prism&) = default;
    void fields(Archive& archive);

    std::array<glm::vec2, Footprint::max_points> corners{};
    std::uint32_t count = 1;
    float radius = 0; ///< By which the hull is widened.
    float low = 0;
    float high = 0;
};

} // namespace wits::detail
