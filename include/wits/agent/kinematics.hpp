#pragma once

#include <wits/agent/simulation.hpp>

namespace wits {

/// Moves every agent's entity by its intent, for demos and for games without physics. Call it once
/// after the updates. A body is a point here: it stays on walkable cells, does not cross walls,
/// slides along what blocks it, and passes through other bodies. With a Pathfinder, that does the
/// sliding.
void move_bodies(Simulation& simulation);

} // namespace wits
