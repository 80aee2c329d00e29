#pragma once

#include <wits/agent/simulation.hpp>
#include <wits/nav/grid_search.hpp>

#include "agent/agent_state.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Agents by the index of their ids, with gaps.
using AgentSlots = std::span<const Owned<AgentState>>;

/// A fixed pool of suspended searches that answers agents' path requests under one budget.
class PathService {
public:
    PathService(const PathSettings& settings, std::pmr::memory_resource* memory);

    /// Free searches go to the longest wait, then the lowest id, and share the budget evenly.
    void serve(AgentSlots agents, const Level& level, std::uint64_t tick);

    void fields(Archive& archive);

private:
    struct Job {
        EntityId owner{};
        std::uint32_t trip = 0;
        glm::vec3 goal{0};
        std::uint64_t revision = 0;
        void fields(Archive& archive) { archive(owner, trip, goal, revision); }
    };

    struct Slot {
        std::optional<Job> job;
        GridSearch search;
    };

    struct Waiter {
        std::uint64_t since;
        std::uint32_t index;
        friend auto operator<=>(const Waiter&, const Waiter&) = default;
    };

    void cancel_unwanted(AgentSlots agents, const Level& level);
    void gather_waiters(AgentSlots agents, const Grid& grid, std::uint64_t tick);
    static void begin(Slot& slot, AgentState& agent, const Level& level);
    void finish(Slot& slot, AgentSlots agents, const Grid& grid);

    PathSettings settings_;
    std::pmr::vector<Slot> slots_;

    // Scratch for one serve().
    std::pmr::vector<Waiter> waiters_;
    CellList cells_;
};

} // namespace wits::detail
