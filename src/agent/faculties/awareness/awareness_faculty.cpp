#include "agent/faculties/awareness/awareness_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "core/merge_alike.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

/// Without Awareness, an agent is fully aware of all that it sees.
float highest_awareness(const AgentState& agent) {
    const auto* faculty = agent.data().find<AwarenessFaculty>();
    if (faculty != nullptr && faculty->awareness) {
        float level = 0;
        for (const Focus& focus : agent.states.get<AwarenessFaculty>().foci()) {
            level = std::max(level, focus.awareness);
        }
        return level;
    }
    const std::span<const Track> tracks = tracks_of(agent);
    const auto is_visible = [](const Track& track) { return track.visible; };
    return std::any_of(tracks.begin(), tracks.end(), is_visible) ? 1 : 0;
}

bool has_unexplained_news(const AgentState& agent) {
    const auto* hearing = agent.states.find<HearingFaculty>();
    const auto* probes = agent.states.find<ProbesFaculty>();
    const auto sounds =
        hearing != nullptr ? hearing->memory.sounds() : std::span<const HeardSound>();
    const auto changes = probes != nullptr ? probes->memory.changes() : std::span<const Change>();
    const auto is_unheeded = [](const HeardSound& sound) { return !sound.investigated; };
    const auto is_unexplained = [](const Change& change) { return !change.explained; };
    return std::any_of(sounds.begin(), sounds.end(), is_unheeded) ||
           std::any_of(changes.begin(), changes.end(), is_unexplained);
}

} // namespace

Result<void> AwarenessFaculty::check(const ArchetypeDescription& archetype) const {
    if (!math::is_non_negative(reaction_time)) {
        return invalid("reaction_time cannot be negative or NaN");
    }
    if (!awareness) {
        return {};
    }
    const Result<void> valid = awareness->validate();
    return valid ? require_sight(archetype) : valid.error().within("awareness");
}

void AwarenessFaculty::declare(ArchetypeData& archetype) const {
    if (awareness) {
        archetype.provides.emplace_back("awareness");
        archetype.most_events.sensed += std::size_t{3} * memory_limits(archetype).tracks;
    }
}

void AwarenessFaculty::add_to(AgentState& agent) const {
    if (agent.data().find<SightFaculty>() != nullptr && (awareness || reaction_time > 0)) {
        agent.states.add<AwarenessFaculty>(memory_limits(agent.data()).tracks, awareness,
                                           reaction_time, &agent.memory);
    }
}

void AwarenessFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    if (Attention* attention = agent.states.find<AwarenessFaculty>()) {
        parts.add({"awareness"}, *attention);
    }
}

void AwarenessFaculty::merge_duplicates(AgentState& agent) const {
    if (Attention* attention = agent.states.find<AwarenessFaculty>()) {
        merge_alike(
            attention->foci_, [](const Focus& a, const Focus& b) { return a.id == b.id; },
            [](Focus& kept, const Focus& other) {
                kept = other.awareness > kept.awareness ? other : kept;
            });
    }
}

float reaction_time_of(const ArchetypeData& archetype) {
    const auto* faculty = archetype.find<AwarenessFaculty>();
    return faculty != nullptr ? faculty->reaction_time : 0;
}

float alertness_of(const AgentState& agent) {
    return std::max(highest_awareness(agent), has_unexplained_news(agent) ? 0.5F : 0);
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::awareness(const Awareness& settings) {
    description_->edit<detail::AwarenessFaculty>().awareness = settings;
    return *this;
}

ArchetypeBuilder& ArchetypeBuilder::reaction_time(float seconds) {
    description_->edit<detail::AwarenessFaculty>().reaction_time = seconds;
    return *this;
}

std::span<const Focus> Agent::foci() const {
    const auto* state = detail::state_for<detail::AwarenessFaculty>(*this);
    return state != nullptr ? state->foci() : std::span<const Focus>();
}

Focus AgentContext::focus_on(EntityId id) const {
    const auto* state = detail::state_for<detail::AwarenessFaculty>(*this);
    if (state != nullptr) {
        const Focus* focus = state->find(id);
        return focus != nullptr ? *focus : Focus{id};
    }
    const Track* track = find_track(id);
    return track != nullptr && track->visible ? Focus{id, 1, Alertness::alert, true} : Focus{id};
}

float AgentContext::alertness() const { return detail::alertness_of(decision_.agent); }

} // namespace wits
