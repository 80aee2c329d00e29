#pragma once

#include "agent/faculties/movement/paths/path_round.hpp"
#include "agent/faculties/movement/paths/stage_maker.hpp"
#include "nav/hierarchy/coarse_search.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// Finds ways over the hierarchy, and hands agents their first stages. A pool keeps the searches
/// for the latest goals, so that all who go to one of those or near it share the work.
class CoarseSearches {
public:
    enum class Outcome : std::uint8_t {
        answered,
        unfinished,
        needs_exact_search,
    };

    explicit CoarseSearches(std::pmr::memory_resource* memory);

    void reserve(const RouteGround& ground) { ledger_.reserve(ground.space.tile_count()); }

    /// Frees those that are of an earlier level or long unused, which keeps snapshots small.
    void drop_old(std::uint64_t replaced_at, std::uint64_t tick);

    // For both of these, the task's ends are in different patches.

    /// A search of its own, which gives up beyond a few tiles.
    Outcome serve_nearby(PathRound& round, const PathAsker& asker, const PathTask& task);

    /// Does about `budget` of work, and goes on from there at the next call.
    Outcome serve_far(PathRound& round, const PathAsker& asker, PathTask task, std::size_t budget);

    StageMaker& stages() { return stages_; }

    void fields(Archive& archive);

private:
    struct Shared {
        CoarseSearch search;
        std::optional<std::uint64_t> key{}; ///< A hash of the traveler's kind and the dangers.
        std::uint64_t revision = 0;         ///< Of the level, when it was started.
        std::uint64_t used_at = 0;          ///< The publish.
        std::uint32_t restarts = 0;         ///< Since it last gave an answer.
        bool is_unfinished = false;

        /// The level's generation, when the search was last found to be current. It is not state.
        std::uint64_t checked_in = 0;
    };

    Shared& search_for(PathRound& round, const PathAsker& asker, const CoarseGround& ground,
                       const RouteQuery& query);
    Outcome deliver_way(PathRound& round, const PathAsker& asker, const PathTask& task,
                        const CoarseGround& ground, const CoarseSearch& search);

    std::pmr::vector<Shared> shared_;
    TileLedger ledger_;

    // Scratch.
    CoarseSearch nearby_;
    std::pmr::vector<CoarseStop> stops_;
    StageMaker stages_;
};

} // namespace wits::detail
