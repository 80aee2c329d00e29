#include "support/testing.hpp"

using namespace wits;
using namespace testing;

namespace {

/// A random game tree, in which a player may also move twice in a row.
struct RandomGame {
    struct State {
        std::uint64_t key = 0;
        std::int32_t depth = 0;
        void fields(Archive& archive) { archive(key, depth); }
    };
    using Move = std::uint32_t;

    bool has_chance = false;
    int length = 6;

    Turn turn(State state) const {
        return static_cast<Turn>(Random(state.key, 1).below(has_chance ? 3 : 2));
    }

    void moves(State state, auto visit) const {
        const std::uint32_t count = state.depth < length ? Random(state.key, 2).below(5) : 0;
        for (Move move = 0; move < (state.depth == 0 ? 3 : count); ++move) {
            if (turn(state) == Turn::chance) {
                visit(move, move + 1);
            } else {
                visit(move);
            }
        }
    }

    static State play(State state, Move move) {
        return {Random(state.key, 10 + move).next(), state.depth + 1};
    }
    static double evaluate(State state) { return Random(state.key, 3).below(41) - 20.0; }
};

/// Without pruning or deepening.
double plain_value(const RandomGame& game, RandomGame::State state, std::uint32_t depth) {
    std::vector<double> values;
    double weighted = 0;
    double weights = 0;
    game.moves(state, [&](RandomGame::Move move, double weight = 1) {
        if (depth > 0) {
            values.push_back(plain_value(game, RandomGame::play(state, move), depth - 1));
            weighted += weight * values.back();
            weights += weight;
        }
    });
    if (values.empty()) {
        return RandomGame::evaluate(state);
    }
    if (game.turn(state) == Turn::chance) {
        return weighted / weights;
    }
    const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
    return game.turn(state) == Turn::maximizer ? *highest : *lowest;
}

/// Ten moves at every turn, the first of them the best, and no end.
struct WideGame {
    using State = std::int32_t; ///< The moves made.
    using Move = std::int32_t;
    double worth = 0;

    static Turn turn(State state) { return state % 2 == 0 ? Turn::maximizer : Turn::minimizer; }
    static void moves(State /*state*/, auto visit) {
        for (Move move = 0; move < 10; ++move) {
            visit(move);
        }
    }
    static State play(State state, Move /*move*/) { return state + 1; }
    double evaluate(State /*state*/) const { return worth; }
};

} // namespace

TEST_CASE("alpha-beta equals plain minimax, with and without chance", "[search]") {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        const RandomGame game{.has_chance = seed % 2 == 0};
        const RandomGame::State root{seed};
        const auto depth = static_cast<std::uint32_t>(1 + seed % 9);
        Minimax<RandomGame> search({.max_depth = depth, .max_nodes = 64});
        search.start(game, root);
        REQUIRE(search.advance(game) == SearchStatus::found);
        REQUIRE(search.depth() <= 6);
        REQUIRE(search.value() == Approx(plain_value(game, root, depth)).margin(1e-9));
        REQUIRE(search.best_move().has_value() == (game.turn(root) != Turn::chance));
        if (const auto move = search.best_move()) {
            REQUIRE(plain_value(game, RandomGame::play(root, *move), depth - 1) ==
                    Approx(search.value()).margin(1e-9));
        }
    }
}

TEST_CASE("minimax has the answer of its deepest whole search at any pause, and resumes",
          "[search]") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const RandomGame game{.has_chance = true};
        Minimax<RandomGame> whole({.max_nodes = 64});
        whole.start(game, {seed});
        whole.advance(game);

        Minimax<RandomGame> search({.max_nodes = 64});
        search.start(game, {seed});
        for (std::uint64_t spent = 7; search.advance(game, 7) == SearchStatus::searching;
             spent += 7) {
            REQUIRE(search.expansions() == spent);
            REQUIRE(search.value() ==
                    Approx(plain_value(game, {seed}, search.depth())).margin(1e-9));
            Minimax<RandomGame> resumed({.max_nodes = 64});
            copy_state(search, resumed);
            search = std::move(resumed);
        }
        REQUIRE(hash_state(search) == hash_state(whole));
    }
}

TEST_CASE("alpha-beta prunes to Knuth's minimal tree, and allocates nothing", "[search]") {
    Minimax<WideGame> search({.max_depth = 4});
    const std::uint64_t before = allocation_count();
    search.start({}, 0);
    search.advance({});
    CHECK(allocation_count() == before);
    // Level d has 10^ceil(d/2) + 10^floor(d/2) - 1 nodes, and each depth revisits those above it.
    CHECK(search.expansions() == 4 * 10 + 3 * 19 + 2 * 109 + 199);
}

TEST_CASE("minimax says why it has no answer", "[search]") {
    Minimax<WideGame> search({.max_nodes = 25});
    search.start({}, 0);
    CHECK(search.advance({}) == SearchStatus::out_of_nodes);
    CHECK(search.depth() == 2);

    const WideGame broken{std::numeric_limits<double>::quiet_NaN()};
    search.start(broken, 0);
    CHECK(search.advance(broken) == SearchStatus::invalid_cost);
    CHECK_FALSE(search.best_move());

    Minimax<RandomGame> over;
    over.start({}, {.depth = 6});
    CHECK(over.advance({}) == SearchStatus::unreachable);
    CHECK(over.value() == RandomGame::evaluate({}));
}
