// Where paths leave a tile of a grid. The choice depends only on what lies along the border, so the
// tiles on both sides make the same one. Places along a border are in fifths of a cell.

#include <wits/core/detail/compiler.hpp>

#include "nav/space/grid_node_steps.hpp"
#include "nav/space/grid_tile.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wits::detail {
namespace {

constexpr int fifths_a_cell = GridNode::parts_across;
constexpr int widest_with_one_exit = 6 * fifths_a_cell;
constexpr int most_between_exits = 8 * fifths_a_cell;

} // namespace

void GridTile::add_exits(TileGraph& graph) const {
    for (const Cell outward : std::span(grid_steps).first(4)) {
        add_exits_toward(outward, graph);
    }
    const int stride = divided_count_ > 0 ? 1 : side - 1; // Otherwise only corners have any.
    for (int y = 0; y < side; y += stride) {
        for (int x = 0; x < side; x += y == 0 || y == side - 1 ? stride : side - 1) {
            add_diagonal_exits({first_.x + x, first_.y + y}, graph);
        }
    }
}

WITS_ALWAYS_INLINE std::optional<GridTile::Crossing> GridTile::crossing_at(Cell outward,
                                                                           int fifth) const {
    const auto node_at = [&](Cell cell, int depth) -> std::optional<GridNode> {
        const int along = fifth % fifths_a_cell;
        const GridNode part{cell, outward.x != 0 ? along * fifths_a_cell + depth
                                                 : depth * fifths_a_cell + along};
        if (is_whole(cell)) {
            return GridNode{cell};
        }
        return is_open_part(part) ? std::optional(part) : std::nullopt;
    };
    const bool is_onward = outward.x + outward.y > 0;
    const int edge = is_onward ? side - 1 : 0;
    const int along = fifth / fifths_a_cell;
    const Cell cell = cell_after(first_, outward.x != 0 ? Cell{edge, along} : Cell{along, edge});
    const std::optional<GridNode> own = node_at(cell, is_onward ? fifths_a_cell - 1 : 0);
    const std::optional<GridNode> other =
        node_at(cell_after(cell, outward), is_onward ? 0 : fifths_a_cell - 1);
    return own && other ? std::optional(Crossing{*own, *other}) : std::nullopt;
}

/// An opening is a stretch of the border that can be crossed anywhere.
void GridTile::add_exits_toward(Cell outward, TileGraph& graph) const {
    const int stride = divided_count_ > 0 ? 1 : fifths_a_cell;
    int first = 0;
    for (int fifth = 0; fifth <= side * fifths_a_cell; fifth += stride) {
        if (fifth == side * fifths_a_cell || !crossing_at(outward, fifth)) {
            if (fifth > first) {
                add_exits_of_opening(outward, first, fifth - 1, graph);
            }
            first = fifth + stride;
        }
    }
}

/// A narrow one gets an exit in the middle. A wide one gets one at each end, since paths hug
/// corners, and more between. Each moves to the cheapest crossing near it, so no road is missed.
void GridTile::add_exits_of_opening(Cell outward, int first, int last, TileGraph& graph) const {
    const int width = last - first;
    const int gaps =
        width < widest_with_one_exit ? 0 : (width + most_between_exits - 1) / most_between_exits;
    const bool is_even = !has_areas_ && nodes_.cells().is_uniform();
    const int range = is_even ? 0 : width / std::max(gaps, 1) / 2;
    for (int i = 0; i <= gaps; ++i) {
        const int usual = first + (gaps > 0 ? width * i / gaps : width / 2);
        std::optional<Crossing> best;
        std::pair<float, int> best_rank;
        for (int cells = -(range + fifths_a_cell - 1) / fifths_a_cell;
             (cells - 1) * fifths_a_cell < range; ++cells) {
            const Crossing crossing =
                *crossing_at(outward, std::clamp(usual + cells * fifths_a_cell, first, last));
            const std::pair rank(cost_of(crossing.own) + cost_of(crossing.other), std::abs(cells));
            if (!best || rank < best_rank) {
                best = crossing;
                best_rank = rank;
            }
        }
        WITS_ASSERT(best.has_value(), "the usual crossing is always among those tried");
        add_exit(*best, graph);
    }
}

/// A diagonal step over the border counts at a corner of the tile, and wherever two straight steps
/// cannot stand in for it.
void GridTile::add_diagonal_exits(Cell cell, TileGraph& graph) const {
    if (is_whole(cell)) {
        for_each_step_from_whole(*this, cell, nodes_.cells().settings().neighbors,
                                 [&](GridNode next) {
                                     const Cell across{next.cell.x, cell.y};
                                     const Cell along{cell.x, next.cell.y};
                                     const bool is_diagonal = across != cell && along != cell;
                                     if (is_diagonal && !holds(next.cell) &&
                                         ((!holds(across) && !holds(along)) ||
                                          (is_divided(across) && is_divided(along)))) {
                                         add_exit({{cell}, next}, graph);
                                     }
                                 });
    }
    for (int part = 0; part < fifths_a_cell * fifths_a_cell && is_divided(cell); ++part) {
        const GridNode node{cell, part};
        for (const Cell step : std::span(grid_steps).last(4)) {
            const GridNode next = part_after(node, step);
            if (!holds(next.cell) && is_open_part(node) && is_open_part(next) &&
                !is_open_part(part_after(node, {step.x, 0})) &&
                !is_open_part(part_after(node, {0, step.y}))) {
                add_exit({node, next}, graph);
            }
        }
    }
}

void GridTile::add_exit(const Crossing& crossing, TileGraph& graph) const {
    const std::uint32_t node = *graph.node_at(nodes_.id_of(crossing.own).slot);
    const AreaId other = nodes_.id_of(crossing.other);
    if (graph.exits.empty() || graph.exits.back().node != node ||
        graph.exits.back().other != other) {
        graph.exits.push_back(
            {node, other, length_between(crossing.own, crossing.other) * graph.nodes[node].cost});
    }
}

} // namespace wits::detail
