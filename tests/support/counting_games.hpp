#pragma once

#include <wits/search/minimax.hpp>

#include <cstdint>

namespace testing {

/// From one number to another by adding 1, which costs 1, or by doubling, which costs 2.
struct Doubling {
    using Node = std::int32_t;
    using Cost = std::int32_t;
    Node goal = 0;

    bool is_goal(Node node) const { return node == goal; }
    static Cost estimate(Node /*node*/) { return 0; }
    void neighbors(Node node, auto visit) const {
        if (node < goal) {
            visit(node + 1, 1);
            visit(node * 2, 2);
        }
    }
};

/// Two players take one to three matches in turn, and whoever takes the last one wins. So the
/// winning move leaves a multiple of four.
struct Matches {
    struct State {
        std::int32_t left = 0;
        bool is_mine = true;
        void fields(wits::Archive& archive) { archive(left, is_mine); }
    };
    using Move = std::int32_t;

    static wits::Turn turn(State state) {
        return state.is_mine ? wits::Turn::maximizer : wits::Turn::minimizer;
    }
    static void moves(State state, auto visit) {
        for (Move count = 1; count <= 3 && count <= state.left; ++count) {
            visit(count);
        }
    }
    static State play(State state, Move count) { return {state.left - count, !state.is_mine}; }
    static int evaluate(State state) {
        const int result = state.is_mine ? -1 : 1;
        return state.left > 0 ? 0 : result;
    }
};

} // namespace testing
