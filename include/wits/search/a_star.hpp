#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/math.hpp>
#include <wits/search/detail/open_list.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <type_traits>
#include <vector>

namespace wits {

/// A budget that never runs out.
inline constexpr std::size_t unlimited = SIZE_MAX;

enum class SearchStatus : std::uint8_t {
    searching,    ///< The budget ran out first. Advance again.
    found,        ///< The path leads to a goal.
    unreachable,  ///< No goal can be reached, or no search was started.
    out_of_nodes, ///< The search gave up. Raise SearchSettings::max_nodes.
    invalid_cost, ///< A cost or an estimate is negative or NaN, or a sum of integers overflows.
};

struct SearchSettings {
    std::size_t max_nodes = 65'536; ///< How many one search may discover. It reserves room for all.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// A graph and a goal. `Node` is comparable and can be archived; `Cost` is a number type.
/// `neighbors` calls `visit(next, cost)` for each edge, always in the same order. An infinite cost
/// is no edge. The path is the cheapest if `estimate` never exceeds the true cost to a goal. A
/// graph that can prune by the way a node was reached may add `neighbors(node, parent, visit)`; the
/// start is its own parent.
template <class G>
concept SearchGraph = requires(const G& graph, const typename G::Node& node,
                               void (*visit)(const typename G::Node&, typename G::Cost)) {
    { node == node } -> std::convertible_to<bool>;
    { graph.is_goal(node) } -> std::convertible_to<bool>;
    { graph.estimate(node) } -> std::convertible_to<typename G::Cost>;
    graph.neighbors(node, visit);
};

/// A graph that numbers its nodes from 0 to `node_count()` is searched without hashing.
template <class G>
concept NumberedGraph = requires(const G& graph, const typename G::Node& node) {
    { graph.node_count() } -> std::convertible_to<std::size_t>;
    { graph.index_of(node) } -> std::convertible_to<std::size_t>;
};

/// A* that can stop when its budget is spent, be archived, and go on later with the same result.
/// It allocates in its first start() and is then reused for free. It keeps no pointer to the graph.
template <SearchGraph Graph>
class AStar {
public:
    using Node = typename Graph::Node;
    using Cost = typename Graph::Cost;

    explicit AStar(const SearchSettings& settings = {})
        : max_nodes_(std::clamp<std::size_t>(settings.max_nodes, 1, INT32_MAX)),
          records_(settings.memory), table_(settings.memory), open_(settings.memory) {}

    /// Allocates now what start() would otherwise.
    void reserve(const Graph& graph) {
        std::size_t nodes = max_nodes_;
        std::size_t slots = std::bit_ceil(2 * nodes);
        if constexpr (NumberedGraph<Graph>) {
            slots = static_cast<std::size_t>(graph.node_count());
            nodes = std::min<std::size_t>(nodes, slots);
        }
        WITS_ASSERT(nodes < INT32_MAX, "max_nodes cannot be unlimited, as room for it is reserved");
        if (table_.size() < slots) {
            table_.resize(slots, no_record);
        }
        records_.reserve(nodes);
        open_.reserve(nodes + nodes / 2 + 1);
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
                status_ = SearchStatus::unreachable;
            } else if (const std::uint32_t next = open_.pop(); !records_[next].closed) {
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
        nodes.clear();
        if (records_.empty()) {
            return;
        }
        for (std::uint32_t at = best_; at != 0; at = records_[at].parent) {
            nodes.push_back(records_[at].node);
        }
        nodes.push_back(records_[0].node);
        std::reverse(nodes.begin(), nodes.end());
    }

    /// The cost of path().
    Cost cost() const { return records_.empty() ? Cost{} : records_[best_].cost; }

    /// The table and the frontier follow from the records, so they are rebuilt, not stored.
    void fields(Archive& archive) {
        if (archive.is_reading()) {
            drop_index();
        }
        archive(status_, best_, expansions_, records_);
        if (archive.is_reading() && !records_are_sound()) {
            records_.clear();
            status_ = SearchStatus::unreachable;
            archive.reject();
        }
    }

private:
    static constexpr std::uint32_t no_record = UINT32_MAX;

    struct Record {
        Cost cost{};
        Cost estimate{};
        Node node{};
        std::uint32_t parent = 0;
        std::uint32_t slot = 0; ///< In the table.
        bool closed = false;

        void fields(Archive& archive) { archive(cost, estimate, node, parent, closed); }
    };

    /// Keeps a product in the graph's code from being fused into the sums here.
    static Cost settled(Cost cost) {
        if constexpr (std::is_floating_point_v<Cost>) {
            return math::unfused(cost);
        } else {
            return cost;
        }
    }

    static bool can_add(Cost sum, Cost more) {
        if constexpr (std::is_integral_v<Cost>) {
            return more >= Cost{} && more <= (std::numeric_limits<Cost>::max)() - sum;
        } else {
            return more >= Cost{};
        }
    }

    static bool is_impassable(Cost step) {
        return std::numeric_limits<Cost>::has_infinity &&
               step == std::numeric_limits<Cost>::infinity();
    }

    void expand(const Graph& graph, std::uint32_t current) {
        ++expansions_;
        records_[current].closed = true;
        const Record record = records_[current];
        if (graph.is_goal(record.node)) {
            best_ = current;
            status_ = SearchStatus::found;
            return;
        }
        const Record& best = records_[best_];
        if (record.estimate < best.estimate ||
            (record.estimate == best.estimate && record.cost < best.cost)) {
            best_ = current;
        }
        const auto visit = [&](const Node& next, Cost step) {
            if (!can_add(record.cost, step)) {
                status_ = SearchStatus::invalid_cost;
            } else if (!is_impassable(step)) {
                reach(graph, next, current, static_cast<Cost>(record.cost + settled(step)));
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
        } else if (Record& record = records_[known]; cost < record.cost) {
            record.cost = cost;
            record.parent = parent;
            record.closed = false;
            enqueue(known);
        }
    }

    void discover(const Graph& graph, const Node& node, std::uint32_t parent, Cost cost,
                  std::size_t slot) {
        const Cost estimate = settled(static_cast<Cost>(graph.estimate(node)));
        if (!can_add(cost, estimate)) {
            status_ = SearchStatus::invalid_cost;
        } else if (records_.size() >= max_nodes_) {
            status_ = SearchStatus::out_of_nodes;
        } else {
            table_[slot] = static_cast<std::uint32_t>(records_.size());
            records_.push_back({cost, estimate, node, parent, static_cast<std::uint32_t>(slot)});
            enqueue(table_[slot]);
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

    Cost priority_of(std::uint32_t index) const {
        return static_cast<Cost>(records_[index].cost + records_[index].estimate);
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

    bool records_are_sound() const {
        const auto has_parent = [&](const Record& record) {
            return record.parent < records_.size();
        };
        return records_.size() <= max_nodes_ && (records_.empty() || best_ < records_.size()) &&
               std::all_of(records_.begin(), records_.end(), has_parent);
    }

    std::size_t max_nodes_;
    std::pmr::vector<Record> records_;      ///< In order of discovery. The first is the start.
    std::pmr::vector<std::uint32_t> table_; ///< From a node to its record.
    detail::OpenList<Cost> open_;
    bool is_indexed_ = false;
    SearchStatus status_ = SearchStatus::unreachable;
    std::uint32_t best_ = 0;
    std::uint64_t expansions_ = 0;
};

} // namespace wits
