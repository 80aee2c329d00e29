#pragma once

#include "agent/agent_state.hpp"
#include "agent/owned.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Lines up the agents that want each claim. The tickets live in the agents, so a claim is gone
/// when its holder is, and there is nothing here to snapshot.
class ClaimLines {
public:
    explicit ClaimLines(std::pmr::memory_resource* memory) : entries_(memory) {}

    void serve(std::span<const Owned<AgentState>> agents, std::uint64_t tick);

    /// After the agents' tickets have been replaced.
    void forget() { last_count_ = SIZE_MAX; }

private:
    struct Entry {
        ClaimTicket* ticket;
        EntityId agent;
    };

    std::pmr::vector<Entry> entries_;
    std::size_t last_count_ = 0;
};

} // namespace wits::detail
