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

template <class Graph>
std::vector<typename Graph::Node> path_of(const AStar<Graph>& search) {
    std::vector<typename Graph::Node> nodes;
    search.path(nodes);
    return nodes;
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

TEST_CASE("A* goes on identically after any pause and restore", "[search]") {
    std::array<AStar<RandomGraph>, 3> searches{AStar<RandomGraph>({.max_nodes = 64}),
                                               AStar<RandomGraph>({.max_nodes = 64}),
                                               AStar<RandomGraph>({.max_nodes = 64})};
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        const RandomGraph graph(seed, 150);
        searches[2].start(graph, 0);
        searches[2].advance(graph);

        searches[0].start(graph, 0);
        std::size_t turn = 0;
        while (searches[turn % 2].advance(graph, 1) == SearchStatus::searching) {
            REQUIRE(searches[turn % 2].expansions() == turn + 1);
            copy_state(searches[turn % 2], searches[1 - turn % 2]);
            ++turn;
        }
        REQUIRE(hash_state(searches[turn % 2]) == hash_state(searches[2]));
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
