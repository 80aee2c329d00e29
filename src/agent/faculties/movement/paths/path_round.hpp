#pragma once

#include "agent/faculties/movement/paths/path_ends.hpp"
#include "agent/simulation/agent_table.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace wits::detail {

/// What the parts of the PathService share in one publish.
struct PathRound {
    PathAsker asker_for(std::uint32_t index) const;

    /// What an agent's request comes to. It is empty if no search is needed to say that there is no
    /// way, which the agent has then been told.
    std::optional<PathTask> task_or_refuse(const PathAsker& asker);

    /// Hands over `delivery.route`. Returns whether all of it has fitted into the corridor.
    bool deliver(const PathAsker& asker, const PathTask& task, bool is_found) {
        ++answered;
        return delivery.deliver(asker, task, is_found);
    }

    AgentSlots agents;
    const World& world;
    Networks& networks;
    RouteDelivery& delivery;

    /// Whether so many are waiting that a good way soon is better than the best way late.
    bool is_busy = false;

    std::size_t work = 0; ///< So far.
    std::uint64_t answered = 0;
};

} // namespace wits::detail
