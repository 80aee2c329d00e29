#pragma once

#include <wits/agent/simulation.hpp>
#include <wits/core/result.hpp>

namespace wits {

/// Moves every agent's entity by its intent, for demos and for games without physics. Call it
/// after the update, with the same `dt`. A body is a point here: it stays on walkable cells, does
/// not cross walls, slides along what blocks it, and passes through other bodies.
Result<void> move_bodies(Simulation& simulation, float dt);

} // namespace wits
