#pragma once

#include <wits/nav/detail/place.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

/// The areas of one tile and the steps between them, for one traveler. Every step can also be taken
/// backward. Regions and the hierarchy of paths both follow from these graphs.
struct TileGraph {
    struct Node {
        std::uint32_t slot = 0;
        std::uint32_t first_edge = 0; ///< Nodes with like surroundings may share their edges.
        float cost = 0;               ///< Of a unit of length. It is 0 if the area is not open.
        std::uint8_t edge_count = 0;
    };

    /// It costs its length times the cost of the node that it leads to.
    struct Edge {
        std::int32_t offset = 0; ///< From the index of its node to that of the next.
        float length = 0;
    };

    /// A step into another tile, which lists the same step from its side. Of a wide opening only a
    /// few are listed.
    struct Exit {
        std::uint32_t node = 0;
        AreaId other{};
        float inward_cost = 0; ///< Of the step from `other` to the node.
    };

    static constexpr std::size_t most_edges = 254;

    explicit TileGraph(std::pmr::memory_resource* memory)
        : nodes(memory), edges(memory), exits(memory), displaced(memory) {}

    void clear() {
        nodes.clear();
        edges.clear();
        exits.clear();
        displaced.clear();
        row_length = 1;
        is_open_square = false;
        work = 0;
    }

    /// In order of their offsets.
    std::span<const Edge> edges_of(std::size_t node) const {
        return {edges.data() + nodes[node].first_edge, nodes[node].edge_count};
    }

    /// Call it once all nodes are there, and before node_at().
    void index_slots() {
        for (std::uint32_t i = 0; i < nodes.size(); ++i) {
            if (nodes[i].slot != i) {
                displaced.emplace_back(nodes[i].slot, i);
            }
        }
        std::sort(displaced.begin(), displaced.end());
    }

    /// Empty unless the slot is that of an open area.
    std::optional<std::uint32_t> node_at(std::uint32_t slot) const {
        if (slot < nodes.size() && nodes[slot].slot == slot) {
            return nodes[slot].cost > 0 ? std::optional(slot) : std::nullopt;
        }
        const auto found =
            std::lower_bound(displaced.begin(), displaced.end(), std::pair(slot, 0U));
        return found != displaced.end() && found->first == slot ? std::optional(found->second)
                                                                : std::nullopt;
    }

    std::pmr::vector<Node> nodes;
    std::pmr::vector<Edge> edges;
    std::pmr::vector<Exit> exits;

    /// The slot and the index of each node whose index is not its slot. All of them are open.
    std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> displaced;

    /// The nodes that are not displaced lie in straight, evenly spaced rows of this many.
    std::uint32_t row_length = 1;

    /// Whether it is a whole tile of open cells that all have one cost.
    bool is_open_square = false;

    std::size_t work = 0; ///< What making it took, as a budget of paths counts.
};

} // namespace wits::detail
