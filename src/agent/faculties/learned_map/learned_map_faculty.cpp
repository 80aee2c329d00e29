#include "agent/faculties/learned_map/learned_map_faculty.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/gaze/gaze_faculty.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "agent/task_support.hpp"

namespace wits {
namespace detail {
namespace {

/// The world's grid for a body of this agent's size.
CellView true_grid(const AgentState& agent, const World& world) {
    return inside(world).cells_for(navigator_of(agent).walker().size);
}

} // namespace

Result<void> LearnedMapFaculty::check(const ArchetypeDescription& archetype) const {
    return first_error({require_movement(archetype), check_settings("learned_map")});
}

Result<void> LearnedMapFaculty::check_level(const World& world) const {
    if (world.pathfinder() != nullptr) {
        return invalid("learned_map works only on a grid, since an agent takes the cells that it "
                       "has not seen to be open; leave it out of the archetype");
    }
    return {};
}

void LearnedMapFaculty::add_to(AgentState& agent) const {
    agent.states.add<LearnedMapFaculty>(settings(), agent.id, agent.pool);
}

void LearnedMapFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    parts.add({.name = "learned map", .version = 2}, agent.states.get<LearnedMapFaculty>());
}

/// A map that was learned in another World is kept if the grid has the same size and place.
void LearnedMapFaculty::settle(AgentState& agent, const Arrival& arrival) const {
    KnownMap& map = agent.states.get<LearnedMapFaculty>();
    if (!arrival.is_on_other_level || map.size < 1 || map.size > Clearance::max_size) {
        return;
    }
    const SparseCells& known = map.memory.cells();
    const CellView truth = inside(arrival.world).cells_for(map.size);
    map.level = inside(arrival.world).grid_replaced_at();
    if (known.size() != Cell{truth.width(), truth.height()} ||
        hash_state(known.settings()) != hash_state(truth.settings())) {
        map.size = 0;
        arrival.losses.push_back({agent.id, "learned map"});
    }
}

double LearnedMapFaculty::next_sense_time(const AgentState& agent) const {
    return agent.data().find<SightFaculty>() != nullptr
               ? agent.states.get<LearnedMapFaculty>().cadence.due_at(settings().interval)
               : never;
}

void LearnedMapFaculty::sense(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        const AgentState& agent = update->agent;
        const Sight* sight = agent.data().settings_of<SightFaculty>();
        KnownMap& map = agent.states.get<LearnedMapFaculty>();
        if (update->has_sensing_turn && sight != nullptr &&
            map.cadence.take_turn(settings().interval, agent.now) && map.is_of(tick.world)) {
            Entity looking = update->body;
            looking.facing = gaze_of(agent, update->body);
            update->rays +=
                map.memory.look(true_grid(agent, tick.world), tick.world, *sight, looking);
        }
    }
}

/// Even a blind agent learns of the cells that its next step could touch.
void LearnedMapFaculty::observe_body(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        KnownMap& map = update->agent.states.get<LearnedMapFaculty>();
        if (map.is_of(tick.world)) {
            const CellView truth = true_grid(update->agent, tick.world);
            const float step = navigator_of(update->agent).top_speed() * tick.dt;
            map.memory.touch(truth, update->body.position,
                             0.5F * truth.settings().cell_size + step);
        }
    }
}

} // namespace detail

Result<void> LearnedMap::validate() const {
    if (!math::is_non_negative(interval) || !math::is_non_negative(retry_interval)) {
        return detail::invalid("interval and retry_interval cannot be negative or NaN");
    }
    return {};
}

ArchetypeBuilder& ArchetypeBuilder::learned_map(const LearnedMap& settings) {
    description_->edit<detail::LearnedMapFaculty>().given = settings;
    return *this;
}

const Grid* Agent::known_map() const {
    auto* map = detail::state_for<detail::LearnedMapFaculty>(*this);
    return map != nullptr ? &map->memory.as_grid(simulation()->memory()) : nullptr;
}

} // namespace wits
