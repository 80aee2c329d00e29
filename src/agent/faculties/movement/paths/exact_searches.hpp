#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/faculties/movement/paths/path_round.hpp"
#include "agent/simulation/waiting_line.hpp"
#include "nav/route/route_search.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// A fixed pool of searches that go area by area, and may take many ticks.
class ExactSearches {
public:
    ExactSearches(const PathSettings& settings, std::pmr::memory_resource* memory);

    void reserve(const RouteGround& ground);

    /// Frees those whose agent has gone or changed its mind, or whose level was replaced.
    void cancel_unwanted(const PathRound& round);

    bool is_searching() const;
    bool is_searching_for(EntityId agent) const;

    /// Spends about `budget` evenly on the pool, and refills it from the line as searches end.
    void advance(PathRound& round, WaitingLine& line, std::size_t budget);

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

    static void begin(Slot& slot, PathRound& round, std::uint32_t agent);
    static void advance(Slot& slot, PathRound& round, std::size_t budget);

    std::pmr::vector<Slot> slots_;
};

} // namespace wits::detail
