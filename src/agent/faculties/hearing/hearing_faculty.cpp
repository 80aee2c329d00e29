#include "agent/faculties/hearing/hearing_faculty.hpp"

#include <wits/sense/detail/noise_errors.hpp>
#include <wits/sense/listen.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/awareness/awareness_faculty.hpp"
#include "agent/faculties/noise/noise_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/task_support.hpp"
#include "memory/inside_memory.hpp"

namespace wits {
namespace detail {
namespace {

/// While a sound waits for the reaction time to pass, every update checks on it.
void plan_noticing(AgentState& agent, const SoundMemory& sounds) {
    if (inside(sounds).has_unnoticed()) {
        agent.chores.need_by(0);
    }
}

} // namespace

void HearingFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("hearing");
    archetype.most_events.sensed += memory_limits(archetype).sounds;
}

void HearingFaculty::add_to(AgentState& agent) const {
    const Memory limits = memory_limits(agent.data());
    State& state = agent.states.add<HearingFaculty>(limits, &agent.memory);
    state.waiting.reserve(settings().muffling > 0 ? limits.sounds : 0);
}

void HearingFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    State& state = agent.states.get<HearingFaculty>();
    parts.add({"sounds"}, state.memory);
    if (settings().muffling > 0) {
        parts.add({.name = "sounds behind walls", .is_minor = true, .stays_behind = true},
                  state.waiting);
    }
}

void HearingFaculty::hear(AgentState& agent, const World& world, const Entity& body,
                          const Sound& sound, bool may_cast, Counters& counters) const {
    const Hearing& hearing = settings();
    State& state = agent.states.get<HearingFaculty>();
    const float distance = math::distance(body.position, sound.position);
    const bool needs_ray = hearing.muffling > 0 && distance <= hearing.radius * sound.loudness &&
                           (hearing.notices.empty() || sound.tags.contains_any(hearing.notices));
    if (needs_ray && !may_cast) {
        if (state.waiting.size() >= memory_limits(agent.data()).sounds) {
            hear_late(agent, world, state.waiting.front(), counters); // It is not to be lost.
            state.waiting.erase(state.waiting.begin());
        }
        state.waiting.push_back({sound, body.position, body.host_id});
        return;
    }
    counters.rays += needs_ray ? 1 : 0;
    const float level = heard_level(world, body, hearing, sound);
    if (level == 0) {
        return;
    }
    HeardSound heard{.position = sound.position,
                     .tags = sound.tags,
                     .level = level,
                     .time = agent.now,
                     .maker = sound.reveals_maker ? sound.maker : EntityId{}};
    if (const Noise* noise = agent.data().settings_of<NoiseFaculty>()) {
        heard.position += position_error(*noise, agent.noise_seed, agent.now, distance, agent.up);
    }
    state.memory.receive(heard);
    ++counters.sounds_heard;
    agent.chores.note_news();
}

void HearingFaculty::hear_late(AgentState& agent, const World& world, const WaitingSound& waiting,
                               Counters& counters) const {
    // Its own body, if that has not moved, so that its own hum does not mask the sound.
    const Entity& body = *world.view().find(agent.id);
    const Entity then{.position = waiting.listener, .host_id = waiting.host_id};
    hear(agent, world, body.position == waiting.listener ? body : then, waiting.sound, true,
         counters);
}

std::size_t HearingFaculty::deferred_rays(const AgentState& agent) const {
    return agent.states.get<HearingFaculty>().waiting.size();
}

void HearingFaculty::cast_deferred_rays(AgentState& agent, const World& world,
                                        Counters& counters) const {
    std::pmr::vector<WaitingSound>& waiting = agent.states.get<HearingFaculty>().waiting;
    for (const WaitingSound& each : waiting) {
        hear_late(agent, world, each, counters);
    }
    waiting.clear();
}

void HearingFaculty::sense(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        SoundMemory& sounds = agent.states.get<HearingFaculty>().memory;
        sounds.notice(agent.now, *update->events, reaction_time_of(agent.data()));
        plan_noticing(agent, sounds);
    }
}

/// Sounds expire only after a decision, so that a slow decider cannot miss them.
void HearingFaculty::after_decision(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        SoundMemory& sounds = agent.states.get<HearingFaculty>().memory;
        sounds.forget(agent.now);
        plan_noticing(agent, sounds);
    }
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::hearing(const Hearing& settings) {
    description_->edit<detail::HearingFaculty>().given = settings;
    return *this;
}

const std::optional<Hearing>& Archetype::hearing() const {
    return data_->optional_settings_of<detail::HearingFaculty>();
}

std::span<const HeardSound> Agent::sounds() const {
    const auto* state = detail::state_for<detail::HearingFaculty>(*this);
    return state != nullptr ? state->memory.sounds() : std::span<const HeardSound>();
}

std::span<const HeardSound> AgentContext::sounds() const {
    const auto* state = detail::state_for<detail::HearingFaculty>(*this);
    return state != nullptr ? state->memory.sounds() : std::span<const HeardSound>();
}

const HeardSound* AgentContext::latest_sound(Tag tag) const {
    const HeardSound* latest = nullptr;
    for (const HeardSound& sound : sounds()) {
        if (!sound.investigated && detail::matches(sound.tags, tag)) {
            latest = &sound;
        }
    }
    return latest;
}

void AgentContext::mark_investigated(Tag tag) {
    auto* state = detail::state_for<detail::HearingFaculty>(*this);
    if (state != nullptr) {
        state->memory.mark_investigated(tag);
    }
}

} // namespace wits
