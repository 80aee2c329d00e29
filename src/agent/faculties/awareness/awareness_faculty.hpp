#pragma once

#include <wits/memory/tracks.hpp>
#include <wits/sense/attention.hpp>

#include "agent/faculties/faculty.hpp"

#include <optional>

namespace wits::detail {

/// What makes an agent slow to notice: Awareness, and a reaction time. Sight passes what it sees
/// through the State, which an agent has only if it also has sight.
class AwarenessFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("awareness");
    using State = Attention;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void merge_duplicates(AgentState& agent) const override;

    /// See raise_awareness().
    bool take_word(AgentState& agent, const Track& word, Focus told, EventList& events) const;

    /// For when an agent learns, other than by sight, that a thing is harmless or no longer is.
    static void note_harmlessness(AgentState& agent, const Track& track, EventList& events);

    std::optional<Awareness> awareness;
    float reaction_time = 0; ///< Seconds.
};

/// Makes any agent as aware of a thing as it is told to be, unless that is an ally. Returns whether
/// its alertness rose.
bool raise_awareness(AgentState& agent, const Track& word, const Focus& told, EventList& events);

/// In seconds.
float reaction_time_of(const ArchetypeData& archetype);

/// From 0 to 1, for any agent. See AgentContext::alertness.
float alertness_of(const AgentState& agent);

} // namespace wits::detail
