#pragma once

#include <wits/core/math.hpp>

#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace wits {

/// `Node` is comparable and can be archived; `Cost` is a number type. `neighbors` calls
/// `visit(next, cost)` for each edge, always in the same order. An infinite cost is no edge.
/// A graph that can prune by the way a node was reached may add `neighbors(node, parent, visit)`,
/// where the start is its own parent.
template <class G>
concept SearchGraph = requires(const G& graph, const typename G::Node& node,
                               void (*visit)(const typename G::Node&, typename G::Cost)) {
    { node == node } -> std::convertible_to<bool>;
    graph.neighbors(node, visit);
};

/// Without a goal, a search visits every node that it can reach.
template <class G>
concept GraphWithGoal = requires(const G& graph, const typename G::Node& node) {
    { graph.is_goal(node) } -> std::convertible_to<bool>;
};

/// A* and IDA* find the cheapest path if `estimate` never exceeds the true cost to a goal.
template <class G>
concept GraphWithEstimate =
    GraphWithGoal<G> && requires(const G& graph, const typename G::Node& node) {
        { graph.estimate(node) } -> std::convertible_to<typename G::Cost>;
    };

/// A graph that numbers its nodes from 0 to `node_count()` is searched without hashing.
template <class G>
concept NumberedGraph = requires(const G& graph, const typename G::Node& node) {
    { graph.node_count() } -> std::convertible_to<std::size_t>;
    { graph.index_of(node) } -> std::convertible_to<std::size_t>;
};

namespace detail {

/// Keeps a product in the graph's code from being fused into a search's sums.
template <class Cost>
Cost settled(Cost cost) {
    if constexpr (std::is_floating_point_v<Cost>) {
        return math::unfused(cost);
    } else {
        return cost;
    }
}

/// False if `more` is negative or NaN, or the sum would overflow.
template <class Cost>
bool can_add(Cost sum, Cost more) {
    if constexpr (std::is_integral_v<Cost>) {
        return more >= Cost{} && more <= (std::numeric_limits<Cost>::max)() - sum;
    } else {
        return more >= Cost{};
    }
}

template <class Cost>
bool is_impassable(Cost step) {
    return std::numeric_limits<Cost>::has_infinity && step == std::numeric_limits<Cost>::infinity();
}

} // namespace detail
} // namespace wits
