#pragma once

#include <wits/debug/floors.hpp>

#include <functional>
#include <utility>

namespace wits::detail {

/// Sends each shape to the canvas of the floor that it lies on. A line is divided where it changes
/// floors, and any other shape goes by its first point.
class FloorSplitter final : public DebugDraw {
public:
    /// `floors` must outlive it.
    FloorSplitter(const Floors& floors, std::function<DebugDraw&(std::size_t)> canvas_of)
        : floors_(floors), canvas_of_(std::move(canvas_of)) {}

    void polyline(std::span<const glm::vec3> points, Color color) override;
    void polygon(std::span<const glm::vec3> points, Color color) override;
    void circle(glm::vec3 center, float radius, Color color) override;
    void point(glm::vec3 position, Color color) override;
    void text(glm::vec3 position, std::string_view words, Color color) override;

private:
    const Floors& floors_;
    std::function<DebugDraw&(std::size_t)> canvas_of_;
};

} // namespace wits::detail
