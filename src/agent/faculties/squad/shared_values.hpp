#pragma once

// A squad's blackboard. Each member keeps its own copy of a shared value, and the publish makes the
// copies agree. So tasks, expressions and the host read and write it as they do any other.

#include "agent/faculties/squad/squad_faculty.hpp"

namespace wits::detail {

/// Takes the agent's shared values as they are to be unwritten.
void note_shared_values(AgentState& agent);

/// Gives all members each value that one has written. Of several writes the leader's counts, and
/// then that of the lowest id. One who has just joined takes the squad's values.
void share_values(Members members, const AgentState& leader, SquadKey key);

} // namespace wits::detail
