#pragma once

#include <wits/agent/snapshot.hpp>

#include "agent/simulation/simulation_state.hpp"

namespace wits::detail {

/// Copies a simulation into a Snapshot and back.
class Snapshots {
public:
    static void take(SimulationState& simulation, Snapshot& snapshot, HostState host);
    static Result<void> restore(SimulationState& simulation, const Snapshot& snapshot,
                                HostState host);

private:
    static void match_agents(AgentTable& agents, const Snapshot& snapshot);
};

} // namespace wits::detail
