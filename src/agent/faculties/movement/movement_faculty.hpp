#pragma once

#include "agent/agent_state.hpp"
#include "agent/faculties/movement/navigator.hpp"

namespace wits::detail {

class Decision;

/// Walks an agent where its tasks tell it to.
class MovementFaculty final : public FacultyWith<Movement> {
public:
    static constexpr std::size_t slot = faculty_slot("movement");
    using State = Navigator;

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("movement");
    }
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void settle(AgentState& agent, const Arrival& arrival) const override;
    void drop_orders(AgentState& agent) const override;
    bool can_idle(const AgentState& agent) const override { return agent.hot->glide.is_on; }
    void observe_body(Updates updates, const Tick& tick) const override;
    void before_decision(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;
    void steer(Updates updates, const Tick& tick) const override;
};

/// For an agent that has movement.
inline Navigator& navigator_of(const AgentState& agent) {
    return agent.states.get<MovementFaculty>();
}

/// For a task that needs the navigator to know where the body is, which it may not during a glide.
Navigator& navigator_in(const Decision& decision);

/// In a publish, for one whose navigator is about to be given something to do.
void interrupt_glide(AgentState& agent, const World& world);

/// What AgentContext::move_to does, for any order. `pursued` is the thing at the goal, if any.
MoveStatus give_move_order(AgentContext& self, const MoveOrder& order, EntityId pursued = {});

/// For the checks of the faculties that build on movement.
Result<void> require_movement(const ArchetypeDescription& archetype);

} // namespace wits::detail
