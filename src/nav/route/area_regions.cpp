#include "nav/route/area_regions.hpp"

#include <algorithm>
#include <numeric>

namespace wits::detail {

void AreaRegions::forget() {
    for (Tile& tile : tiles_) {
        tile.stamp.reset();
    }
}

void AreaRegions::update(const WalkableSpace& space, const Traveler& traveler,
                         std::span<const AreaPair> links) {
    if (tiles_.size() != space.tile_count()) {
        tiles_.clear();
        tiles_.reserve(space.tile_count());
        while (tiles_.size() < space.tile_count()) {
            tiles_.push_back(
                {std::pmr::vector<std::uint16_t>(memory_), std::pmr::vector<Crossing>(memory_)});
        }
    }
    for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
        if (const std::uint64_t stamp = space.tile_stamp(index); tiles_[index].stamp != stamp) {
            tiles_[index].stamp = stamp;
            label_tile(space, traveler, index);
        }
    }
    const auto for_each_pair = [&](auto visit) {
        for (std::uint32_t index = 0; index < tiles_.size(); ++index) {
            for (const Crossing& crossing : tiles_[index].crossings) {
                visit(AreaId{index, crossing.slot}, crossing.other);
            }
        }
        for (const auto& [from, to] : links) {
            visit(from, to);
        }
    };
    for_each_pair([&](AreaId a, AreaId b) {
        give_label(a);
        give_label(b);
    });
    std::uint32_t patches = 0;
    for (Tile& tile : tiles_) {
        tile.first_patch = std::exchange(patches, patches + tile.patch_count);
    }
    roots_.resize(patches);
    std::iota(roots_.begin(), roots_.end(), 0U);
    for_each_pair([&](AreaId a, AreaId b) { unite(patch_of(a), patch_of(b)); });
    for (std::uint32_t patch = 0; patch < patches; ++patch) {
        roots_[patch] = root_of(patch);
    }
}

void AreaRegions::label_tile(const WalkableSpace& space, const Traveler& traveler,
                             std::uint32_t index) {
    Tile& tile = tiles_[index];
    tile.crossings.clear();
    roots_.clear();
    space.for_each_join(index, traveler, [&](AreaId own, AreaId other) {
        if (other.tile != index) {
            tile.crossings.push_back({own.slot, other});
            return;
        }
        for (const std::uint32_t slot : {own.slot, other.slot}) {
            roots_.resize(std::max<std::size_t>(roots_.size(), slot + 1), no_patch);
            roots_[slot] = std::min(roots_[slot], slot);
        }
        unite(own.slot, other.slot);
    });
    tile.labels.assign(roots_.size(), 0);
    tile.patch_count = 0;
    for (std::uint32_t slot = 0; slot < roots_.size(); ++slot) {
        if (roots_[slot] != no_patch) {
            // A root is the first slot of its patch, so it already has its label.
            tile.labels[slot] =
                roots_[slot] == slot ? ++tile.patch_count : tile.labels[root_of(slot)];
        }
    }
}

/// An area with no neighbor in its own tile is a patch by itself.
void AreaRegions::give_label(AreaId area) {
    Tile& tile = tiles_[area.tile];
    if (area.slot >= tile.labels.size()) {
        tile.labels.resize(area.slot + 1);
    }
    if (tile.labels[area.slot] == 0) {
        tile.labels[area.slot] = ++tile.patch_count;
    }
}

std::uint32_t AreaRegions::patch_of(AreaId area) const {
    if (area.tile >= tiles_.size()) {
        return no_patch;
    }
    const Tile& tile = tiles_[area.tile];
    const std::uint32_t label = area.slot < tile.labels.size() ? tile.labels[area.slot] : 0;
    return label > 0 ? tile.first_patch + label - 1 : no_patch;
}

bool AreaRegions::are_connected(AreaId a, AreaId b) const {
    const std::uint32_t first = patch_of(a);
    const std::uint32_t second = patch_of(b);
    return a == b || (first != no_patch && second != no_patch && roots_[first] == roots_[second]);
}

std::uint32_t AreaRegions::root_of(std::uint32_t item) {
    while (roots_[item] != item) {
        roots_[item] = roots_[roots_[item]];
        item = roots_[item];
    }
    return item;
}

void AreaRegions::unite(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = root_of(a);
    const std::uint32_t second = root_of(b);
    roots_[std::max(first, second)] = std::min(first, second);
}

} // namespace wits::detail
