#pragma once

#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include "nav/space/cell_view.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// One observer's own idea of a grid. It starts all open, and fills in as the observer sees it. It
/// takes memory only for the tiles in which it has found something.
class MapMemory {
public:
    explicit MapMemory(std::pmr::memory_resource* memory)
        : cells_(memory), fresh_walls_(memory), doubted_(memory) {}

    /// Forgets all, and takes the size and the place of the true grid.
    void reset(const CellView& truth);

    /// Learns the cells within a distance, whichever way it faces.
    void touch(const CellView& truth, glm::vec3 position, float distance);

    /// Learns the cells in the central cone of its sight, up to 64 cells away. Returns how many
    /// rays that took.
    std::size_t look(const CellView& truth, const World& world, const Sight& sight,
                     const Entity& body);

    /// For when it knows of no way: takes each wall that it learned of before the last settle() as
    /// passable at a high cost, until it sees it again. Returns whether there was any.
    bool doubt();

    /// Believes again in the walls that it still doubts.
    void settle();

    const SparseCells& cells() const { return cells_; }

    /// The same as a whole Grid. The first call makes that, and it is kept up to date from then on.
    const Grid& as_grid(std::pmr::memory_resource* memory);

    /// It counts every change to the cells.
    std::uint64_t revision() const { return revision_; }
    void note_change() { ++revision_; }

    void fields(Archive& archive);

private:
    /// Calls `visit(cell, offset)` for each cell near a point that it has wrong. The offset is from
    /// there to a point just outside the cell.
    template <class Visit>
    void for_each_error(const CellView& truth, glm::vec3 position, float distance,
                        Visit visit) const;

    void set(Cell cell, const Terrain& terrain);
    void learn(const CellView& truth, Cell cell);
    void repaint_grid();

    SparseCells cells_;

    // Both are in order of rows and then columns.
    CellList fresh_walls_; ///< Those that it has learned of since the last settle().
    CellList doubted_;

    std::uint64_t revision_ = 0;
    std::optional<Grid> grid_; ///< It follows from the cells.
};

} // namespace wits::detail
