#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

void use_nav_mesh() {
    gives<Result<NavMesh>>(NavMesh::bake(any<const LevelGeometry>(), any<const BakeSettings>()));
    gives<Result<NavMesh>>(NavMesh::bake(any<const LevelGeometry>(), any<const BakeSettings>(),
                                         any<const NavMeshSettings>()));
    gives<Result<NavMesh>>(NavMesh::wrap(any<const dtNavMesh>()));
    gives<Result<NavMesh>>(NavMesh::wrap(any<const dtNavMesh>(), any<const NavMeshSettings>()));
    gives<NavMesh>(NavMesh(std::move(any<NavMesh>())));
    any<NavMesh>() = std::move(any<NavMesh>());
    any<NavMesh>().refresh();
    gives<std::optional<glm::vec3>>(any<const NavMesh>().nearest_point(any<glm::vec3>()));
    gives<PathfinderAnswer>(
        any<NavMesh>().find_path(any<const PathfinderQuery>(), any<Waypoints>()));
    gives<std::uint64_t>(any<const NavMesh>().revision());
    gives<std::optional<UpAxis>>(any<const NavMesh>().up());
    gives<float>(any<const NavMesh>().headroom());
    gives<std::size_t>(
        any<NavMesh>().find_edges(any<glm::vec3>(), any<float>(), any<std::span<Edge>>()));
    gives<glm::vec3>(any<NavMesh>().slide(any<glm::vec3>(), any<glm::vec3>()));
}

void check_recast_fields() {
    starts_with("OffMeshLink", //
                field<Link>(&OffMeshLink::link), field<bool>(&OffMeshLink::both_ways));
    starts_with("LevelGeometry", //
                field<std::span<const glm::vec3>>(&LevelGeometry::vertices),
                field<std::span<const std::uint32_t>>(&LevelGeometry::triangles),
                field<std::span<const OffMeshLink>>(&LevelGeometry::links));
    starts_with("BakeSettings", //
                field<float>(&BakeSettings::radius), field<float>(&BakeSettings::height),
                field<float>(&BakeSettings::climb), field<float>(&BakeSettings::slope),
                field<float>(&BakeSettings::cell_size), field<float>(&BakeSettings::cell_height));
    starts_with("NavMeshSettings", //
                field<UpAxis>(&NavMeshSettings::up),
                field<std::uint32_t>(&NavMeshSettings::max_nodes),
                field<const dtQueryFilter*>(&NavMeshSettings::filter));
}

} // namespace v0_1
