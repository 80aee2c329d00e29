#pragma once

#include <wits/core/archive.hpp>
#include <wits/nav/detail/grid_graph.hpp>
#include <wits/nav/grid.hpp>
#include <wits/search/graph_search.hpp>

#include <cstddef>
#include <cstdint>

namespace wits {

enum class PathStatus : std::uint8_t {
    searching,    ///< The budget ran out first. Advance again.
    found,        ///< The path is the cheapest one to the goal.
    partial,      ///< The goal cannot be reached, and the path ends as near to it as possible.
    unreachable,  ///< There is no path.
    out_of_nodes, ///< The search gave up. Raise SearchSettings::max_nodes.
};

struct PathQuery {
    Cell from{};
    Cell to{};
    /// Whether to give a path toward a goal that is not reached, also on `out_of_nodes`.
    bool allow_partial = false;

    void fields(Archive& archive) { archive(from, to, allow_partial); }
};

/// A* on a Grid, resumable under a budget. Keep one and reuse it: only its first search on a grid
/// allocates. It belongs to one thread at a time.
class GridSearch {
public:
    explicit GridSearch(const SearchSettings& settings = {.max_nodes = std::size_t{1} << 20U});

    /// Allocates now what start() would otherwise.
    void reserve(const Grid& grid);

    /// A start that is not walkable makes the goal unreachable.
    void start(const Grid& grid, const PathQuery& query);

    /// Expands at most `budget` cells of the grid that start() was given. If cells were changed in
    /// between, the path may cross them; if its size has changed, the goal is unreachable.
    PathStatus advance(const Grid& grid, std::size_t budget = unlimited);

    PathStatus status() const;
    std::uint64_t expansions() const;

    /// Replaces the contents of `cells` with the path, both ends included, or with nothing.
    void path(CellList& cells) const;

    /// The sum of the path's steps, in cells. Zero if there is no path.
    double cost() const;

    void fields(Archive& archive);

private:
    bool has_path() const;

    AStar<detail::GridGraph> search_;
    PathQuery query_;
    Cell grid_size_;
    float lowest_cost_ = 1;
    bool is_live_ = false; ///< False if the query was settled without a search.
};

struct GridPath {
    PathStatus status = PathStatus::unreachable;
    CellList cells{};
    double cost = 0;
};

/// One whole search, with room for every cell. It allocates, so use a GridSearch in a frame.
GridPath find_path(const Grid& grid, const PathQuery& query);

} // namespace wits
