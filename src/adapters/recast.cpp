// The two ways to make a NavMesh that need Recast or Detour.

#include <wits/adapters/recast.hpp>

#include "adapters/detour_reader.hpp"
#include "adapters/recast_bake.hpp"
#include "nav/mesh/navmesh_data.hpp"

#include <utility>

namespace wits {

Result<NavMesh> NavMesh::wrap(const dtNavMesh& mesh, const NavMeshSettings& settings) {
    const auto read = [&mesh, settings] {
        return detail::read_detour(mesh, settings.up, settings.filter);
    };
    Result<NavMesh> wrapped = from_source(read(), settings);
    if (wrapped) {
        wrapped->data_->detour = {&mesh, [](const dtNavMesh* /*not_ours*/) {}};
        wrapped->data_->read_again = read;
    }
    return wrapped;
}

Result<NavMesh> NavMesh::bake(const LevelGeometry& level, const BakeSettings& body,
                              const NavMeshSettings& settings) {
    Result<detail::BakedLevel> baked = detail::bake_level(level, body, settings.up);
    if (!baked) {
        return baked.error();
    }
    const std::shared_ptr<const dtNavMesh> mesh = std::move(baked->mesh);
    // Detour keeps no cost for a link, and cannot hold one that spans several tiles.
    const auto read = [mesh, settings, height_error = baked->height_error,
                       links = std::vector(level.links.begin(), level.links.end())] {
        detail::MeshSource source = detail::read_detour(*mesh, settings.up, settings.filter);
        source.height_error = height_error;
        source.links = links;
        return source;
    };
    Result<NavMesh> made = from_source(read(), settings);
    if (const Result<void> linked = made ? made->check_links() : Result<void>(); !linked) {
        return linked.error();
    }
    if (made) {
        made->data_->detour = mesh;
        made->data_->read_again = read;
        made->data_->bake_log = std::move(baked->log);
    }
    return made;
}

} // namespace wits
