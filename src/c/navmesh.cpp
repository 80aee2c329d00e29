// A simulation's navmesh.

#include "c/entry.hpp"

namespace wits::c {
namespace {

/// The first of these errors, if there is one.
template <class... Results>
Result<void> first_failure(const Results&... results) {
    Result<void> first;
    ((first = first && !results ? Result<void>(results.error()) : first), ...);
    return first;
}

Result<NavMesh> mesh_of(const WitsNavMesh& given, UpAxis up) {
    const auto vertices = span_of(given.vertices, given.vertex_count, "vertices");
    const auto indices = span_of(given.indices, given.index_count, "indices");
    const auto sizes = span_of(given.sizes, given.size_count, "sizes");
    const auto costs = span_of(given.costs, given.cost_count, "costs");
    const auto links = span_of(given.links, given.link_count, "links");
    if (const Result<void> all = first_failure(vertices, indices, sizes, costs, links); !all) {
        return all.error();
    }
    const auto convert = [](const auto& item) { return from_c(item); };
    std::vector<glm::vec3> own_vertices(vertices->size());
    std::transform(vertices->begin(), vertices->end(), own_vertices.begin(), convert);
    std::vector<OffMeshLink> own_links(links->size());
    std::transform(links->begin(), links->end(), own_links.begin(), convert);
    return NavMesh::from_polygons({own_vertices, *indices, *sizes, *costs, own_links},
                                  {given.radius, given.height, given.climb}, {.up = up});
}

/// A Simulation is given its navmesh when it is made. So this makes a new one, and a save carries
/// over what the host has reported so far.
Result<void> restart_on(Session& session, std::unique_ptr<NavMesh> mesh) {
    Simulation fresh(simulation_settings(session, mesh.get()));
    const Result<SaveData> save = session.simulation->save();
    if (const Result<LoadReport> loaded = save ? fresh.load(*save) : save.error(); !loaded) {
        return loaded.error();
    }
    fresh.set_budgets(session.simulation->budgets());
    session.snapshots.clear();
    *session.simulation = std::move(fresh);
    session.navmesh = std::move(mesh);
    return {};
}

Result<void> adopt_mesh(Session& session, Result<NavMesh> mesh) {
    if (!mesh) {
        return mesh.error();
    }
    if (session.pathfinder) {
        return detail::invalid("a simulation with `find_path` cannot have a navmesh too");
    }
    if (mesh->up() != session.world().settings().up) {
        return detail::invalid("the navmesh has another up axis than the simulation");
    }
    if (session.navmesh) {
        *session.navmesh = std::move(*mesh);
        return {};
    }
    if (session.simulation->agent_count() > 0) {
        return Error::literal(ErrorCode::wrong_time,
                              "the first navmesh must be set before any agent is spawned");
    }
    return restart_on(session, std::make_unique<NavMesh>(std::move(*mesh)));
}

Error no_navmesh() { return detail::invalid("the simulation has no navmesh"); }

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_set_navmesh(WitsSimulation simulation, const WitsNavMesh* mesh, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(mesh, size, [&](const WitsNavMesh& given) {
            return adopt_mesh(session, mesh_of(given, session.world().settings().up));
        });
    });
}

WitsStatus wits_load_navmesh(WitsSimulation simulation, const void* bytes, size_t length) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        const auto stored = span_of(static_cast<const std::byte*>(bytes), length, "bytes");
        return stored ? adopt_mesh(session, NavMesh::load(*stored)) : stored.error();
    });
}

WitsStatus wits_store_navmesh(WitsSimulation simulation, const void** bytes, size_t* length) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (!session.navmesh) {
            return no_navmesh();
        }
        return lend_bytes(bytes, length, session.lent.navmesh,
                          [&] { return session.navmesh->store(); });
    });
}

WitsStatus wits_find_floor(WitsSimulation simulation, const WitsVec3* point, WitsVec3* floor,
                           WitsBool* is_found) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        const Result<void> present = expect_not_null({{floor, "floor"}, {is_found, "is_found"}});
        const Result<glm::vec3> given = present ? read_point(point) : present.error();
        if (!given || !session.navmesh) {
            return given ? no_navmesh() : given.error();
        }
        const std::optional<glm::vec3> nearest = session.navmesh->nearest_point(*given);
        *floor = to_c(nearest.value_or(*given));
        *is_found = to_c(nearest.has_value());
        return {};
    });
}
