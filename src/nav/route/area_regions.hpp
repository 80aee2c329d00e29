#pragma once

#include "nav/space/walkable_space.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

/// Which areas of a space are connected for one traveler. A patch is a connected part of one tile,
/// and a region is a connected set of patches. An update labels only the tiles that have changed,
/// and then joins all patches again.
class AreaRegions {
public:
    using AreaPair = std::pair<AreaId, AreaId>;

    explicit AreaRegions(std::pmr::memory_resource* memory)
        : memory_(memory), tiles_(memory), roots_(memory) {}

    /// Makes the next update start over, as it must for another traveler.
    void forget();

    /// `links` count in both directions.
    void update(const WalkableSpace& space, const Traveler& traveler,
                std::span<const AreaPair> links);

    bool are_connected(AreaId a, AreaId b) const;

private:
    /// From a slot of one tile into another tile.
    struct Crossing {
        std::uint32_t slot = 0;
        AreaId other{};
    };

    struct Tile {
        std::pmr::vector<std::uint16_t> labels; ///< By slot: its patch, from 1, or 0 for none.
        std::pmr::vector<Crossing> crossings;
        std::optional<std::uint64_t> stamp{};
        std::uint32_t first_patch = 0;
        std::uint16_t patch_count = 0;
    };

    static constexpr std::uint32_t no_patch = UINT32_MAX;

    void label_tile(const WalkableSpace& space, const Traveler& traveler, std::uint32_t index);
    void give_label(AreaId area);
    std::uint32_t patch_of(AreaId area) const;
    std::uint32_t root_of(std::uint32_t item);
    void unite(std::uint32_t a, std::uint32_t b);

    std::pmr::memory_resource* memory_;
    std::pmr::vector<Tile> tiles_;
    /// By patch: the first of its region. While a tile is labelled, it holds that tile's slots.
    std::pmr::vector<std::uint32_t> roots_;
};

} // namespace wits::detail
