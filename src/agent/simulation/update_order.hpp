#pragma once

#include <wits/world/detail/inside_view.hpp>

#include "agent/simulation/agent_table.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// The agents that need a full update in this tick, in the order in which Simulation::update takes
/// them. Neighbors read the same bodies and walls, so they update in a row. The order affects only
/// speed.
class UpdateOrder {
public:
    explicit UpdateOrder(std::pmr::memory_resource* memory) : is_busy_(memory), agents_(memory) {}

    /// After agents have come or gone.
    void reset(const AgentTable& table) {
        is_busy_.reserve(table.capacity());
        is_busy_.assign(table.slots().size(), 0);
        agents_.reserve(table.capacity());
    }

    /// In each tick, for the index of each agent. Different threads may note different agents.
    void note(std::size_t index, bool is_busy) { is_busy_[index] = is_busy ? 1 : 0; }

    /// It is valid until an agent comes or goes.
    std::span<AgentState* const> list_busy(const AgentTable& table, const WorldView& view) {
        agents_.clear();
        for (const EntityId id : inside(view).index().ids()) {
            if (id.index < is_busy_.size() && is_busy_[id.index] != 0) {
                agents_.push_back(table.at(id.index));
            }
        }
        return agents_;
    }

private:
    std::pmr::vector<std::uint8_t> is_busy_; ///< By the index of an id.
    std::pmr::vector<AgentState*> agents_;
};

} // namespace wits::detail
