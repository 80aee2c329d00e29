// 200 evenly spread queries on each of five Moving AI maps, against Boost.Graph's A*.

#include "harness.hpp"

#include <wits/io/moving_ai.hpp>
#include <wits/nav/grid_search.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <numbers>

namespace bench {
namespace {

using wits::Cell;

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
                    edges.push_back({to.x != from.x && to.y != from.y ? std::numbers::sqrt2 : 1.0});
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

/// `find` returns a query's length.
template <class Find>
double time_queries(const std::vector<wits::Scenario>& all, Find find) {
    return seconds_of([&] {
        for (std::size_t k = 0; k < 200; ++k) {
            const wits::Scenario& query = all[(2 * k + 1) * all.size() / 400];
            if (std::abs(find(query) - query.optimal_length) > 0.01) {
                expect(false, "a path is not the shortest");
            }
        }
    });
}

Comparison compare_on(const std::string& map_file, wits::PathAlgorithm algorithm) {
    const wits::Grid grid = wits::load_map(map_file).value();
    const std::vector<wits::Scenario> queries =
        wits::load_scenarios(map_file + ".scen", grid).value();

    wits::GridSearch search;
    wits::CellList cells;
    const auto ours = [&](const wits::Scenario& query) {
        search.start(grid, {.from = query.from, .to = query.to, .algorithm = algorithm});
        search.advance(grid);
        search.path(cells);
        return search.cost();
    };
    BoostPaths boost_paths(grid);
    std::vector<Cell> path;
    const auto baseline = [&](const wits::Scenario& query) {
        return boost_paths.find(query.from, query.to, path);
    };
    return compare(
        5, [&] { return time_queries(queries, ours); },
        [&] { return time_queries(queries, baseline); });
}

std::optional<Measurement> measure_paths(wits::PathAlgorithm algorithm) {
    const char* data = std::getenv("WITS_TEST_DATA");
    const std::string folder =
        std::string(data != nullptr ? data : WITS_DEFAULT_TEST_DATA) + "/movingai/";
    if (!std::filesystem::exists(folder)) {
        return std::nullopt;
    }
    const std::array maps{"den520d", "brc202d", "Aftershock", "random512-10-0", "maze512-8-0"};
    Measurement measurement;
    double product = 1;
    for (const char* map : maps) {
        const Comparison times = compare_on(folder + map + ".map", algorithm);
        product /= times.ratio;
        measurement.note +=
            fmt::format("{}{} {:.2f} ({:.3f} ms)", measurement.note.empty() ? "" : ", ", map,
                        1 / times.ratio, times.ours * 1e3 / 200);
    }
    measurement.value = std::pow(product, 1.0 / maps.size());
    return measurement;
}

} // namespace

std::optional<Measurement> measure_astar() { return measure_paths(wits::PathAlgorithm::a_star); }
std::optional<Measurement> measure_jps() { return measure_paths(wits::PathAlgorithm::automatic); }

} // namespace bench
