#pragma once

#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/waiting_line.hpp"

namespace wits::detail {

struct Publish;

/// Shares out Budgets::planning at each publish among the agents whose deciders are searching, by
/// longest wait and then by id. All that lasts is in their PlanningTurns.
class PlanningBudget {
public:
    explicit PlanningBudget(std::pmr::memory_resource* memory) : askers_(memory), line_(memory) {}

    void begin_publish(const Publish& publish);

    /// From any thread, for each agent in turn.
    void look_at(const AgentState& agent) {
        if (agent.planning.wanted > 0) {
            askers_.mark(agent);
        }
    }

    void serve(Publish& publish);

private:
    AgentMarks askers_;
    WaitingLine line_;
};

} // namespace wits::detail
