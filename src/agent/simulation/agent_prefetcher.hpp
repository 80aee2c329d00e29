#pragma once

#include "agent/agent_state.hpp"
#include "agent/agent_update.hpp"
#include "core/prefetch.hpp"

#include <algorithm>
#include <span>

namespace wits::detail {

/// Loads the agents of a list shortly before they update. Thousands of agents outgrow the caches,
/// and an update that waited for each of their parts in turn would do little else. It works in
/// stages, since each stage reads addresses that the one before has loaded.
class AgentPrefetcher {
public:
    explicit AgentPrefetcher(std::span<AgentState* const> agents) : agents_(agents) {}

    /// Call it for each place in the list, before the agent there updates.
    void look_ahead_from(std::size_t place) const {
        if (const AgentState* agent = at(place + 3 * most_agents_a_step)) {
            prefetch(agent, sizeof(AgentState));
        }
        if (const AgentState* agent = at(place + 2 * most_agents_a_step)) {
            constexpr std::size_t most_bytes = 4096; // More would be stores that it seldom reads.
            const std::span<const std::byte> arena = agent->memory.block();
            prefetch(arena.data(), std::min(arena.size(), most_bytes));
            prefetch(agent->hot.get(), sizeof(HotState));
        }
        if (const AgentState* agent = at(place + most_agents_a_step)) {
            prefetch(agent->events.data(),
                     std::min<std::size_t>(agent->events.capacity(), 4) * sizeof(Event));
            for (const Faculty* faculty :
                 agent->data().faculties_with(FacultyStep::prefetch_stores)) {
                faculty->prefetch_stores(*agent);
            }
        }
    }

private:
    const AgentState* at(std::size_t place) const {
        return place < agents_.size() ? agents_[place] : nullptr;
    }

    std::span<AgentState* const> agents_;
};

} // namespace wits::detail
