#pragma once

#include <wits/memory/tracks.hpp>
#include <wits/sense/observer.hpp>

#include "agent/agent_state.hpp"

namespace wits::detail {

/// An agent as the sense and memory layers take it: its senses, its errors and its feelings.
Observer observer_of(const AgentState& agent, const World& world);

/// A track of an entity that the agent learns of now, other than by sight.
Track track_from_report(const AgentState& agent, const Observer& self, EntityId about,
                        const Entity& entity, Source source);

} // namespace wits::detail
