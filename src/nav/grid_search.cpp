#include <wits/nav/grid_search.hpp>

#include <algorithm>

namespace wits {
namespace {

using detail::GridGraph;

/// Lets AStar::path() write its packed nodes straight into a list of cells.
struct CellWriter {
    CellList& cells;

    void clear() { cells.clear(); }
    void push_back(GridGraph::Node node) { cells.push_back(GridGraph::cell_of(node)); }
    auto begin() { return cells.begin(); }
    auto end() { return cells.end(); }
};

/// Keeps the estimates to a goal far outside the grid within the range of a Cost.
Cell within_range(Cell cell) {
    constexpr int limit = 1 << 24;
    return {std::clamp(cell.x, -limit, limit), std::clamp(cell.y, -limit, limit)};
}

} // namespace

GridSearch::GridSearch(const SearchSettings& settings) : search_(settings) {}

void GridSearch::reserve(const Grid& grid) { search_.reserve(GridGraph(grid, {}, 1)); }

void GridSearch::start(const Grid& grid, const PathQuery& query) {
    query_ = {query.from, within_range(query.to), query.allow_partial};
    grid_size_ = {grid.width(), grid.height()};
    lowest_cost_ = GridGraph::lowest_cost_of(grid);
    is_live_ = grid.is_walkable(query.from) && (query.allow_partial || grid.is_walkable(query.to));
    if (is_live_) {
        search_.start(GridGraph(grid, query_.to, lowest_cost_), GridGraph::node_of(query.from));
    }
}

PathStatus GridSearch::advance(const Grid& grid, std::size_t budget) {
    if (status() != PathStatus::searching) {
        return status();
    }
    is_live_ = grid_size_ == Cell{grid.width(), grid.height()};
    if (is_live_) {
        search_.advance(GridGraph(grid, query_.to, lowest_cost_), budget);
    }
    return status();
}

PathStatus GridSearch::status() const {
    if (!is_live_) {
        return PathStatus::unreachable;
    }
    switch (search_.status()) {
    case SearchStatus::searching: return PathStatus::searching;
    case SearchStatus::found: return PathStatus::found;
    case SearchStatus::out_of_nodes: return PathStatus::out_of_nodes;
    default: return query_.allow_partial ? PathStatus::partial : PathStatus::unreachable;
    }
}

std::uint64_t GridSearch::expansions() const { return is_live_ ? search_.expansions() : 0; }

bool GridSearch::has_path() const {
    return is_live_ && (query_.allow_partial || status() == PathStatus::found);
}

void GridSearch::path(CellList& cells) const {
    cells.clear();
    if (has_path()) {
        CellWriter writer{cells};
        search_.path(writer);
    }
}

double GridSearch::cost() const {
    return has_path() ? static_cast<double>(search_.cost()) / GridGraph::straight_cost : 0;
}

void GridSearch::fields(Archive& archive) {
    archive(is_live_);
    if (is_live_) {
        archive(query_, grid_size_, lowest_cost_, search_);
    }
}

GridPath find_path(const Grid& grid, const PathQuery& query) {
    // Most searches touch a small part of a large grid, so the room grows only when it must.
    for (std::size_t nodes = std::size_t{1} << 20U;; nodes *= 8) {
        GridSearch search({.max_nodes = nodes});
        search.start(grid, query);
        if (search.advance(grid) != PathStatus::out_of_nodes) {
            GridPath path{.status = search.status(), .cost = search.cost()};
            search.path(path.cells);
            return path;
        }
    }
}

} // namespace wits
