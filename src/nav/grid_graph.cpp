#include <wits/nav/detail/grid_graph.hpp>

namespace wits::detail {
namespace {

/// The bit of a step, by its place in grid_steps.
constexpr unsigned bit_of(Cell step) {
    constexpr std::array<unsigned, 9> by_heading{0x40, 0x08, 0x80, 0x04, 0, 0x01, 0x20, 0x02, 0x10};
    const int heading = 3 * (step.y + 1) + step.x + 1;
    return by_heading[static_cast<std::size_t>(heading)];
}

/// A diagonal needs both cells beside it.
constexpr unsigned legal_steps(unsigned walkable) {
    const unsigned sides = walkable & 0x0FU;
    const unsigned next_sides = (sides >> 1U) | (sides << 3U);
    return sides | (walkable & ((sides & next_sides) << 4U));
}

/// Where all cells cost the same, one of the shortest paths always takes its diagonal steps as
/// early as it can. So a path goes on ahead, fans out from a diagonal, and turns aside from a
/// straight line only round the corner of an obstacle. That leaves about two steps of the eight.
constexpr unsigned useful_steps(unsigned walkable, Cell entered) {
    if (entered.x == 0 && entered.y == 0) {
        return 0xFFU;
    }
    unsigned useful = bit_of(entered);
    if (entered.x != 0 && entered.y != 0) {
        return useful | bit_of({entered.x, 0}) | bit_of({0, entered.y});
    }
    for (const int turn : {-1, 1}) {
        const Cell side{entered.y * turn, entered.x * turn};
        if ((walkable & bit_of({side.x - entered.x, side.y - entered.y})) == 0) {
            useful |= bit_of(side) | bit_of({side.x + entered.x, side.y + entered.y});
        }
    }
    return useful;
}

constexpr GridMoves tabulate_moves() {
    GridMoves moves{};
    for (unsigned walkable = 0; walkable < moves.size(); ++walkable) {
        std::size_t heading = 0;
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                const unsigned steps = legal_steps(walkable) & useful_steps(walkable, {x, y});
                moves[walkable][heading++] = static_cast<std::uint8_t>(steps);
            }
        }
    }
    return moves;
}

} // namespace

constinit const GridMoves grid_moves = tabulate_moves();

} // namespace wits::detail
