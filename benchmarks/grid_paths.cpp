// 200 evenly spread queries on each of five Moving AI maps, against Boost.Graph's A*.

#include "harness.hpp"
#include "maps.hpp"

#include <wits/nav/grid_hierarchy.hpp>
#include <wits/nav/grid_search.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace bench {
namespace {

using wits::Cell;

double step_cost(const wits::Grid& grid, Cell from, Cell to) {
    return (to.x != from.x && to.y != from.y ? std::numbers::sqrt2 : 1.0) *
           static_cast<double>(grid.at(to).cost);
}

/// A graph of the walkable cells alone, with all of a search's tables made once.
class BoostPaths {
public:
    explicit BoostPaths(const wits::Grid& grid) : width_(static_cast<std::size_t>(grid.width())) {
        vertex_at_.resize(index_of({0, grid.height()}));
        for (int y = 0; y < grid.height(); ++y) {
            for (int x = 0; x < grid.width(); ++x) {
                if (grid.is_walkable({x, y})) {
                    vertex_at_[index_of({x, y})] = static_cast<Vertex>(cells_.size());
                    cells_.push_back({x, y});
                }
            }
        }
        connect(grid);
        parents_.resize(cells_.size());
        distances_.resize(cells_.size());
        ranks_.resize(cells_.size());
        colors_.resize(cells_.size());
    }

    double find(Cell from, Cell to, std::vector<Cell>& path) {
        const Vertex start = vertex_at_[index_of(from)];
        const Vertex goal = vertex_at_[index_of(to)];
        const auto octile = [&](Vertex vertex) {
            const int across = std::abs(cells_[vertex].x - to.x);
            const int down = std::abs(cells_[vertex].y - to.y);
            return std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down);
        };
        try {
            boost::astar_search(graph_, start, octile, StopAt{{}, goal}, parents_.data(),
                                ranks_.data(), distances_.data(), boost::get(&Edge::length, graph_),
                                boost::get(boost::vertex_index, graph_), colors_.data(),
                                std::less<>(), std::plus<>(), HUGE_VAL, 0.0);
        } catch (const Found&) {
            path.assign(1, to);
            for (Vertex at = goal; at != start; at = parents_[at]) {
                path.push_back(cells_[parents_[at]]);
            }
            std::reverse(path.begin(), path.end());
        }
        return distances_[goal];
    }

private:
    using Vertex = std::uint32_t;
    struct Edge {
        double length;
    };
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                     boost::no_property, Vertex, Vertex>;

    struct Found : std::exception {};
    struct StopAt : boost::default_astar_visitor {
        Vertex goal;
        void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
            if (vertex == goal) {
                throw Found();
            }
        }
    };

    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * width_ + static_cast<std::size_t>(cell.x);
    }

    void connect(const wits::Grid& grid) {
        std::vector<std::pair<Vertex, Vertex>> ends;
        std::vector<Edge> edges;
        for (const Cell from : cells_) {
            for (int step = 0; step < 9; ++step) {
                const Cell to{from.x + step % 3 - 1, from.y + step / 3 - 1};
                if (to != from && grid.is_walkable(to) && grid.is_walkable({to.x, from.y}) &&
                    grid.is_walkable({from.x, to.y})) {
                    ends.emplace_back(vertex_at_[index_of(from)], vertex_at_[index_of(to)]);
                    edges.push_back({step_cost(grid, from, to)});
                }
            }
        }
        graph_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                       static_cast<Vertex>(cells_.size()));
    }

    std::size_t width_;
    std::vector<Cell> cells_;
    std::vector<Vertex> vertex_at_;
    Graph graph_;
    std::vector<Vertex> parents_;
    std::vector<double> distances_;
    std::vector<double> ranks_;
    std::vector<boost::default_color_type> colors_;
};

/// `find` returns a query's cost. That may exceed the least by a share of up to `slack`.
template <class Find>
double time_queries(const Map& map, Find find, double slack = 0) {
    return seconds_of([&] {
        for (const wits::Scenario& query : map.queries) {
            const double excess = find(query) - query.optimal_length;
            if (excess < -0.01 || excess > 0.01 + slack * query.optimal_length) {
                expect(false, fmt::format("a path costs {:.2f} more than the least, {:.2f}", excess,
                                          query.optimal_length));
            }
        }
    });
}

/// The speed-up on one map, and what else there is to say.
using MapMeasure = std::function<Measurement(Map&)>;

std::optional<Measurement> mean_over_maps(const MapMeasure& measure) {
    Measurement all{1};
    for (const char* name : map_names) {
        std::optional<Map> map = load_map(name);
        if (!map) {
            return std::nullopt;
        }
        const Measurement one = measure(*map);
        all.value *= std::pow(one.value, 1.0 / map_names.size());
        all.note += fmt::format("{}{} {:.2f} ({})", all.note.empty() ? "" : ", ", name, one.value,
                                one.note);
    }
    return all;
}

Measurement measure_search(const Map& map, wits::PathAlgorithm algorithm) {
    wits::GridSearch search;
    wits::CellList cells;
    const auto ours = [&](const wits::Scenario& query) {
        search.start(map.grid, {.from = query.from, .to = query.to, .algorithm = algorithm});
        search.advance(map.grid);
        search.path(cells);
        return search.cost();
    };
    BoostPaths boost_paths(map.grid);
    std::vector<Cell> path;
    const auto baseline = [&](const wits::Scenario& query) {
        return boost_paths.find(query.from, query.to, path);
    };
    const Comparison times = compare(
        5, [&] { return time_queries(map, ours); }, [&] { return time_queries(map, baseline); });
    return {1 / times.ratio, fmt::format("{:.3f} ms", times.ours * 1e3 / 200)};
}

/// Goes by the cells themselves, and not by what the hierarchy says of them.
double checked_cost(const wits::Grid& grid, const wits::Scenario& query,
                    const wits::CellList& cells) {
    expect(!cells.empty() && cells.front() == query.from && cells.back() == query.to,
           "a path joins its ends");
    double cost = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const Cell from = cells[i - 1];
        const Cell to = cells[i];
        expect(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) == 1 &&
                   grid.is_walkable(to) && grid.is_walkable({to.x, from.y}) &&
                   grid.is_walkable({from.x, to.y}),
               "each step can be taken");
        cost += step_cost(grid, from, to);
    }
    return cost;
}

/// The mean seconds that it takes to change a cell's cost, and to catch up with that.
double time_changes(wits::Grid grid, const Map& map, wits::GridHierarchy& hierarchy) {
    const double seconds = seconds_of([&] {
        for (const wits::Scenario& query : map.queries) {
            grid.set(query.to, {.cost = grid.at(query.to).cost + 1}).value();
            hierarchy.prepare(grid);
        }
    });
    return seconds / static_cast<double>(map.queries.size());
}

Measurement measure_hierarchy(Map& map) {
    add_costs(map.grid);
    BoostPaths boost_paths(map.grid);
    std::vector<Cell> path;
    const auto baseline = [&](const wits::Scenario& query) {
        return boost_paths.find(query.from, query.to, path);
    };
    wits::GridHierarchy hierarchy;
    const double preparing = seconds_of([&] { hierarchy.prepare(map.grid); });
    wits::CellList cells;
    const auto ours = [&](const wits::Scenario& query) {
        hierarchy.find(map.grid, query.from, query.to, cells);
        return hierarchy.cost();
    };

    double mean_excess = 0;
    double most_excess = 0;
    for (wits::Scenario& query : map.queries) {
        query.optimal_length = baseline(query);
        ours(query);
        const double excess = checked_cost(map.grid, query, cells) / query.optimal_length - 1;
        mean_excess += excess / 200;
        most_excess = std::max(most_excess, excess);
    }
    const Comparison times = compare(
        5, [&] { return time_queries(map, ours, 0.05); },
        [&] { return time_queries(map, baseline); });
    const double query = times.baseline / 200;
    const double changing = time_changes(map.grid, map, hierarchy);
    const std::string note = fmt::format(
        "{:.3f} ms; {:.1f}% over, at most {:.1f}%; prepared in {:.1f} queries, changed in {:.2f}",
        times.ours * 1e3 / 200, 100 * mean_excess, 100 * most_excess, preparing / query,
        changing / query);
    expect(most_excess <= 0.05 && mean_excess <= 0.02 && preparing <= 50 * query &&
               changing <= query,
           note);
    return {1 / times.ratio, note};
}

} // namespace

std::optional<Measurement> measure_astar() {
    return mean_over_maps(
        [](Map& map) { return measure_search(map, wits::PathAlgorithm::a_star); });
}

std::optional<Measurement> measure_jps() {
    return mean_over_maps(
        [](Map& map) { return measure_search(map, wits::PathAlgorithm::automatic); });
}

std::optional<Measurement> measure_weighted() { return mean_over_maps(measure_hierarchy); }

} // namespace bench
