#pragma once

#include <wits/mind/detail/inside_mind.hpp>

#include "agent/faculties/faculty.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wits {
class AgentContext;
}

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
    void after_decision(Updates updates, const Tick& tick) const override;
    bool keeps_track(const AgentState& agent, const Track& track,
                     const World& world) const override;

    /// Whether what becomes of the things that it tries can matter.
    bool watches_trials() const { return learning || !consequences.empty(); }

    std::optional<std::vector<Motive>> motives;
    std::vector<Lesson> instincts;
    std::optional<Learning> learning;
    std::vector<Consequence> consequences;
    std::optional<Species> species; ///< Built from the four above, unless there are no motives.
};

/// What a task requires of an archetype that must have this motive.
inline Tag motive_requirement(const std::string& name) { return "motive " + name; }

/// As the agent remembers them. They are empty if it does not.
TagSet remembered_tags_of(const AgentContext& self, EntityId thing);

/// For a talk between any two agents.
void pass_on_lessons(const AgentState& speaker, AgentState& listener);

} // namespace wits::detail
