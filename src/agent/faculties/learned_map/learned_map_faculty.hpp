#pragma once

#include "agent/faculties/faculty.hpp"
#include "agent/faculties/learned_map/known_map.hpp"

namespace wits::detail {

/// Fills in an agent's own map from what it sees and touches. Its Navigator plans on that map.
class LearnedMapFaculty final : public FacultyWith<LearnedMap> {
public:
    static constexpr std::size_t slot = faculty_slot("learned_map");
    using State = KnownMap;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    Result<void> check_level(const World& world) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void settle(AgentState& agent, const Arrival& arrival) const override;
    double next_sense_time(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void observe_body(Updates updates, const Tick& tick) const override;
};

} // namespace wits::detail
