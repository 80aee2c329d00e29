#pragma once

#include <wits/core/debug_draw.hpp>

#include <glm/vec2.hpp>
#include <imgui.h>

#include <memory>
#include <string>
#include <vector>

namespace window {

inline ImU32 packed(wits::Color color) {
    return IM_COL32(color.red, color.green, color.blue, color.alpha);
}

/// Which part of the ground the map shows.
struct Camera {
    glm::vec2 size{1}; ///< Of the map, in pixels.
    glm::vec2 center{0};
    float zoom = 1; ///< Pixels to a unit of length.

    glm::vec2 to_pixels(glm::vec3 point) const {
        return (glm::vec2(point.x, point.y) - center) * zoom + size / 2.0F;
    }
    glm::vec3 to_world(glm::vec2 pixel) const { return {(pixel - size / 2.0F) / zoom + center, 0}; }
};

/// A DebugDraw for Dear ImGui's renderer, as an engine would have one for its own.
class Canvas final : public wits::DebugDraw {
public:
    void begin(const Camera& camera);

    void polyline(std::span<const glm::vec3> points, wits::Color color) override;
    void polygon(std::span<const glm::vec3> points, wits::Color color) override;
    void circle(glm::vec3 center, float radius, wits::Color color) override;
    void point(glm::vec3 position, wits::Color color) override;
    void text(glm::vec3 position, std::string_view words, wits::Color color) override;

    /// Adds the labels, of which the later ones get the better places. The lists last until
    /// begin().
    std::vector<ImDrawList*> finish();

private:
    struct Label {
        glm::vec2 anchor;
        std::string words;
        wits::Color color;
    };

    ImDrawList& list_with_room();
    ImVec2 pixel_of(glm::vec3 point) const;
    std::vector<ImVec2> pixels_of(std::span<const glm::vec3> points) const;

    Camera camera_;
    std::vector<std::unique_ptr<ImDrawList>> lists_;
    std::size_t lists_in_use_ = 0;
    std::vector<Label> labels_;
};

} // namespace window
