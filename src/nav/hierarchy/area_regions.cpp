#include "nav/hierarchy/area_regions.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace wits::detail {
namespace {

/// A region that takes more to label is a large one. It is enough for a grid of 512 x 512 cells.
constexpr std::size_t most_region_work = 36'000;

} // namespace

AreaRegions::Tile& AreaRegions::tile_at(const TiledLevel& level, std::uint32_t index) {
    return tiles_.find(level, index, [&](Tile& tile) { label(level, index, tile); });
}

std::uint32_t AreaRegions::root_of(std::uint32_t node) {
    while (roots_[node] != node) {
        node = roots_[node] = roots_[roots_[node]];
    }
    return node;
}

/// The root of a patch is its first node.
void AreaRegions::join_nodes() {
    roots_.assign(graph_.nodes.size(), 0);
    for (std::uint32_t node = 0; node < roots_.size() && !graph_.is_open_square; ++node) {
        std::uint32_t root = node;
        for (const TileGraph::Edge& edge : graph_.edges_of(node)) {
            if (edge.offset > 0) {
                break;
            }
            // Most neighbors already refer to the same root.
            const std::uint32_t known = roots_[node - static_cast<std::uint32_t>(-edge.offset)];
            if (known != root) {
                const std::uint32_t other = root_of(known);
                roots_[std::max(root, other)] = std::min(root, other);
                root = std::min(root, other);
            }
        }
        roots_[node] = root;
    }
}

void AreaRegions::label(const TiledLevel& level, std::uint32_t index, Tile& tile) {
    level.space.describe_tile(index, level.traveler, graph_);
    join_nodes();
    tile.runs.clear();
    tile.exits.clear();
    tile.patches.clear();

    // Each entry of roots_ turns into its node's patch. It refers to an earlier node, or to itself.
    std::size_t open_count = 0;
    for (std::uint32_t node = 0; node < roots_.size(); ++node) {
        const std::uint32_t slot = graph_.nodes[node].slot;
        if (graph_.nodes[node].cost == 0) {
            continue;
        }
        if (roots_[node] == node) {
            roots_[node] = static_cast<std::uint32_t>(tile.patches.size());
            tile.patches.push_back({.slot = slot});
        } else {
            roots_[node] = roots_[roots_[node]];
        }
        const Run* last = tile.runs.empty() ? nullptr : &tile.runs.back();
        if (last == nullptr || slot != node || last->first + last->count != slot ||
            last->patch != roots_[node] || slot % graph_.row_length == 0) {
            tile.runs.push_back({slot, 0, roots_[node]});
        }
        ++tile.runs.back().count;
        ++open_count;
    }
    if (!graph_.displaced.empty()) {
        std::sort(tile.runs.begin(), tile.runs.end(),
                  [](const Run& a, const Run& b) { return a.first < b.first; });
    }
    const std::size_t work = graph_.work + (graph_.is_open_square ? 0 : open_count / 16);
    for (Patch& patch : tile.patches) {
        patch.work = static_cast<std::uint32_t>(work / tile.patches.size() + 1);
    }

    for (const TileGraph::Exit& exit : graph_.exits) {
        tile.exits.push_back({roots_[exit.node], exit.other});
    }
    const auto add_link = [&](AreaId own, AreaId other) {
        if (const std::optional<std::uint32_t> node = graph_.node_at(own.slot)) {
            tile.exits.push_back({roots_[*node], other});
        }
    };
    for (const PlacedLink& link : level.links.from_tile(index)) {
        add_link(link.from.area, link.to.area);
    }
    for (const PlacedLink& link : level.links.to_tile(index)) {
        add_link(link.to.area, link.from.area);
    }
    std::sort(tile.exits.begin(), tile.exits.end(), [](const Exit& a, const Exit& b) {
        return std::tie(a.patch, a.other) < std::tie(b.patch, b.other);
    });
}

std::optional<PatchId> AreaRegions::patch_of(const TiledLevel& level, AreaId area) {
    if (area.tile >= level.space.tile_count()) {
        return std::nullopt;
    }
    const std::pmr::vector<Run>& runs = tile_at(level, area.tile).runs;
    const auto run = std::partition_point(runs.begin(), runs.end(), [&](const Run& each) {
        return each.first + each.count <= area.slot;
    });
    return run != runs.end() && run->first <= area.slot
               ? std::optional(PatchId{area.tile, run->patch})
               : std::nullopt;
}

bool AreaRegions::may_connect(const TiledLevel& level, AreaId a, AreaId b) {
    const std::optional<PatchId> first = patch_of(level, a);
    const std::optional<PatchId> second = patch_of(level, b);
    return a == b || (first && second &&
                      (first == second || region_of(level, *first) == region_of(level, *second)));
}

std::uint64_t AreaRegions::region_of(const TiledLevel& level, PatchId patch) {
    const Patch& own = tile_at(level, patch.tile).patches[patch.index];
    if (own.generation != level.generation && !flood(level, patch)) {
        for (const PatchId each : flooded_) {
            tile_at(level, each.tile).patches[each.index].region = large_region;
        }
    }
    return own.region;
}

/// Gives a new region to the patches that it reaches, and lists them. Returns false if it has
/// stopped because the region is a large one.
bool AreaRegions::flood(const TiledLevel& level, PatchId first) {
    const std::uint64_t region = ++last_region_;
    std::size_t work = 0;
    flooded_.clear();
    const auto reach = [&](PatchId id) {
        Patch& patch = tile_at(level, id.tile).patches[id.index];
        if (patch.generation != level.generation) {
            patch.generation = level.generation;
            patch.region = region;
            work += patch.work;
            flooded_.push_back(id);
        }
        return patch.region == region && work <= most_region_work;
    };
    bool is_small = reach(first);
    for (std::size_t i = 0; i < flooded_.size() && is_small; ++i) {
        const PatchId id = flooded_[i];
        const std::pmr::vector<Exit>& exits = tile_at(level, id.tile).exits;
        auto exit = std::partition_point(exits.begin(), exits.end(),
                                         [&](const Exit& each) { return each.patch < id.index; });
        for (; exit != exits.end() && exit->patch == id.index && is_small; ++exit) {
            const std::optional<PatchId> next = patch_of(level, exit->other);
            is_small = !next || reach(*next);
        }
    }
    return is_small;
}

/// Goes through tiles from the nearest to the farthest, until none can hold a nearer place.
class AreaRegions::NearestSearch {
public:
    NearestSearch(AreaRegions& regions, const TiledLevel& level, const Wanted& wanted,
                  std::uint64_t region)
        : regions_(regions), level_(level), wanted_(wanted), region_(region),
          up_(level.space.measures().up), ground_(to_ground(wanted.point, up_)) {}

    float distance_to(std::uint32_t tile) const {
        return level_.space.tile_bounds(tile).distance_to(ground_);
    }

    /// Searches the tiles in nearby_.
    void search_tiles() {
        std::sort(regions_.nearby_.begin(), regions_.nearby_.end());
        work += regions_.nearby_.size() / 8;
        std::uint32_t previous = UINT32_MAX;
        for (const auto& [distance, tile] : regions_.nearby_) {
            if (distance <= std::min(least, wanted_.range) &&
                std::exchange(previous, tile) != tile) {
                search(tile);
            }
        }
    }

    Place best;
    float least = math::largest_input; ///< Its distance.
    std::size_t work = 0;

private:
    void search(std::uint32_t index) {
        const Tile& tile = regions_.tile_at(level_, index);
        work += 8 + tile.runs.size() / 4;
        for (std::uint32_t patch = 0; patch < tile.patches.size(); ++patch) {
            if (regions_.region_of(level_, {index, patch}) != region_ ||
                !wanted_.accept({index, tile.patches[patch].slot})) {
                continue;
            }
            for (const Run& run : tile.runs) {
                if (run.patch == patch) {
                    consider(index, run);
                }
            }
        }
    }

    void consider(std::uint32_t tile, const Run& run) {
        const auto place_in = [&](std::uint32_t along) {
            return level_.space.place_in({tile, run.first + along}, wanted_.point);
        };
        Place place = place_in(0);
        if (run.count > 1) {
            const float share = share_along(ground_, to_ground(place.point, up_),
                                            to_ground(place_in(run.count - 1).point, up_));
            place = place_in(
                static_cast<std::uint32_t>(std::lround(share * static_cast<float>(run.count - 1))));
        }
        const glm::vec3 offset = place.point - wanted_.point;
        const float aside = length2(to_ground(offset, up_));
        const float distance =
            length2({aside, level_.space.measures().has_heights ? 2 * height_of(offset, up_) : 0});
        if (aside <= wanted_.range && (!best || distance < least)) {
            best = place;
            least = distance;
        }
    }

    AreaRegions& regions_;
    const TiledLevel& level_;
    const Wanted& wanted_;
    std::uint64_t region_;
    UpAxis up_;
    glm::vec2 ground_;
};

Place AreaRegions::nearest_place(const TiledLevel& level, const Wanted& wanted, std::size_t& work) {
    const std::optional<PatchId> start = patch_of(level, wanted.from);
    if (!start) {
        return {};
    }
    NearestSearch search(*this, level, wanted, region_of(level, *start));
    const glm::vec2 center = to_ground(wanted.point, level.space.measures().up);
    const GroundBox own = level.space.tile_bounds(start->tile);

    // The start's own tile holds a place, so the rings need go no further than that.
    const float width = length2(own.high - own.low);
    const float farthest = std::min(wanted.range, own.distance_to(center) + width);
    float inner = -1;
    for (float outer = width / 2; inner < std::min(search.least, farthest); outer *= 2) {
        nearby_.clear();
        level.space.for_each_tile_in(GroundBox::around(center, outer), [&](std::uint32_t tile) {
            if (const float distance = search.distance_to(tile);
                distance > inner && distance <= outer) {
                nearby_.emplace_back(distance, tile);
            }
        });
        search.search_tiles();
        inner = outer;
    }
    work += search.work;
    return search.best;
}

} // namespace wits::detail
