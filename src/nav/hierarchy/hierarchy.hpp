#pragma once

#include "nav/hierarchy/tile_cache.hpp"
#include "nav/hierarchy/tile_ways.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// How the ways that are found will be walked.
enum class Stepping : std::uint8_t {
    area_by_area,
    straightened, ///< So a way across open floor costs what a straight line does.
};

/// The coarse level of a path: the portals at which ways leave each tile or take a link, and the
/// ways between the portals of one tile. It works a tile out when it is first asked for, and again
/// when that has changed. It follows from the level alone, and belongs to one thread at a time.
class Hierarchy {
public:
    struct Portal {
        Place place{};
        std::uint32_t first_exit = 0;
        std::uint32_t end_of_exits = 0;
    };

    struct Tile {
        explicit Tile(std::pmr::memory_resource* memory)
            : portals(memory), exits(memory), guesses(memory), between(memory) {}

        /// From each portal to this one.
        std::span<const float> costs_to(std::size_t portal) const {
            return std::span(between).subspan(portal * portals.size(), portals.size());
        }

        /// A binary search with no branch, since its outcomes cannot be predicted.
        std::optional<std::size_t> portal_at(std::uint32_t slot) const {
            std::size_t first = 0;
            for (std::size_t count = portals.size(); count > 1; count -= count / 2) {
                first += portals[first + count / 2].place.area.slot <= slot ? count / 2 : 0;
            }
            return !portals.empty() && portals[first].place.area.slot == slot ? std::optional(first)
                                                                              : std::nullopt;
        }

        /// The same, but it tries `guess` first, and leaves its answer there for the next time.
        std::optional<std::size_t> portal_at(std::uint32_t slot, std::uint32_t& guess) const {
            if (guess < portals.size() && portals[guess].place.area.slot == slot) {
                return guess;
            }
            const std::optional<std::size_t> found = portal_at(slot);
            guess = static_cast<std::uint32_t>(found.value_or(0));
            return found;
        }

        std::pmr::vector<Portal> portals; ///< In order of their slots.
        std::pmr::vector<TileGraph::Exit> exits;

        /// For each exit, the portal of the next tile that it last led to. That tile may have
        /// changed.
        mutable std::pmr::vector<std::uint32_t> guesses;

        std::pmr::vector<float> between;      ///< With spare entries, to be read four at a time.
        std::shared_ptr<const TileWays> ways; ///< Tiles of open floor share theirs.
        std::uint64_t stamp = 0;
        std::size_t work = 0; ///< What working it out counts for in a budget of paths.
    };

    Hierarchy(Stepping stepping, std::pmr::memory_resource* memory)
        : stepping_(stepping), tiles_(memory), open_squares_(memory), graph_(memory),
          nodes_(memory), scratch_(memory) {}

    /// For another level, or another traveler.
    void clear();

    /// Starts afresh if it has grown beyond its ceiling. Call it when no Tile is in use.
    void keep_within_ceiling();

    const Tile& tile(const TiledLevel& level, std::uint32_t index) {
        return tiles_.find(level, index, [&](Tile& made) { make(level, index, made); });
    }

    /// No way between the points is shorter.
    float least_length(const WalkableSpace& space, glm::vec3 from, glm::vec3 to) const {
        return stepping_ == Stepping::straightened ? math::distance(from, to)
                                                   : space.least_length(from, to);
    }

    /// Replaces `costs` with those from a place to each portal of its tile, or back from them.
    void find_costs(const TiledLevel& level, const Place& place, bool is_backward,
                    std::pmr::vector<float>& costs);

    /// Adds the areas after `from`, up to `to`. Those are a step apart, or else lie in one tile and
    /// at least one is a portal. Returns false if no such way is there.
    bool add_areas(const TiledLevel& level, AreaId from, AreaId to,
                   std::pmr::vector<AreaId>& areas);

private:
    void make(const TiledLevel& level, std::uint32_t index, Tile& tile);
    void list_portals(const TiledLevel& level, std::uint32_t index);
    std::shared_ptr<const TileWays> find_ways();
    float straightened(const WalkableSpace& space, float cost, glm::vec3 from, glm::vec3 to) const;

    Stepping stepping_;
    TileCache<Tile> tiles_;
    std::pmr::vector<std::shared_ptr<const TileWays>> open_squares_;
    std::size_t bytes_ = 0; ///< Of all ways that it has made since clear().

    // Scratch.
    TileGraph graph_;
    std::pmr::vector<std::uint32_t> nodes_; ///< Those of the graph that are portals.
    TileWays::Scratch scratch_;
};

} // namespace wits::detail
