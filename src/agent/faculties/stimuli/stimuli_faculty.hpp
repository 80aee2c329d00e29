#pragma once

#include <wits/sense/stimulus.hpp>

#include "agent/faculties/faculty.hpp"

#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Remembers the damage, the touches and the other stimuli that the host makes an agent feel.
class StimuliFaculty final : public FacultyWith<Stimuli> {
public:
    static constexpr std::size_t slot = faculty_slot("stimuli");

    /// Oldest first.
    using State = std::pmr::vector<FeltStimulus>;

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("stimuli");
    }
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void after_decision(Updates updates, const Tick& tick) const override;
};

/// Whether two directions, of length 1 or zero, may point to one source.
bool are_alike_directions(glm::vec3 a, glm::vec3 b);

} // namespace wits::detail
