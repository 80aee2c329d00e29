#pragma once

#include <wits/agent/budgets.hpp>
#include <wits/core/profiler.hpp>
#include <wits/world/world.hpp>

#include "agent/agent_state.hpp"
#include "agent/move_order.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace wits::detail {

class FacultyServices;

/// What an update reads beside the agents themselves, and where it counts its work.
struct Tick {
    const World& world;
    const FacultyServices& services;
    const Budgets& budgets;
    Profiler* profiler;
    Counters& counters;
    float dt;
};

/// One agent in the middle of its update, with what its steps pass on to each other.
struct AgentUpdate {
    AgentUpdate(AgentState& updated, const Entity& own_body)
        : agent(updated), body(own_body), facing_before(updated.intent.facing) {}

    AgentState& agent;
    const Entity& body;      ///< As of the publish.
    glm::vec3 facing_before; ///< That of the intent, when the update began.

    bool has_sensing_turn = false; ///< A sense is due, and its detail and the budget allow it.
    bool has_looked = false;
    bool is_gliding = false;  ///< Whether its Glide goes on through this update.
    bool must_decide = false; ///< Out of turn, since a task has work to go on with.
    std::size_t rays = 0;     ///< That its senses have cast.
    std::size_t told = 0;     ///< How many of its events its decider has been offered.

    // What the decision ordered. Unless a faculty takes `look`, the agent turns there at once.
    std::optional<MoveOrder> move;
    std::optional<glm::vec3> look;
    EntityId pursued; ///< The thing that `move` leads to, if it leads to one.

    std::optional<glm::vec3> gaze; ///< For the intent. Without it, that looks where it faces.
};

/// The most agents that take their steps together. With more, a processor cannot load all of
/// the next ones while these update.
inline constexpr std::size_t most_agents_a_step = 4;

/// Senses, remembers, feels, decides and steers, for up to that many agents of one archetype.
void update_agents(std::span<AgentState* const> agents, const Tick& tick);

} // namespace wits::detail
