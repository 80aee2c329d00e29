#pragma once

#include <wits/nav/grid_search.hpp>
#include <wits/nav/regions.hpp>

#include "agent/faculties/movement/course.hpp"

#include <optional>
#include <span>

// Between an agent's request, which has points, and a search, which has cells.

namespace wits::detail {

/// Empty if the regions, which may be null, show that the request is hopeless.
std::optional<PathQuery> query_for(const Level& level, const Regions* regions, const Walker& walker,
                                   const PathRequest& request);

/// Hands a path to the course. `is_whole` says whether the search or the field ran to its end.
void deliver_path(const Level& level, const Walker& walker, std::span<const Cell> cells,
                  bool is_whole, Course::Plan plan, Course& course);

} // namespace wits::detail
