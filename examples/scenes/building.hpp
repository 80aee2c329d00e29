#pragma once

#include "scenes/mesh_level.hpp"

#include <wits/wits.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace scenes {

/// A box along the axes.
struct Box {
    glm::vec3 low{0};
    glm::vec3 high{0};

    glm::vec3 base() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2, low.z}; }

    /// How far along it a line first touches the box, from 0 to 1.
    std::optional<float> hit_by(glm::vec3 from, glm::vec3 to) const;
};

/// A level made of boxes, as a designer would block one out.
struct FloorPlan {
    std::vector<Box> floors{}; ///< Bodies walk on their tops.
    std::vector<Box> walls{};
    std::vector<Box> stairs{}; ///< Each rises along x, from its bottom to its top.
    std::vector<Box> crates{}; ///< Bullets wear them down.
    std::vector<Box> doors{};  ///< They are shut until somebody comes near.
    std::vector<wits::Link> ladders{};
};

/// Stands in for an engine's level: a navmesh, ray casts, and things that break or open.
class Building {
public:
    static constexpr float body_radius = 0.35F;

    static wits::Result<std::shared_ptr<Building>> build(const FloorPlan& plan);
    Building(const FloorPlan& plan, MeshLevel level);
    /// For a game on a grid. It has no parts, and the world answers its ray casts.
    Building() = default;

    /// The hooks keep it alive.
    static wits::HostHooks added_to(wits::HostHooks hooks,
                                    const std::shared_ptr<Building>& building);

    /// For a world that has those hooks.
    wits::Result<void> furnish(wits::World& world);

    /// Null on a grid.
    const MeshLevel* level() const { return level_ ? &*level_ : nullptr; }
    bool blocks(glm::vec3 from, glm::vec3 to) const;

    /// For a bullet that hit nobody.
    void wear_down(wits::World& world, glm::vec3 from, glm::vec3 to);
    void open_doors_near(wits::World& world, glm::vec3 position);

    void draw(wits::DebugDraw& draw) const;
    void fields(wits::Archive& archive);

private:
    /// A crate or a door. It blocks sight while it has strength.
    struct Thing {
        Box box;
        bool is_door = false;
        int strength = 0;
        wits::FeatureId feature{};
    };

    std::optional<MeshLevel> level_;
    const wits::World* world_ = nullptr; ///< The one that it has furnished.
    std::vector<Box> walls_;
    std::vector<Thing> things_;
};

} // namespace scenes
