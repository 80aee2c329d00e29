#pragma once

#include <wits/core/debug_draw.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace wits {

/// Divides a world's navmesh into floors, for pictures that show it from above. A floor is a band
/// of heights, and there are just enough of them that no floor lies over itself. So a house has one
/// for each storey, while hills, ramps and grids have only one. They count from 0, the lowest.
class Floors {
public:
    /// It reads every polygon, so keep it until the navmesh changes. The world must outlive it.
    explicit Floors(const World& world);

    std::size_t count() const { return boundaries_.size() + 1; }

    /// The heights at which one floor ends and the next begins, from the lowest up.
    std::span<const float> boundaries() const { return boundaries_; }

    /// A point in the air belongs to the floor beneath it.
    std::size_t floor_of(glm::vec3 point) const;
    std::size_t floor_at_height(float height) const;

    UpAxis up() const { return world_->settings().up; }

private:
    const World* world_;
    std::vector<float> boundaries_;
};

/// What a FloorCanvas shows.
struct FloorSettings {
    std::size_t floor = 0;
    /// From 0, which hides what is on the other floors, to 1. Their text is always hidden.
    float opacity_of_others = 0.2F;
};

/// Passes on to another DebugDraw what lies on one floor, and fades the rest. A line is divided
/// where it leaves the floor, and any other shape goes by its first point.
class FloorCanvas final : public DebugDraw {
public:
    /// `target` and `floors` must outlive it.
    FloorCanvas(DebugDraw& target, const Floors& floors, const FloorSettings& settings = {});

    void polyline(std::span<const glm::vec3> points, Color color) override;
    void polygon(std::span<const glm::vec3> points, Color color) override;
    void circle(glm::vec3 center, float radius, Color color) override;
    void point(glm::vec3 position, Color color) override;
    void text(glm::vec3 position, std::string_view words, Color color) override;

private:
    friend void draw_level(const World& world, FloorCanvas& canvas);

    /// Calls `draw(DebugDraw&)` with a canvas that sends each shape to the target, faded or not.
    template <class Draw>
    void route(Draw draw);

    DebugDraw& target_;
    const Floors& floors_;
    FloorSettings settings_;
};

} // namespace wits
