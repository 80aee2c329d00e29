#pragma once

#include "agent/agent_state.hpp"
#include "agent/faculties/faculty.hpp"
#include "agent/faculties/squad/membership.hpp"

#include <span>

namespace wits::detail {

/// Makes an agent a member of a squad. The squads themselves belong to the SquadService.
class SquadFaculty final : public FacultyWith<Squad> {
public:
    static constexpr std::size_t slot = faculty_slot("squad");
    using State = Membership;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    Result<void> complete(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void drop_orders(AgentState& agent) const override;
    void before_decision(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;
};

/// The members of one squad, by the index of their ids, for the length of one publish.
using Members = std::span<AgentState* const>;

// These two are for an agent that has the faculty.
inline Membership& membership_of(const AgentState& agent) {
    return agent.states.get<SquadFaculty>();
}
inline const Squad& squad_settings_of(const AgentState& agent) {
    return *agent.data().settings_of<SquadFaculty>();
}

} // namespace wits::detail
