#include "nav/space/grid_tile.hpp"

#include "nav/space/grid_node_steps.hpp"

#include <algorithm>
#include <numbers>

namespace wits::detail {
namespace {

constexpr int parts_of_a_cell = GridNode::parts_across * GridNode::parts_across;

/// The steps to a cell's neighbors, in the order of their indexes in a tile.
constexpr std::array<Cell, 8> steps_by_index{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A bit for each of those, from rows in which the cell before this one is the lowest bit.
unsigned neighbors_in(std::uint64_t above, std::uint64_t here, std::uint64_t below) {
    return static_cast<unsigned>((above & 7U) | (here & 1U) << 3U | (here & 4U) << 2U |
                                 (below & 7U) << 5U);
}

/// A diagonal needs both cells beside it.
bool may_take_step(unsigned walkable, std::size_t step, Neighbors neighbors) {
    constexpr std::array<unsigned, 8> needs{0x0B, 0x02, 0x16, 0x08, 0x10, 0x68, 0x40, 0xD0};
    const bool is_straight = needs[step] == 1U << step;
    return (walkable & needs[step]) == needs[step] &&
           (is_straight || neighbors == Neighbors::eight);
}

} // namespace

// NOLINTNEXTLINE(*-member-init): parts_ is written wherever divided_ says that it is read.
GridTile::GridTile(const GridNodes& nodes, std::uint32_t tile, const Traveler& traveler)
    : nodes_(nodes), first_(nodes.first_cell_of(tile)) {
    for (std::size_t row = 0; row < wide_side; ++row) {
        const int y = first_.y - 1 + static_cast<int>(row);
        walkable_[row] = nodes.cells().walkable_from({first_.x - 1, y}) |
                         std::uint64_t{nodes.cells().walkable_from({first_.x + 1, y})} << 2U;
    }
    Rows tested{};
    nodes.for_each_shape_near(tile, [&](std::uint32_t index) {
        const LevelShape& shape = nodes.shapes().all()[index];
        if (shape.kind == ShapeKind::area) {
            has_areas_ = true;
        } else {
            divide_cells_near(shape, traveler, tested);
        }
    });
}

void GridTile::divide_cells_near(const LevelShape& shape, const Traveler& traveler, Rows& tested) {
    const CellView& cells = nodes_.cells();
    const UpAxis up = cells.settings().up;
    const GroundBox box = shape.prism.bounds().widened(nodes_.dividing_range());
    const Cell low = cells.cell_at(from_ground(box.low, up));
    const Cell high = cells.cell_at(from_ground(box.high, up));
    for (int y = std::max(low.y, first_.y - 1); y <= std::min(high.y, first_.y + side); ++y) {
        for (int x = std::max(low.x, first_.x - 1); x <= std::min(high.x, first_.x + side); ++x) {
            const Cell cell{x, y};
            if (!is_walkable(cell) || has_bit(tested, cell)) {
                continue;
            }
            const std::uint64_t bit = std::uint64_t{1} << column_of(cell);
            tested[row_of(cell)] |= bit;
            if (nodes_.is_divided(cell)) {
                divided_[row_of(cell)] |= bit;
                ++divided_count_;
                std::uint32_t& open = parts_[index_of(cell)] = 0;
                for (int part = 0; part < parts_of_a_cell; ++part) {
                    open |= nodes_.is_open_part({cell, part}, traveler) ? 1U << part : 0U;
                }
            }
        }
    }
}

float GridTile::cost_of(GridNode node) const {
    return has_areas_ ? nodes_.cost_at(node.cell, nodes_.ground_of(node))
                      : nodes_.cells().cost_of(node.cell);
}

float GridTile::length_between(GridNode a, GridNode b) const {
    constexpr int across = GridNode::parts_across;
    const auto fifths = [&](GridNode node) {
        const int part = node.part == GridNode::whole ? parts_of_a_cell / 2 : node.part;
        return glm::vec2(node.cell.x * across + part % across,
                         node.cell.y * across + part / across);
    };
    return length2(fifths(a) - fifths(b)) * nodes_.cells().settings().cell_size / across;
}

void GridTile::describe(TileGraph& graph) const {
    constexpr std::size_t work_for_cells = 64;
    constexpr std::size_t work_for_a_divided_cell = 48;
    graph.row_length = side;
    graph.work = work_for_cells * (has_areas_ ? 8 : 1) + work_for_a_divided_cell * divided_count_;
    add_cells(graph);
    add_parts(graph);
    graph.index_slots();
    add_plain_edges(graph);

    // Beside a divided cell, each node has edges of its own.
    for (std::uint32_t index = 0; divided_count_ > 0 && index < graph.nodes.size(); ++index) {
        const GridNode node = GridNodes::node_in_tile(first_, graph.nodes[index].slot);
        const std::size_t row = row_of(node.cell);
        const std::uint64_t divided = divided_[row - 1] | divided_[row] | divided_[row + 1];
        if (graph.nodes[index].cost > 0 && (divided >> (column_of(node.cell) - 1) & 7U) != 0) {
            add_own_edges(graph, index, node);
        }
    }
}

/// Every cell is a node, open or not.
void GridTile::add_cells(TileGraph& graph) const {
    graph.nodes.resize(std::size_t{side} * side);
    const Grid* plain = has_areas_ ? nullptr : nodes_.cells().whole();
    const bool costs_one = !has_areas_ && nodes_.cells().is_uniform();
    bool is_even = true;
    std::uint32_t slot = 0;
    for (int y = first_.y; y < first_.y + side; ++y) {
        const std::size_t row = row_of({0, y});
        const std::uint64_t whole = (walkable_[row] & ~divided_[row]) >> 1U;
        const float* costs = plain != nullptr && !costs_one && y < plain->height()
                                 ? inside(*plain).costs_from({first_.x, y})
                                 : nullptr;
        for (int x = 0; x < side; ++x, ++slot) {
            float cost = (whole >> x & 1U) != 0 ? 1.0F : 0.0F;
            if (cost > 0 && !costs_one) {
                cost = costs != nullptr ? costs[x] : cost_of({{first_.x + x, y}});
            }
            graph.nodes[slot] = {.slot = slot, .cost = cost};
            is_even = is_even && cost == graph.nodes.front().cost;
        }
    }
    graph.is_open_square = is_even && graph.nodes.front().cost > 0 && divided_count_ == 0;
}

/// The open parts of the divided cells.
void GridTile::add_parts(TileGraph& graph) const {
    for (int i = 0; divided_count_ > 0 && i < side * side; ++i) {
        const Cell cell{first_.x + i % side, first_.y + i / side};
        for (int part = 0; part < parts_of_a_cell && is_divided(cell); ++part) {
            if (const GridNode node{cell, part}; is_open_part(node)) {
                graph.nodes.push_back({.slot = nodes_.id_of(node).slot, .cost = cost_of(node)});
            }
        }
    }
}

/// Cells whose neighbors are open in the same pattern share their edges.
void GridTile::add_plain_edges(TileGraph& graph) const {
    struct Pattern {
        std::uint16_t first_edge = 0;
        std::uint8_t edge_count = 0;
        bool is_known = false;
    };
    std::array<Pattern, 256> patterns{};
    const GridSettings& settings = nodes_.cells().settings();
    const auto add_pattern = [&](unsigned walkable) {
        Pattern pattern{static_cast<std::uint16_t>(graph.edges.size()), 0, true};
        for (std::size_t i = 0; i < steps_by_index.size(); ++i) {
            if (const Cell step = steps_by_index[i];
                may_take_step(walkable, i, settings.neighbors)) {
                const float cells = step.x * step.y != 0 ? std::numbers::sqrt2_v<float> : 1;
                graph.edges.push_back({step.y * side + step.x, cells * settings.cell_size});
                ++pattern.edge_count;
            }
        }
        return pattern;
    };
    const auto within_tile = [&](std::size_t row) {
        constexpr std::uint64_t own_columns = std::uint64_t{UINT32_MAX} << 1U;
        return row >= 1 && row <= side ? walkable_[row] & own_columns : 0;
    };
    for (std::size_t y = 0; y < side; ++y) {
        const std::array rows{within_tile(y), within_tile(y + 1), within_tile(y + 2)};
        for (std::size_t x = 0; x < side; ++x) {
            TileGraph::Node& node = graph.nodes[y * side + x];
            const unsigned walkable =
                node.cost > 0 ? neighbors_in(rows[0] >> x, rows[1] >> x, rows[2] >> x) : 0;
            if (!patterns[walkable].is_known) {
                patterns[walkable] = add_pattern(walkable);
            }
            node.first_edge = patterns[walkable].first_edge;
            node.edge_count = patterns[walkable].edge_count;
        }
    }
}

void GridTile::add_own_edges(TileGraph& graph, std::uint32_t index, GridNode node) const {
    const auto first = static_cast<std::uint32_t>(graph.edges.size());
    const auto add = [&](GridNode next) {
        if (holds(next.cell)) {
            const std::uint32_t other = *graph.node_at(nodes_.id_of(next).slot);
            graph.edges.push_back(
                {static_cast<std::int32_t>(other) - static_cast<std::int32_t>(index),
                 length_between(node, next)});
        }
    };
    if (node.part == GridNode::whole) {
        for_each_step_from_whole(*this, node.cell, nodes_.cells().settings().neighbors, add);
    } else {
        for_each_step_from_part(*this, node, add);
    }
    std::sort(
        graph.edges.begin() + static_cast<std::ptrdiff_t>(first), graph.edges.end(),
        [](const TileGraph::Edge& a, const TileGraph::Edge& b) { return a.offset < b.offset; });
    graph.nodes[index].first_edge = first;
    graph.nodes[index].edge_count = static_cast<std::uint8_t>(graph.edges.size() - first);
}

} // namespace wits::detail
