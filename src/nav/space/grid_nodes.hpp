#pragma once

#include "nav/space/cell_view.hpp"
#include "nav/space/level_shapes.hpp"

#include <cstdint>

namespace wits::detail {

/// A point of a grid's graph: the center of a cell, or of one of its 5 x 5 parts.
struct GridNode {
    static constexpr int parts_across = 5;
    static constexpr int whole = -1;

    Cell cell{};
    int part = whole; ///< Its row in the cell times five, plus its column.
};

/// The graph of a grid that has shapes on it. Shapes need not follow the cells, so each cell near
/// one that can stop a body is divided into parts. A gap is then found wherever it lies, if it is a
/// fifth of a cell wider than the body.
///
/// It stores nothing, and works out each node from the shapes near it.
class GridNodes {
public:
    static constexpr int tile_side = InsideGrid::tile_side;

    /// `cells` are those for bodies of `size` cells.
    GridNodes(const CellView& cells, int size, const LevelShapes& shapes)
        : cells_(cells), size_(size), shapes_(shapes) {}

    const CellView& cells() const { return cells_; }
    const LevelShapes& shapes() const { return shapes_; }

    /// On a grid of this width.
    static AreaId id_of(int width, GridNode node) {
        const auto x = static_cast<std::uint32_t>(node.cell.x);
        const auto y = static_cast<std::uint32_t>(node.cell.y);
        constexpr auto side = static_cast<std::uint32_t>(tile_side);
        return {y / side * static_cast<std::uint32_t>(InsideGrid::tiles_along(width)) + x / side,
                (static_cast<std::uint32_t>(node.part + 1) * side + y % side) * side + x % side};
    }
    AreaId id_of(GridNode node) const { return id_of(cells_.width(), node); }

    /// For a tile that begins at `first`.
    static GridNode node_in_tile(Cell first, std::uint32_t slot) {
        constexpr auto side = static_cast<std::uint32_t>(tile_side);
        return {{first.x + static_cast<int>(slot % side),
                 first.y + static_cast<int>(slot / side % side)},
                static_cast<int>(slot / side / side) - 1};
    }
    GridNode node_of(AreaId area) const;

    glm::vec2 ground_of(GridNode node) const;
    glm::vec3 point_of(GridNode node) const;
    Place place_of(GridNode node) const { return {point_of(node), id_of(node)}; }

    /// In steps of a twentieth of a cell, rounded down.
    float standard_radius(float radius) const;

    /// How far a path keeps a body's center from the shapes that stop it.
    float shape_clearance(const Traveler& traveler) const;

    /// The same for the unwalkable cells of the grid for its size.
    float cell_clearance(const Traveler& traveler) const;

    /// Of a unit of length, at a point in this cell.
    float cost_at(Cell cell, glm::vec2 point) const;

    /// A cell is divided if a shape that can stop a body comes this near to its center.
    float dividing_range() const;
    bool is_divided(Cell cell) const;
    bool is_open_part(GridNode node, const Traveler& traveler) const;

    /// Visits the nodes of one cell that are open.
    void for_each_in(Cell cell, const Traveler& traveler, FunctionRef<void(GridNode)> visit) const;

    void for_each_neighbor(GridNode node, const Traveler& traveler,
                           FunctionRef<void(GridNode)> visit) const;

    std::uint32_t tile_count() const;
    Cell first_cell_of(std::uint32_t tile) const;
    GroundBox tile_bounds(std::uint32_t tile) const;
    std::uint64_t tile_stamp(std::uint32_t tile) const;

    /// Visits the shapes that may bear on a tile, or on the cells round it.
    void for_each_shape_near(std::uint32_t tile, FunctionRef<void(std::uint32_t)> visit) const;

private:
    float cell_size() const { return cells_.settings().cell_size; }

    CellView cells_;
    int size_;
    const LevelShapes& shapes_;
};

} // namespace wits::detail
