#pragma once

#include <wits/memory/track_memory.hpp>
#include <wits/sense/observer.hpp>

#include "agent/agent_state.hpp"
#include "memory/inside_memory.hpp"

#include <span>

namespace wits::detail {

/// What an agent remembers of other entities. Sight, further senses and talk each bring it along,
/// and ArchetypeBuilder::memory gives its limits.
class TracksFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("tracks");
    using State = TrackMemory;

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    void merge_duplicates(AgentState& agent) const override;
    void settle(AgentState& agent, const Arrival& arrival) const override;
    bool cares_about(const AgentState& agent, EntityId subject) const override;
    bool keeps_track(const AgentState& agent, const Track& track,
                     const World& world) const override;
    void review_attitudes(AgentUpdate& update, const World& world) const override;
    void prefetch_stores(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;
    void after_decision(Updates updates, const Tick& tick) const override;

    Memory limits;
};

/// They also limit the sounds of an agent that keeps no tracks.
inline Memory memory_limits(const ArchetypeDescription& archetype) {
    const auto* faculty = archetype.find<TracksFaculty>();
    return faculty != nullptr ? faculty->limits : Memory{};
}

/// TrackMemory::learn, for an agent that keeps tracks.
void learn_of(AgentState& agent, const Observer& self, const Track& word, EventList& events);

/// Empty for an agent that keeps none.
inline std::span<const Track> tracks_of(const AgentState& agent) {
    const TrackMemory* memory = agent.states.find<TracksFaculty>();
    return memory != nullptr ? memory->tracks() : std::span<const Track>();
}

/// Calls `visit(const Track&)` for those in sight, oldest first.
template <class Visit>
void for_each_visible_track(const AgentState& agent, Visit visit) {
    if (TrackMemory* memory = agent.states.find<TracksFaculty>()) {
        inside(*memory).for_each_visible(visit);
    }
}

/// For a thing that the agent has a track of.
void mark_missing(const AgentState& agent, EntityId id);

} // namespace wits::detail
