#pragma once

#include <wits/core/detail/lanes.hpp>

#include "core/function_ref.hpp"
#include "nav/space/tile_graph.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// The cost of a way that does not exist.
inline constexpr float no_way = 1e30F;

/// The cheapest ways within one tile, from each of its areas to each of a few portals. It takes a
/// byte for each such pair.
class TileWays {
public:
    /// Room that find() works in.
    struct Scratch {
        explicit Scratch(std::pmr::memory_resource* memory) : costs(memory), marks(memory) {}

        std::pmr::vector<float> costs; ///< For each node, to each portal.
        std::pmr::vector<std::uint8_t> marks;
    };

    explicit TileWays(std::pmr::memory_resource* memory)
        : graph_(memory), portals_(memory), hops_(memory), between_(memory) {}

    /// `portals` are nodes of the graph.
    void find(const TileGraph& graph, std::span<const std::uint32_t> portals, Scratch& scratch);

    const TileGraph& graph() const { return graph_; }
    std::span<const std::uint32_t> portals() const { return portals_; }

    /// From each portal to this one.
    std::span<const float> costs_to(std::size_t portal) const {
        return std::span(between_).subspan(portal * portals_.size(), portals_.size());
    }

    /// Whether a way leads from a node to a portal.
    bool leads_to(std::uint32_t node, std::size_t portal) const {
        return node == portals_[portal] || hops_[node * portals_.size() + portal] != no_hop;
    }

    /// Of the way from a node to a portal, or of the same way backward.
    float cost_between(std::uint32_t node, std::size_t portal, bool is_backward) const;

    /// Visits the slots of that way after the first. Returns false if there is none.
    bool follow(std::uint32_t node, std::size_t portal,
                FunctionRef<void(std::uint32_t)> visit) const;

    /// What find() took, as a budget of paths counts.
    std::size_t work() const { return work_; }
    std::size_t bytes() const {
        return hops_.size() + graph_.nodes.size() * sizeof(TileGraph::Node) +
               graph_.edges.size() * sizeof(TileGraph::Edge);
    }

private:
    static constexpr std::uint8_t no_hop = UINT8_MAX;

    /// Calls `visit(from, edge)` for each step. Returns whether it came to the portal.
    template <class Visit>
    bool for_each_hop(std::uint32_t node, std::size_t portal, Visit visit) const;

    void choose_hops(std::span<const float> costs, std::size_t stride);

    TileGraph graph_;
    std::pmr::vector<std::uint32_t> portals_;
    std::pmr::vector<std::uint8_t> hops_; ///< For each node, its edge toward each portal.
    std::pmr::vector<float> between_;
    std::size_t work_ = 0;
};

} // namespace wits::detail
