#pragma once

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
    static constexpr int tile_side = 32;

    /// `grid` is that for bodies of `size` cells.
    GridNodes(const Grid& grid, int size, const LevelShapes& shapes)
        : grid_(grid), size_(size), shapes_(shapes) {}

    static AreaId id_of(const Grid& grid, GridNode node);
    AreaId id_of(GridNode node) const { return id_of(grid_, node); }
    GridNode node_of(AreaId area) const;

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

    /// Visits the nodes of one cell that are open.
    void for_each_in(Cell cell, const Traveler& traveler, FunctionRef<void(GridNode)> visit) const;
    void for_each_neighbor(GridNode node, const Traveler& traveler,
                           FunctionRef<void(GridNode)> visit) const;

    std::uint32_t tile_count() const;
    std::uint64_t tile_stamp(std::uint32_t tile) const;
    void for_each_join(std::uint32_t tile, const Traveler& traveler,
                       FunctionRef<void(AreaId, AreaId)> visit) const;

private:
    struct CellRange {
        Cell first;
        Cell last;
    };

    float cell_size() const { return grid_.settings().cell_size; }
    glm::vec2 ground_of(GridNode node) const;
    CellRange cells_of(std::uint32_t tile) const;

    /// A cell is divided if such a shape comes this near to its center.
    float dividing_range() const;
    bool is_divided(Cell cell) const;
    bool is_open_part(GridNode node, const Traveler& traveler) const;

    /// Visits the shapes that may divide these cells or their neighbors.
    template <class Visit>
    void for_each_barrier_near(const CellRange& cells, Visit visit) const;

    void visit_from_whole(Cell cell, const Traveler& traveler,
                          FunctionRef<void(GridNode)> visit) const;
    void visit_from_part(GridNode node, const Traveler& traveler,
                         FunctionRef<void(GridNode)> visit) const;

    const Grid& grid_;
    int size_;
    const LevelShapes& shapes_;
};

} // namespace wits::detail
