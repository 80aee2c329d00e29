#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/search/detail/forest.hpp>
#include <wits/search/detail/open_list.hpp>
#include <wits/search/graph.hpp>
#include <wits/search/search.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <type_traits>
#include <vector>

namespace wits {

class GridSearch;

/// Which node a GraphSearch expands next.
enum class SearchOrder : std::uint8_t {
    a_star,        ///< The lowest cost plus estimate. It finds the cheapest path.
    dijkstra,      ///< The lowest cost. It finds the cheapest path, with no estimate.
    greedy,        ///< The lowest estimate. It finds some path, and often quickly.
    breadth_first, ///< The fewest edges from the start. It finds the path with the fewest edges.
    depth_first,   ///< The most edges from the start. It finds some path.
};

/// One search for five algorithms, which differ only in their order. It allocates in its first
/// start(), and is then reused for free. It belongs to one thread at a time.
template <SearchGraph Graph, SearchOrder Order>
class GraphSearch {
    static constexpr bool uses_estimate =
        Order == SearchOrder::a_star || Order == SearchOrder::greedy;
    static constexpr bool uses_depth =
        Order == SearchOrder::breadth_first || Order == SearchOrder::depth_first;
    static_assert(!uses_estimate || GraphWithEstimate<Graph>,
                  "this search needs a graph with is_goal(node) and estimate(node)");

public:
    using Node = typename Graph::Node;
    using Cost = typename Graph::Cost;

    explicit GraphSearch(const SearchSettings& settings = {})
        : max_nodes_(std::clamp<std::size_t>(settings.max_nodes, 1, INT32_MAX)),
          grows_(settings.grows && NumberedGraph<Graph>), records_(settings.memory),
          table_(settings.memory), open_(settings.memory) {}

    /// Allocates now what start() would otherwise.
    void reserve(const Graph& graph) {
        if constexpr (NumberedGraph<Graph>) {
            const auto slots = static_cast<std::size_t>(graph.node_count());
            make_room(std::min<std::size_t>(max_nodes_, slots), slots);
        } else {
            reserve();
        }
    }

    /// The same with no graph at hand. A NumberedGraph may then have up to `max_nodes`.
    void reserve() {
        make_room(max_nodes_, NumberedGraph<Graph> ? max_nodes_ : std::bit_ceil(2 * max_nodes_));
    }

    void start(const Graph& graph, const Node& from) {
        drop_index();
        records_.clear();
        reserve(graph);
        is_indexed_ = true;
        status_ = SearchStatus::searching;
        best_ = 0;
        expansions_ = 0;
        reach(graph, from, 0, Cost{});
    }

    /// Expands at most `budget` nodes.
    SearchStatus advance(const Graph& graph, std::size_t budget = unlimited) {
        if (status_ == SearchStatus::searching && !is_indexed_) {
            rebuild_index(graph);
        }
        while (status_ == SearchStatus::searching && budget > 0) {
            if (open_.empty()) {
                status_ = GraphWithGoal<Graph> ? SearchStatus::unreachable : SearchStatus::found;
            } else if (const std::uint32_t next = open_.pop().record; !records_[next].closed) {
                expand(graph, next);
                --budget;
            }
        }
        return status_;
    }

    SearchStatus status() const { return status_; }
    std::uint64_t expansions() const { return expansions_; }

    /// Replaces the contents of `nodes` with the path, from the start to the goal. Unless a goal
    /// was found, it leads to the expanded node with the lowest estimate: a partial path.
    template <class Vector>
    void path(Vector& nodes) const {
        trace(records_.empty() ? no_record : best_, nodes);
    }

    /// The same for any node that the search has expanded, and empty for others. After Dijkstra's
    /// search of a graph with no goal, these paths are the shortest-path tree.
    template <class Vector>
    void path_to(const Graph& graph, const Node& node, Vector& nodes) const {
        trace(find_expanded(graph, node), nodes);
    }

    std::optional<Cost> cost_to(const Graph& graph, const Node& node) const {
        const std::uint32_t found = find_expanded(graph, node);
        return found != no_record ? std::optional(records_[found].cost) : std::nullopt;
    }

    /// The cost of path().
    Cost cost() const { return records_.empty() ? Cost{} : records_[best_].cost; }

    /// The table and the frontier follow from the records, so they are rebuilt, not stored.
    void fields(Archive& archive) {
        if (archive.is_reading()) {
            drop_index();
        }
        archive(status_, best_, expansions_, records_);
        if (archive.is_reading() &&
            !(records_are_valid() && archive.expect([&] { return records_form_a_tree(); }))) {
            records_.clear();
            status_ = SearchStatus::unreachable;
            archive.reject();
        }
    }

private:
    friend class GridSearch;

    /// Whether `holds(node, parent)` for each node that it has found.
    template <class Test>
    bool all_edges(Test holds) const {
        return std::all_of(records_.begin(), records_.end(), [&](const Record& record) {
            return holds(record.node, records_[record.parent].node);
        });
    }

    static constexpr std::uint32_t no_record = UINT32_MAX;

    struct NoDepth {};
    using Priority = std::conditional_t<uses_depth, std::int64_t, Cost>;

    struct Record {
        Cost cost{};
        Cost estimate{};
        Node node{};
        std::uint32_t parent = 0;
        std::uint32_t slot = 0; ///< In the table.
        bool closed = false;
        std::conditional_t<uses_depth, std::int32_t, NoDepth> depth{};

        void fields(Archive& archive) { archive(cost, estimate, node, parent, closed, depth); }
    };

    void make_room(std::size_t nodes, std::size_t slots) {
        WITS_ASSERT(nodes < INT32_MAX, "max_nodes cannot be unlimited, as room for it is reserved");
        if (table_.size() < slots) {
            table_.resize(slots, no_record);
        }
        records_.reserve(nodes);
        open_.reserve(nodes + nodes / 2 + 1);
    }

    bool make_more_room() {
        if (grows_) {
            max_nodes_ = std::max<std::size_t>(max_nodes_, 2 * records_.size());
            make_room(std::min<std::size_t>(max_nodes_, table_.size()), 0);
        }
        return grows_;
    }

    template <class Vector>
    void trace(std::uint32_t last, Vector& nodes) const {
        nodes.clear();
        for (std::uint32_t at = last; at != no_record;
             at = at == 0 ? no_record : records_[at].parent) {
            nodes.push_back(records_[at].node);
        }
        std::reverse(nodes.begin(), nodes.end());
    }

    std::uint32_t find_expanded(const Graph& graph, const Node& node) const {
        std::uint32_t found = is_indexed_ ? table_[slot_of(graph, node)] : no_record;
        for (std::uint32_t i = 0; !is_indexed_ && i < records_.size(); ++i) {
            found = records_[i].node == node ? i : found;
        }
        return found != no_record && records_[found].closed ? found : no_record;
    }

    void expand(const Graph& graph, std::uint32_t current) {
        ++expansions_;
        records_[current].closed = true;
        const Record record = records_[current];
        if constexpr (GraphWithGoal<Graph>) {
            if (graph.is_goal(record.node)) {
                best_ = current;
                status_ = SearchStatus::found;
                return;
            }
        }
        const Record& best = records_[best_];
        if (record.estimate < best.estimate ||
            (record.estimate == best.estimate && record.cost < best.cost)) {
            best_ = current;
        }
        const auto visit = [&](const Node& next, Cost step) {
            if (!detail::can_add(record.cost, step)) {
                status_ = SearchStatus::invalid_cost;
            } else if (!detail::is_impassable(step)) {
                reach(graph, next, current, static_cast<Cost>(record.cost + detail::settled(step)));
            }
        };
        if constexpr (requires { graph.neighbors(record.node, record.node, visit); }) {
            const Node parent = records_[record.parent].node;
            graph.neighbors(record.node, parent, visit);
        } else {
            graph.neighbors(record.node, visit);
        }
    }

    void reach(const Graph& graph, const Node& node, std::uint32_t parent, Cost cost) {
        const std::size_t slot = slot_of(graph, node);
        const std::uint32_t known = table_[slot];
        if (known == no_record) {
            discover(graph, node, parent, cost, slot);
        } else if (is_better(records_[known], cost)) {
            attach(known, parent, cost);
        }
    }

    /// Whether a node that was found before takes the new way to it.
    static bool is_better([[maybe_unused]] const Record& known, [[maybe_unused]] Cost cost) {
        if constexpr (Order == SearchOrder::breadth_first) {
            return false;
        } else if constexpr (Order == SearchOrder::depth_first) {
            return !known.closed;
        } else {
            return cost < known.cost && (Order != SearchOrder::greedy || !known.closed);
        }
    }

    void attach(std::uint32_t index, std::uint32_t parent, Cost cost) {
        Record& record = records_[index];
        record.cost = cost;
        record.parent = parent;
        record.closed = false;
        if constexpr (uses_depth) {
            record.depth = records_[parent].depth + 1;
        }
        enqueue(index);
    }

    void discover(const Graph& graph, const Node& node, std::uint32_t parent, Cost cost,
                  std::size_t slot) {
        Cost estimate{};
        if constexpr (uses_estimate) {
            estimate = detail::settled(static_cast<Cost>(graph.estimate(node)));
        }
        if (!detail::can_add(cost, estimate)) {
            status_ = SearchStatus::invalid_cost;
        } else if (records_.size() >= max_nodes_ && !make_more_room()) {
            status_ = SearchStatus::out_of_nodes;
        } else {
            table_[slot] = static_cast<std::uint32_t>(records_.size());
            records_.push_back({cost, estimate, node, parent, static_cast<std::uint32_t>(slot)});
            attach(table_[slot], parent, cost);
        }
    }

    /// An improved node is queued again, and its old entry is skipped when it comes up.
    void enqueue(std::uint32_t index) {
        if (open_.is_full()) {
            rebuild_frontier();
        } else {
            open_.push({priority_of(index), index});
        }
    }

    Priority priority_of(std::uint32_t index) const {
        const Record& record = records_[index];
        if constexpr (uses_depth) {
            // Within one depth, the node that was found first comes first.
            const std::int64_t level =
                Order == SearchOrder::breadth_first ? record.depth : -record.depth;
            return level * (std::int64_t{1} << 32U) + index;
        } else {
            return Order == SearchOrder::greedy ? record.estimate
                                                : static_cast<Cost>(record.cost + record.estimate);
        }
    }

    /// Where the node is in the table, or where it belongs.
    std::size_t slot_of([[maybe_unused]] const Graph& graph, const Node& node) const {
        if constexpr (NumberedGraph<Graph>) {
            const auto slot = static_cast<std::size_t>(graph.index_of(node));
            WITS_ASSERT(slot < table_.size(), "index_of() must be less than node_count()");
            return slot;
        } else {
            const std::size_t mask = table_.size() - 1;
            std::size_t slot = hash_state(node) & mask;
            while (table_[slot] != no_record && !(records_[table_[slot]].node == node)) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }
    }

    /// Costs as much as the last search did, however large the table is.
    void drop_index() {
        if (is_indexed_) {
            for (const Record& record : records_) {
                table_[record.slot] = no_record;
            }
        }
        open_.clear();
        is_indexed_ = false;
    }

    void rebuild_index(const Graph& graph) {
        reserve(graph);
        make_room(records_.size(), 0);
        for (std::uint32_t i = 0; i < records_.size(); ++i) {
            records_[i].slot = static_cast<std::uint32_t>(slot_of(graph, records_[i].node));
            table_[records_[i].slot] = i;
        }
        rebuild_frontier();
        is_indexed_ = true;
    }

    void rebuild_frontier() {
        open_.clear();
        for (std::uint32_t i = 0; i < records_.size(); ++i) {
            if (!records_[i].closed) {
                open_.push({priority_of(i), i});
            }
        }
    }

    bool records_are_valid() const {
        const auto has_parent = [&](const Record& record) {
            return record.parent < records_.size();
        };
        return (grows_ || records_.size() <= max_nodes_) &&
               (records_.empty() || best_ < records_.size()) &&
               std::all_of(records_.begin(), records_.end(), has_parent);
    }

    /// With no node cheaper than its parent, going on cannot close a loop either.
    bool records_form_a_tree() const {
        for (std::size_t i = 0; i < records_.size(); ++i) {
            const Record& record = records_[i];
            if ((record.parent == i) != (i == 0) || !detail::can_add(Cost{}, record.cost) ||
                !detail::can_add(record.cost, record.estimate) ||
                record.cost < records_[record.parent].cost) {
                return false;
            }
        }
        return detail::all_lead_to_roots(
            records_.size(), [&](std::size_t i) { return std::size_t{records_[i].parent}; });
    }

    std::size_t max_nodes_;
    bool grows_;
    std::pmr::vector<Record> records_;      ///< In order of discovery. The first is the start.
    std::pmr::vector<std::uint32_t> table_; ///< From a node to its record.
    detail::OpenList<Priority> open_;
    bool is_indexed_ = false;
    SearchStatus status_ = SearchStatus::unreachable;
    std::uint32_t best_ = 0;
    std::uint64_t expansions_ = 0;
};

template <class Graph>
using AStar = GraphSearch<Graph, SearchOrder::a_star>;
template <class Graph>
using Dijkstra = GraphSearch<Graph, SearchOrder::dijkstra>;
template <class Graph>
using GreedySearch = GraphSearch<Graph, SearchOrder::greedy>;
template <class Graph>
using BreadthFirstSearch = GraphSearch<Graph, SearchOrder::breadth_first>;
template <class Graph>
using DepthFirstSearch = GraphSearch<Graph, SearchOrder::depth_first>;

} // namespace wits
