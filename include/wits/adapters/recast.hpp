#pragma once

// Navigation meshes by Recast and Detour. Link wits::recast.

#include <wits/core/ground.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/pathfinder.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

class dtNavMesh;
class dtQueryFilter;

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

/// How a NavMesh is searched.
struct NavMeshSettings {
    UpAxis up = UpAxis::z;
    std::uint32_t max_nodes = 4096; ///< Polygons that one search may visit, from 16 to 65,535.
    /// Which polygons may be walked, and at what cost. It must outlive the NavMesh. If it is null,
    /// all that have a flag may.
    const dtQueryFilter* filter = nullptr;
};

/// A Detour mesh as a Pathfinder. It holds one query object, and so belongs to one thread at a
/// time. For a second Simulation on another thread, wrap its detour().
///
/// Detour has Y up. With Z up, the game's (x, y, z) is Detour's (x, z, -y).
class NavMesh final : public Pathfinder {
public:
    /// Builds a tiled mesh.
    static Result<NavMesh> bake(const LevelGeometry& level, const BakeSettings& body,
                                const NavMeshSettings& settings = {});

    /// The game's own mesh, which must outlive it.
    static Result<NavMesh> wrap(const dtNavMesh& mesh, const NavMeshSettings& settings = {});

    NavMesh(NavMesh&& other) noexcept;
    NavMesh& operator=(NavMesh&& other) noexcept;
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh() override;

    const dtNavMesh& detour() const;

    /// Call it after changing the tiles, the polygons' flags or the filter, so that agents plan
    /// again. It reads every polygon.
    void refresh();

    /// The nearest point of the mesh within four radii across and one height up or down.
    std::optional<glm::vec3> nearest_point(glm::vec3 point) const;

    /// A goal within two radii of the mesh counts as on it. The query's radius is not used.
    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override;
    std::uint64_t revision() const override;
    std::optional<UpAxis> up() const override;
    float headroom() const override;
    std::size_t find_edges(glm::vec3 position, float range, std::span<Edge> edges) override;
    glm::vec3 slide(glm::vec3 from, glm::vec3 to) override;

private:
    struct Data;

    explicit NavMesh(std::unique_ptr<Data> data);

    std::unique_ptr<Data> data_;
};

} // namespace wits
