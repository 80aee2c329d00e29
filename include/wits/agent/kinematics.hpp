#pragma once

#include <wits/agent/simulation.hpp>

namespace wits {

/// Moves every agent's entity by its intent, for demos and for games without physics. Call it once
/// after the updates. A body is a point here: it stays on the floor, slides along walls, obstacles
/// and the doors that are shut to it, and passes through other bodies. With a Pathfinder of the
/// game's own, that does the sliding.
void move_bodies(Simulation& simulation);

} // namespace wits
