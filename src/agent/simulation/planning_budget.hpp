#pragma once

#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/waiting_line.hpp"

namespace wits::detail {

struct Publish;

/// Shares out Budgets::planning at each publish among the agents whose deciders are searching, by
/// longest wait and then by id. A mind's choice cannot be suspended, so it may overshoot the
/// budget, and later ticks then pay off that debt.
class PlanningBudget {
public:
    explicit PlanningBudget(std::pmr::memory_resource* memory) : askers_(memory), line_(memory) {}

    void begin_publish(const Publish& publish);

    /// From any thread, for each agent in turn.
    void look_at(const AgentState& agent) {
        if (agent.planning.wanted > 0 || agent.planning.overdraft > 0) {
            askers_.mark(agent);
        }
    }

    void serve(Publish& publish);

    void list_parts(PartVisitor& parts) {
        parts.add({.name = "planning debt", .is_minor = true}, debt_);
    }

private:
    std::uint64_t debt_ = 0;
    AgentMarks askers_;
    WaitingLine line_;
};

} // namespace wits::detail
