#pragma once

#include "agent/faculties/caution/trip_dangers.hpp"
#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Makes an agent's paths keep away from the things and places that it remembers badly.
class CautionFaculty final : public FacultyWith<Caution> {
public:
    static constexpr std::size_t slot = faculty_slot("caution");
    using State = TripDangers;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    Result<void> check_level(const World& world) const override;
    void add_to(AgentState& agent) const override;
    bool can_idle(const AgentState& /*agent*/) const override { return true; }
    void steer(Updates updates, const Tick& tick) const override;
};

} // namespace wits::detail
