#include "agent/faculties/awareness/awareness_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/faculties/stimuli/stimuli_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "core/merge_alike.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

bool is_alarming_sight(const Track& track) { return track.visible && !track.is_harmless; }

/// Without Awareness, an agent is fully aware of all that it sees.
float highest_awareness(const AgentState& agent) {
    const auto* faculty = agent.data().find<AwarenessFaculty>();
    if (faculty != nullptr && faculty->awareness) {
        float level = 0;
        for (const Focus& focus : agent.states.get<AwarenessFaculty>().foci()) {
            level = focus.is_harmless ? level : std::max(level, focus.awareness);
        }
        return level;
    }
    const std::span<const Track> tracks = tracks_of(agent);
    return std::any_of(tracks.begin(), tracks.end(), is_alarming_sight) ? 1 : 0;
}

float alarm_from_stimuli(const AgentState& agent) {
    float level = 0;
    if (const auto* stimuli = agent.states.find<StimuliFaculty>()) {
        for (const FeltStimulus& felt : *stimuli) {
            if (!felt.answered && felt.attitude != Attitude::ally) {
                level = std::max(level, felt.kind == events::damaged ? 1.0F : 0.5F);
            }
        }
    }
    return level;
}

bool has_unexplained_news(const AgentState& agent) {
    const auto* hearing = agent.states.find<HearingFaculty>();
    const auto* probes = agent.states.find<ProbesFaculty>();
    const auto sounds =
        hearing != nullptr ? hearing->memory.sounds() : std::span<const HeardSound>();
    const auto changes = probes != nullptr ? probes->memory.changes() : std::span<const Change>();
    const auto is_unheeded = [](const HeardSound& sound) {
        return !sound.investigated && sound.attitude != Attitude::ally;
    };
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
    }
}

void AwarenessFaculty::add_to(AgentState& agent) const {
    if (agent.data().find<SightFaculty>() != nullptr && (awareness || reaction_time > 0)) {
        agent.states.add<AwarenessFaculty>(memory_limits(agent.data()).tracks, awareness,
                                           reaction_time, agent.pool, Growth::on_demand);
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
    return std::max({highest_awareness(agent), alarm_from_stimuli(agent),
                     has_unexplained_news(agent) ? 0.5F : 0});
}

/// Old news alarms no more than the agent's own sighting of that age would.
bool AwarenessFaculty::take_word(AgentState& agent, const Track& word, Focus told,
                                 EventList& events) const {
    Attention* attention = agent.states.find<AwarenessFaculty>();
    if (attention == nullptr || !awareness || is_reassuring(word.attitude, word.emotion)) {
        return false;
    }
    const auto age = static_cast<float>(std::max(agent.now - word.last_seen, 0.0));
    told.awareness = std::min(told.awareness, 1 - age / awareness->fade_time);
    told.is_harmless = word.is_harmless;
    return attention->take_word(told, word.entity.position, events);
}

void AwarenessFaculty::note_harmlessness(AgentState& agent, const Track& track, EventList& events) {
    Attention* attention = agent.states.find<AwarenessFaculty>();
    if (attention != nullptr && attention->find(track.id) != nullptr) {
        attention->set_harmless(*attention->find_or_add(track.id), track.is_harmless,
                                track.entity.position, events);
    }
}

bool raise_awareness(AgentState& agent, const Track& word, const Focus& told, EventList& events) {
    const auto* faculty = agent.data().find<AwarenessFaculty>();
    return faculty != nullptr && faculty->take_word(agent, word, told, events);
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
    if (track == nullptr || !track->visible) {
        return {id};
    }
    const bool is_ally = detail::is_reassuring(track->attitude, track->emotion);
    return {.id = id,
            .awareness = is_ally ? 0.0F : 1.0F,
            .alertness = is_ally ? Alertness::unaware : Alertness::alert,
            .is_in_view = true,
            .is_harmless = track->is_harmless,
            .is_known_ally = is_ally};
}

float AgentContext::alertness() const { return detail::alertness_of(decision_.agent); }

} // namespace wits
