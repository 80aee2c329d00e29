#pragma once

#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/pathfinder.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

class dtNavMesh;
class dtQueryFilter;

namespace wits {

// These two are in <wits/adapters/recast.hpp>.
struct BakeSettings;
struct LevelGeometry;

namespace detail {
struct MeshSource;
struct NavMeshData;
} // namespace detail

/// A navmesh that an engine has baked, in the game's own coordinates.
struct MeshPolygons {
    std::span<const glm::vec3> vertices{};
    /// The corners of each polygon in turn. A polygon is convex, and may be wound either way.
    std::span<const std::uint32_t> indices{};
    std::span<const std::uint32_t> sizes{}; ///< How many corners each has. If empty, three.
    std::span<const float> costs{};         ///< Of a unit of length on each. If empty, 1.
    std::span<const OffMeshLink> links{};
};

/// The body that an engine has baked its polygons for.
struct MeshBody {
    float radius = 0; ///< How far the polygons end from the walls.
    float height = 0;
    /// The highest step between two polygons, and the most that they float above the true floor.
    float climb = 0;
};

/// How a NavMesh lies in the world, and how a Detour mesh is read.
struct NavMeshSettings {
    UpAxis up = UpAxis::z;
    /// The polygons that find_path() has room for at first. It allocates more when it must.
    std::uint32_t max_nodes = 4096;
    /// For bake() and wrap(): which polygons may be walked, and at what cost. It must outlive the
    /// NavMesh. If it is null, all that have a flag may.
    const dtQueryFilter* filter = nullptr;
};

/// The floors of a level, as convex polygons. Give it to a Simulation as HostHooks::pathfinder.
/// Any number of simulations may share one, on any threads. Its own functions that are not const
/// belong to one thread at a time.
class NavMesh final : public Pathfinder {
public:
    /// From the level's triangles. This needs <wits/adapters/recast.hpp>, and wits::recast.
    static Result<NavMesh> bake(const LevelGeometry& level, const BakeSettings& body,
                                const NavMeshSettings& settings = {});

    /// From the game's own Detour mesh, which must outlive it. This needs wits::recast. Detour has
    /// Y up. With Z up, the game's (x, y, z) is Detour's (x, z, -y).
    static Result<NavMesh> wrap(const dtNavMesh& mesh, const NavMeshSettings& settings = {});

    /// Two polygons are neighbors wherever their edges run along each other, whether or not they
    /// share vertices.
    static Result<NavMesh> from_polygons(const MeshPolygons& polygons, const MeshBody& body,
                                         const NavMeshSettings& settings = {});

    /// Bytes that load() opens on any platform, with no baking.
    std::vector<std::byte> store() const;
    static Result<NavMesh> load(std::span<const std::byte> stored);

    NavMesh(NavMesh&& other) noexcept;
    NavMesh& operator=(NavMesh&& other) noexcept;
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh() override;

    /// For a mesh from bake() or wrap().
    const dtNavMesh& detour() const;

    /// What Recast warned of during the bake.
    std::span<const std::string> bake_log() const;

    /// Makes agents plan again. Call it after changing a wrapped mesh's tiles or flags, or the
    /// filter. It reads every polygon. After an error the mesh is as it was.
    Result<void> refresh();

    /// The nearest point of the mesh within four radii across and one height up or down.
    std::optional<glm::vec3> nearest_point(glm::vec3 point) const;

    // These are for the game's own use, and know nothing of what a World has added to the mesh.

    /// The way is `partial` if the goal is higher above its floor than the body is tall. The
    /// query's radius is not used.
    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override;
    std::uint64_t revision() const override;
    std::optional<UpAxis> up() const override;
    float headroom() const override;
    std::size_t find_edges(glm::vec3 position, float range, std::span<Edge> edges) override;
    glm::vec3 slide(glm::vec3 from, glm::vec3 to) override;

private:
    NavMesh();

    static Result<NavMesh> from_source(detail::MeshSource source, const NavMeshSettings& settings);
    Result<void> check_links() const;
    std::shared_ptr<const detail::PolygonMesh> polygons() const override;

    std::unique_ptr<detail::NavMeshData> data_;
};

} // namespace wits
