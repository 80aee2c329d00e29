#pragma once

#include <wits/core/color.hpp>

#include <glm/vec3.hpp>

#include <span>
#include <string_view>

namespace wits {

/// The host's debug renderer. Positions are in world space, and are valid only during the call.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;

    /// Joins the points with thin lines.
    virtual void polyline(std::span<const glm::vec3> points, Color color) = 0;

    /// A filled shape, which can be drawn as a fan of triangles from its first point.
    virtual void polygon(std::span<const glm::vec3> points, Color color) = 0;

    /// An outline on the ground plane.
    virtual void circle(glm::vec3 center, float radius, Color color) = 0;

    /// A filled mark of a fixed size on the screen.
    virtual void point(glm::vec3 position, Color color) = 0;

    /// Plain UTF-8 text, never markup.
    virtual void text(glm::vec3 position, std::string_view words, Color color) = 0;
};

} // namespace wits
