#pragma once

#include "nav/space/grid_nodes.hpp"
#include "nav/space/tile_graph.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace wits::detail {

/// What is open to one traveler in one tile of a grid, and in the ring of cells round that. It asks
/// the shapes once about each node, where GridNodes asks them at every step.
class GridTile {
public:
    static constexpr int side = GridNodes::tile_side;

    GridTile(const GridNodes& nodes, std::uint32_t tile, const Traveler& traveler);

    /// Fills in all of an empty graph but its exits.
    void describe(TileGraph& graph) const;

    /// Adds those.
    void add_exits(TileGraph& graph) const;

    // These take cells of the tile or of its ring.

    bool is_walkable(Cell cell) const { return has_bit(walkable_, cell); }
    bool is_divided(Cell cell) const { return has_bit(divided_, cell); }
    bool is_open_part(GridNode node) const {
        return is_divided(node.cell) && (parts_[index_of(node.cell)] >> node.part & 1U) != 0;
    }

private:
    static constexpr std::size_t wide_side = side + 2;
    using Rows = std::array<std::uint64_t, wide_side>; ///< With a bit for each cell.

    /// The two nodes between which a body crosses the tile's border.
    struct Crossing {
        GridNode own;
        GridNode other;
    };

    std::size_t row_of(Cell cell) const { return static_cast<std::size_t>(cell.y - first_.y) + 1; }
    std::size_t column_of(Cell cell) const {
        return static_cast<std::size_t>(cell.x - first_.x) + 1;
    }
    std::size_t index_of(Cell cell) const { return row_of(cell) * wide_side + column_of(cell); }
    bool has_bit(const Rows& rows, Cell cell) const {
        return (rows[row_of(cell)] >> column_of(cell) & 1U) != 0;
    }
    bool is_whole(Cell cell) const { return is_walkable(cell) && !is_divided(cell); }
    bool holds(Cell cell) const {
        return cell.x >= first_.x && cell.y >= first_.y && cell.x < first_.x + side &&
               cell.y < first_.y + side;
    }

    void divide_cells_near(const LevelShape& shape, const Traveler& traveler, Rows& tested);
    float cost_of(GridNode node) const;
    float length_between(GridNode a, GridNode b) const;

    void add_cells(TileGraph& graph) const;
    void add_parts(TileGraph& graph) const;
    void add_plain_edges(TileGraph& graph) const;
    void add_own_edges(TileGraph& graph, std::uint32_t index, GridNode node) const;

    std::optional<Crossing> crossing_at(Cell outward, int fifth) const;
    void add_exits_toward(Cell outward, TileGraph& graph) const;
    void add_exits_of_opening(Cell outward, int first, int last, TileGraph& graph) const;
    void add_diagonal_exits(Cell cell, TileGraph& graph) const;
    void add_exit(const Crossing& crossing, TileGraph& graph) const;

    const GridNodes& nodes_;
    Cell first_;
    Rows walkable_{};
    Rows divided_{};
    std::array<std::uint32_t, wide_side * wide_side> parts_; ///< The open ones, of divided cells.
    std::size_t divided_count_ = 0;
    bool has_areas_ = false;
};

} // namespace wits::detail
