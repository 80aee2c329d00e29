#pragma once

#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/waiting_line.hpp"

#include <cstdint>

namespace wits::detail {

struct Publish;

/// Shares out Budgets::rays at each publish, by longest wait and then by id. A tick may overshoot
/// the budget, and later ticks then pay off that debt.
class RayBudget {
public:
    explicit RayBudget(std::pmr::memory_resource* memory) : askers_(memory), line_(memory) {}

    void begin_publish(const Publish& publish);

    /// From any thread, for each agent in turn.
    void look_at(const AgentState& agent, const Budgets& budgets) {
        const RayTurn& turn = agent.rays;
        if ((budgets.rays != unlimited && turn.is_asked) || turn.overdraft != 0 ||
            turn.waiting_since != 0) {
            askers_.mark(agent);
        }
    }

    /// For an agent that has just got rays to put off. See Faculty::deferred_rays.
    void enlist(const AgentState& agent) { askers_.mark(agent); }

    /// For rays that could not wait for their turn.
    void add_debt(std::uint64_t rays) { debt_ += rays; }

    void serve(Publish& publish);

    void list_parts(PartVisitor& parts) { parts.add({"ray debt"}, debt_); }

private:
    void line_up(const Publish& publish);

    std::uint64_t debt_ = 0;
    AgentMarks askers_;
    WaitingLine line_;
};

} // namespace wits::detail
