#include <wits/nav/detail/floor_lattice.hpp>

#include "core/plane.hpp"
#include "nav/space/walkable_space.hpp"

#include <algorithm>

namespace wits::detail {

FloorLattice::FloorLattice(const WalkableSpace& space, const Traveler& traveler,
                           std::span<LatticeSpot> spots, std::size_t size,
                           std::span<std::uint16_t> buckets)
    : space_(space), traveler_(traveler), squares_(space.measures().lattice), spots_(spots),
      size_(size), buckets_(buckets) {
    std::fill(buckets_.begin(), buckets_.end(), LatticeSpot::none);
    for (std::size_t i = 0; i < size_; ++i) {
        spots_[i].next_in_bucket =
            std::exchange(bucket_of(spots_[i].cell), static_cast<std::uint16_t>(i));
    }
}

std::uint16_t& FloorLattice::bucket_of(Cell cell) const {
    const auto x = static_cast<std::uint32_t>(cell.x);
    const auto y = static_cast<std::uint32_t>(cell.y);
    return buckets_[(x + 45 * y) & (buckets_.size() - 1)];
}

glm::vec3 FloorLattice::center_of(Cell cell) const {
    return flatten(squares_.center_of(cell), squares_.up);
}

std::uint16_t FloorLattice::find(const Place& place) const {
    const Cell cell = squares_.cell_at(place.point);
    for (std::uint16_t i = bucket_of(cell); i != LatticeSpot::none; i = spots_[i].next_in_bucket) {
        const Place& spot = spots_[i].place;
        if (spots_[i].cell != cell || !space_.are_on_one_floor(spot.point, place.point)) {
            continue;
        }
        const auto is_there = [&](const Place& reached) {
            return ground_distance(reached.point, spot.point, squares_.up) <
                   squares_.cell_size / 50;
        };
        if (is_there(place) ||
            is_there(space_.slide(place, spot.point, traveler_, squares_.cell_size / 2))) {
            return i;
        }
    }
    return LatticeSpot::none;
}

std::uint16_t FloorLattice::find_or_add(const Place& place) {
    if (const std::uint16_t known = find(place); known != LatticeSpot::none || is_full()) {
        return known;
    }
    const Cell cell = squares_.cell_at(place.point);
    const Place middle = space_.slide(place, center_of(cell), traveler_, 0);
    const auto index = static_cast<std::uint16_t>(size_++);
    spots_[index] = {.place = squares_.cell_at(middle.point) == cell ? middle : place,
                     .cell = cell,
                     .next_in_bucket = std::exchange(bucket_of(cell), index)};
    return index;
}

/// The leeway lets it through a door that lies anywhere along the two squares' border.
std::uint16_t FloorLattice::neighbor(std::uint16_t spot, std::size_t heading) {
    std::uint16_t& next = spots_[spot].neighbors[heading];
    if (next == LatticeSpot::unknown) {
        const Cell own = spots_[spot].cell;
        const Cell cell{own.x + headings[heading].x, own.y + headings[heading].y};
        const Place reached =
            space_.slide(spots_[spot].place, center_of(cell), traveler_, squares_.cell_size / 3);
        next = squares_.cell_at(reached.point) == cell ? find_or_add(reached) : LatticeSpot::none;
        if (next != LatticeSpot::none) {
            std::uint16_t& back = spots_[next].neighbors[(heading + 2) % headings.size()];
            back = back == LatticeSpot::unknown ? spot : back;
        }
    }
    return next;
}

} // namespace wits::detail
