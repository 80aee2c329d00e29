#pragma once

#include <wits/sense/emotion.hpp>

#include "agent/faculties/faculty.hpp"

#include <memory_resource>
#include <vector>

namespace wits::detail {

/// The rules that give an emotion to what an agent senses.
class FeelingsFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("feelings");

    /// The rules that were set for this agent alone, at run time.
    using State = std::pmr::vector<Feeling>;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void merge_duplicates(AgentState& agent) const override;

    std::vector<Feeling> rules;
};

} // namespace wits::detail
