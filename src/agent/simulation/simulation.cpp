// The public Simulation, apart from its snapshots and saves, which are in ../save.

#include <wits/agent/simulation.hpp>

#include "agent/agent_access.hpp"
#include "agent/simulation/tick.hpp"
#include "agent/task_support.hpp"
#include "world/inside_world.hpp"

#include <utility>

namespace wits {

Simulation::Simulation(const SimulationSettings& settings) : state_(nullptr) {
    WITS_ASSERT(settings.host.memory != nullptr, "HostHooks::memory cannot be null");
    state_ = detail::make_owned<detail::SimulationState>(settings.host.memory, settings).release();
}

Simulation::Simulation(Simulation&& other) noexcept
    : state_(std::exchange(other.state_, nullptr)) {}

Simulation& Simulation::operator=(Simulation&& other) noexcept {
    Simulation replaced(std::move(other));
    std::swap(state_, replaced.state_);
    return *this;
}

Simulation::~Simulation() {
    if (state_ != nullptr) {
        detail::ResourceDeleter{state_->memory()}(state_);
    }
}

detail::SimulationState& Simulation::state() const {
    WITS_ASSERT(state_ != nullptr, "this Simulation was moved from");
    return *state_;
}

World& Simulation::world() { return state().world; }
const World& Simulation::world() const { return state().world; }

void Simulation::reserve(std::size_t entities) {
    state().callbacks.ensure_idle().value();
    world().reserve(entities);
    state().agents.reserve(detail::inside(world()).slot_capacity());
}

const Budgets& Simulation::budgets() const { return state().settings.budgets; }

Result<void> Simulation::set_budgets(const Budgets& budgets) {
    auto allowed = detail::first_error({budgets.validate(), state().callbacks.ensure_idle()});
    if (allowed) {
        state().settings.budgets = budgets;
    }
    return allowed;
}

Counters Simulation::counters() const {
    Counters counted = state().counters.read();
    counted.dropped_events = overflows().sensed_events;
    return counted;
}

Overflows Simulation::overflows() const {
    Overflows dropped = state().agents.overflows();
    dropped.scents = detail::inside(state().world).dropped_scents();
    return dropped;
}

Result<Agent> Simulation::spawn(const Archetype& archetype, const Entity& entity, void* host) {
    return state().population.spawn(archetype, entity, host);
}

Result<void> Simulation::remove(const Agent& agent) {
    if (detail::AgentAccess::simulation_of(agent) != &state() || !agent.is_alive()) {
        return detail::stale_agent();
    }
    return state().population.remove(agent.id());
}

Agent Simulation::find(EntityId id) const { return state().agents.handle_for(id); }
std::span<const Agent> Simulation::agents() const { return state().agents.published(); }
std::size_t Simulation::agent_count() const { return state().agents.living_count(); }
Result<void> Simulation::publish(float dt) { return detail::publish_tick(state(), dt); }
Result<void> Simulation::update(float dt) { return detail::update_all_agents(state(), dt); }
std::uint64_t Simulation::ticks() const { return world().view().ticks(); }
double Simulation::now() const { return world().view().now(); }

} // namespace wits
