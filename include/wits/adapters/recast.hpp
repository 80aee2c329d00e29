#pragma once

// What NavMesh::bake takes. That and NavMesh::wrap need Recast and Detour, so link wits::recast.

#include <wits/nav/navmesh.hpp>

#include <cstdint>
#include <span>

namespace wits {

/// A level, in the game's own coordinates.
struct LevelGeometry {
    std::span<const glm::vec3> vertices{};
    /// Three indices a triangle. A floor (a, b, c) has cross(b - a, c - a) pointing up, or
    /// down with BakeSettings::is_clockwise.
    std::span<const std::uint32_t> triangles{};
    std::span<const OffMeshLink> links{};
};

/// The body that a mesh is made for.
struct BakeSettings {
    float radius = 0;
    float height = 0;
    float climb = 0;           ///< The highest step.
    float slope = degrees(45); ///< The steepest floor.
    float cell_size = 0;       ///< Of the voxels across. With 0 it is a quarter of the radius.
    float cell_height = 0;     ///< With 0 it is a hundredth of the height.
    /// The side of a tile, from 16 to 1,536 cells. With 0 it is 192 cells, or more if Detour could
    /// not number the polygons otherwise.
    float tile_size = 0;
    bool is_clockwise = false; ///< The triangles are wound the other way, as Godot's are.
};

} // namespace wits
