#include <wits/nav/grid_search.hpp>

#include <wits/nav/regions.hpp>

#include "nav/grid_neighbors.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::GridGraph;

/// Lets AStar::path() write its packed nodes straight into a list of cells, with the cells that a
/// leap passes. It is given the last node first.
struct CellWriter {
    CellList& cells;

    void clear() { cells.clear(); }
    void push_back(GridGraph::Node node) {
        const Cell origin = GridGraph::cell_of(node);
        if (cells.empty()) {
            cells.push_back(origin);
        }
        Cell at = cells.back();
        const int across = std::abs(at.x - origin.x);
        const int down = std::abs(at.y - origin.y);
        const std::size_t written = cells.size();
        cells.resize(written + static_cast<std::size_t>(std::max(across, down)));
        Cell* next = cells.data() + written;
        const auto step_back = [&](int count) {
            const Cell step = detail::last_step_of(origin, at);
            for (int i = 0; i < count; ++i) {
                at = {at.x - step.x, at.y - step.y};
                *next++ = at;
            }
        };
        step_back(std::abs(across - down));
        step_back(std::min(across, down));
    }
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

void GridSearch::reserve(const Grid& grid) { search_.reserve(GridGraph(grid, {}, {})); }

GridGraph GridSearch::graph_of(const Grid& grid) {
    return {grid,
            query_.to,
            {.lowest_cost = lowest_cost_,
             .dangers = query_.dangers.empty() ? nullptr : &query_.dangers,
             .scans = jumps_ ? &other_work_ : nullptr}};
}

void GridSearch::start(const Grid& grid, const PathQuery& query, const Regions* regions) {
    query_ = query;
    query_.to = within_range(query.to);
    grid_size_ = {grid.width(), grid.height()};
    lowest_cost_ = GridGraph::lowest_cost_of(grid);
    other_work_ = 0;
    const bool may_arrive = grid.is_walkable(query.to) &&
                            (regions == nullptr || regions->are_connected(query.from, query.to));
    jumps_ = query.algorithm == PathAlgorithm::automatic && may_arrive &&
             detail::inside(grid).is_uniform() && grid.settings().neighbors == Neighbors::eight &&
             query.dangers.empty();
    is_live_ = grid.is_walkable(query.from) && (query.allow_partial || may_arrive);
    if (is_live_) {
        search_.start(graph_of(grid), GridGraph::node_of(query.from));
    }
}

PathStatus GridSearch::advance(const Grid& grid, std::size_t budget) {
    if (status() == PathStatus::searching) {
        is_live_ = grid_size_ == Cell{grid.width(), grid.height()};
    }
    const std::uint64_t before = work();
    while (status() == PathStatus::searching && work() - before < budget) {
        const auto left = static_cast<std::size_t>(budget - (work() - before));
        search_.advance(graph_of(grid), jumps_ && budget != unlimited ? 1 : left);
        if (jumps_ && status() == PathStatus::partial) {
            // The cell that is nearest to the goal need not be a jump point.
            jumps_ = false;
            other_work_ = work();
            search_.start(graph_of(grid), GridGraph::node_of(query_.from));
        }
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

std::uint64_t GridSearch::work() const { return is_live_ ? search_.expansions() + other_work_ : 0; }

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

/// advance() goes on only on a grid of `grid_size_`, and then checks no bounds.
bool GridSearch::is_well_formed() const {
    const auto is_inside = [&](Cell cell) {
        return cell.x >= 0 && cell.y >= 0 && cell.x < grid_size_.x && cell.y < grid_size_.y;
    };
    const auto is_edge = [&](GridGraph::Node node, GridGraph::Node parent) {
        const Cell to = GridGraph::cell_of(node);
        const Cell from = GridGraph::cell_of(parent);
        return is_inside(to) &&
               (jumps_ || std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= 1);
    };
    return std::max(grid_size_.x, grid_size_.y) <= Grid::max_side && is_inside(query_.from) &&
           query_.to == within_range(query_.to) && math::is_share(lowest_cost_) &&
           search_.all_edges(is_edge);
}

void GridSearch::fields(Archive& archive) {
    archive(is_live_);
    if (is_live_) {
        archive(query_, grid_size_, lowest_cost_, other_work_, jumps_, search_);
        archive.expect([&] { return is_well_formed(); });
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
