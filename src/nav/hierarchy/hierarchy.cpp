#include "nav/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

void Hierarchy::clear() {
    tiles_.clear();
    open_squares_.clear();
    bytes_ = 0;
}

void Hierarchy::keep_within_ceiling() {
    constexpr std::size_t most_bytes = std::size_t{256} << 20U;
    if (bytes_ > most_bytes) {
        clear();
    }
}

void Hierarchy::list_portals(const TiledLevel& level, std::uint32_t index) {
    nodes_.clear();
    for (const TileGraph::Exit& exit : graph_.exits) {
        nodes_.push_back(exit.node);
    }
    const auto add_end = [&](const Place& end) {
        if (const std::optional<std::uint32_t> node = graph_.node_at(end.area.slot)) {
            nodes_.push_back(*node);
        }
    };
    for (const PlacedLink& link : level.links.from_tile(index)) {
        add_end(link.from);
    }
    for (const PlacedLink& link : level.links.to_tile(index)) {
        add_end(link.to);
    }
    std::sort(nodes_.begin(), nodes_.end(), [&](std::uint32_t a, std::uint32_t b) {
        return graph_.nodes[a].slot < graph_.nodes[b].slot;
    });
    nodes_.erase(std::unique(nodes_.begin(), nodes_.end()), nodes_.end());
}

std::shared_ptr<const TileWays> Hierarchy::find_ways() {
    constexpr std::size_t most_open_squares = 64;
    const auto is_alike = [&](const std::shared_ptr<const TileWays>& ways) {
        return ways->graph().nodes.front().cost == graph_.nodes.front().cost &&
               std::equal(nodes_.begin(), nodes_.end(), ways->portals().begin(),
                          ways->portals().end());
    };
    if (graph_.is_open_square) {
        const auto known = std::find_if(open_squares_.begin(), open_squares_.end(), is_alike);
        if (known != open_squares_.end()) {
            return *known;
        }
    }
    std::pmr::memory_resource* memory = nodes_.get_allocator().resource();
    auto ways = std::allocate_shared<TileWays>(std::pmr::polymorphic_allocator<>(memory), memory);
    ways->find(graph_, nodes_, scratch_);
    bytes_ += ways->bytes();
    if (graph_.is_open_square && open_squares_.size() < most_open_squares) {
        open_squares_.push_back(ways);
    }
    return ways;
}

float Hierarchy::straightened(const WalkableSpace& space, float cost, glm::vec3 from,
                              glm::vec3 to) const {
    if (stepping_ == Stepping::area_by_area || cost >= no_way) {
        return cost;
    }
    const float stepped = space.least_length(from, to);
    return stepped > 0 ? cost * (math::distance(from, to) / stepped) : cost;
}

void Hierarchy::make(const TiledLevel& level, std::uint32_t index, Tile& tile) {
    level.space.describe_tile(index, level.traveler, graph_);
    list_portals(level, index);
    bytes_ -= tile.ways.use_count() == 1 ? tile.ways->bytes() : 0;
    tile.ways = find_ways();
    tile.stamp = level.stamp_of(index);

    // What it counts for must not depend on whether ways to share were already there.
    const bool is_amid_open_floor = graph_.is_open_square && level.space.tile_stamp(index) == 0;
    tile.work = is_amid_open_floor ? graph_.work : tile.ways->work();

    tile.portals.clear();
    tile.exits.clear();
    for (const std::uint32_t node : nodes_) {
        const auto first = static_cast<std::uint32_t>(tile.exits.size());
        std::copy_if(graph_.exits.begin(), graph_.exits.end(), std::back_inserter(tile.exits),
                     [&](const TileGraph::Exit& exit) { return exit.node == node; });
        tile.portals.push_back({level.space.center_of({index, graph_.nodes[node].slot}), first,
                                static_cast<std::uint32_t>(tile.exits.size())});
    }
    tile.guesses.assign(tile.exits.size(), 0);
    tile.between.clear();
    for (std::size_t to = 0; to < nodes_.size(); ++to) {
        for (std::size_t from = 0; from < nodes_.size(); ++from) {
            tile.between.push_back(straightened(level.space, tile.ways->costs_to(to)[from],
                                                tile.portals[from].place.point,
                                                tile.portals[to].place.point));
        }
    }
    tile.between.resize(tile.between.size() + lane_count, no_way);
}

void Hierarchy::find_costs(const TiledLevel& level, const Place& place, bool is_backward,
                           std::pmr::vector<float>& costs) {
    const Tile& own = tile(level, place.area.tile);
    costs.assign(own.portals.size(), no_way);
    const std::optional<std::uint32_t> node = own.ways->graph().node_at(place.area.slot);
    for (std::size_t i = 0; i < costs.size() && node; ++i) {
        costs[i] = straightened(level.space, own.ways->cost_between(*node, i, is_backward),
                                place.point, own.portals[i].place.point);
    }
}

bool Hierarchy::add_areas(const TiledLevel& level, AreaId from, AreaId to,
                          std::pmr::vector<AreaId>& areas) {
    if (std::max(from.tile, to.tile) >= level.space.tile_count()) {
        return false;
    }
    const Tile& own = tile(level, from.tile);
    if (from.tile != to.tile) {
        const std::optional<std::uint32_t> node = own.ways->graph().node_at(from.slot);
        areas.push_back(to);
        return std::any_of(own.exits.begin(), own.exits.end(), [&](const TileGraph::Exit& exit) {
            return exit.node == node && exit.other == to;
        });
    }
    const auto follow = [&](AreaId start, AreaId end) {
        const std::optional<std::uint32_t> node = own.ways->graph().node_at(start.slot);
        const std::optional<std::size_t> portal = own.portal_at(end.slot);
        return node && portal && own.ways->follow(*node, *portal, [&](std::uint32_t slot) {
            areas.push_back({from.tile, slot});
        });
    };
    if (from == to || own.portal_at(to.slot)) {
        return from == to || follow(from, to);
    }
    const auto first = static_cast<std::ptrdiff_t>(areas.size());
    areas.push_back(to);
    if (!follow(to, from)) {
        return false;
    }
    areas.pop_back();
    std::reverse(areas.begin() + first, areas.end());
    return true;
}

} // namespace wits::detail
