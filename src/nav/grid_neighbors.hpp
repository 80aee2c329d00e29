#pragma once

// The edges of a GridGraph: single steps for A*, or leaps for jump point search.

#include <wits/core/detail/compiler.hpp>
#include <wits/nav/detail/grid_graph.hpp>

#include <bit>
#include <span>

namespace wits::detail {

/// How far a straight run goes, and whether it ends on a jump point or before a wall.
struct Run {
    int length = 0;
    bool is_jump_point = false;
};

// A jump point is a cell beside which an obstacle has just ended, so that a path may turn there.

WITS_ALWAYS_INLINE Run run_forward(BitPlane::Reader plane, int line, int start) {
    constexpr std::uint64_t valid = ((std::uint64_t{1} << BitPlane::span) - 1) << 1U;
    for (int place = start;; place += BitPlane::span) {
        const std::uint64_t here = plane.from(line, place);
        const std::uint64_t left = plane.from(line - 1, place);
        const std::uint64_t right = plane.from(line + 1, place);
        const std::uint64_t stops = ~here | (left & ~(left << 1U)) | (right & ~(right << 1U));
        if ((stops & valid) != 0) {
            const int stop = std::countr_zero(stops & valid);
            const bool is_open = ((here >> stop) & 1U) != 0;
            return {place - start + stop - static_cast<int>(!is_open), is_open};
        }
    }
}

WITS_ALWAYS_INLINE Run run_backward(BitPlane::Reader plane, int line, int start) {
    constexpr std::uint64_t valid = ((std::uint64_t{1} << BitPlane::span) - 1) << 7U;
    for (int place = start;; place -= BitPlane::span) {
        const std::uint64_t here = plane.up_to(line, place);
        const std::uint64_t left = plane.up_to(line - 1, place);
        const std::uint64_t right = plane.up_to(line + 1, place);
        const std::uint64_t stops = ~here | (left & ~(left >> 1U)) | (right & ~(right >> 1U));
        if ((stops & valid) != 0) {
            const int stop = std::countl_zero(stops & valid);
            const bool is_open = ((here << stop) >> 63U) != 0;
            return {start - place + stop - static_cast<int>(!is_open), is_open};
        }
    }
}

/// A leap takes its diagonal steps first, so it ends along its longer axis.
inline Cell last_step_of(Cell from, Cell to) {
    const int across = to.x - from.x;
    const int down = to.y - from.y;
    const auto sign = [](int value) { return std::clamp(value, -1, 1); };
    return {std::abs(across) >= std::abs(down) ? sign(across) : 0,
            std::abs(down) >= std::abs(across) ? sign(down) : 0};
}

/// The leaps from one cell. The cells on a diagonal are no nodes: the jump points that they
/// lead to are edges of the start. Directions are template arguments, and the results are gathered
/// before they are visited, so that no branch depends on them.
template <class Visit>
class GridGraph::Jumps {
public:
    Jumps(const GridGraph& graph, Cell start, Visit& visit)
        : rows_(graph.grid_.rows_.reader()), columns_(graph.grid_.columns_.reader()),
          goal_(graph.goal_), start_(start), visit_(visit) {}

    /// `directions` has a bit for each of grid_steps. It returns how many diagonal steps it took.
    std::uint64_t take(unsigned directions) {
        for (; directions != 0; directions &= directions - 1) {
            switch (std::countr_zero(directions)) {
            case 0: across<1>(start_, 0); break;
            case 1: down<1>(start_, 0); break;
            case 2: across<-1>(start_, 0); break;
            case 3: down<-1>(start_, 0); break;
            case 4: diagonal<1, 1>(); break;
            case 5: diagonal<-1, 1>(); break;
            case 6: diagonal<-1, -1>(); break;
            default: diagonal<1, -1>(); break;
            }
        }
        for (const Leap& leap : std::span(leaps_).first(count_)) {
            visit_(leap.node, leap.cost);
        }
        return static_cast<std::uint64_t>(steps_);
    }

private:
    /// A diagonal that goes on from there becomes a node, and is followed only if it is promising.
    static constexpr int longest_diagonal = 16;

    /// In `from` and `goal`, x is the place along the line and y is the line.
    template <int Sign>
    WITS_ALWAYS_INLINE static Run run(BitPlane::Reader plane, Cell from, Cell goal) {
        const Run found =
            Sign > 0 ? run_forward(plane, from.y, from.x) : run_backward(plane, from.y, from.x);
        if (goal.y == from.y) [[unlikely]] {
            const int to_goal = (goal.x - from.x) * Sign;
            return to_goal >= 0 && to_goal <= found.length ? Run{to_goal, true} : found;
        }
        return found;
    }

    template <int Sign>
    WITS_ALWAYS_INLINE int across(Cell from, Cost so_far) {
        const Run found = run<Sign>(rows_, from, goal_);
        add_if(found.is_jump_point, {from.x + Sign * found.length, from.y},
               so_far + found.length * straight_cost);
        return found.length;
    }

    template <int Sign>
    WITS_ALWAYS_INLINE int down(Cell from, Cost so_far) {
        const Run found = run<Sign>(columns_, {from.y, from.x}, {goal_.y, goal_.x});
        add_if(found.is_jump_point, {from.x, from.y + Sign * found.length},
               so_far + found.length * straight_cost);
        return found.length;
    }

    /// On the goal both runs have no length, so that it ends there.
    template <int X, int Y>
    WITS_ALWAYS_INLINE void diagonal() {
        Cell at = start_;
        Cost so_far = 0;
        int room = 1;
        for (int step = 0; step < longest_diagonal && room != 0; ++step) {
            at = {at.x + X, at.y + Y};
            so_far += diagonal_cost;
            room = across<X>(at, so_far);
            room *= down<Y>(at, so_far);
            room *= static_cast<int>(rows_.from(at.y + Y, at.x + X) & 1U);
        }
        add_if(room != 0, at, so_far);
        steps_ += (at.x - start_.x) * X;
    }

    WITS_ALWAYS_INLINE void add_if(bool wanted, Cell cell, Cost cost) {
        leaps_[count_] = {cost, node_of(cell)};
        count_ += static_cast<std::size_t>(wanted);
    }

    struct Leap {
        Cost cost;
        Node node;
    };

    const BitPlane::Reader rows_;
    const BitPlane::Reader columns_;
    const Cell goal_;
    const Cell start_;
    Visit& visit_;
    std::array<Leap, grid_steps.size() * (longest_diagonal + 1)> leaps_;
    std::size_t count_ = 0;
    int steps_ = 0;
};

template <class Visit>
void GridGraph::neighbors(Node node, Node parent, Visit visit) const {
    const auto& moves = grid_moves[surroundings(node)];
    if (scans_ != nullptr) {
        const Node before = node - node_of(last_step_of(cell_of(parent), cell_of(node)));
        *scans_ += Jumps<Visit>(*this, cell_of(node), visit).take(moves[heading(before, node)]);
        return;
    }
    unsigned open = moves[can_prune_ ? heading(parent, node) : no_heading] & allowed_;
    for (; open != 0; open &= open - 1) {
        const auto direction = static_cast<std::size_t>(std::countr_zero(open));
        const Node next = node + node_of(grid_steps[direction]);
        const Cost length = direction < 4 ? straight_cost : diagonal_cost;
        visit(next, is_uniform_ ? length : scaled(length, cost_of(next)));
    }
}

} // namespace wits::detail
