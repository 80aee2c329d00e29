#pragma once

// The edges of a GridGraph: single steps for A*, or leaps for jump point search.

#include <wits/core/detail/compiler.hpp>
#include <wits/nav/detail/grid_graph.hpp>

#include <bit>
#include <span>
#include <utility>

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

/// The straight runs from the cells of a diagonal, along one axis. `Sign` is their direction, and
/// `Turn` is from one line to the next. The words of all lines are read at the same place, so each
/// is read once and serves three runs.
template <int Sign, int Turn>
class DiagonalRuns {
public:
    /// The cell after this one must be walkable.
    WITS_ALWAYS_INLINE DiagonalRuns(BitPlane::Reader plane, int line, int place)
        : plane_(plane), offset_((line + Turn) * plane.stride + (place >> 3) - (Sign > 0 ? 0 : 7)),
          here_(plane.word_at(offset_ - Turn * plane.stride)), next_(plane.word_at(offset_)),
          passed_(Sign > 0 ? place & 7 : ~place & 7),
          ahead_(onward(~std::uint64_t{0}, passed_ + 1)) {}

    /// Steps to the next cell, which is at `line` and `place`.
    WITS_ALWAYS_INLINE Run step(int line, int place) {
        const std::uint64_t behind = std::exchange(here_, next_);
        offset_ += Turn * plane_.stride;
        next_ = plane_.word_at(offset_);
        ahead_ = onward(ahead_, 1);
        ++passed_;
        const std::uint64_t stops =
            (~here_ | (behind & ~onward(behind, 1)) | (next_ & ~onward(next_, 1))) & ahead_;
        if (stops == 0) {
            const int clear = 63 - passed_;
            const Run rest = Sign > 0 ? run_forward(plane_, line, place + clear)
                                      : run_backward(plane_, line, place - clear);
            return {clear + rest.length, rest.is_jump_point};
        }
        const int stop = Sign > 0 ? std::countr_zero(stops) : std::countl_zero(stops);
        const bool is_open = bit(here_, stop);
        return {stop - passed_ - static_cast<int>(!is_open), is_open};
    }

    bool is_next_cell_open() const { return bit(next_, passed_ + 1); }

private:
    // These count places in the direction of the runs.
    static std::uint64_t onward(std::uint64_t word, int places) {
        return Sign > 0 ? word << places : word >> places;
    }
    static bool bit(std::uint64_t word, int place) {
        return (word >> (Sign > 0 ? place : 63 - place) & 1U) != 0;
    }

    BitPlane::Reader plane_;
    std::ptrdiff_t offset_; ///< Of `next_`.
    std::uint64_t here_;
    std::uint64_t next_;
    int passed_;          ///< How many of a word's bits come before the present cell.
    std::uint64_t ahead_; ///< The bits that come after it.
};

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
            case 0: across<1>(run_forward(rows_, start_.y, start_.x), start_, 0); break;
            case 1: down<1>(run_forward(columns_, start_.x, start_.y), start_, 0); break;
            case 2: across<-1>(run_backward(rows_, start_.y, start_.x), start_, 0); break;
            case 3: down<-1>(run_backward(columns_, start_.x, start_.y), start_, 0); break;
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
    WITS_ALWAYS_INLINE static Run ended_at_goal(Run run, Cell from, Cell goal) {
        if (goal.y == from.y) [[unlikely]] {
            const int to_goal = (goal.x - from.x) * Sign;
            return to_goal >= 0 && to_goal <= run.length ? Run{to_goal, true} : run;
        }
        return run;
    }

    template <int Sign>
    WITS_ALWAYS_INLINE int across(Run run, Cell from, Cost so_far) {
        const Run found = ended_at_goal<Sign>(run, from, goal_);
        add_if(found.is_jump_point, {from.x + Sign * found.length, from.y},
               so_far + found.length * straight_cost);
        return found.length;
    }

    template <int Sign>
    WITS_ALWAYS_INLINE int down(Run run, Cell from, Cost so_far) {
        const Run found = ended_at_goal<Sign>(run, {from.y, from.x}, {goal_.y, goal_.x});
        add_if(found.is_jump_point, {from.x, from.y + Sign * found.length},
               so_far + found.length * straight_cost);
        return found.length;
    }

    /// On the goal both runs have no length, so that it ends there.
    template <int X, int Y>
    WITS_ALWAYS_INLINE void diagonal() {
        DiagonalRuns<X, Y> rows(rows_, start_.y, start_.x);
        DiagonalRuns<Y, X> columns(columns_, start_.x, start_.y);
        Cell at = start_;
        Cost so_far = 0;
        int room = 1;
        for (int step = 0; step < longest_diagonal && room != 0; ++step) {
            at = {at.x + X, at.y + Y};
            so_far += diagonal_cost;
            room = across<X>(rows.step(at.y, at.x), at, so_far);
            room *= down<Y>(columns.step(at.x, at.y), at, so_far);
            room *= static_cast<int>(rows.is_next_cell_open());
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
