#include "agent/simulation_state.hpp"

#include <wits/core/time.hpp>

#include <algorithm>

namespace wits::detail {

SimulationState::SimulationState(const SimulationSettings& settings)
    : settings_(settings), world_(settings.world, settings.host), agents_(memory()),
      published_(memory()), paths_(settings.paths, memory()), crowd_(settings.world.up, memory()),
      claims_(memory()), left_behind_(memory()), reloaded_(memory()), requests_(memory()),
      host_backup_(memory()) {
    world_.is_in_simulation_ = true;
}

SimulationState::~SimulationState() {
    WITS_ASSERT(callback_depth_ == 0, "a Simulation cannot be destroyed while its agents update");
    for (Owned<AgentState>& slot : agents_) {
        retire(slot);
    }
}

AgentState* SimulationState::find(EntityId id) const {
    AgentState* agent = id.index < agents_.size() ? agents_[id.index].get() : nullptr;
    return agent != nullptr && agent->id == id && world_.contains(id) ? agent : nullptr;
}

std::size_t SimulationState::agent_count() const {
    const auto is_alive = [&](const Owned<AgentState>& agent) {
        return agent && world_.contains(agent->id);
    };
    return static_cast<std::size_t>(std::count_if(agents_.begin(), agents_.end(), is_alive));
}

Result<void> SimulationState::ensure_idle() const {
    if (callback_depth_ != 0) {
        return Error::literal(ErrorCode::wrong_time,
                              "this cannot be done while agents update; a task uses "
                              "AgentContext::request_spawn and request_removal");
    }
    return {};
}

Result<Agent> SimulationState::spawn(const Archetype& archetype, const Entity& entity, void* host) {
    if (auto idle = ensure_idle(); !idle) {
        return idle.error();
    }
    auto id = world_.add(entity);
    if (!id) {
        return id.error();
    }
    auto agent = make_owned<AgentState>(memory(), archetype, *id, settings_.seed,
                                        settings_.world.up, memory());
    agent->host = host;
    agent->body = *world_.find(*id);
    agent->intent.facing = agent->body.facing;

    agents_.resize(std::max<std::size_t>(agents_.size(), std::size_t{id->index} + 1));
    retire(agents_[id->index]); // Its entity was removed through the World since the last publish.
    agents_[id->index] = std::move(agent);
    return handle_for(*id);
}

Result<void> SimulationState::remove(Agent agent) {
    if (agent.simulation_ != this || find(agent.id_) == nullptr) {
        return stale_agent();
    }
    if (auto idle = ensure_idle(); !idle) {
        return idle;
    }
    retire(agents_[agent.id_.index]);
    return world_.remove(agent.id_);
}

Result<void> SimulationState::stop(AgentState& agent) {
    auto idle = ensure_idle();
    if (idle) {
        const Callbacks callbacks(callback_depth_);
        agent.stop();
    }
    return idle;
}

void SimulationState::retire(Owned<AgentState>& slot) {
    if (slot) {
        const Callbacks callbacks(callback_depth_);
        slot->stop();
        for (const Request& request : slot->outbox) {
            left_behind_.push_back({slot->id, request});
        }
        slot.reset();
    }
}

void SimulationState::retire_orphans() {
    for (Owned<AgentState>& slot : agents_) {
        if (slot && !world_.contains(slot->id)) {
            retire(slot);
        }
    }
}

Result<void> SimulationState::publish(float dt) {
    for (const Result<void>& allowed : {validate_dt(dt), ensure_idle()}) {
        if (!allowed) {
            return allowed;
        }
    }
    retire_orphans();
    collect_requests();
    auto applied = apply_requests();
    freeze_world(dt);
    gather_crowd();
    list_published();
    deliver_sounds();
    deliver_messages();
    deliver_talk();
    note_held_things();
    claims_.serve(agents_, ticks());
    paths_.serve(agents_, world_);
    requests_.clear();
    return applied;
}

/// All outboxes are emptied first, so that two agents who remove each other both succeed.
void SimulationState::collect_requests() {
    std::size_t most = left_behind_.size();
    for (const Owned<AgentState>& agent : agents_) {
        most += agent ? agent->outbox.capacity() : 0;
    }
    if (most > requests_.capacity()) {
        requests_.reserve(std::max(most, 2 * requests_.capacity()));
    }
    requests_.assign(left_behind_.begin(), left_behind_.end());
    left_behind_.clear();
    for (const Owned<AgentState>& agent : agents_) {
        if (agent) {
            for (const Request& request : agent->outbox) {
                requests_.push_back({agent->id, request});
            }
            agent->outbox.clear();
        }
    }
}

/// Removals come before spawns, which can then use the room.
Result<void> SimulationState::apply_requests() {
    for (const auto& [sender, request] : requests_) {
        if (request.kind == Request::Kind::removal && world_.contains(request.target)) {
            if (find(request.target) != nullptr) {
                retire(agents_[request.target.index]);
            }
            world_.remove(request.target);
        }
    }
    Result<void> outcome;
    for (const auto& [sender, request] : requests_) {
        if (request.archetype) {
            if (auto spawned = spawn(latest_of(*request.archetype), request.entity, request.host);
                !spawned) {
                outcome = spawned.error();
            }
        }
    }
    return outcome;
}

void SimulationState::freeze_world(float dt) {
    float longest_sight = 0;
    for (const Owned<AgentState>& agent : agents_) {
        if (!agent || !world_.contains(agent->id)) {
            continue;
        }
        EntitySlot& slot = world_.slots_[agent->id.index];
        if (slot.turned_by_host) {
            agent->intent.facing = slot.entity.facing;
        } else {
            slot.entity.facing = agent->intent.facing;
        }
        agent->intent.duration = 0;
        agent->body = slot.entity;
        agent->is_published = true;
        if (const std::optional<Sight>& sight = agent->data().sight) {
            longest_sight = std::max(longest_sight, sight->range);
        }
    }
    world_.freeze(dt, longest_sight);
}

void SimulationState::gather_crowd() {
    crowd_.clear();
    float usual_range = 0;
    for (const Owned<AgentState>& agent : agents_) {
        if (!agent || !agent->navigator) {
            continue;
        }
        agent->navigator->prepare(world_, agent->body);
        if (const std::optional<Avoidance>& avoidance = agent->data().avoidance) {
            crowd_.reserve(world_.slots_.capacity());
            agent->navigator->join(crowd_, agent->body, agent->intent.velocity);
            usual_range = std::max(usual_range, avoidance->range_for(agent->data().movement->speed,
                                                                     agent->body.radius));
        }
    }
    for (const EntitySlot& slot : crowd_.size() == 0 ? std::span<EntitySlot>() : world_.slots_) {
        const Entity& entity = slot.entity;
        const AgentState* agent = entity.solid ? find(slot.id) : nullptr;
        if (entity.solid && (agent == nullptr || !agent->data().avoidance)) {
            crowd_.add({entity.position, entity.velocity, entity.radius, 0, entity.height}).value();
        }
    }
    crowd_.build(usual_range);
}

void SimulationState::list_published() {
    published_.clear();
    for (const Owned<AgentState>& agent : agents_) {
        if (agent && agent->is_published) {
            published_.push_back(handle_for(agent->id));
        }
    }
}

Result<void> SimulationState::update_all(float dt) {
    const std::uint64_t ticks_before = ticks();
    auto published = publish(dt);
    if (ticks() == ticks_before) {
        return published;
    }
    const Callbacks callbacks(callback_depth_);
    const auto update_range = [this, dt](std::size_t begin, std::size_t end) {
        for (const Agent agent : std::span(published_).subspan(begin, end - begin)) {
            if (AgentState* state = find(agent.id_)) {
                state->update(world_, crowd_, dt);
            }
        }
    };
    if (settings_.host.parallel_for) {
        settings_.host.parallel_for(published_.size(), std::cref(update_range));
    } else {
        update_range(0, published_.size());
    }
    return published;
}

Result<void> SimulationState::update_one(AgentState& agent, float dt) {
    if (!agent.is_published) {
        return Error::literal(ErrorCode::wrong_time,
                              "an agent takes part from the publish after its spawn; "
                              "call Simulation::publish first");
    }
    auto valid = validate_dt(dt);
    if (valid) {
        const Callbacks callbacks(callback_depth_);
        agent.update(world_, crowd_, dt);
    }
    return valid;
}

} // namespace wits::detail
