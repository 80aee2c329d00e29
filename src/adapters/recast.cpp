// Queries on a Detour mesh.

#include <wits/adapters/recast.hpp>

#include "adapters/recast_bake.hpp"
#include "adapters/recast_data.hpp"
#include "core/keep_nearest.hpp"

#include <DetourNode.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace wits {

using detail::DetourPoint;
using detail::from_detour;
using detail::to_detour;

namespace {

/// Detour drops a link in silence if an end is off the mesh.
Result<void> check_links(const NavMesh& mesh, const LevelGeometry& level, const BakeSettings& body,
                         UpAxis up) {
    for (const OffMeshLink& each : level.links) {
        for (const glm::vec3 end : {each.link.from, each.link.to}) {
            const std::optional<glm::vec3> nearest = mesh.nearest_point(end);
            const float reach = mesh.detour().getTile(0)->header->walkableClimb;
            if (!nearest || math::length(flatten(*nearest - end, up)) > body.radius ||
                std::abs(height_of(*nearest - end, up)) > reach) {
                return Error(
                    ErrorCode::invalid_value,
                    fmt::format("link {} has an end at ({}, {}, {}), which is off the mesh",
                                each.link.id, end.x, end.y, end.z));
            }
        }
    }
    return {};
}

} // namespace

NavMesh::NavMesh(std::unique_ptr<Data> data) : data_(std::move(data)) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

Result<NavMesh> NavMesh::bake(const LevelGeometry& level, const BakeSettings& body,
                              const NavMeshSettings& settings) {
    Result<detail::BakedLevel> baked = detail::bake_level(level, body, settings.up);
    if (!baked) {
        return baked.error();
    }
    Result<NavMesh> wrapped = wrap(*baked->mesh, settings);
    if (!wrapped) {
        return wrapped;
    }
    wrapped->data_->baked = std::move((*baked).mesh);
    if (auto linked = check_links(*wrapped, level, body, settings.up); !linked) {
        return linked.error();
    }
    return wrapped;
}

Result<NavMesh> NavMesh::wrap(const dtNavMesh& mesh, const NavMeshSettings& settings) {
    if (settings.max_nodes < 16 || settings.max_nodes > 65'535) {
        return detail::invalid("max_nodes must be from 16 to 65535");
    }
    auto data = std::make_unique<Data>();
    data->mesh = &mesh;
    data->settings = settings;
    data->corridor.resize(settings.max_nodes);
    if (!data->query ||
        dtStatusFailed(data->query->init(&mesh, static_cast<int>(settings.max_nodes)))) {
        return Error::literal(ErrorCode::over_limit, "Detour is out of memory");
    }
    NavMesh wrapped(std::move(data));
    wrapped.refresh();
    return wrapped;
}

const dtNavMesh& NavMesh::detour() const { return *data_->mesh; }
std::uint64_t NavMesh::revision() const { return data_->revision; }
std::optional<UpAxis> NavMesh::up() const { return data_->settings.up; }
float NavMesh::headroom() const { return data_->height; }

/// The revision is a hash, so that the same mesh has the same one after a restore.
void NavMesh::refresh() {
    const dtQueryFilter& filter = *data_->filter();
    std::uint64_t hash = 0;
    const auto mix_in = [&](std::uint64_t value) {
        hash = detail::scramble(hash + detail::golden_ratio_bits) ^ value;
    };
    mix_in(std::uint64_t{filter.getIncludeFlags()} << 16U | filter.getExcludeFlags());
    for (int i = 0; i < detour().getMaxTiles(); ++i) {
        const dtMeshTile& tile = *detour().getTile(i);
        if (tile.header == nullptr) {
            continue;
        }
        data_->radius = std::max(data_->radius, tile.header->walkableRadius);
        data_->height = std::max(data_->height, tile.header->walkableHeight);
        for (const dtPoly& polygon :
             std::span(tile.polys, static_cast<std::size_t>(tile.header->polyCount))) {
            const auto cost = std::bit_cast<std::uint32_t>(filter.getAreaCost(polygon.getArea()));
            mix_in(std::uint64_t{cost} << 16U | polygon.flags);
        }
        for (const float coordinate :
             std::span(tile.verts, 3 * static_cast<std::size_t>(tile.header->vertCount))) {
            mix_in(std::bit_cast<std::uint32_t>(coordinate));
        }
    }
    data_->radius = std::max(data_->radius, data_->height / 8);
    data_->revision = hash;
}

std::optional<NavMesh::Data::Spot> NavMesh::Data::spot_near(glm::vec3 point, float radii) const {
    const DetourPoint half_box{radii * radius, height, radii * radius};
    Spot spot;
    if (math::is_valid(point)) {
        query->findNearestPoly(to_detour(point, settings.up).data(), half_box.data(), filter(),
                               &spot.polygon, spot.point.data());
    }
    return spot.polygon != 0 ? std::optional(spot) : std::nullopt;
}

std::optional<glm::vec3> NavMesh::nearest_point(glm::vec3 point) const {
    const std::optional<Data::Spot> spot = data_->spot_near(point);
    return spot ? std::optional(from_detour(spot->point.data(), data_->settings.up)) : std::nullopt;
}

/// The corner is one end of the link, and the other end is whichever is further from it.
std::optional<Link> NavMesh::Data::link_at(std::size_t corner) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    if ((corner_flags[corner] & DT_STRAIGHTPATH_OFFMESH_CONNECTION) == 0 ||
        dtStatusFailed(mesh->getTileAndPolyByRef(corner_polygons[corner], &tile, &polygon))) {
        return std::nullopt;
    }
    const glm::vec3 from = from_detour(&corners[3 * corner], settings.up);
    const glm::vec3 first =
        from_detour(&tile->verts[std::size_t{3} * polygon->verts[0]], settings.up);
    const glm::vec3 second =
        from_detour(&tile->verts[std::size_t{3} * polygon->verts[1]], settings.up);
    return Link{from, math::distance(from, first) > math::distance(from, second) ? first : second,
                mesh->getOffMeshConnectionByRef(corner_polygons[corner])->userId};
}

PathfinderAnswer NavMesh::find_path(const PathfinderQuery& query, Waypoints& waypoints) {
    Data& data = *data_;
    const UpAxis up = data.settings.up;
    const std::optional<Data::Spot> start = data.spot_near(query.from);
    std::optional<Data::Spot> end = data.spot_near(query.to);
    end = end ? end : data.spot_near(query.to, 32);
    int length = 0;
    const dtStatus searched =
        start && end ? data.query->findPath(start->polygon, end->polygon, start->point.data(),
                                            end->point.data(), data.filter(), data.corridor.data(),
                                            &length, static_cast<int>(data.corridor.size()))
                     : DT_FAILURE;
    if (dtStatusFailed(searched) || length == 0) {
        return {.status = PathStatus::unreachable};
    }
    // A polygon takes about as long as four cells. A search within one leaves the pool as it was.
    const int visited =
        start->polygon == end->polygon ? 0 : data.query->getNodePool()->getNodeCount();
    PathfinderAnswer way{.work = 16 + 4 * static_cast<std::uint32_t>(visited)};
    const dtPolyRef last = data.corridor[static_cast<std::size_t>(length - 1)];
    if (last != end->polygon) {
        const DetourPoint goal = end->point;
        data.query->closestPointOnPoly(last, goal.data(), end->point.data(), nullptr);
        const bool is_pool_full = dtStatusDetail(searched, DT_OUT_OF_NODES);
        way.status = is_pool_full ? PathStatus::out_of_nodes : PathStatus::partial;
        way.is_cut_short = is_pool_full && length > 1;
    } else if (math::length(flatten(from_detour(end->point.data(), up) - query.to, up)) >
               2 * data.radius) {
        way.status = PathStatus::partial;
    }

    int count = 0;
    const auto room =
        static_cast<int>(std::clamp<std::size_t>(query.max_waypoints, 2, Data::most_corners));
    data.query->findStraightPath(start->point.data(), end->point.data(), data.corridor.data(),
                                 length, data.corners.data(), data.corner_flags.data(),
                                 data.corner_polygons.data(), &count, room);
    for (std::size_t corner = 0; corner < static_cast<std::size_t>(count) && !way.link; ++corner) {
        way.link = data.link_at(corner);
        if (corner > 0 || count == 1 || way.link) {
            waypoints.push_back(from_detour(&data.corners[3 * corner], up));
        }
    }
    if (count == room &&
        (data.corner_flags[static_cast<std::size_t>(count - 1)] & DT_STRAIGHTPATH_END) == 0) {
        way.is_cut_short = true;
    }
    return way;
}

std::size_t NavMesh::find_edges(glm::vec3 position, float range, std::span<Edge> edges) {
    const UpAxis up = data_->settings.up;
    std::array<dtPolyRef, 24> polygons{};
    int polygon_count = 0;
    if (const std::optional<Data::Spot> spot = data_->spot_near(position)) {
        data_->query->findLocalNeighbourhood(spot->polygon, spot->point.data(), range,
                                             data_->filter(), polygons.data(), nullptr,
                                             &polygon_count, polygons.size());
    }
    const auto distance_to = [&](const Edge& edge) {
        return math::distance(position, math::nearest_on_segment(position, edge.from, edge.to));
    };
    std::size_t count = 0;
    for (const dtPolyRef polygon :
         std::span(polygons).first(static_cast<std::size_t>(polygon_count))) {
        constexpr std::size_t most_sides = std::size_t{3} * DT_VERTS_PER_POLYGON;
        std::array<float, 6 * most_sides> ends{};
        int sides = 0;
        data_->query->getPolyWallSegments(polygon, data_->filter(), ends.data(), nullptr, &sides,
                                          most_sides);
        for (std::size_t side = 0; side < static_cast<std::size_t>(sides); ++side) {
            // Polygons run clockwise on Detour's ground, and that of Z-up is its mirror image.
            const glm::vec3 first = from_detour(&ends[6 * side], up);
            const glm::vec3 second = from_detour(&ends[6 * side + 3], up);
            const Edge edge =
                up == UpAxis::z ? Edge{first, second, true} : Edge{second, first, true};
            if (distance_to(edge) <= range) {
                count = detail::keep_nearest(edges, count, edge, distance_to);
            }
        }
    }
    return count;
}

glm::vec3 NavMesh::slide(glm::vec3 from, glm::vec3 to) {
    const UpAxis up = data_->settings.up;
    const std::optional<Data::Spot> start = data_->spot_near(from);
    std::array<dtPolyRef, 32> visited{};
    int count = 0;
    DetourPoint reached{};
    if (start && math::is_valid(to)) {
        data_->query->moveAlongSurface(start->polygon, start->point.data(),
                                       to_detour(to, up).data(), data_->filter(), reached.data(),
                                       visited.data(), &count, visited.size());
    }
    if (count == 0) {
        return from;
    }
    // Detour leaves the height as it was.
    DetourPoint on_floor = reached;
    data_->query->closestPointOnPoly(visited[static_cast<std::size_t>(count - 1)], reached.data(),
                                     on_floor.data(), nullptr);
    return from_detour(on_floor.data(), up);
}

} // namespace wits
