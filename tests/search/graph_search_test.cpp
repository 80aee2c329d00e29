#include "support/testing.hpp"

#include <map>

using namespace wits;
using namespace testing;

namespace {

struct Romania {
    using Node = std::string;
    using Cost = int;

    static bool is_goal(const Node& city) { return city == "Bucharest"; }

    static Cost estimate(const Node& city) {
        const std::map<Node, Cost> straight_line{
            {"Arad", 366},    {"Zerind", 374},  {"Timisoara", 329}, {"Oradea", 380}, {"Sibiu", 253},
            {"Fagaras", 176}, {"Rimnicu", 193}, {"Pitesti", 100},   {"Bucharest", 0}};
        return straight_line.at(city);
    }

    static void neighbors(const Node& city, auto visit) {
        const std::vector<std::tuple<Node, Node, Cost>> roads{
            {"Arad", "Zerind", 75},       {"Arad", "Sibiu", 140},     {"Arad", "Timisoara", 118},
            {"Zerind", "Oradea", 71},     {"Oradea", "Sibiu", 151},   {"Sibiu", "Fagaras", 99},
            {"Sibiu", "Rimnicu", 80},     {"Rimnicu", "Pitesti", 97}, {"Fagaras", "Bucharest", 211},
            {"Pitesti", "Bucharest", 101}};
        for (const auto& [a, b, length] : roads) {
            if (a == city || b == city) {
                visit(a == city ? b : a, length);
            }
        }
    }
};

/// Random edges, and an estimate that is admissible but not consistent.
struct RandomGraph {
    using Node = std::uint32_t;
    using Cost = double;
    static constexpr Node size = 40;
    static constexpr Cost no_way = 1e9;

    std::vector<std::vector<std::pair<Node, Cost>>> edges{size};
    std::vector<Cost> to_goal = std::vector<Cost>(size, no_way); ///< By Bellman-Ford.
    std::vector<Cost> estimates;

    RandomGraph(std::uint64_t seed, int edge_count) {
        Random random(seed);
        for (int i = 0; i < edge_count; ++i) {
            const Node from = random.below(size);
            const Node to = random.below(size);
            edges[from].emplace_back(to, random.below(20));
        }
        to_goal[size - 1] = 0;
        for (Node pass = 0; pass < size * size; ++pass) {
            for (const auto& [to, cost] : edges[pass % size]) {
                to_goal[pass % size] = std::min(to_goal[pass % size], cost + to_goal[to]);
            }
        }
        for (const Cost exact : to_goal) {
            estimates.push_back(exact < no_way && random.chance(0.5F) ? exact : 0);
        }
    }

    static bool is_goal(Node node) { return node == size - 1; }
    Cost estimate(Node node) const { return estimates[node]; }
    void neighbors(Node node, auto visit) const {
        for (const auto& [to, cost] : edges[node]) {
            visit(to, cost);
        }
    }
};

/// The numbers, with no end.
struct Counting {
    using Node = std::int64_t;
    using Cost = float;
    Cost step = 1;

    static bool is_goal(Node node) { return node == 1000; }
    static Cost estimate(Node node) { return static_cast<Cost>(std::abs(1000 - node)); }
    void neighbors(Node node, auto visit) const { visit(node + 1, step); }
};

struct Tolls {
    using Node = int;
    using Cost = int;

    static bool is_goal(Node node) { return node == 2; }
    static Cost estimate(Node /*node*/) { return 0; }
    static void neighbors(Node node, auto visit) {
        visit(node + 1, node == 0 ? 1 : INT32_MAX);
        visit(0, INT32_MAX);
    }
};

/// The same edges, with no goal and no estimate.
struct BareGraph {
    using Node = RandomGraph::Node;
    using Cost = RandomGraph::Cost;
    const RandomGraph& graph;

    void neighbors(Node node, auto visit) const { graph.neighbors(node, visit); }
};

template <class Search>
std::vector<typename Search::Node> path_of(const Search& search) {
    std::vector<typename Search::Node> nodes;
    search.path(nodes);
    return nodes;
}

template <class Search>
std::pair<int, std::string> trip_from_arad() {
    Search search;
    search.start({}, "Arad");
    REQUIRE(search.advance({}) == SearchStatus::found);
    return {search.cost(), path_of(search).end()[-2]};
}

/// Searches one node at a time, through a new object each time, and checks that nothing differs.
template <class Search>
Search solve_in_steps(const RandomGraph& graph) {
    Search whole({.max_nodes = 256});
    whole.start(graph, 0);
    whole.advance(graph);

    Search search({.max_nodes = 256});
    search.start(graph, 0);
    for (std::uint64_t spent = 1; search.advance(graph, 1) == SearchStatus::searching; ++spent) {
        REQUIRE(search.expansions() == spent);
        Search resumed({.max_nodes = 256});
        copy_state(search, resumed);
        search = std::move(resumed);
    }
    REQUIRE(hash_state(search) == hash_state(whole));
    REQUIRE((search.status() == SearchStatus::found) == (graph.to_goal[0] != RandomGraph::no_way));
    return search;
}

/// The cost of each node from node 0 by Bellman-Ford, or its number of edges.
std::vector<double> costs_from_start(const RandomGraph& graph, bool count_edges) {
    std::vector<double> costs(RandomGraph::size, RandomGraph::no_way);
    costs[0] = 0;
    for (std::uint32_t pass = 0; pass < RandomGraph::size * RandomGraph::size; ++pass) {
        const std::uint32_t from = pass % RandomGraph::size;
        for (const auto& [to, cost] : graph.edges[from]) {
            costs[to] = std::min(costs[to], costs[from] + (count_edges ? 1 : cost));
        }
    }
    return costs;
}

bool is_a_walk(const RandomGraph& graph, const std::vector<std::uint32_t>& path) {
    const auto lacks_edge = [&](std::uint32_t from, std::uint32_t to) {
        const auto& edges = graph.edges[from];
        return std::none_of(edges.begin(), edges.end(),
                            [&](const auto& edge) { return edge.first == to; });
    };
    return path.front() == 0 &&
           std::adjacent_find(path.begin(), path.end(), lacks_edge) == path.end();
}

} // namespace

TEST_CASE("A* finds the cheapest road from Arad to Bucharest", "[search]") {
    AStar<Romania> search;
    CHECK(search.advance({}) == SearchStatus::unreachable);
    search.start({}, "Arad");
    CHECK(search.advance({}) == SearchStatus::found);
    CHECK(search.cost() == 418);
    CHECK(path_of(search) ==
          std::vector<std::string>{"Arad", "Sibiu", "Rimnicu", "Pitesti", "Bucharest"});
}

TEST_CASE("A* equals Bellman-Ford on random graphs", "[search]") {
    AStar<RandomGraph> search({.max_nodes = RandomGraph::size});
    int found = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const RandomGraph graph(seed, seed % 3 == 0 ? 1500 : 80);
        search.start(graph, 0);
        if (graph.to_goal[0] == RandomGraph::no_way) {
            REQUIRE(search.advance(graph) == SearchStatus::unreachable);
        } else {
            REQUIRE(search.advance(graph) == SearchStatus::found);
            REQUIRE(search.cost() == graph.to_goal[0]);
            ++found;
        }
    }
    CHECK(found > 150);
    CHECK(found < 300);
}

TEST_CASE("each algorithm takes its own road from Arad", "[search]") {
    const std::pair<int, std::string> cheapest(418, "Pitesti");
    CHECK(trip_from_arad<IdaStar<Romania>>() == cheapest);
    CHECK(trip_from_arad<Dijkstra<Romania>>() == cheapest);
    CHECK(trip_from_arad<GreedySearch<Romania>>() == std::pair(450, std::string("Fagaras")));
    CHECK(trip_from_arad<BreadthFirstSearch<Romania>>() == std::pair(450, std::string("Fagaras")));
    // Each first road in turn: by Zerind, Oradea, Sibiu and Fagaras.
    CHECK(trip_from_arad<DepthFirstSearch<Romania>>().first == 75 + 71 + 151 + 99 + 211);
}

TEST_CASE("every algorithm keeps its promise, and resumes after any pause", "[search]") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        const RandomGraph graph(seed, 70);
        const std::array cheapest{solve_in_steps<AStar<RandomGraph>>(graph).cost(),
                                  solve_in_steps<Dijkstra<RandomGraph>>(graph).cost()};
        const std::array paths{path_of(solve_in_steps<BreadthFirstSearch<RandomGraph>>(graph)),
                               path_of(solve_in_steps<DepthFirstSearch<RandomGraph>>(graph)),
                               path_of(solve_in_steps<GreedySearch<RandomGraph>>(graph))};
        const double deepening = solve_in_steps<IdaStar<RandomGraph>>(RandomGraph(seed, 50)).cost();
        REQUIRE(deepening == std::fmod(RandomGraph(seed, 50).to_goal[0], RandomGraph::no_way));
        if (graph.to_goal[0] == RandomGraph::no_way) {
            continue;
        }
        ++found;
        REQUIRE(cheapest == std::array{graph.to_goal[0], graph.to_goal[0]});
        REQUIRE(static_cast<double>(paths[0].size() - 1) == costs_from_start(graph, true).back());
        for (const auto& path : paths) {
            REQUIRE((is_a_walk(graph, path) && RandomGraph::is_goal(path.back())));
        }
    }
    CHECK(found > 10);
}

TEST_CASE("IDA* equals Bellman-Ford, and holds only a path's worth of nodes", "[search]") {
    IdaStar<RandomGraph> search({.max_nodes = 100});
    int found = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const RandomGraph graph(seed, 90);
        if (graph.to_goal[0] != RandomGraph::no_way) {
            search.start(graph, 0);
            REQUIRE(search.advance(graph) == SearchStatus::found);
            REQUIRE(search.cost() == graph.to_goal[0]);
            REQUIRE(is_a_walk(graph, path_of(search)));
            ++found;
        }
    }
    CHECK(found > 50);

    IdaStar<Counting> shallow({.max_nodes = 10});
    shallow.start({}, 0);
    CHECK(shallow.advance({}) == SearchStatus::out_of_nodes);
    shallow.start({-1}, 0);
    CHECK(shallow.advance({-1}) == SearchStatus::invalid_cost);
}

TEST_CASE("Dijkstra on a graph with no goal gives the shortest-path tree", "[search]") {
    Dijkstra<BareGraph> search({.max_nodes = 64});
    Dijkstra<BareGraph> restored({.max_nodes = 64});
    std::vector<std::uint32_t> path;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const RandomGraph graph(seed, 80);
        search.start({graph}, 0);
        REQUIRE(search.advance({graph}) == SearchStatus::found);
        copy_state(search, restored);
        const std::vector<double> costs = costs_from_start(graph, false);
        for (std::uint32_t node = 0; node < RandomGraph::size; ++node) {
            REQUIRE(search.cost_to({graph}, node).value_or(RandomGraph::no_way) == costs[node]);
            restored.path_to({graph}, node, path);
            REQUIRE((path.empty() ? costs[node] == RandomGraph::no_way
                                  : is_a_walk(graph, path) && path.back() == node));
        }
    }
}

TEST_CASE("A* that runs out of nodes says so, and gives a partial path", "[search]") {
    AStar<Counting> search({.max_nodes = 10});
    search.start({}, 0);
    CHECK(search.advance({}, 0) == SearchStatus::searching);
    CHECK(search.advance({}) == SearchStatus::out_of_nodes);
    CHECK(path_of(search).back() == 9);
    CHECK(search.cost() == 9);

    const std::uint64_t before = allocation_count();
    search.start({}, 995);
    const SearchStatus status = search.advance({});
    CHECK(allocation_count() == before);
    CHECK(status == SearchStatus::found);
}

TEST_CASE("A* refuses a negative or NaN cost", "[search]") {
    const Counting graph{GENERATE(-1.0F, not_a_number)};
    AStar<Counting> search;
    search.start(graph, 0);
    CHECK(search.advance(graph) == SearchStatus::invalid_cost);
}

TEST_CASE("A* takes no infinite edge, and does not let a sum overflow", "[search]") {
    AStar<Counting> search;
    search.start({infinity}, 0);
    CHECK(search.advance({infinity}) == SearchStatus::unreachable);

    AStar<Tolls> by_integers;
    by_integers.start({}, 0);
    CHECK(by_integers.advance({}) == SearchStatus::invalid_cost);
    CHECK(path_of(by_integers).size() <= 2);
}
