#pragma once

#include <wits/agent/context.hpp>

namespace wits::detail {

/// Tells the agent's WalkMemory how a task's walk to a thing at `place` is going. `goal` is the
/// point that it was sent to. An agent whose deciders do not weigh walks keeps no such memory.
/// Returns false while the walk has no path yet, so that detour_to() may be too small.
bool note_walk(AgentContext& self, EntityId thing, glm::vec3 place, glm::vec3 goal,
               MoveStatus status);

/// How much longer than the straight way the walk to a thing is known to be. It is infinite for a
/// thing that the agent leaves alone, since it could not reach it.
float detour_to(const AgentContext& self, EntityId thing, glm::vec3 place);

} // namespace wits::detail
