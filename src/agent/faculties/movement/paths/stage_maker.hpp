#pragma once

#include "agent/faculties/movement/paths/path_round.hpp"
#include "nav/hierarchy/coarse_search.hpp"
#include "nav/route/area_search.hpp"

#include <cstddef>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Turns the start of a coarse way into corners that an agent can walk, and leaves the rest with
/// the agent for later. It holds only scratch.
class StageMaker {
public:
    explicit StageMaker(std::pmr::memory_resource* memory)
        : stops_(memory), areas_(memory), search_(memory) {}

    /// `stops` are all of a way between the task's ends. Returns false if the agent needs an exact
    /// search after all, which may be one for just this stage.
    bool deliver_first(PathRound& round, const PathAsker& asker, PathTask task,
                       std::span<const CoarseStop> stops);

    /// For an agent that can go on along its OnwardWay. Returns false if it needs a new way.
    bool deliver_next(PathRound& round, const PathAsker& asker);

private:
    /// How far along some stops a stage goes.
    struct Extent {
        std::size_t stops = 0;
        float length = 0; ///< From stop to stop.
    };

    static Extent measure(const PathRound& round, const PathAsker& asker, const RouteQuery& query,
                          std::span<const CoarseStop> stops);
    bool add_gates(PathRound& round, const PathAsker& asker, std::span<const CoarseStop> stops,
                   const Place* goal);
    void improve_route(PathRound& round, const PathAsker& asker, const RouteQuery& query);
    void deliver(PathRound& round, const PathAsker& asker, const PathTask& task,
                 std::span<const CoarseStop> onward);

    std::pmr::vector<CoarseStop> stops_;
    std::pmr::vector<AreaId> areas_;
    AreaSearch search_;
};

} // namespace wits::detail
