// Making a NavMesh without Recast, and asking it as a Pathfinder.

#include <wits/nav/navmesh.hpp>

#include <wits/core/budget.hpp>

#include "nav/mesh/navmesh_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits {

using detail::Place;

Result<void> detail::NavMeshData::take(MeshSource source) {
    const std::uint64_t source_hash = hash_state(source);
    if (polygons && source_hash == hash) {
        return {};
    }
    Result<std::shared_ptr<const PolygonMesh>> built = PolygonMesh::build(std::move(source));
    if (!built) {
        return built.error();
    }
    polygons = *built;
    hash = source_hash;
    level.set_mesh(polygons);
    return {};
}

NavMesh::NavMesh() : data_(std::make_unique<detail::NavMeshData>()) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

Result<NavMesh> NavMesh::from_source(detail::MeshSource source, const NavMeshSettings& settings) {
    if (settings.max_nodes < 16 || settings.max_nodes > 65'535) {
        return detail::invalid("max_nodes must be from 16 to 65535");
    }
    NavMesh mesh;
    if (auto taken = mesh.data_->take(std::move(source)); !taken) {
        return taken.error();
    }
    mesh.data_->search.reserve(settings.max_nodes);
    return mesh;
}

Result<NavMesh> NavMesh::from_polygons(const MeshPolygons& polygons, const MeshBody& body,
                                       const NavMeshSettings& settings) {
    detail::MeshSource source{settings.up, body.radius, body.height, body.climb, body.climb};
    source.links.assign(polygons.links.begin(), polygons.links.end());
    for (const std::uint32_t index : polygons.indices) {
        if (index >= polygons.vertices.size()) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("a polygon has the index {}, but there are {} vertices", index,
                                     polygons.vertices.size()));
        }
        source.corners.push_back(polygons.vertices[index]);
    }
    const std::size_t count =
        polygons.sizes.empty() ? polygons.indices.size() / 3 : polygons.sizes.size();
    if (!polygons.costs.empty() && polygons.costs.size() != count) {
        return Error(ErrorCode::invalid_value, fmt::format("there are {} polygons, but {} costs",
                                                           count, polygons.costs.size()));
    }
    for (std::size_t i = 0; i < count; ++i) {
        source.polygons.push_back({.corners = polygons.sizes.empty() ? 3 : polygons.sizes[i],
                                   .cost = polygons.costs.empty() ? 1 : polygons.costs[i]});
    }
    Result<NavMesh> mesh = from_source(std::move(source), settings);
    if (mesh && mesh->data_->polygons->polygons().empty()) {
        return detail::invalid("no polygon covers any ground; check the up axis");
    }
    const Result<void> linked = mesh ? mesh->check_links() : Result<void>();
    return linked ? std::move(mesh) : linked.error();
}

Result<void> NavMesh::check_links() const {
    Result<void> valid;
    for (const OffMeshLink& each : data_->level.baked_links()) {
        valid = valid ? data_->level.check_ends_of(each.link) : valid;
    }
    return valid;
}

const dtNavMesh& NavMesh::detour() const {
    WITS_ASSERT(data_->detour != nullptr, "only a mesh from bake() or wrap() has a Detour mesh");
    return *data_->detour;
}

std::span<const std::string> NavMesh::bake_log() const { return data_->bake_log; }
std::optional<UpAxis> NavMesh::up() const { return data_->polygons->source().up; }
float NavMesh::headroom() const { return data_->polygons->source().height; }
std::shared_ptr<const detail::PolygonMesh> NavMesh::polygons() const { return data_->polygons; }

/// The hash lets the same level have the same revision in another run.
std::uint64_t NavMesh::revision() const { return data_->hash + data_->refreshes; }

Result<void> NavMesh::refresh() {
    ++data_->refreshes;
    return data_->read_again ? data_->take(data_->read_again()) : Result<void>();
}

std::optional<glm::vec3> NavMesh::nearest_point(glm::vec3 point) const {
    if (!math::is_valid(point)) {
        return std::nullopt;
    }
    const Place place =
        data_->level.mesh_space().nearest_within(point, 4 * data_->polygons->scale(), headroom(),
                                                 {}, [](detail::AreaId /*any*/) { return true; });
    return place ? std::optional(place.point) : std::nullopt;
}

PathfinderAnswer NavMesh::find_path(const PathfinderQuery& query, Waypoints& waypoints) {
    if (!math::is_valid(query.from) || !math::is_valid(query.to)) {
        return {.status = PathStatus::unreachable};
    }
    detail::NavMeshData& data = *data_;
    const detail::MeshSpace& space = data.level.mesh_space();
    const auto any_area = [](detail::AreaId /*any*/) { return true; };
    const Place start = space.standing_place(query.from, {});
    const Place goal = space.standing_place(query.to, {});
    const Place end = goal ? goal : space.nearest_place(query.to, query.from, {}, any_area);
    if (!start || !end) {
        return {.status = PathStatus::unreachable};
    }
    const detail::RouteGround ground{space, data.networks.find(data.level, {}), {}};
    data.search.start(ground, {start, end});
    const std::size_t work = 16 + data.search.advance(ground, unlimited);
    data.search.trace(ground, data.route);
    const bool is_whole = data.straightener.straighten(
        ground, data.route.gates, {}, std::max<std::size_t>(query.max_waypoints, 1), waypoints);
    const bool is_found = goal && data.search.status() == PathStatus::found &&
                          height_of(query.to - goal.point, *up()) <= headroom();
    return {.status = is_found ? PathStatus::found : PathStatus::partial,
            .is_cut_short = !is_whole,
            .link = is_whole ? data.route.link : std::nullopt,
            .work = static_cast<std::uint32_t>(work)};
}

std::size_t NavMesh::find_edges(glm::vec3 position, float range, std::span<Edge> edges) {
    const detail::MeshSpace& space = data_->level.mesh_space();
    const Place place = math::is_valid(position) ? space.standing_place(position, {}) : Place{};
    return place && math::is_non_negative(range) ? space.find_edges(place, range, {}, edges) : 0;
}

glm::vec3 NavMesh::slide(glm::vec3 from, glm::vec3 to) {
    const detail::MeshSpace& space = data_->level.mesh_space();
    const Place start = math::is_valid(from) ? space.standing_place(from, {}) : Place{};
    return start && math::is_valid(to) ? space.slide(start, to, {}, 0).point : from;
}

} // namespace wits
