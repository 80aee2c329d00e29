#pragma once

#include <wits/core/budget.hpp>
#include <wits/nav/danger.hpp>
#include <wits/search/detail/open_list.hpp>

#include "nav/hierarchy/hierarchy.hpp"
#include "nav/hierarchy/tile_ledger.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// What a CoarseSearch runs on. It is given anew at each call, so that a search keeps no pointer.
struct CoarseGround {
    const TiledLevel& level;
    Hierarchy& hierarchy;
    TileLedger* ledger = nullptr; ///< Without one, working out a tile is free.
    std::uint64_t kind = 0;       ///< Of the traveler, for the ledger.
};

/// One portal on a coarse way.
struct CoarseStop {
    Place place{};
    float cost_left = 0;
    bool takes_link = false; ///< To the next stop.
};

/// A* over the portals of a Hierarchy, from a goal outward. It can be resumed for one start after
/// another, so all who go to one goal share its work. It belongs to one thread at a time.
///
/// Its frontier holds tiles, and not portals, which keeps that small. On a very large level it
/// grows greedier as it goes, and so gives up a little of the way's quality to end soon.
class CoarseSearch {
public:
    explicit CoarseSearch(std::pmr::memory_resource* memory)
        : blocks_(memory), entries_(memory), costs_(memory), priorities_(memory), table_(memory),
          open_(memory), local_costs_(memory) {}

    /// The goal must be in an open area. Each function that takes `work` adds to it.
    void start(const CoarseGround& ground, const Place& goal, const DangerField& dangers,
               std::size_t& work);

    const Place& goal() const { return goal_; }
    std::size_t tile_count() const { return blocks_.size(); }

    /// Whether the tiles that it has been through are as they were. Otherwise start it again.
    bool is_current(const CoarseGround& ground) const;

    /// How far advance() may go.
    struct Limits {
        std::size_t work = unlimited;
        std::size_t tiles = unlimited;

        /// Whether the way of an earlier start in the same tile will do, though it may be longer.
        bool is_rough = false;
    };

    /// Gives `found`, `unreachable` or `searching`. It finds only ways that pass a portal.
    PathStatus advance(const CoarseGround& ground, const Place& start, const Limits& limits,
                       std::size_t& work);

    /// Right after advance() has found a way: replaces `stops` with its portals.
    void trace(const CoarseGround& ground, std::pmr::vector<CoarseStop>& stops) const;

    /// Whether it has found a way from some portal of the area's patch.
    bool has_reached(const CoarseGround& ground, AreaId area) const;

    void fields(Archive& archive);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// The entries of one tile, with one for each portal.
    struct Block {
        std::uint64_t stamp = 0;
        std::uint32_t tile = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        bool has_served = false; ///< Whether it has found the way for a start in this tile.

        // These follow from the entries.
        bool has_estimates = false;
        float priority = no_way; ///< The lowest of the open ones.

        void fields(Archive& archive) { archive(stamp, tile, first, count, has_served); }
    };

    enum class Step : std::uint8_t { within_tile, over_border, over_link };
    friend constexpr Step last_enumerator(Step /*any*/) { return Step::over_link; }

    struct Entry {
        float cost = no_way; ///< To the goal.
        float estimate = 0;  ///< From the start. It follows from the aim.
        std::uint32_t next = none;
        std::uint32_t block = 0;
        Step step = Step::within_tile; ///< To the next.
        bool is_open = false;

        void fields(Archive& archive) { archive(cost, next, block, step, is_open); }
    };

    class Expansion;

    std::size_t slot_of(std::uint32_t tile) const;
    std::uint32_t find_block(std::uint32_t tile) const;
    std::uint32_t block_for(const CoarseGround& ground, std::uint32_t tile, std::size_t& work);
    void index_blocks();
    void estimate(const CoarseGround& ground, Block& block);
    void requeue(std::uint32_t index);
    void rebuild_frontier(const CoarseGround& ground);
    float greed() const;
    float choose_first_portal(std::uint32_t home);
    bool is_well_formed() const;

    Place goal_;
    DangerField dangers_;
    glm::vec3 aim_{0}; ///< The latest start.
    std::pmr::vector<Block> blocks_;
    std::pmr::vector<Entry> entries_;

    // These follow from the above.
    std::pmr::vector<float> costs_;         ///< The entries' own, to be read four at a time.
    std::pmr::vector<float> priorities_;    ///< Likewise cost plus estimate, or no_way if not open.
    std::pmr::vector<std::uint32_t> table_; ///< A hash table of the blocks, by tile.
    OpenList<float> open_;
    float estimate_scale_ = 0; ///< That of the estimates, or 0 if the frontier must be rebuilt.

    // Scratch.
    std::pmr::vector<float> local_costs_; ///< Between a place and the portals of its tile.
    std::uint32_t first_portal_ = none;   ///< The entry at which the latest start's way begins.
};

} // namespace wits::detail
