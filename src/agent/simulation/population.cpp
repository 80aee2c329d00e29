#include "agent/simulation/population.hpp"

#include <wits/core/detail/quoted_name.hpp>

#include "world/inside_world.hpp"

namespace wits::detail {

Result<void> ensure_fits_level(const Archetype& archetype, const World& world) {
    for (const Faculty* faculty : AgentState::data_of(archetype).faculties) {
        if (auto fits = faculty->check_level(world); !fits) {
            return fits.error().within("archetype " + quoted_name(archetype.name()));
        }
    }
    return {};
}

Result<Agent> Population::spawn(const Archetype& archetype, const Entity& entity, void* host) {
    const Result<void> fits = ensure_fits_level(archetype, world_);
    return fits ? add(archetype, entity, host) : fits.error();
}

Result<Agent> Population::add(const Archetype& archetype, const Entity& entity, void* host) {
    if (auto idle = callbacks_.ensure_idle(); !idle) {
        return idle.error();
    }
    auto id = world_.add(entity);
    if (!id) {
        return id.error();
    }
    Owned<AgentState> agent = agents_.make(archetype, *id);
    agent->host = host;
    agent->intent.gaze = agent->intent.facing = world_.find(*id)->facing;
    retire(id->index); // An orphan may still have the slot.
    absent_.make_room_for(agents_.put(std::move(agent)));
    return agents_.handle_for(*id);
}

Result<void> Population::stop(AgentState& agent) {
    auto idle = callbacks_.ensure_idle();
    if (idle) {
        const CallbackDepth::Scope calling(callbacks_);
        agent.stop(agents_.body_of(agent));
        mail_.note_outbox(agent);
    }
    return idle;
}

Result<void> Population::remove(EntityId id) {
    if (auto idle = callbacks_.ensure_idle(); !idle) {
        return idle;
    }
    if (agents_.find(id) != nullptr) {
        retire(id.index);
    }
    return world_.remove(id);
}

/// An exit may remove a further entity, through the host's own pointer to the world.
void Population::retire_orphans() {
    while (InsideWorld::take_has_lost_entities(world_)) {
        for (std::size_t index = 0; index < agents_.slots().size(); ++index) {
            if (const AgentState* agent = agents_.at(index);
                agent != nullptr && !world_.contains(agent->id)) {
                retire(index);
            }
        }
    }
}

void Population::retire_all() {
    for (std::size_t index = 0; index < agents_.slots().size(); ++index) {
        retire(index);
    }
}

void Population::retire(std::size_t index) {
    if (AgentState* agent = agents_.at(index)) {
        const CallbackDepth::Scope calling(callbacks_);
        agent->stop(agents_.body_of(*agent));
        mail_.keep_requests_of(*agent);
        absent_.note_removal(*agent);
        agents_.erase(index);
    }
}

} // namespace wits::detail
