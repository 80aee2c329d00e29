// The tiles of a MeshSpace. A way through them leads from the center of an area, over the middle of
// a side, to the center of the next.

#include "nav/mesh/mesh_space.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

glm::vec3 corner_of(const Side& side, UpAxis up) { return from_ground(side.from, up, side.height); }

glm::vec3 mean_corner(Outline sides, UpAxis up) {
    const glm::vec3 first = corner_of(sides.front(), up);
    glm::vec3 sum(0);
    for (const Side& side : sides) {
        sum += corner_of(side, up) - first;
    }
    return first + sum / static_cast<float>(sides.size());
}

const Side* side_toward(Outline sides, AreaId neighbor) {
    const auto found = std::find_if(sides.begin(), sides.end(),
                                    [&](const Side& side) { return side.neighbor == neighbor; });
    return found != sides.end() ? &*found : nullptr;
}

} // namespace

Place MeshSpace::center_of(AreaId area) const {
    const Outline sides = carved_.area(area).sides;
    return {sides.empty() ? glm::vec3(0) : mean_corner(sides, up()), area};
}

AreaStep MeshSpace::step_between(AreaId from, AreaId to) const {
    const MeshArea area = carved_.area(from);
    if (const Side* side = side_toward(area.sides, to)) {
        return step_over(area, static_cast<std::size_t>(side - area.sides.data()));
    }
    const glm::vec3 center = center_of(to).point;
    return {to, center, center, area.cost};
}

void MeshSpace::for_each_tile_in(const GroundBox& box,
                                 FunctionRef<void(std::uint32_t)> visit) const {
    for (std::uint32_t tile = 0; tile < tile_count(); ++tile) {
        if (box.touches(tile_bounds(tile))) {
            visit(tile);
        }
    }
}

void MeshSpace::describe_tile(std::uint32_t tile, const Traveler& traveler,
                              TileGraph& graph) const {
    graph.clear();
    const std::uint32_t first = tile * PolygonMesh::tile_size;
    const auto add_node = [&](AreaId id) {
        graph.nodes.push_back({.slot = id.slot, .cost = is_open(id, traveler) ? cost_of(id) : 0});
    };
    for (std::uint32_t i = 0; i < PolygonMesh::tile_size; ++i) {
        add_node(PolygonMesh::area_of(first + i, 0));
    }
    const auto count = static_cast<std::uint32_t>(mesh().polygons().size());
    for (std::uint32_t i = first; i < std::min(first + PolygonMesh::tile_size, count); ++i) {
        for (std::uint32_t piece = 1; piece < carved_.piece_count(i); ++piece) {
            if (const AreaId id = PolygonMesh::area_of(i, piece); is_open(id, traveler)) {
                add_node(id);
            }
        }
    }
    graph.index_slots();
    for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
        if (graph.nodes[node].cost > 0) {
            add_steps_from({tile, graph.nodes[node].slot}, traveler, graph);
            graph.work += 2;
        }
    }
}

/// Only two areas that each name the other count as neighbors.
void MeshSpace::add_steps_from(AreaId id, const Traveler& traveler, TileGraph& graph) const {
    const std::uint32_t node = *graph.node_at(id.slot);
    const MeshArea area = carved_.area(id);
    const glm::vec3 center = mean_corner(area.sides, up());
    const auto first_edge = static_cast<std::uint32_t>(graph.edges.size());
    for (std::size_t i = 0; i < area.sides.size(); ++i) {
        const Side& side = area.sides[i];
        const MeshArea other = carved_.area(side.neighbor);
        if (!other.is_open_to(traveler) || side_toward(other.sides, id) == nullptr ||
            side_toward(area.sides, side.neighbor) != &side) {
            continue;
        }
        const glm::vec3 gate =
            (corner_of(side, up()) + corner_of(side_after(area.sides, i), up())) / 2.0F;
        const float cost = math::distance(center, gate) * area.cost +
                           math::distance(gate, mean_corner(other.sides, up())) * other.cost;
        if (side.neighbor.tile != id.tile) {
            graph.exits.push_back({node, side.neighbor, cost});
        } else if (graph.edges.size() - first_edge < TileGraph::most_edges) {
            const auto next = static_cast<std::int32_t>(*graph.node_at(side.neighbor.slot));
            graph.edges.push_back({next - static_cast<std::int32_t>(node), cost / other.cost});
        }
    }
    std::sort(
        graph.edges.begin() + static_cast<std::ptrdiff_t>(first_edge), graph.edges.end(),
        [](const TileGraph::Edge& a, const TileGraph::Edge& b) { return a.offset < b.offset; });
    graph.nodes[node].first_edge = first_edge;
    graph.nodes[node].edge_count = static_cast<std::uint8_t>(graph.edges.size() - first_edge);
}

} // namespace wits::detail
