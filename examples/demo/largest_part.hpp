#pragma once

#include <wits/world/world.hpp>

#include <vector>

namespace demo {

/// Points that are spread evenly over the largest connected part of a world's navmesh, as a body
/// with no tags finds it. That leaves out roofs, and the ground inside closed boxes. They lie one
/// unit apart, or more on a vast level. The world has Z up, and its links lead both ways.
std::vector<glm::vec3> spots_on_largest_part(const wits::World& world);

} // namespace demo
