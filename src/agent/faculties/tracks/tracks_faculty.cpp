#include "agent/faculties/tracks/tracks_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/awareness/awareness_faculty.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "memory/inside_memory.hpp"
#include "memory/ranking.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

void note_targets(AgentUpdate& update) {
    AgentState& agent = update.agent;
    Interests& interests = agent.interests;
    interests.targets = {};
    std::size_t count = 1;
    bool is_still_aimed_at = false;
    if (const TaskTree* tree = agent.data().tree.get()) {
        agent.decider.for_each_running_target(*tree, [&](Target target) {
            is_still_aimed_at = is_still_aimed_at || target.entity() == interests.pursued;
            if (target.entity() && count < interests.targets.size()) {
                interests.targets[count++] = target.entity();
            }
        });
    }
    const Track* before = is_still_aimed_at && !update.pursued
                              ? agent.states.get<TracksFaculty>().find(interests.pursued)
                              : nullptr;
    if (before == nullptr || before->was_moving || before->is_missing) {
        interests.pursued = update.pursued;
    }
    interests.targets[0] = interests.pursued;
}

/// A thing at rest is still where it was, so one that a faculty or a plan has a use for is not
/// forgotten.
void renew_kept_tracks(const AgentState& agent, TrackMemory& tracks, const World& world) {
    const std::vector<const Faculty*>& faculties = agent.data().faculties;
    for (Track& track : inside(tracks).tracks()) {
        if (track.was_moving || track.searched || track.is_missing ||
            !inside(tracks).is_over(track, agent.now)) {
            continue;
        }
        const auto keeps = [&](const Faculty* each) {
            return each->keeps_track(agent, track, world);
        };
        if (std::any_of(faculties.begin(), faculties.end(), keeps)) {
            track.last_recalled = agent.now;
        }
    }
}

} // namespace

void learn_of(AgentState& agent, const Observer& self, const Track& word, EventList& events) {
    InsideTrackMemory tracks = inside(agent.states.get<TracksFaculty>());
    tracks.learn(word, self, events);
    agent.count_overflow(&Overflows::tracks, tracks.take_overflow());
}

void mark_missing(const AgentState& agent, EntityId id) {
    inside(*agent.states.find<TracksFaculty>()).find(id)->is_missing = true;
}

Result<void> TracksFaculty::check(const ArchetypeDescription& /*archetype*/) const {
    const Result<void> valid = limits.validate();
    return valid ? valid : valid.error().within("memory");
}

void TracksFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("memory");
}

void TracksFaculty::add_to(AgentState& agent) const {
    const Forgetting* forgetting = agent.data().settings_of<ForgettingFaculty>();
    const auto decay = forgetting != nullptr ? std::optional(forgetting->decay) : std::nullopt;
    agent.states.add<TracksFaculty>(limits.tracks, limits.track_duration, decay, agent.pool,
                                    Growth::on_demand);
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

bool TracksFaculty::cares_about(const AgentState& agent, EntityId subject) const {
    const Track* track = agent.states.get<TracksFaculty>().find(subject);
    return track != nullptr && priority_of({subject, all_of(track->entity.tags), track->attitude,
                                            track->emotion != Emotion::neutral},
                                           agent.concerns()) > 0;
}

bool TracksFaculty::keeps_track(const AgentState& agent, const Track& track,
                                const World& /*world*/) const {
    const std::vector<std::string>& filters = agent.data().wishes.remembered;
    return std::any_of(filters.begin(), filters.end(), [&](const std::string& filter) {
        return Filter(filter).matches(track.entity.tags, track.attitude);
    });
}

/// It goes by the team that each thing had when it was last sensed.
void TracksFaculty::review_attitudes(AgentUpdate& update, const World& world) const {
    AgentState& agent = update.agent;
    InsideTrackMemory tracks = inside(agent.states.get<TracksFaculty>());
    for (Track& track : tracks.tracks()) {
        const Attitude attitude = world.attitude(update.body.team, track.entity.team);
        if (std::exchange(track.attitude, attitude) != attitude) {
            const Observer self = observer_of(agent, world);
            track.emotion = self.feeling_for(track.id, track.entity);
            track.is_harmless = Harmlessness(self)(attitude, track.emotion, track.entity.tags);
            AwarenessFaculty::note_harmlessness(agent, track, agent.events);
            track.importance = importance_for(agent.data(), track.emotion, track.entity.tags);
            tracks.weigh(track);
            agent.chores.note_news();
            agent.schedule.wake();
        }
    }
}

void TracksFaculty::prefetch_stores(const AgentState& agent) const {
    inside(agent.states.get<TracksFaculty>()).prefetch_briefs();
}

void TracksFaculty::sense(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        TrackMemory& tracks = agent.states.get<TracksFaculty>();
        if (agent.now >= inside(tracks).next_due()) {
            renew_kept_tracks(agent, tracks, tick.world);
        }
        inside(tracks).forget_all_but(agent.interests.pursued, agent.now, agent.events);
        agent.chores.need_by(inside(tracks).next_due());
    }
}

void TracksFaculty::after_decision(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        note_targets(*update);
        agent.chores.need_by(inside(agent.states.get<TracksFaculty>()).next_due());
    }
}

} // namespace detail

Result<void> Memory::validate() const {
    if (tracks < 1 || tracks > max_capacity || sounds < 1 || sounds > max_capacity) {
        return detail::invalid("tracks and sounds must each be from 1 to 4096");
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
    if (agent->states.find<detail::TracksFaculty>() == nullptr) {
        return detail::invalid("needs memory; add .memory({...}) to the archetype");
    }
    if (!about || about == id_) {
        return detail::invalid("it can be told only of another entity");
    }
    if (auto valid = detail::validate(described); !valid) {
        return valid;
    }
    const Observer self = observer_of(*agent, simulation()->world);
    const Track word = track_from_report(*agent, self, about, described, Source::told);
    learn_of(*agent, self, word, agent->events);
    Attention* attention = agent->states.find<detail::AwarenessFaculty>();
    if (attention != nullptr && !detail::is_reassuring(word.attitude, word.emotion)) {
        attention->alert_to(about);
    }
    agent->note_news();
    return {};
}

} // namespace wits
