#pragma once

#include "adapters/bake/scene.hpp"

namespace wits::detail::bake {

/// Whether the level makes sense only with its triangles wound the other way.
///
/// A lone box that is inside out and has room for the body is the same as a room seen from
/// inside, so it passes. So does every other level that leaves doubt.
bool is_inside_out(const Scene& scene);

} // namespace wits::detail::bake
