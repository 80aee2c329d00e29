#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/faculties/movement/paths/path_ends.hpp"
#include "agent/faculties/movement/paths/shared_fields.hpp"
#include "agent/simulation/agent_table.hpp"
#include "agent/simulation/waiting_line.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Answers agents' path requests under one budget: from the regions, the host, a shared field, or a
/// fixed pool of suspended searches.
class PathService {
public:
    PathService(const PathSettings& settings, std::pmr::memory_resource* memory);

    /// Call it when agents or the level have changed, so that the first long search does not
    /// allocate in mid-game.
    void make_room(AgentSlots agents, const World& world);

    // At each publish: begin_round(), then enlist() for each agent with an open request, by the
    // index of their ids, and then serve().
    void begin_round(AgentSlots agents, const World& world, std::size_t budget);
    void enlist(AgentState& agent, const World& world);

    /// The longest wait goes first, and then the lowest id. Short trips get up to an eighth of the
    /// budget, fields half of the rest, and the searches share the rest evenly.
    void serve(AgentSlots agents, const World& world, Counters& counters);

    const SharedFields& shared_fields() const { return shared_; }

    void after_restore() { networks_.doubt_all(); }
    void fields(Archive& archive);

private:
    struct Job {
        EntityId owner{};
        std::uint32_t trip = 0;
        PathTask task{};
        void fields(Archive& archive) { archive(owner, trip, task); }
    };

    struct Slot {
        std::optional<Job> job;
        RouteSearch search;
    };

    PathAsker asker_for(const AgentState& agent, const World& world);
    void cancel_unwanted(AgentSlots agents, const World& world);
    void serve_from_fields(AgentSlots agents, const World& world);
    void spend(std::size_t& share, std::size_t work);
    std::optional<PathTask> task_or_refuse(const PathAsker& asker);
    void deliver(const PathAsker& asker, const PathTask& task, bool is_found);
    void ask_host(AgentSlots agents, const World& world);
    void search_open_ground(AgentSlots agents, const World& world);
    bool take_from_field(const AgentState& agent, const World& world, std::size_t most_each,
                         std::size_t& budget);
    bool try_short_search(const PathAsker& asker, const PathTask& task);
    void search(AgentSlots agents, const World& world);
    void begin(Slot& slot, AgentState& agent, const World& world);
    std::size_t advance(Slot& slot, AgentSlots agents, const World& world, std::size_t share);

    PathSettings settings_;
    std::pmr::vector<Slot> slots_;
    SharedFields shared_;
    Networks networks_; ///< They follow from the level.

    // Scratch for one round.
    std::size_t left_ = 0;           ///< Of the budget.
    std::size_t left_for_short_ = 0; ///< Of that.
    std::uint64_t spent_ = 0;
    std::uint64_t answered_ = 0;
    WaitingLine searchers_;
    WaitingLine sharers_;
    RouteSearch short_search_;
    RouteDelivery delivery_;
};

} // namespace wits::detail
