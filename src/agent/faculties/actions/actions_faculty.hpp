#pragma once

#include "agent/faculties/actions/action_list.hpp"
#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Lets an agent ask the game to do something, and wait for the outcome.
class ActionsFaculty final : public FacultyWith<Actions> {
public:
    static constexpr std::size_t slot = faculty_slot("actions");
    using State = ActionList;

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("actions");
    }
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void drop_orders(AgentState& agent) const override;
    void begin_update(Updates updates, const Tick& tick) const override;
    void steer(Updates updates, const Tick& tick) const override;
};

} // namespace wits::detail
