#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/faculties/faculty_service.hpp"
#include "agent/metering.hpp"
#include "agent/simulation/absent_agents.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/simulation/callback_depth.hpp"
#include "agent/simulation/latest_archetypes.hpp"
#include "agent/simulation/mail.hpp"
#include "agent/simulation/planning_budget.hpp"
#include "agent/simulation/population.hpp"
#include "agent/simulation/ray_budget.hpp"
#include "agent/simulation/update_order.hpp"

#include <functional>
#include <memory_resource>

namespace wits::detail {

/// The parts of a Simulation, which each have one job. It stays at one address, since the parts
/// refer to each other and handles refer to it. tick.hpp runs it, and ../save stores it.
struct SimulationState {
    explicit SimulationState(const SimulationSettings& given);
    SimulationState(const SimulationState&) = delete;
    SimulationState& operator=(const SimulationState&) = delete;
    ~SimulationState();

    std::pmr::memory_resource* memory() const { return settings.host.memory; }

    /// Those that belong to no agent.
    void list_parts(PartVisitor& parts);

    /// Calls `job(begin, end)` for ranges that cover `count` items. It uses the host's parallel-for
    /// if there are enough agents for that to pay.
    template <class Job>
    void share_out(std::size_t count, const Job& job) const {
        constexpr std::size_t least_agents = 256;
        if (settings.host.parallel_for && agents.published().size() >= least_agents) {
            settings.host.parallel_for(count, std::cref(job));
        } else {
            job(std::size_t{0}, count);
        }
    }

    SimulationSettings settings;
    World world;
    CallbackDepth callbacks;
    SharedCounters counters;
    AgentTable agents;
    Mail mail;
    AbsentAgents absent;
    Population population;
    LatestArchetypes latest_archetypes;
    RayBudget rays;
    PlanningBudget planning;
    FacultyServices services;
    UpdateOrder update_order;
    Bytes host_backup; ///< Scratch: the host's state as it was before a restore that may fail.
};

} // namespace wits::detail
