// Hands the agents to update_agents(), in ranges.

#include "agent/agent_update.hpp"
#include "agent/simulation/tick.hpp"
#include "core/prefetch.hpp"

#include <wits/core/detail/time.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

/// Starts to load what an update of this agent will read. Its AgentState should have loaded by now.
void prefetch_states(const AgentState& agent, const Tick& tick) {
    const ArchetypeData& data = agent.data();
    prefetch(&inside(tick.world.view()).slots()[agent.id.index]);
    for (const HotState& hot : data.hot_states) {
        prefetch(agent.states.address_of(hot.slot), hot.bytes);
    }
    const double then = agent.time_in(tick.dt);
    if (agent.decision_cadence.is_due(data.decision_interval, then) &&
        agent.schedule.will_let_decide(then)) {
        // The first stores are the blackboard and the decider.
        constexpr std::size_t usual_bytes = 1024;
        prefetch(agent.memory.block(), std::min(agent.memory.size(), usual_bytes));
        for (std::size_t slot = 0; slot < faculty_slots; ++slot) {
            if (const void* state = agent.states.address_of(slot)) {
                prefetch(state, 2 * cache_line);
            }
        }
    }
}

/// Thousands of agents outgrow the caches, so later ones load while the first `count` update.
void prefetch_later_agents(std::span<AgentState* const> agents, std::size_t count,
                           const Tick& tick) {
    constexpr std::size_t ahead = most_agents_a_step;
    for (std::size_t i = 0; i < count; ++i) {
        if (i + 2 * ahead < agents.size()) {
            prefetch(agents[i + 2 * ahead], sizeof(AgentState));
        }
        if (i + ahead < agents.size()) {
            prefetch_states(*agents[i + ahead], tick);
        }
    }
}

/// Agents of one archetype that follow each other take their steps together.
void update_range(SimulationState& simulation, std::span<AgentState* const> agents, float dt) {
    Profiler* profiler = simulation.settings.host.profiler;
    Counters counted{.updates = agents.size()};
    const Tick tick{
        simulation.world, simulation.services, simulation.settings.budgets, profiler, counted, dt};
    // A profiler is told of each agent's stages.
    const std::size_t most = profiler != nullptr ? 1 : most_agents_a_step;
    while (!agents.empty()) {
        std::size_t count = 1;
        while (count < std::min(most, agents.size()) &&
               agents[count]->archetype == agents.front()->archetype) {
            ++count;
        }
        prefetch_later_agents(agents, count, tick);
        update_agents(agents.first(count), tick);
        for (const AgentState* agent : agents.first(count)) {
            simulation.mail.note_outbox(*agent);
        }
        agents = agents.subspan(count);
    }
    simulation.counters.add(counted);
}

} // namespace

Result<void> update_all_agents(SimulationState& simulation, float dt) {
    const WorldView& view = simulation.world.view();
    const std::uint64_t ticks_before = view.ticks();
    auto published = publish_tick(simulation, dt);
    if (view.ticks() == ticks_before) {
        return published;
    }
    const HostHooks& host = simulation.settings.host;
    const std::span<AgentState* const> agents =
        simulation.update_order.list(simulation.agents, view);
    const CallbackDepth::Scope calling(simulation.callbacks);
    const auto job = [&](std::size_t begin, std::size_t end) {
        const Profiled profiled(host.profiler, TickStage::agents);
        update_range(simulation, agents.subspan(begin, end - begin), dt);
    };
    if (host.parallel_for) {
        host.parallel_for(agents.size(), std::cref(job));
    } else {
        const StorePool::SoleThread sole_thread(simulation.agents.pool());
        job(0, agents.size());
    }
    return published;
}

Result<void> update_one_agent(SimulationState& simulation, AgentState& agent, float dt) {
    if (!agent.is_published) {
        return Error::literal(ErrorCode::wrong_time,
                              "an agent takes part from the publish after its spawn; "
                              "call Simulation::publish first");
    }
    auto valid = validate_dt(dt);
    if (valid) {
        const CallbackDepth::Scope calling(simulation.callbacks);
        update_range(simulation, std::array{&agent}, dt);
    }
    return valid;
}

} // namespace wits::detail
