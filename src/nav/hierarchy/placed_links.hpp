#pragma once

#include <wits/nav/path.hpp>

#include "nav/space/walkable_space.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// A link in one direction, with its ends on the floor.
struct PlacedLink {
    Link link{}; ///< As an agent's intent shows it.
    Place from{};
    Place to{};
    float cost = 1; ///< Of a unit of its length.
    std::uint32_t index = 0;

    float whole_cost() const { return math::distance(from.point, to.point) * cost; }
};

/// The links that one kind of traveler may take, by where they start and end.
class PlacedLinks {
public:
    explicit PlacedLinks(std::pmr::memory_resource* memory) : by_start_(memory), by_end_(memory) {}

    // To fill it: clear(), add() each, and then sort().

    void clear() { by_start_.clear(); }
    void add(const Link& link, const Place& from, const Place& to, float cost) {
        by_start_.push_back({link, from, to, cost, static_cast<std::uint32_t>(by_start_.size())});
    }
    void sort();

    bool empty() const { return by_start_.empty(); }
    std::span<const PlacedLink> from(AreaId area) const;
    std::span<const PlacedLink> to(AreaId area) const;
    std::span<const PlacedLink> from_tile(std::uint32_t tile) const;
    std::span<const PlacedLink> to_tile(std::uint32_t tile) const;

    /// No link costs less.
    float lowest_cost() const { return lowest_cost_; }

private:
    std::pmr::vector<PlacedLink> by_start_;
    std::pmr::vector<PlacedLink> by_end_;
    float lowest_cost_ = 1000;
};

/// A level as one kind of traveler finds it, tile by tile. It only refers to its parts.
struct TiledLevel {
    const WalkableSpace& space;
    Traveler traveler;
    const PlacedLinks& links;
    std::uint64_t generation; ///< While it stays the same, no tile has changed. It is never 0.

    /// A hash of a tile and of the links that start or end there.
    std::uint64_t stamp_of(std::uint32_t tile) const;
};

} // namespace wits::detail
