#pragma once

// What an agent believes, as a position query takes it. All of it comes from the agent's own
// memory, from its squad, and from the spots that its friends have reserved.

#include <wits/agent/tactics.hpp>

#include "tactics/query_data.hpp"
#include "tactics/query_ground.hpp"

namespace wits::detail {

/// An empty one whose lists take their room from the agent's pool.
Situation blank_situation(const AgentContext& self);

/// Whether it has a track of this entity, and that still counts as a threat.
bool is_still_threat(const AgentContext& self, EntityId id, Filter threats);

bool knows_of_threat(const AgentContext& self, Filter threats);

/// Fills in the asker itself, the place, and the eight threats that matter most.
void describe_threats(const AgentContext& self, const QueryGround& ground, const QueryFocus& focus,
                      Situation& situation);

/// After that: fills in the allies, the dangers and the taken spots that may matter to a query.
void describe_others(const AgentContext& self, const QueryData& query, Situation& situation);

} // namespace wits::detail
