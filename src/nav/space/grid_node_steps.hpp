#pragma once

// The steps between the nodes of a grid. A `Floor` says what is where, with `is_walkable(cell)`,
// `is_divided(cell)` and `is_open_part(node)`.

#include <wits/nav/detail/grid_graph.hpp>

#include "nav/space/grid_nodes.hpp"

#include <span>

namespace wits::detail {

inline Cell cell_after(Cell cell, Cell step) { return {cell.x + step.x, cell.y + step.y}; }

/// A divided cell is entered from the side, at any of the parts along that side.
template <class Floor, class Visit>
void for_each_step_from_whole(const Floor& floor, Cell cell, Neighbors neighbors, Visit visit) {
    constexpr int across = GridNode::parts_across;
    for (const Cell step : std::span(grid_steps).first(neighbors == Neighbors::eight ? 8 : 4)) {
        const Cell next = cell_after(cell, step);
        if (!floor.is_walkable(next) || !floor.is_walkable({next.x, cell.y}) ||
            !floor.is_walkable({cell.x, next.y})) {
            continue;
        }
        if (!floor.is_divided(next)) {
            visit(GridNode{next});
            continue;
        }
        for (int along = 0; along < across && step.x * step.y == 0; ++along) {
            const int column = step.x == 0 ? along : 2 - 2 * step.x;
            const int row = step.y == 0 ? along : 2 - 2 * step.y;
            if (const GridNode part{next, row * across + column}; floor.is_open_part(part)) {
                visit(part);
            }
        }
    }
}

/// The part that lies one step from another, in the same cell or the next.
inline GridNode part_after(GridNode node, Cell step) {
    constexpr int across = GridNode::parts_across;
    // Counted from the first part of the cell before, so that they are never negative.
    const int column = node.part % across + step.x + across;
    const int row = node.part / across + step.y + across;
    return {cell_after(node.cell, {column / across - 1, row / across - 1}),
            row % across * across + column % across};
}

template <class Floor, class Visit>
void for_each_step_from_part(const Floor& floor, GridNode node, Visit visit) {
    for (const Cell step : grid_steps) {
        const GridNode next = part_after(node, step);
        if (!floor.is_walkable(next.cell)) {
            continue;
        }
        if (next.cell != node.cell && !floor.is_divided(next.cell)) {
            if (step.x * step.y == 0) {
                visit(GridNode{next.cell});
            }
        } else if (floor.is_open_part(next)) {
            visit(next);
        }
    }
}

} // namespace wits::detail
