#pragma once

#include "agent/simulation/simulation_state.hpp"

namespace wits::detail {

/// The start of a tick, in which all that agents share is settled. See Simulation::publish.
Result<void> publish_tick(SimulationState& simulation, float dt);

/// A publish, and then an update of every agent.
Result<void> update_all_agents(SimulationState& simulation, float dt);

/// From any thread.
Result<void> update_one_agent(SimulationState& simulation, AgentState& agent, float dt);

} // namespace wits::detail
