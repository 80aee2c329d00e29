// Hands the agents to update_agents(), in ranges.

#include "agent/agent_update.hpp"
#include "agent/idle_update.hpp"
#include "agent/simulation/agent_prefetcher.hpp"
#include "agent/simulation/tick.hpp"

#include <wits/core/detail/time.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

Tick tick_of(const SimulationState& simulation, Counters& counted, float dt) {
    return {simulation.world,
            simulation.services,
            simulation.settings.budgets,
            simulation.settings.host.profiler,
            counted,
            dt};
}

/// For the agents with these indexes. The others are noted as busy.
void update_idle_agents(SimulationState& simulation, std::size_t begin, std::size_t end, float dt) {
    Counters counted;
    const IdleUpdate idle(tick_of(simulation, counted, dt));
    const std::span<HotState* const> agents = simulation.agents.hot_states();
    for (std::size_t index = begin; index < end; ++index) {
        const bool is_idle = agents[index] != nullptr && idle.try_on(*agents[index]);
        counted.updates += is_idle ? 1U : 0U;
        simulation.update_order.note(index, agents[index] != nullptr && !is_idle);
    }
    simulation.counters.add(counted);
}

/// Agents of one archetype that follow each other take their steps together.
void update_range(SimulationState& simulation, std::span<AgentState* const> agents, float dt) {
    Profiler* profiler = simulation.settings.host.profiler;
    Counters counted{.updates = agents.size()};
    const Tick tick = tick_of(simulation, counted, dt);
    // A profiler is told of each agent's stages.
    const std::size_t most = profiler != nullptr ? 1 : most_agents_a_step;
    const AgentPrefetcher prefetcher(agents);
    for (std::size_t place = 0; !agents.empty();) {
        std::size_t count = 1;
        while (count < std::min(most, agents.size()) &&
               agents[count]->archetype == agents.front()->archetype) {
            ++count;
        }
        for (const std::size_t end = place + count; place < end; ++place) {
            prefetcher.look_ahead_from(place);
        }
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
    const CallbackDepth::Scope calling(simulation.callbacks);
    simulation.share_out(simulation.agents.slots().size(), [&](std::size_t begin, std::size_t end) {
        update_idle_agents(simulation, begin, end, dt);
    });
    const std::span<AgentState* const> agents =
        simulation.update_order.list_busy(simulation.agents, view);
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
    if (!agent.hot->is_published) {
        return Error::literal(ErrorCode::wrong_time,
                              "an agent takes part from the publish after its spawn; "
                              "call Simulation::publish first");
    }
    auto valid = validate_dt(dt);
    if (valid) {
        const CallbackDepth::Scope calling(simulation.callbacks);
        Counters counted{.updates = 1};
        if (IdleUpdate(tick_of(simulation, counted, dt)).try_on(*agent.hot)) {
            simulation.counters.add(counted);
        } else {
            update_range(simulation, std::array{&agent}, dt);
        }
    }
    return valid;
}

} // namespace wits::detail
