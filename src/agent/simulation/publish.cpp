// The order of the steps of a publish. Whatever is shared is granted by longest wait and then by
// id, so that no result depends on the order in which agents were updated.

#include "agent/simulation/tick.hpp"
#include "agent/task_support.hpp"
#include "world/inside_world.hpp"

#include <wits/core/detail/time.hpp>

#include <algorithm>
#include <array>

namespace wits::detail {
namespace {

/// Removals come before spawns, which can then use the room.
Result<void> remove_and_spawn(SimulationState& simulation) {
    for (const auto& [sender, request] : simulation.mail.pending()) {
        if (request->kind == Request::Kind::removal && simulation.world.contains(request->target)) {
            simulation.population.remove(request->target);
        }
    }
    Result<void> outcome;
    for (const auto& [sender, request] : simulation.mail.pending()) {
        if (request->archetype) {
            const Result<Agent> spawned = simulation.population.spawn(
                simulation.latest_archetypes.in_place_of(*request->archetype), request->entity,
                request->host);
            outcome = spawned ? outcome : spawned.error();
        }
    }
    return outcome;
}

/// Returns whether any agent has come or gone since the last publish.
bool admit_agents(SimulationState& simulation) {
    if (!simulation.agents.has_changed()) {
        return false;
    }
    simulation.population.retire_orphans();
    simulation.agents.publish_all();
    simulation.mail.make_room();
    simulation.update_order.reset(simulation.agents);
    return true;
}

/// An agent faces where it intends to, unless the host has turned it. A gaze at rest turns along.
void agree_on_facing(HotState& agent, EntitySlot& slot) {
    if (slot.turned_by_host) {
        if (agent.intent.gaze == agent.intent.facing) {
            agent.intent.gaze = slot.entity.facing;
        }
        agent.intent.facing = slot.entity.facing;
        if (math::dot(slot.entity.facing, agent.glide.facing) < 0.9F) {
            agent.glide.cut_short();
        }
    } else {
        slot.entity.facing = agent.intent.facing;
    }
}

/// With no limits, only one who was in a line before can need to be looked at.
void look_at_budget_turns(SimulationState& simulation, HotState& hot, const Budgets& budgets) {
    const bool has_limits = budgets.rays != unlimited || budgets.planning != unlimited;
    if (has_limits || hot.has_budget_turns) {
        const AgentState& agent = hot.agent;
        simulation.rays.look_at(agent, budgets);
        simulation.planning.look_at(agent);
        hot.has_budget_turns =
            has_limits || agent.rays.waiting_since != 0 || !agent.planning.is_idle();
    }
}

/// The one pass of a publish over all agents, for a range of them on any thread. It takes a few at
/// a time, so that each service finds them still in the cache.
void prepare_agents(SimulationState& simulation, const Publish& publish,
                    std::span<HotState* const> all) {
    const std::span<EntitySlot> slots = InsideWorld::slots(simulation.world);
    std::array<HotState*, 32> few{};
    for (auto next = all.begin(); next != all.end();) {
        std::size_t count = 0;
        for (; next != all.end() && count < few.size(); ++next) {
            if (HotState* hot = *next) {
                few[count++] = hot;
                agree_on_facing(*hot, slots[hot->id.index]);
                hot->note_team(slots[hot->id.index].entity.team);
                hot->intent.duration = 0;
                look_at_budget_turns(simulation, *hot, publish.budgets);
            }
        }
        for (FacultyService* service : simulation.services) {
            service->prepare(std::span(few).first(count), publish);
        }
    }
}

/// The world's index and those of the services are built side by side.
void build_indexes(SimulationState& simulation) {
    simulation.share_out(2, [&](std::size_t begin, std::size_t end) {
        if (begin == 0 && end > 0) {
            InsideWorld::finish_index(simulation.world);
        }
        if (begin < 2 && end == 2) {
            for (FacultyService* service : simulation.services) {
                service->build_index();
            }
        }
    });
}

void freeze(SimulationState& simulation, Publish& publish, float dt) {
    const bool have_come_or_gone = admit_agents(simulation);
    const bool have_new_ids = simulation.absent.link_returned();
    publish.have_agents_changed = have_come_or_gone || have_new_ids;
    publish.have_details_changed = simulation.agents.take_has_new_details();
    publish.dt = dt;
    publish.requests = simulation.mail.pending();
    simulation.rays.begin_publish(publish);
    simulation.planning.begin_publish(publish);
    for (FacultyService* service : simulation.services) {
        service->begin_publish(publish);
    }
    const std::span<HotState* const> agents = simulation.agents.hot_states();
    simulation.share_out(agents.size(), [&](std::size_t begin, std::size_t end) {
        prepare_agents(simulation, publish, agents.subspan(begin, end - begin));
    });
    InsideWorld::freeze(simulation.world, dt, publish.query_radius);
    for (FacultyService* service : simulation.services) {
        service->after_freeze(publish);
    }
    build_indexes(simulation);
}

/// The budgets come last, since a delivery may add to what an agent wants.
void deliver(SimulationState& simulation, Publish& publish) {
    simulation.mail.deliver_messages(simulation.world);
    for (FacultyService* service : simulation.services) {
        service->deliver(publish);
    }
    simulation.rays.serve(publish);
    simulation.planning.serve(publish);
}

} // namespace

Result<void> publish_tick(SimulationState& simulation, float dt) {
    if (auto allowed = first_error({validate_dt(dt), simulation.callbacks.ensure_idle()});
        !allowed) {
        return allowed;
    }
    Profiler* profiler = simulation.settings.host.profiler;
    const Profiled whole(profiler, TickStage::publish);
    const StorePool::SoleThread sole_thread(simulation.agents.pool());
    simulation.agents.pool().free_retired_blocks();
    Counters counted;
    Publish publish{simulation.world, simulation.agents, simulation.settings.budgets,
                    simulation.rays,  counted,           simulation.services};
    Result<void> applied;
    {
        const Profiled stage(profiler, TickStage::requests);
        simulation.population.retire_orphans();
        simulation.mail.collect();
        applied = remove_and_spawn(simulation);
    }
    {
        const Profiled stage(profiler, TickStage::freeze);
        freeze(simulation, publish, dt);
    }
    {
        const Profiled stage(profiler, TickStage::deliver);
        deliver(simulation, publish);
    }
    {
        const Profiled stage(profiler, TickStage::paths);
        for (FacultyService* service : simulation.services) {
            service->search(publish);
        }
    }
    simulation.mail.finish();
    simulation.agents.pool().top_up(simulation.agents.published().size());
    simulation.counters.add(counted);
    return applied;
}

} // namespace wits::detail
