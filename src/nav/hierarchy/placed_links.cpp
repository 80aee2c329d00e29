#include "nav/hierarchy/placed_links.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

void sort_by(std::pmr::vector<PlacedLink>& links, Place PlacedLink::* end) {
    std::sort(links.begin(), links.end(), [&](const PlacedLink& a, const PlacedLink& b) {
        return std::tie((a.*end).area, a.index) < std::tie((b.*end).area, b.index);
    });
}

/// Those whose end lies in an area from `low` to `high`.
std::span<const PlacedLink> links_at(std::span<const PlacedLink> links, Place PlacedLink::* end,
                                     AreaId low, AreaId high) {
    const auto first = std::partition_point(
        links.begin(), links.end(), [&](const PlacedLink& link) { return (link.*end).area < low; });
    return {first, std::find_if(first, links.end(),
                                [&](const PlacedLink& link) { return (link.*end).area > high; })};
}

} // namespace

void PlacedLinks::sort() {
    by_end_ = by_start_;
    sort_by(by_start_, &PlacedLink::from);
    sort_by(by_end_, &PlacedLink::to);
    lowest_cost_ = 1000;
    for (const PlacedLink& link : by_start_) {
        lowest_cost_ = std::min(lowest_cost_, link.cost);
    }
}

std::span<const PlacedLink> PlacedLinks::from(AreaId area) const {
    return links_at(by_start_, &PlacedLink::from, area, area);
}

std::span<const PlacedLink> PlacedLinks::to(AreaId area) const {
    return links_at(by_end_, &PlacedLink::to, area, area);
}

std::span<const PlacedLink> PlacedLinks::from_tile(std::uint32_t tile) const {
    return links_at(by_start_, &PlacedLink::from, {tile, 0}, {tile, UINT32_MAX});
}

std::span<const PlacedLink> PlacedLinks::to_tile(std::uint32_t tile) const {
    return links_at(by_end_, &PlacedLink::to, {tile, 0}, {tile, UINT32_MAX});
}

std::uint64_t TiledLevel::stamp_of(std::uint32_t tile) const {
    std::uint64_t stamp = space.tile_stamp(tile);
    if (!links.empty()) {
        for (const std::span<const PlacedLink> some :
             {links.from_tile(tile), links.to_tile(tile)}) {
            for (const PlacedLink& link : some) {
                stamp += hash_state(std::array{link.from, link.to}) ^ hash_state(link.cost);
            }
        }
    }
    return stamp;
}

} // namespace wits::detail
