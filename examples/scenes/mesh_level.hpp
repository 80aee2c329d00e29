#pragma once

#include "scenes/scene.hpp"
#include "scenes/triangle_tree.hpp"

#include <wits/nav/navmesh.hpp>
#include <wits/world/world.hpp>

#include <string>
#include <vector>

namespace scenes {

/// A door, an obstacle, a costly area or a link that a level's author has marked.
struct Marker {
    enum class Kind : std::uint8_t { door, obstacle, area, link };

    std::string name; ///< For errors.
    Kind kind = Kind::door;
    std::vector<glm::vec3> points{}; ///< On the floor.
    wits::AccessRule access{};       ///< For a door.
};

/// A 3D level that is ready to play on. As in every scene, Z is up. Its unit is the one in which a
/// body is `body_height` tall, so that the characters' speeds and ranges suit any level.
struct MeshLevel {
    static constexpr float body_height = 1.8F;

    /// The hooks by which a world walks on its navmesh, and has sight blocked by its triangles.
    /// The level must outlive that world, and stay where it is.
    wits::HostHooks added_to(wits::HostHooks hooks);

    /// For a world that has those hooks.
    wits::Result<void> add_markers(wits::World& world) const;

    /// Round the spots, with a margin.
    Bounds bounds() const;

    wits::NavMesh navmesh;
    TriangleTree triangles;
    float body_radius = 0;
    std::vector<Marker> markers{};
    std::vector<glm::vec3> spots{}; ///< Spread evenly over the navmesh's largest connected part.
};

} // namespace scenes
