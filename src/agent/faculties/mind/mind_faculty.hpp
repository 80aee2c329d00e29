#pragma once

#include <wits/mind/mind.hpp>

#include "agent/faculties/faculty.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wits::detail {

/// Motives that drift, and the knowledge of what satisfies them.
class MindFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("mind");
    using State = Mind;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    Result<void> complete(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void before_decision(Updates updates, const Tick& tick) const override;

    std::optional<std::vector<Motive>> motives;
    std::vector<Lesson> instincts;
    std::optional<Learning> learning;
    std::optional<Species> species; ///< Built from the three above, unless there are no motives.
};

/// What a task requires of an archetype that must have this motive.
inline Tag motive_requirement(const std::string& name) { return "motive " + name; }

/// For a talk between any two agents.
void pass_on_lessons(const AgentState& speaker, AgentState& listener);

} // namespace wits::detail
