#pragma once

#include "scenes/building.hpp"

#include <vector>

namespace scenes::breach {

/// A house of two storeys in a walled yard. It has stairs, and a ladder to its balcony.
FloorPlan house();

/// The middle of each room.
std::vector<glm::vec3> rooms();

} // namespace scenes::breach
