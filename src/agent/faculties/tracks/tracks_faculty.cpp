#include "agent/faculties/tracks/tracks_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/awareness/awareness_faculty.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "memory/inside_memory.hpp"

#include <algorithm>

namespace wits {
namespace detail {

Result<void> TracksFaculty::check(const ArchetypeDescription& /*archetype*/) const {
    const Result<void> valid = limits.validate();
    return valid ? valid : valid.error().within("memory");
}

void TracksFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("memory");
    archetype.most_events.sensed += std::size_t{4} * limits.tracks;
    archetype.most_events.news = std::max<std::size_t>(archetype.most_events.news, 2);
}

void TracksFaculty::add_to(AgentState& agent) const {
    const Forgetting* forgetting = agent.data().settings_of<ForgettingFaculty>();
    const auto decay = forgetting != nullptr ? std::optional(forgetting->decay) : std::nullopt;
    agent.states.add<TracksFaculty>(limits.tracks, limits.track_duration, decay, &agent.memory);
}

void TracksFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    parts.add({"tracks"}, agent.states.get<TracksFaculty>());
}

void TracksFaculty::merge_duplicates(AgentState& agent) const {
    InsideTrackMemory::merge_duplicates(agent.states.get<TracksFaculty>());
}

/// An agent that has lost its sight would otherwise go on seeing what it saw last.
void TracksFaculty::settle(AgentState& agent, const Arrival& /*arrival*/) const {
    if (agent.data().find<SightFaculty>() == nullptr) {
        agent.states.get<TracksFaculty>().observe(std::span<const Percept>(), agent.now,
                                                  agent.events);
    }
}

void TracksFaculty::sense(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        TrackMemory& tracks = agent.states.get<TracksFaculty>();
        tracks.forget(agent.now, *update->events);
        agent.chores.need_by(inside(tracks).next_due());
    }
}

void TracksFaculty::after_decision(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        agent.chores.need_by(inside(agent.states.get<TracksFaculty>()).next_due());
    }
}

} // namespace detail

Result<void> Memory::validate() const {
    if (tracks < 1 || tracks > max_capacity || sounds < 1 || sounds > max_capacity) {
        return detail::invalid("tracks and sounds must each be from 1 to 256");
    }
    if (!math::is_non_negative(track_duration) || !math::is_non_negative(sound_duration)) {
        return detail::invalid("track_duration and sound_duration must be from 0 to 1e12 seconds");
    }
    return {};
}

ArchetypeBuilder& ArchetypeBuilder::memory(const Memory& settings) {
    description_->edit<detail::TracksFaculty>().limits = settings;
    return *this;
}

std::span<const Track> Agent::tracks() const {
    const auto* state = detail::state_for<detail::TracksFaculty>(*this);
    return state != nullptr ? state->tracks() : std::span<const Track>();
}

Result<void> Agent::tell(EntityId about) const {
    if (!is_alive()) {
        return detail::stale_agent();
    }
    const Entity* entity = simulation()->world.find(about);
    return entity != nullptr ? tell(about, *entity)
                             : Error::literal(ErrorCode::not_found,
                                              "the id is stale: no such entity is in this world");
}

Result<void> Agent::tell(EntityId about, const Entity& described) const {
    detail::AgentState* agent = state();
    if (agent == nullptr) {
        return detail::stale_agent();
    }
    TrackMemory* memory = agent->states.find<detail::TracksFaculty>();
    if (memory == nullptr) {
        return detail::invalid("needs memory; add .memory({...}) to the archetype");
    }
    if (!about || about == id_) {
        return detail::invalid("it can be told only of another entity");
    }
    if (auto valid = detail::validate(described); !valid) {
        return valid;
    }
    const Observer self = observer_of(*agent, simulation()->world);
    memory->learn(track_from_report(*agent, self, about, described, Source::told), agent->now,
                  agent->events);
    if (Attention* attention = agent->states.find<detail::AwarenessFaculty>()) {
        attention->alert_to(about);
    }
    agent->chores.note_news();
    simulation()->counters.add({.dropped_events = agent->limit_news()});
    return {};
}

} // namespace wits
