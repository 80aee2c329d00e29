#include "nav/hierarchy/tile_ways.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace wits::detail {
namespace {

std::uint32_t node_after(std::size_t node, const TileGraph::Edge& edge) {
    return static_cast<std::uint32_t>(static_cast<std::ptrdiff_t>(node) + edge.offset);
}

/// Some edges of one node, with what each costs and the costs that lie beyond it.
struct OnwardSteps {
    void add(const TileGraph& graph, std::size_t node, const TileGraph::Edge& edge,
             const float* costs, std::size_t stride) {
        const std::uint32_t next = node_after(node, edge);
        beyond[count] = costs + next * stride;
        cost[count++] = all_lanes(edge.length * graph.nodes[next].cost);
    }

    std::array<Lanes, TileGraph::most_edges> cost;
    std::array<const float*, TileGraph::most_edges> beyond;
    std::size_t count;
};

/// Finds the costs to all portals at once, four to a vector. It sweeps up and down the nodes, and
/// lowers each one's costs by those of the neighbors that the sweep has just passed. That settles
/// after a few sweeps, and takes a fraction of the time of a search from each portal.
class CostSweeps {
public:
    // NOLINTNEXTLINE(*-member-init): lower() fills steps_.
    CostSweeps(const TileGraph& graph, TileWays::Scratch& scratch, std::size_t stride)
        : graph_(graph), costs_(scratch.costs.data()), marks_(scratch.marks.data()),
          stride_(stride) {}

    /// The neighbors of a node whose costs have fallen must be looked at again.
    void note_change(std::size_t node) {
        for (const TileGraph::Edge& edge : graph_.edges_of(node)) {
            marks_[node_after(node, edge)] |= edge.offset > 0 ? in_upward_sweep : in_downward_sweep;
        }
    }

    /// Returns how many nodes it looked at.
    std::size_t run() {
        std::size_t visits = 0;
        for (std::size_t before = SIZE_MAX; std::exchange(before, visits) != visits;) {
            for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
                visits += (marks_[node] & in_upward_sweep) != 0 ? lower<true>(node) : 0;
            }
            for (std::size_t node = graph_.nodes.size(); node-- > 0;) {
                visits += (marks_[node] & in_downward_sweep) != 0 ? lower<false>(node) : 0;
            }
        }
        return visits;
    }

private:
    static constexpr std::uint8_t in_upward_sweep = 1;
    static constexpr std::uint8_t in_downward_sweep = 2;

    template <bool IsUpward>
    std::size_t lower(std::size_t node) {
        marks_[node] &= IsUpward ? in_downward_sweep : in_upward_sweep;
        steps_.count = 0;
        for (const TileGraph::Edge& edge : graph_.edges_of(node)) {
            if ((edge.offset < 0) == IsUpward) {
                steps_.add(graph_, node, edge, costs_, stride_);
            }
        }
        // Ways of equal cost differ by their rounding, which is not worth another sweep.
        const Lanes margin = all_lanes(1 - 2e-5F);
        float* own = costs_ + node * stride_;
        const std::size_t count = steps_.count;
        unsigned has_fallen = 0;
        for (std::size_t at = 0; at < stride_; at += lane_count) {
            const Lanes before = load_lanes(own + at);
            Lanes least = before;
            for (std::size_t i = 0; i < count; ++i) {
                least = at_most(load_lanes(steps_.beyond[i] + at) + steps_.cost[i], least);
            }
            has_fallen |= less_mask(least, times(before, margin));
            std::memcpy(own + at, &least, sizeof least);
        }
        if (has_fallen != 0) {
            note_change(node);
        }
        return 1;
    }

    const TileGraph& graph_;
    float* costs_;
    std::uint8_t* marks_;
    std::size_t stride_;
    OnwardSteps steps_;
};

} // namespace

void TileWays::find(const TileGraph& graph, std::span<const std::uint32_t> portals,
                    Scratch& scratch) {
    graph_ = graph;
    portals_.assign(portals.begin(), portals.end());
    const std::size_t stride = (portals.size() + lane_count - 1) / lane_count * lane_count;
    scratch.costs.assign(graph.nodes.size() * stride, no_way);
    scratch.marks.assign(graph.nodes.size(), 0);
    CostSweeps sweeps(graph, scratch, stride);
    for (std::size_t i = 0; i < portals.size(); ++i) {
        scratch.costs[portals[i] * stride + i] = 0;
        sweeps.note_change(portals[i]);
    }
    const std::size_t visits = sweeps.run();
    work_ = graph.work + (visits + 2 * graph.nodes.size()) * (stride + 8) / 320;

    between_.clear();
    for (std::size_t to = 0; to < portals.size(); ++to) {
        for (const std::uint32_t from : portals) {
            between_.push_back(scratch.costs[from * stride + to]);
        }
    }
    choose_hops(scratch.costs, stride);
}

void TileWays::choose_hops(std::span<const float> costs, std::size_t stride) {
    const std::size_t count = portals_.size();
    // The last vector of a node may reach into the next node's bytes, or beyond the last.
    hops_.assign(graph_.nodes.size() * count + lane_count, no_hop);
    OnwardSteps steps; // NOLINT(*-member-init)
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
        steps.count = 0;
        for (const TileGraph::Edge& edge : graph_.edges_of(node)) {
            steps.add(graph_, node, edge, costs.data(), stride);
        }
        for (std::size_t at = 0; at < stride && steps.count > 0; at += lane_count) {
            Lanes least = all_lanes(no_way / 2);
            Lanes best = all_lanes(no_hop);
            Lanes edge = all_lanes(0);
            for (std::size_t i = 0; i < steps.count; ++i, edge = edge + all_lanes(1)) {
                const Lanes cost = load_lanes(steps.beyond[i] + at) + steps.cost[i];
                best = if_less(cost, least, edge, best);
                least = at_most(cost, least);
            }
            std::uint8_t* hops = &hops_[node * count + at];
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                hops[lane] = static_cast<std::uint8_t>(static_cast<int>(best[lane]));
            }
        }
    }
}

/// Among costs that differ by a factor of a million, rounding could lead it in a circle.
template <class Visit>
bool TileWays::for_each_hop(std::uint32_t node, std::size_t portal, Visit visit) const {
    const std::size_t count = portals_.size();
    const std::uint32_t end = portals_[portal];
    for (std::size_t left = graph_.nodes.size(); node != end; --left) {
        const std::uint8_t hop = hops_[node * count + portal];
        if (hop == no_hop || left == 0) {
            return false;
        }
        const TileGraph::Edge& edge = graph_.edges[graph_.nodes[node].first_edge + hop];
        visit(node, edge);
        node = node_after(node, edge);
    }
    return true;
}

float TileWays::cost_between(std::uint32_t node, std::size_t portal, bool is_backward) const {
    float cost = 0;
    const auto add = [&](std::uint32_t from, const TileGraph::Edge& edge) {
        cost += edge.length * graph_.nodes[is_backward ? from : node_after(from, edge)].cost;
    };
    return for_each_hop(node, portal, add) ? cost : no_way;
}

bool TileWays::follow(std::uint32_t node, std::size_t portal,
                      FunctionRef<void(std::uint32_t)> visit) const {
    return for_each_hop(node, portal, [&](std::uint32_t from, const TileGraph::Edge& edge) {
        visit(graph_.nodes[node_after(from, edge)].slot);
    });
}

} // namespace wits::detail
