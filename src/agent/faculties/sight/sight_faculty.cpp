#include "agent/faculties/sight/sight_faculty.hpp"

#include <wits/sense/look.hpp>

#include "agent/agent_update.hpp"
#include "agent/faculties/awareness/awareness_faculty.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/feelings/feelings_faculty.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/prediction/prediction_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "core/prefetch.hpp"
#include "sense/nearest.hpp"

#include <algorithm>
#include <tuple>

namespace wits {
namespace detail {
namespace {

/// Takes in what an agent saw, through its errors, its feelings and its attention.
void perceive_and_track(AgentUpdate& update, const Observer& self, std::span<const Sighting> seen) {
    AgentState& agent = update.agent;
    TrackMemory& tracks = agent.states.get<TracksFaculty>();
    Scratch<Percept, Memory::max_capacity> all;
    std::span<Percept> percepts = all.first(seen.size());
    for (std::size_t i = 0; i < seen.size(); ++i) {
        percepts[i] = self.perceive(seen[i]);
        percepts[i].importance =
            importance_for(agent.data(), percepts[i].emotion, seen[i].entity->tags);
    }
    if (percepts.size() > tracks.capacity()) {
        std::sort(percepts.begin(), percepts.end(), [](const Percept& a, const Percept& b) {
            return std::tie(b.importance, a.sighting.distance, a.sighting.id) <
                   std::tie(a.importance, b.sighting.distance, b.sighting.id);
        });
        percepts = percepts.first(tracks.capacity());
    }
    if (Attention* attention = agent.states.find<AwarenessFaculty>()) {
        percepts = attention->filter(percepts, update.body.position, self.now, *update.events);
    }
    tracks.observe(percepts, self.now, *update.events, self.world.view().ticks());
}

/// Tunes the world's index to the longest sight, which makes the most queries.
class SightService final : public FacultyService {
    void begin_publish(Publish& publish) override {
        if (publish.have_agents_changed) {
            longest_range_ = 0;
            publish.agents.for_each([&](const AgentState& agent) {
                if (const Sight* sight = agent.data().settings_of<SightFaculty>()) {
                    longest_range_ = std::max(longest_range_, sight->range);
                }
            });
        }
        publish.query_radius = longest_range_;
    }

    float longest_range_ = 0;
};

} // namespace

Result<void> require_sight(const ArchetypeDescription& archetype) {
    if (archetype.find<SightFaculty>() == nullptr) {
        return invalid(
            "awareness, belief and probes need sight; add .sight({...}) to the archetype");
    }
    return {};
}

void SightFaculty::declare(ArchetypeData& archetype) const {
    archetype.provides.emplace_back("sight");
    archetype.hot_states.push_back({slot, sizeof(Cadence)});
}

void SightFaculty::add_to(AgentState& agent) const {
    const Sight& sight = settings();
    const std::uint32_t tracks = memory_limits(agent.data()).tracks;
    State& state = agent.states.add<SightFaculty>(State{Cadence(sight.interval, agent.id)});
    if (sight.rays != unlimited || sight.reuse > 0) {
        state.lines = make_owned<BudgetedSight>(&agent.memory, tracks, &agent.memory);
    }
    agent.rays.is_asked = true;
    agent.rays.price =
        sight.rays != unlimited ? static_cast<std::uint32_t>(sight.rays) : tracks * sight.samples;
}

void SightFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    State& state = agent.states.get<SightFaculty>();
    parts.add({.name = "sight timing", .shape = shape_of(settings().interval), .is_minor = true},
              state.cadence);
    if (state.lines) {
        parts.add({.name = "lines of sight",
                   .shape = memory_limits(agent.data()).tracks,
                   .is_minor = true,
                   .stays_behind = true},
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

void SightFaculty::find_due_senses(Updates updates, float seconds) const {
    for (AgentUpdate* update : updates) {
        const AgentState& agent = update->agent;
        const Cadence& cadence = agent.states.get<SightFaculty>().cadence;
        update->is_sense_due |= cadence.is_due(interval_of(agent), agent.time_in(seconds));
    }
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

std::size_t SightFaculty::look_around(AgentUpdate& update, const World& world) const {
    AgentState& agent = update.agent;
    TrackMemory& tracks = agent.states.get<TracksFaculty>();
    const bool importance_differs = agent.data().find<ForgettingFaculty>() != nullptr;
    // Where importance differs, it must see more than it can keep in order to choose.
    Scratch<Sighting, Memory::max_capacity> storage;
    const std::span<Sighting> room =
        storage.first(importance_differs ? Memory::max_capacity : tracks.capacity());
    BudgetedSight* lines = agent.states.get<SightFaculty>().lines.get();
    const std::span<const Sighting> seen =
        lines != nullptr ? lines->look(world, agent.id, settings(), agent.now, room, &update.rays)
                         : look(world, agent.id, settings(), room, &update.rays);
    for (const Sighting& each : seen) {
        prefetch(each.entity, sizeof(Entity));
    }
    const Observer self = observer_of(agent, world);
    if (importance_differs || self.noise != nullptr ||
        agent.data().find<FeelingsFaculty>() != nullptr ||
        agent.states.find<AwarenessFaculty>() != nullptr) {
        perceive_and_track(update, self, seen);
    } else {
        tracks.observe(seen, agent.now, *update.events, world.view().ticks());
    }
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
    return *this;
}

const std::optional<Sight>& Archetype::sight() const {
    return data_->optional_settings_of<detail::SightFaculty>();
}

} // namespace wits
