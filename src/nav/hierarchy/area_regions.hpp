#pragma once

#include "nav/hierarchy/tile_cache.hpp"
#include "nav/space/tile_graph.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// A connected part of one tile.
struct PatchId {
    std::uint32_t tile = 0;
    std::uint32_t index = 0;

    friend bool operator==(const PatchId&, const PatchId&) = default;
};

/// Which areas of a level are connected for one traveler. A region is a connected set of patches,
/// in which links count both ways.
///
/// It looks at a tile only when asked, and follows a region only for a fixed amount of work. The
/// regions that are larger than that all count as one. So every answer follows from the level
/// alone, and none from what was asked before.
class AreaRegions {
public:
    explicit AreaRegions(std::pmr::memory_resource* memory)
        : tiles_(memory), graph_(memory), roots_(memory), flooded_(memory), nearby_(memory) {}

    /// For another level, or another traveler.
    void clear() { tiles_.clear(); }

    /// Empty unless the area is open.
    std::optional<PatchId> patch_of(const TiledLevel& level, AreaId area);

    /// False only if no way leads from one to the other.
    bool may_connect(const TiledLevel& level, AreaId a, AreaId b);

    /// What nearest_place() looks for.
    struct Wanted {
        AreaId from;
        glm::vec3 point;
        float range; ///< On the ground.

        /// Is asked about one area of each patch.
        FunctionRef<bool(AreaId)> accept;
    };

    /// The nearest place to a point that may be connected with an area, or nowhere. A difference in
    /// height counts double. `work` rises by what it took.
    Place nearest_place(const TiledLevel& level, const Wanted& wanted, std::size_t& work);

private:
    /// Slots that follow each other in a straight row, and belong to one patch.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t patch = 0;
    };

    struct Exit {
        std::uint32_t patch = 0;
        AreaId other{};
    };

    struct Patch {
        std::uint64_t generation = 0; ///< In which its region was found.
        std::uint64_t region = 0;
        std::uint32_t slot = 0; ///< One of its own.
        std::uint32_t work = 0; ///< Its share of what labelling its tile takes.
    };

    struct Tile {
        explicit Tile(std::pmr::memory_resource* memory)
            : runs(memory), exits(memory), patches(memory) {}

        std::pmr::vector<Run> runs;   ///< In order of slots.
        std::pmr::vector<Exit> exits; ///< In order of patches. They include the links.
        std::pmr::vector<Patch> patches;
    };

    class NearestSearch;

    static constexpr std::uint64_t large_region = 1;

    Tile& tile_at(const TiledLevel& level, std::uint32_t index);
    void label(const TiledLevel& level, std::uint32_t index, Tile& tile);
    void join_nodes();
    std::uint32_t root_of(std::uint32_t node);
    std::uint64_t region_of(const TiledLevel& level, PatchId patch);
    bool flood(const TiledLevel& level, PatchId first);

    TileCache<Tile> tiles_;
    std::uint64_t last_region_ = large_region;

    // Scratch.
    TileGraph graph_;
    std::pmr::vector<std::uint32_t> roots_; ///< By node of that graph.
    std::pmr::vector<PatchId> flooded_;
    std::pmr::vector<std::pair<float, std::uint32_t>> nearby_; ///< Tiles, with their distances.
};

} // namespace wits::detail
