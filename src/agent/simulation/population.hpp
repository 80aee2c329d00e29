#pragma once

#include "agent/simulation/absent_agents.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/simulation/callback_depth.hpp"
#include "agent/simulation/mail.hpp"

namespace wits::detail {

/// An error if one of its faculties cannot work on the world's kind of level.
Result<void> ensure_fits_level(const Archetype& archetype, const World& world);

/// Spawns, stops and removes agents. Whichever way an agent goes, its running tasks exit once.
class Population {
public:
    Population(World& world, AgentTable& agents, Mail& mail, AbsentAgents& absent,
               CallbackDepth& callbacks)
        : world_(world), agents_(agents), mail_(mail), absent_(absent), callbacks_(callbacks) {}

    Result<Agent> spawn(const Archetype& archetype, const Entity& entity, void* host);

    /// The same for an agent from a save, which is never refused for its faculties.
    Result<Agent> add(const Archetype& archetype, const Entity& entity, void* host);

    Result<void> stop(AgentState& agent);

    /// Removes an entity, and first its agent if it has one.
    Result<void> remove(EntityId id);

    /// Retires the agents whose entities the host has removed through the World.
    void retire_orphans();
    void retire_all();

private:
    /// Exits the tasks of the agent with this index, if there is one, and destroys it.
    void retire(std::size_t index);

    World& world_;
    AgentTable& agents_;
    Mail& mail_;
    AbsentAgents& absent_;
    CallbackDepth& callbacks_;
};

} // namespace wits::detail
