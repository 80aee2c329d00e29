#pragma once

#include <wits/agent/agent.hpp>
#include <wits/agent/simulation.hpp>

#include "agent/decision.hpp"

namespace wits::detail {

/// The way from the public handles to what is behind them, for code that is not one of their
/// members.
struct AgentAccess {
    static Agent make_handle(HandleAnchor& anchor, EntityId id) { return {anchor, id}; }

    /// Null if the handle is stale.
    static AgentState* state_of(const Agent& agent) { return agent.state(); }
    static SimulationState* simulation_of(const Agent& agent) { return agent.simulation(); }

    static AgentState& state_of(const AgentContext& self) { return self.decision_.agent; }
    static Decision& decision_of(const AgentContext& self) { return self.decision_; }
    static SimulationState& state_of(const Simulation& simulation) { return simulation.state(); }
    static ArchetypeDescription& description_of(ArchetypeBuilder& builder) {
        return *builder.description_;
    }
};

/// A faculty's State. It is null if the agent lacks the faculty, or if the handle is stale.
template <class F>
typename F::State* state_for(const Agent& agent) {
    const AgentState* state = AgentAccess::state_of(agent);
    return state != nullptr ? state->states.find<F>() : nullptr;
}

template <class F>
typename F::State* state_for(const AgentContext& self) {
    return AgentAccess::state_of(self).states.find<F>();
}

} // namespace wits::detail
