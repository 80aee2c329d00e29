// Minimax on a game of bits. A binary number starts as 1, and two players append a bit in turn.
// The game ends after five bits, or when two in a row are the same. The first player wins the
// number if it is even or prime, and loses it otherwise.

#include <wits/search/minimax.hpp>

#include <cstdio>

namespace example_bit_game {

namespace {

bool is_prime(int number) {
    for (int divisor = 2; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return number > 1;
}

struct BitGame {
    struct State {
        int number = 1;
        int choices = 0;
    };
    using Move = int;

    static wits::Turn turn(State state) {
        return state.choices % 2 == 0 ? wits::Turn::maximizer : wits::Turn::minimizer;
    }

    static void moves(State state, auto visit) {
        const bool repeated = state.choices >= 2 && state.number % 2 == state.number / 2 % 2;
        if (state.choices < 5 && !repeated) {
            visit(0);
            visit(1);
        }
    }

    static State play(State state, Move bit) { return {2 * state.number + bit, state.choices + 1}; }

    static int evaluate(State state) {
        return state.number % 2 == 0 || is_prime(state.number) ? state.number : -state.number;
    }
};

} // namespace

void run() {
    const BitGame game;
    wits::Minimax<BitGame> search;
    for (const int opening : {0, 1}) {
        search.start(game, BitGame::play({}, opening));
        search.advance(game);
        std::printf("Opening with %d is worth %g.\n", opening, search.value());
    }
    search.start(game, {});
    search.advance(game);
    std::printf("The first player opens with %d.\n", search.best_move().value_or(0));
}

} // namespace example_bit_game
