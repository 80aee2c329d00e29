#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/faculties/movement/paths/coarse_searches.hpp"
#include "agent/faculties/movement/paths/exact_searches.hpp"
#include "agent/faculties/movement/paths/shared_fields.hpp"
#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/waiting_line.hpp"
#include "core/growing_heap.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>

namespace wits::detail {

/// Answers agents' path requests under one budget. Each request waits in the lane for its kind of
/// work, and the lanes share the budget evenly, so a short request never waits behind a long one.
class PathService {
public:
    PathService(const PathSettings& settings, std::pmr::memory_resource* memory);

    /// Call it when agents or the level have changed, so that the first long search does not
    /// allocate in mid-game.
    void make_room(AgentSlots agents, const World& world);

    /// At each publish. `askers` are the agents that have an open request.
    void serve(const AgentTable& agents, AgentMarks& askers, const World& world, std::size_t budget,
               Counters& counters);

    const SharedFields& shared_fields() const { return fields_; }

    void fields(Archive& archive);

private:
    static constexpr std::size_t lane_count = 4;

    /// What is left in one publish for requests that are looked at as soon as they come.
    struct Screening {
        std::size_t requests;
        std::size_t work;
        std::size_t queued = 0; ///< How many new requests have had to join a line.
    };

    WaitingLine& line_of(PathLane lane) { return lines_[static_cast<std::size_t>(lane)]; }
    std::size_t waiting_count() const;

    void enlist(PathRound& round, AgentState& agent, Screening& screening);
    bool screen(PathRound& round, std::uint32_t index, bool is_close, Screening& screening);
    void send_to(PathLane lane, const PathRound& round, std::uint32_t index);

    void share_out(PathRound& round, std::size_t budget);
    bool has_work(PathLane lane);
    void serve_lane(PathLane lane, PathRound& round, std::size_t budget);
    void serve_without_space(PathRound& round, std::size_t budget);
    void serve_nearby(PathRound& round, std::uint32_t index);
    void serve_far(PathRound& round, std::size_t budget);
    bool serve_one_far(PathRound& round, std::uint32_t index, std::size_t budget);
    void serve_from_fields(PathRound& round, std::size_t budget);
    bool try_exact_search(PathRound& round, const PathAsker& asker, const PathTask& task,
                          std::size_t most_work);

    PathSettings settings_;
    GrowingHeap tile_memory_; ///< For the networks.
    ExactSearches exact_;
    CoarseSearches coarse_;
    SharedFields fields_;
    std::array<std::uint64_t, lane_count> debts_{}; ///< What each lane has overspent.
    Networks networks_;                             ///< They follow from the level.

    // Scratch for one publish.
    std::array<WaitingLine, lane_count> lines_;
    WaitingLine unfinished_;
    std::size_t most_exact_work_ = 0;
    int exact_failures_ = 0; ///< In a row.
    RouteSearch short_search_;
    RouteDelivery delivery_;
};

} // namespace wits::detail
