#pragma once

#include "adapters/detour_space.hpp"

#include <string>
#include <vector>

class rcContext;

namespace wits::detail::bake {

/// A context that adds Recast's warnings and errors to `lines`, which must outlive it.
RecastPointer<rcContext> make_logging_context(std::vector<std::string>& lines);

} // namespace wits::detail::bake
