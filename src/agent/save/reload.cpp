// Gives living agents another archetype.

#include "agent/save/carry_over.hpp"
#include "agent/simulation/simulation_state.hpp"

#include <wits/decide/detail/succession.hpp>

#include <map>
#include <utility>

namespace wits {
namespace detail {
namespace {

/// Whether it is traced, and the events that wait for it.
void hand_over_decider(const AgentState& old, AgentState& next) {
    const TaskTree* old_tree = old.data().tree.get();
    const TaskTree* tree = next.data().tree.get();
    if (old_tree == nullptr || tree == nullptr) {
        return;
    }
    next.decider.set_tracing(*tree, next.memory, old.decider.is_tracing());
    for (const Event& event : old.decider.queued_events(*old_tree)) {
        next.decider.send(*tree, event);
    }
}

/// How the tasks of the new archetype match those of each that it replaces.
class Successions {
public:
    /// Puts the new decider where the old one is, before that is stopped.
    void keep_place(const AgentState& old, AgentState& next) {
        if (const auto& old_tree = old.data().tree; old_tree && next.data().tree) {
            const auto found = by_tree_.try_emplace(old_tree, *old_tree, *next.data().tree).first;
            next.decider.go_on_from(old.decider, found->second);
        }
    }

private:
    std::map<std::shared_ptr<const TaskTree>, Succession> by_tree_;
};

void reload_agent(SimulationState& simulation, AgentState& old, const Archetype& archetype,
                  Successions& successions, LoadReport& report) {
    Owned<AgentState> next = simulation.agents.make(archetype, old.id);
    successions.keep_place(old, *next);
    for (const Faculty* faculty : old.data().faculties) {
        faculty->before_reload(old);
    }
    simulation.population.stop(old).value();
    Sections parts = write_parts(old, PartScope::in_simulation);
    parts.remove("decider");
    CarryOver::prepare(std::move(parts), {.is_trusted = true}, archetype, simulation.settings)
        .value()
        .apply(*next, nullptr, report.losses);
    next->outbox.assign(old.outbox.begin(), old.outbox.end()); // With what bytes cannot hold.
    next->host = old.host;
    next->overflows = old.overflows;
    hand_over_decider(old, *next);

    AgentState& agent = simulation.agents.put(std::move(next));
    settle(agent, {simulation.world, simulation.agents.body_of(agent), false, report.losses});
    report.agents.push_back(simulation.agents.handle_for(agent.id));
}

} // namespace
} // namespace detail

Result<LoadReport> Simulation::reload(const Archetype& archetype) {
    detail::SimulationState& simulation = state();
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization)
    const Archetype latest = archetype; // The original may belong to an agent that is replaced.
    if (auto idle = simulation.callbacks.ensure_idle(); !idle) {
        return idle.error();
    }
    if (auto fits = detail::ensure_fits_level(latest, simulation.world); !fits) {
        return fits.error();
    }
    simulation.population.retire_orphans();
    LoadReport report;
    detail::Successions successions;
    simulation.agents.for_each([&](detail::AgentState& agent) {
        if (agent.archetype.name() == latest.name()) {
            detail::reload_agent(simulation, agent, latest, successions, report);
        }
    });
    simulation.latest_archetypes.add(latest);
    return report;
}

} // namespace wits
