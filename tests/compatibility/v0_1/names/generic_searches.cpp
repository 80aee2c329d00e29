// Templates that take the game's own graphs and rules.

#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

struct Line {
    using Node = int;
    using Cost = float;

    void neighbors(Node node, auto visit) const { visit(node + stride, 1.0F); }
    int stride = 1;
};

struct Road : Line {
    bool is_goal(Node node) const { return node == goal; }
    Cost estimate(Node node) const { return is_goal(node) ? 0 : 1; }
    Node goal = 9;
};

struct NumberedRoad : Road {
    std::size_t node_count() const { return index_of(goal) + 1; }
    static std::size_t index_of(Node node) { return static_cast<std::size_t>(node); }
};

struct Dice {
    using State = int;
    using Move = int;

    static Turn turn(State /*state*/) { return Turn::chance; }
    static State play(State state, Move move) { return state + move; }
    static double evaluate(State state) { return state; }
    static void moves(State /*state*/, auto visit) {
        visit(1);
        visit(2, 0.5);
    }
};

void use_graph_search(const NumberedRoad& road, std::vector<AStar<NumberedRoad>::Node>& nodes) {
    AStar<NumberedRoad> search({.max_nodes = 9});
    search = AStar<NumberedRoad>();
    search.start(road, 0);
    gives<SearchStatus>(search.advance(road));
    gives<SearchStatus>(search.advance(road, 1));
    search.fields(any<Archive>());

    const auto& done = search;
    gives<SearchStatus>(done.status());
    gives<AStar<NumberedRoad>::Cost>(done.cost());
    gives<std::optional<float>>(done.cost_to(road, 1));
    done.path(nodes);
    done.path_to(road, 1, nodes);
}

template <class Search, class Graph>
void use_search(const Graph& graph) {
    Search search({.max_nodes = 9});
    search.start(graph, 0);
    gives<SearchStatus>(search.advance(graph));
}

void use_other_orders(const Line& line, const Road& road) {
    use_search<GreedySearch<Road>>(road);
    use_search<Dijkstra<Line>>(line);
    use_search<BreadthFirstSearch<Line>>(line);
    use_search<DepthFirstSearch<Line>>(line);
}

void use_ida_star(const Road& road, std::vector<IdaStar<Road>::Node>& nodes) {
    IdaStar<Road> search({.max_nodes = 9});
    search = IdaStar<Road>();
    search.start(road, 0);
    gives<SearchStatus>(search.advance(road));
    gives<SearchStatus>(search.advance(road, 1));
    search.fields(any<Archive>());

    const auto& done = search;
    gives<SearchStatus>(done.status());
    gives<IdaStar<Road>::Cost>(done.cost());
    done.path(nodes);
}

void use_minimax(const Dice& dice) {
    Minimax<Dice> search({.max_depth = 2});
    search = Minimax<Dice>();
    search.start(dice, Minimax<Dice>::State{});
    gives<SearchStatus>(search.advance(dice));
    gives<SearchStatus>(search.advance(dice, 1));
    search.fields(any<Archive>());

    const auto& done = search;
    gives<SearchStatus>(done.status());
    gives<std::optional<Minimax<Dice>::Move>>(done.best_move());
    gives<double>(done.value());
    gives<std::uint32_t>(done.depth());
}

struct Pawn {
    int place = 0;
};

struct Walk {
    Road graph(const Pawn& /*pawn*/) const { return road; }
    int start(const Pawn& pawn) const { return pawn.place + road.stride; }
    std::string name_of(const int& /*from*/, const int& /*to*/) const { return name; }
    TaskStatus carry_out(Pawn& /*pawn*/, Step& /*step*/, const int& /*from*/,
                         const int& /*to*/) const {
        return status;
    }

    Road road;
    std::string name;
    TaskStatus status{};
};

struct Roll {
    const Dice& game(const Pawn& /*pawn*/) const { return dice; }
    int start(const Pawn& pawn) const { return pawn.place + bonus; }
    std::string name_of(const int& /*move*/) const { return name; }
    TaskStatus carry_out(Pawn& /*pawn*/, Step& /*step*/, const int& /*move*/) const {
        return status;
    }

    Dice dice;
    int bonus = 0;
    std::string name;
    TaskStatus status{};
};

void use_search_tasks(const Task<Pawn>& child) {
    gives<Task<Pawn>>(a_star_task("walk", Walk{}));
    gives<Task<Pawn>>(a_star_task("walk", Walk{}, {.budget = 1}, child));
    gives<Task<Pawn>>(minimax_task("roll", Roll{}));
    gives<Task<Pawn>>(minimax_task("roll", Roll{}, {.budget = 1}, child));
}

} // namespace v0_1
