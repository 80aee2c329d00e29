#pragma once

#include <wits/nav/danger.hpp>
#include <wits/nav/grid.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace wits::detail {

/// The four straight steps, then the diagonal between each of them and the next.
inline constexpr std::array<Cell, 8> grid_steps{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// A heading is 3 * (step.y + 1) + (step.x + 1) for the step that entered a cell.
inline constexpr std::size_t no_heading = 4;

/// The steps worth taking from a cell, by its walkable surroundings and the heading.
using GridMoves = std::array<std::array<std::uint8_t, 9>, 256>;
extern const GridMoves grid_moves;

/// A grid and a goal, as AStar sees them.
class GridGraph {
public:
    /// The row in the high half, and the column in the low half.
    using Node = std::uint32_t;

    static Node node_of(Cell cell) { return static_cast<Node>(cell.y * 0x10000 + cell.x); }
    static Cell cell_of(Node node) {
        return {static_cast<int>(node & 0xFFFFU), static_cast<int>(node >> 16U)};
    }

    /// Costs are integers, so that paths of equal length tie exactly.
    using Cost = std::int64_t;

    // Their ratio is a convergent of √2, right to 15 digits.
    static constexpr Cost straight_cost = 38'613'965;
    static constexpr Cost diagonal_cost = 54'608'393;

    struct Options {
        float lowest_cost = 1;
        const DangerField* dangers = nullptr;
        /// If given, the edges lead to jump points, and the diagonal steps to find them are
        /// counted.
        std::uint64_t* scans = nullptr;
    };

    GridGraph(const Grid& grid, Cell goal, const Options& options)
        : grid_(grid), goal_(goal), dangers_(options.dangers), scans_(options.scans),
          lowest_straight_(scaled(straight_cost, options.lowest_cost)),
          lowest_diagonal_(scaled(diagonal_cost, options.lowest_cost)) {
        if (grid.settings_.neighbors == Neighbors::four) {
            lowest_diagonal_ = 2 * lowest_straight_;
            allowed_ = 0x0FU;
        }
    }

    static float lowest_cost_of(const Grid& grid) { return grid.lowest_cost_; }

    std::size_t node_count() const { return grid_.table_size(); }
    std::size_t index_of(Node node) const { return grid_.offset_of(cell_of(node)); }
    bool is_goal(Node node) const { return cell_of(node) == goal_; }

    Cost estimate(Node node) const {
        const Cost across = std::abs(cell_of(node).x - goal_.x);
        const Cost down = std::abs(cell_of(node).y - goal_.y);
        const Cost diagonals = std::min<Cost>(across, down);
        return diagonals * lowest_diagonal_ + (across + down - 2 * diagonals) * lowest_straight_;
    }

    template <class Visit>
    void neighbors(Node node, Visit visit) const {
        neighbors(node, node, visit);
    }

    /// In src/nav/grid_neighbors.hpp.
    template <class Visit>
    void neighbors(Node node, Node parent, Visit visit) const;

private:
    template <class Visit>
    class Jumps;

    static Cost scaled(Cost length, float cost) {
        return static_cast<Cost>(static_cast<double>(length) * static_cast<double>(cost));
    }

    static std::size_t heading(Node from, Node to) {
        const Cell step = cell_of(to - from + node_of({1, 1}));
        return static_cast<std::size_t>(step.y) * 3 + static_cast<std::size_t>(step.x);
    }

    float cost_of(Node node) const {
        const float terrain = grid_.is_uniform() ? 1 : grid_.costs_[index_of(node)];
        if (dangers_ == nullptr) {
            return terrain;
        }
        return terrain + dangers_->cost_at(grid_.center_of(cell_of(node)), grid_.settings_.up);
    }

    /// A bit for each of grid_steps that leads to a walkable cell.
    unsigned surroundings(Node node) const {
        const Cell cell = cell_of(node);
        const auto three_in = [&](int row) {
            return static_cast<unsigned>(grid_.rows_.reader().from(row, cell.x - 1));
        };
        const unsigned above = three_in(cell.y - 1);
        const unsigned here = three_in(cell.y);
        const unsigned below = three_in(cell.y + 1);
        const unsigned sides =
            (here >> 2U & 1U) | (below & 2U) | (here & 1U) << 2U | (above & 2U) << 2U;
        return sides | (below & 4U) << 2U | (below & 1U) << 5U | (above & 1U) << 6U |
               (above & 4U) << 5U;
    }

    const Grid& grid_;
    Cell goal_;
    const DangerField* dangers_;
    std::uint64_t* scans_;
    Cost lowest_straight_;
    Cost lowest_diagonal_;
    unsigned allowed_ = 0xFFU;
    bool is_uniform_ = grid_.is_uniform() && dangers_ == nullptr;
    bool can_prune_ = is_uniform_ && grid_.settings_.neighbors == Neighbors::eight;
};

} // namespace wits::detail
