#pragma once

#include <wits/nav/navmesh.hpp>

#include "nav/route/area_search.hpp"
#include "nav/route/straightener.hpp"
#include "nav/space/walkable_level.hpp"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace wits::detail {

/// What a NavMesh holds.
struct NavMeshData {
    /// After an error nothing has changed.
    Result<void> take(MeshSource source);

    std::shared_ptr<const PolygonMesh> polygons;
    std::uint64_t hash = 0; ///< Of their source.
    std::uint64_t refreshes = 0;

    // These are empty unless it came from Detour.
    std::shared_ptr<const dtNavMesh> detour; ///< It owns only a mesh that it baked.
    std::function<MeshSource()> read_again;
    std::vector<std::string> bake_log;

    // The bare mesh and one search on it, for the NavMesh's own functions.
    Grid no_grid;
    WalkableLevel level{no_grid, std::pmr::get_default_resource()};
    Networks networks{std::pmr::get_default_resource()};
    AreaSearch search{std::pmr::get_default_resource()};
    Route route{std::pmr::get_default_resource()};
    Straightener straightener{std::pmr::get_default_resource()};
};

} // namespace wits::detail
