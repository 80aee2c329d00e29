#pragma once

#include "agent/simulation/agent_table.hpp"

#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Which agents need one step of the publish, so that the step need not load the others. Different
/// threads may mark different agents at once.
class AgentMarks {
public:
    explicit AgentMarks(std::pmr::memory_resource* memory) : marks_(memory) {}

    /// At each publish, before any is marked.
    void make_room(const AgentTable& agents) {
        marks_.reserve(agents.capacity());
        marks_.resize(agents.slots().size());
    }

    /// For an agent that is published.
    void mark(const AgentState& agent) { marks_[agent.id.index] = 1; }

    /// Calls `visit(AgentState&)` for each marked one by the index of their ids, and unmarks it.
    template <class Visit>
    void take_each(const AgentTable& agents, Visit visit) {
        for (std::size_t index = next_from(0); index < marks_.size(); index = next_from(index)) {
            marks_[index] = 0;
            if (AgentState* agent = agents.at(index)) {
                visit(*agent);
            }
        }
    }

private:
    std::size_t next_from(std::size_t index) const {
        const void* found =
            index < marks_.size() ? std::memchr(&marks_[index], 1, marks_.size() - index) : nullptr;
        return found != nullptr ? static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) -
                                                           marks_.data())
                                : marks_.size();
    }

    std::pmr::vector<std::uint8_t> marks_;
};

} // namespace wits::detail
