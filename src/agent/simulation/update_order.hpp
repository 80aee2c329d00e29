#pragma once

#include "agent/simulation/agent_table.hpp"
#include "world/inside_world.hpp"

#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// The order in which Simulation::update takes the agents. Neighbors read the same bodies and
/// walls, so they update in a row. The order affects only speed.
class UpdateOrder {
public:
    explicit UpdateOrder(std::pmr::memory_resource* memory) : agents_(memory) {}

    /// After agents have come or gone.
    void reset(const AgentTable& table) {
        agents_.clear();
        agents_.reserve(table.capacity());
    }

    /// Right after a publish. The list is valid until an agent comes or goes.
    std::span<AgentState* const> list(const AgentTable& table, const WorldView& view) {
        constexpr std::uint64_t ticks_between_sorts = 16;
        if (agents_.empty() || view.ticks() % ticks_between_sorts == 0) {
            agents_.clear();
            for (const EntityId id : inside(view).index().ids()) {
                if (AgentState* agent = table.at(id.index)) {
                    agents_.push_back(agent);
                }
            }
        }
        return agents_;
    }

private:
    std::pmr::vector<AgentState*> agents_;
};

} // namespace wits::detail
