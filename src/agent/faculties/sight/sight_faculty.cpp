#include "agent/faculties/sight/sight_faculty.hpp"

#include "agent/agent_update.hpp"
#include "agent/faculties/awareness/awareness_faculty.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/gaze/gaze_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/prediction/prediction_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/task_support.hpp"
#include "core/id_lookup.hpp"
#include "core/median_value.hpp"
#include "core/prefetch.hpp"
#include "memory/inside_memory.hpp"
#include "memory/ranking.hpp"
#include "sense/looking.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

using Percepts = ScratchList<Percept, 64>;

/// For a view with more in it than the agent can track. What it sees already counts as half as far,
/// so that things at the edge do not take turns.
void keep_what_matters(AgentState& agent, const Observer& self, Percepts& percepts) {
    const TrackMemory& tracks = agent.states.get<TracksFaculty>();
    const IdLookup places(tracks.tracks(), [](const Track& track) { return track.id; }, agent.pool);
    const auto describe = [&](const Percept& percept) {
        const Sighting& seen = percept.sighting;
        const std::size_t place = places.find(seen.id);
        const bool is_seen_already = place != IdLookup::absent && tracks.tracks()[place].visible;
        const auto nearness = -static_cast<double>(seen.distance);
        return Contender{.subject = seen.id,
                         .tags = all_of(seen.entity->tags),
                         .attitude = percept.attitude,
                         .stirs_feeling = percept.emotion != Emotion::neutral,
                         .is_current = true,
                         .aptness = nearness,
                         .strength = static_cast<double>(percept.importance),
                         .tie_break = is_seen_already ? nearness / 2 : nearness};
    };
    cut_to_room<Percept>(percepts, 0, percepts.size(), tracks.capacity(), self.concerns, describe,
                         agent.pool);
}

/// A focus has no position of its own.
void place_calm_events(AgentState& agent, std::size_t first) {
    for (Event& event : std::span(agent.events).subspan(first)) {
        const Track* track = event.kind == events::calm
                                 ? agent.states.get<TracksFaculty>().find(event.subject)
                                 : nullptr;
        event.position = track != nullptr ? track->entity.position : event.position;
    }
}

/// Takes in what an agent saw, through its errors, its feelings and its attention.
void perceive_and_track(AgentUpdate& update, const Observer& self, std::span<const Sighting> seen) {
    AgentState& agent = update.agent;
    TrackMemory& tracks = agent.states.get<TracksFaculty>();
    Percepts percepts(agent.pool);
    percepts.reserve(seen.size());
    const Harmlessness is_harmless(self);
    for (const Sighting& sighting : seen) {
        Percept& percept = percepts.emplace_back(self.perceive(sighting));
        percept.importance = importance_for(agent.data(), percept.emotion, sighting.entity->tags);
        percept.is_harmless = is_harmless(percept.attitude, percept.emotion, sighting.entity->tags);
    }
    if (percepts.size() > tracks.capacity()) {
        keep_what_matters(agent, self, percepts);
    }
    std::span<Percept> noticed = percepts;
    if (Attention* attention = agent.states.find<AwarenessFaculty>()) {
        const std::size_t events_before = agent.events.size();
        noticed = attention->filter(percepts, update.body.position, self.now, agent.events);
        place_calm_events(agent, events_before);
    }
    const std::size_t refused =
        seen.size() - percepts.size() + inside(tracks).observe(noticed, self, agent.events);
    const std::size_t before = std::exchange(agent.states.get<SightFaculty>().refused, refused);
    agent.count_overflow(&Overflows::tracks,
                         inside(tracks).take_overflow() + std::max(refused, before) - before);
}

/// Whether the eye would see a thing in this place even if it lay flat, and so could not have
/// ducked behind cover.
bool sees_whole_place(const Eye& eye, Entity thing) {
    thing.height /= 4;
    return eye.sees(thing);
}

/// An agent need not walk all the way to learn that a thing is gone from its place.
void check_on_pursued(AgentState& agent, const Eye& eye) {
    const EntityId id = agent.interests.pursued;
    Track* track = id ? inside(agent.states.get<TracksFaculty>()).find(id) : nullptr;
    if (track != nullptr && !track->visible && !track->was_moving && !track->is_missing &&
        sees_whole_place(eye, track->entity)) {
        // It may be in view, and not noticed yet.
        const Entity* thing = eye.world().view().find(id);
        track->is_missing = thing == nullptr || !eye.sees(*thing);
    }
}

/// These matter more than others of their kind, so a throng must not hide them.
void look_at_acquaintances(const Observer& self, const Eye& eye, Sightings& seen) {
    for (const EntityId target : self.concerns.targets) {
        if (target != self.id) {
            look_also_at(eye, target, seen);
        }
    }
    for (const std::span<const Feeling> feelings : {self.feelings, self.changed_feelings}) {
        for (const Feeling& feeling : feelings) {
            if (feeling.object != self.id) {
                look_also_at(eye, feeling.object, seen);
            }
        }
    }
}

/// Tunes the world's index to the usual range of sight.
class SightService final : public FacultyService {
    void begin_publish(Publish& publish) override {
        if (publish.have_agents_changed) {
            MedianValue range;
            publish.agents.for_each([&](const AgentState& agent) {
                if (const Sight* sight = agent.data().settings_of<SightFaculty>()) {
                    range.add(sight->range);
                }
            });
            usual_range_ = range.value();
        }
        publish.query_radius = usual_range_;
    }

    float usual_range_ = 0;
};

} // namespace

Result<void> require_sight(const ArchetypeDescription& archetype) {
    if (archetype.find<SightFaculty>() == nullptr) {
        return invalid(
            "awareness, belief and probes need sight; add .sight({...}) to the archetype");
    }
    return {};
}

Result<void> SightFaculty::check(const ArchetypeDescription& archetype) const {
    return first_error(
        {check_settings("sight"), check_sides_among(settings().notices, archetype.names)});
}

void SightFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("sight");
    archetype.measures.sight_range = settings().range;
}

void SightFaculty::add_to(AgentState& agent) const {
    const Sight& sight = settings();
    State& state = agent.states.add<SightFaculty>(State{Cadence(sight.interval, agent.id)});
    if (sight.rays != unlimited || sight.reuse > 0) {
        state.lines = make_owned<BudgetedSight>(&agent.memory, agent.pool);
    }
    constexpr std::uint32_t usual_targets = 16;
    const std::uint32_t targets = std::min(memory_limits(agent.data()).tracks, usual_targets);
    agent.rays.is_asked = true;
    agent.rays.price = sight.rays != unlimited ? static_cast<std::uint32_t>(sight.rays)
                                               : targets * std::max(sight.samples, 1U);
}

void SightFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    State& state = agent.states.get<SightFaculty>();
    parts.add({.name = "sight timing", .shape = shape_of(settings().interval), .is_minor = true},
              state.cadence);
    if (state.lines) {
        parts.add({.name = "lines of sight", .version = 2, .is_minor = true, .stays_behind = true},
                  *state.lines);
    }
}

float SightFaculty::interval_of(const AgentState& agent) const {
    if (!settings().alert_interval) {
        return settings().interval;
    }
    const float share = alertness_of(agent);
    return settings().interval * (1 - share) + *settings().alert_interval * share;
}

/// Brings the next look forward as an agent grows alert.
void SightFaculty::begin_update(Updates updates, const Tick& /*tick*/) const {
    if (settings().alert_interval) {
        for (AgentUpdate* update : updates) {
            AgentState& agent = update->agent;
            agent.states.get<SightFaculty>().cadence.hurry(interval_of(agent), agent.now);
        }
    }
}

double SightFaculty::next_sense_time(const AgentState& agent) const {
    return agent.states.get<SightFaculty>().cadence.due_at(interval_of(agent));
}

void SightFaculty::sense(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        if (update->has_sensing_turn &&
            agent.states.get<SightFaculty>().cadence.take_turn(interval_of(agent), agent.now)) {
            update->has_looked = true;
            ++tick.counters.looks;
            tick.counters.sightings += look_around(*update, tick.world);
        }
    }
}

void SightFaculty::after_decision(Updates updates, const Tick& /*tick*/) const {
    for (AgentUpdate* update : updates) {
        turn_body_to_gaze(*update);
    }
}

std::size_t SightFaculty::look_around(AgentUpdate& update, const World& world) const {
    AgentState& agent = update.agent;
    inside(agent.states.get<TracksFaculty>()).prefetch_for_look();
    Observer self = observer_of(agent, world);
    self.rays = &update.rays;
    const Eye eye(self, update.body);
    Sightings seen(agent.pool);
    if (BudgetedSight* lines = agent.states.get<SightFaculty>().lines.get()) {
        lines->look(eye, agent.id, agent.now, seen);
    } else if (look_at_all(eye, agent.id, agent.states.get<TracksFaculty>().capacity(), seen)) {
        look_at_acquaintances(self, eye, seen);
    }
    for (const Sighting& each : seen) {
        prefetch(each.entity, sizeof(EntitySlot));
    }
    perceive_and_track(update, self, seen);
    check_on_pursued(agent, eye);
    learn_spreads(agent, settings().interval);
    return seen.size();
}

std::shared_ptr<FacultyService> make_sight_service(const SimulationSettings& settings) {
    return make_service<SightService>(settings);
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::sight(const Sight& settings) {
    description_->edit<detail::SightFaculty>().given = settings;
    description_->edit<detail::TracksFaculty>();
    description_->edit<detail::GazeFaculty>();
    return *this;
}

const std::optional<Sight>& Archetype::sight() const {
    return data_->optional_settings_of<detail::SightFaculty>();
}

} // namespace wits
