#pragma once

#include "nav/mesh/mesh_source.hpp"

class dtNavMesh;
class dtQueryFilter;

namespace wits::detail {

/// The polygons and off-mesh connections that pass the filter, with its costs. With no filter,
/// those that have any flag pass and cost 1. A virtual filter is asked for each polygon's cost
/// once, with no previous or next polygon.
MeshSource read_detour(const dtNavMesh& mesh, UpAxis up, const dtQueryFilter* filter);

} // namespace wits::detail
