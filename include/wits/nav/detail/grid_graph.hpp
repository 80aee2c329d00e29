#pragma once

#include <wits/nav/grid.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace wits::detail {

/// A grid and a goal, as AStar sees them.
class GridGraph {
public:
    struct Node {
        std::uint16_t x = 0;
        std::uint16_t y = 0;

        friend bool operator==(const Node&, const Node&) = default;
        void fields(Archive& archive) { archive(x, y); }
    };

    /// Costs are integers, so that paths of equal length tie exactly.
    using Cost = std::int64_t;

    // Their ratio is a convergent of √2, right to 15 digits.
    static constexpr Cost straight_cost = 38'613'965;
    static constexpr Cost diagonal_cost = 54'608'393;

    GridGraph(const Grid& grid, Cell goal, float lowest_cost)
        : grid_(grid), goal_(goal), lowest_straight_(scaled(straight_cost, lowest_cost)),
          lowest_diagonal_(scaled(diagonal_cost, lowest_cost)) {
        if (grid.settings_.neighbors == Neighbors::four) {
            lowest_diagonal_ = 2 * lowest_straight_;
            allowed_ = 0x0FU;
        }
    }

    static float lowest_cost_of(const Grid& grid) { return grid.lowest_cost_; }

    std::size_t node_count() const { return grid_.table_size(); }
    std::size_t index_of(Node node) const { return grid_.offset_of({node.x, node.y}); }
    bool is_goal(Node node) const { return Cell{node.x, node.y} == goal_; }

    Cost estimate(Node node) const {
        const Cost across = std::abs(Cost{node.x} - goal_.x);
        const Cost down = std::abs(Cost{node.y} - goal_.y);
        const Cost diagonals = std::min<Cost>(across, down);
        return diagonals * lowest_diagonal_ + (across + down - 2 * diagonals) * lowest_straight_;
    }

    template <class Visit>
    void neighbors(Node node, Visit visit) const {
        for (unsigned open = open_directions(node); open != 0; open &= open - 1) {
            const auto direction = static_cast<std::size_t>(std::countr_zero(open));
            const Node next{static_cast<std::uint16_t>(node.x + steps[direction].x),
                            static_cast<std::uint16_t>(node.y + steps[direction].y)};
            const Cost length = direction < 4 ? straight_cost : diagonal_cost;
            visit(next, grid_.is_uniform() ? length : scaled(length, grid_.costs_[index_of(next)]));
        }
    }

private:
    static constexpr std::array<Cell, 8> steps{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

    static Cost scaled(Cost length, float cost) {
        return static_cast<Cost>(static_cast<double>(length) * static_cast<double>(cost));
    }

    /// One bit for each of `steps`.
    unsigned open_directions(Node node) const {
        const std::uint8_t* here = &grid_.flags_[index_of(node)];
        const std::uint8_t* above = here - grid_.stride();
        const std::uint8_t* below = here + grid_.stride();
        const auto bit = [](std::uint8_t flags, unsigned place) {
            return static_cast<unsigned>(flags & Grid::walkable_flag) << place;
        };
        const unsigned sides = bit(here[1], 0) | bit(below[0], 1) | bit(here[-1], 2) | bit(above[0], 3);
        const unsigned corners = bit(below[1], 0) | bit(below[-1], 1) | bit(above[-1], 2) | bit(above[1], 3);
        const unsigned next_sides = (sides >> 1U) | (sides << 3U);
        return (sides | (corners & sides & next_sides) << 4U) & allowed_;
    }

    const Grid& grid_;
    Cell goal_;
    Cost lowest_straight_;
    Cost lowest_diagonal_;
    unsigned allowed_ = 0xFFU;
};

} // namespace wits::detail
