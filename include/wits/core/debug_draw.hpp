#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace wits {

/// sRGB, with an opacity that is not premultiplied.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    constexpr Color with_alpha(std::uint8_t opacity) const { return {red, green, blue, opacity}; }
    friend bool operator==(const Color&, const Color&) = default;
};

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
