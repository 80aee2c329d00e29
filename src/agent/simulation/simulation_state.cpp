#include "agent/simulation/simulation_state.hpp"

#include "world/inside_world.hpp"

namespace wits::detail {

SimulationState::SimulationState(const SimulationSettings& given)
    : settings(given), world(given.world, given.host), agents(*this, settings, world, callbacks),
      mail(agents, memory()), absent(world, agents, memory()),
      population(world, agents, mail, absent, callbacks), latest_archetypes(memory()),
      rays(memory()), planning(memory()), services(settings), update_order(memory()),
      host_backup(memory()) {
    settings.budgets.validate().value();
    InsideWorld::give_to_simulation(world);
}

SimulationState::~SimulationState() {
    WITS_ASSERT(callbacks.is_idle(), "a Simulation cannot be destroyed while its agents update");
    population.retire_all();
}

void SimulationState::list_parts(PartVisitor& parts) {
    WITS_ASSERT(callbacks.is_idle(),
                "a Simulation cannot be snapshotted or hashed while agents update");
    parts.add({"seed"}, settings.seed);
    parts.add({"world"}, world);
    mail.list_parts(parts);
    absent.list_parts(parts);
    rays.list_parts(parts);
    planning.list_parts(parts);
    for (FacultyService* service : services) {
        service->list_parts(parts);
    }
}

} // namespace wits::detail
