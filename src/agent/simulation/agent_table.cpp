#include "agent/simulation/agent_table.hpp"

#include "agent/agent_access.hpp"

#include <algorithm>

namespace wits::detail {

AgentTable::AgentTable(SimulationState& owner, const SimulationSettings& settings,
                       const World& world, const CallbackDepth& callbacks)
    : settings_(settings), world_(world), anchor_(HandleAnchor::make(owner, settings.host.memory)),
      pool_(settings.host.memory, callbacks), slab_(settings.host.memory),
      hot_slab_(settings.host.memory), slots_(settings.host.memory),
      hot_states_(settings.host.memory), published_(settings.host.memory) {}

AgentTable::~AgentTable() {
    anchor_->forget_simulation();
    anchor_->release();
}

std::size_t AgentTable::living_count() const {
    std::size_t count = 0;
    for_each([&](const AgentState& agent) { count += world_.contains(agent.id) ? 1U : 0U; });
    return count;
}

Agent AgentTable::handle_for(EntityId id) const { return AgentAccess::make_handle(*anchor_, id); }

const Entity& AgentTable::body_of(const AgentState& agent) const {
    static const Entity nobody;
    const Entity* body = world_.view().find(agent.id);
    body = body != nullptr ? body : world_.find(agent.id);
    return body != nullptr ? *body : nobody;
}

Owned<AgentState> AgentTable::make(const Archetype& archetype, EntityId id) {
    names_.add(archetype);
    return make_owned<AgentState>(
        &slab_, archetype, id, settings_.seed, settings_.world.up,
        AgentResources{hot_slab_, settings_.host.memory, &pool_, &overflows_, &names_});
}

AgentState& AgentTable::put(Owned<AgentState> agent) {
    const std::size_t index = agent->id.index;
    slots_.resize(std::max(slots_.size(), index + 1));
    hot_states_.reserve(slots_.capacity());
    hot_states_.resize(slots_.size());
    hot_states_[index] = agent->hot.get();
    slots_[index] = std::move(agent);
    has_changed_ = true;
    return *slots_[index];
}

void AgentTable::erase(std::size_t index) {
    hot_states_[index] = nullptr;
    slots_[index].reset();
    has_changed_ = true;
}

void AgentTable::publish_all() {
    for_each([](AgentState& agent) { agent.hot->is_published = true; });
    list_published();
    has_changed_ = false;
}

void AgentTable::note_restore() {
    pool_.free_retired_blocks();
    list_published();
    has_changed_ = true;
}

void AgentTable::list_published() {
    published_.clear();
    published_.reserve(slots_.capacity());
    for_each([&](const AgentState& agent) {
        if (agent.hot->is_published) {
            published_.push_back(handle_for(agent.id));
        }
    });
}

} // namespace wits::detail
