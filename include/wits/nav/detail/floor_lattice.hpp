#pragma once

#include <wits/nav/detail/place.hpp>
#include <wits/nav/grid.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

class WalkableSpace;
struct Traveler;

/// One point of a FloorLattice.
struct LatticeSpot {
    static constexpr std::uint16_t none = UINT16_MAX;
    static constexpr std::uint16_t unknown = UINT16_MAX - 1;

    Place place{};
    Cell cell{};
    /// By heading, in quarter turns from the first axis.
    std::array<std::uint16_t, 4> neighbors{unknown, unknown, unknown, unknown};
    std::uint16_t next_in_bucket = none;

    void fields(Archive& archive) { archive(place, cell, neighbors); }
};

/// Evenly spaced spots on the floor round a start, found as they are asked for. On a grid they are
/// the cells. On a navmesh a square can hold a spot for each floor, and for each side of a wall.
///
/// It works in its user's memory, and when that is full it finds no more.
class FloorLattice {
public:
    static constexpr std::array<Cell, 4> headings{Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    /// The first `size` spots are in use. The number of buckets is a power of two.
    FloorLattice(const WalkableSpace& space, const Traveler& traveler, std::span<LatticeSpot> spots,
                 std::size_t size, std::span<std::uint16_t> buckets);

    std::size_t size() const { return size_; }
    bool is_full() const { return size_ == spots_.size(); }
    const GridSettings& squares() const { return squares_; }

    /// The spot that a place belongs to, or LatticeSpot::none.
    std::uint16_t find(const Place& place) const;
    std::uint16_t find_or_add(const Place& place);

    /// The next spot in a heading, or LatticeSpot::none.
    std::uint16_t neighbor(std::uint16_t spot, std::size_t heading);

private:
    std::uint16_t& bucket_of(Cell cell) const;
    glm::vec3 center_of(Cell cell) const;

    const WalkableSpace& space_;
    const Traveler& traveler_;
    GridSettings squares_;
    std::span<LatticeSpot> spots_;
    std::size_t size_;
    std::span<std::uint16_t> buckets_;
};

} // namespace wits::detail
