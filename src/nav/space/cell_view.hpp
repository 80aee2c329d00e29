#pragma once

#include <wits/nav/grid.hpp>

#include "nav/space/sparse_cells.hpp"

#include <cstdint>

namespace wits::detail {

/// A hash of a grid's size and settings.
inline std::uint64_t frame_of(const Grid& grid) {
    return hash_state(grid.settings()) ^ hash_state(Cell{grid.width(), grid.height()});
}

/// The cells that one body plans on: a grid as it is, a grid as a Clearance would have it for a
/// large body, or what an agent has learned. It works out each cell when it is asked, so making one
/// costs nothing. It only refers to its source, whose size and settings must not change meanwhile.
class CellView {
public:
    /// For a body that takes up `size` cells a side.
    CellView(const Grid& grid, int size);

    explicit CellView(const SparseCells& learned)
        : learned_(&learned), extent_(learned.size()), settings_(learned.settings()) {}

    /// The grid, if the view shows it as it is. Otherwise null.
    const Grid* whole() const { return size_ == 1 ? grid_ : nullptr; }

    int width() const { return extent_.x; }
    int height() const { return extent_.y; }
    const GridSettings& settings() const { return settings_; }

    // These do what those of a Grid do.

    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < extent_.x && cell.y < extent_.y;
    }
    bool is_walkable(Cell cell) const {
        return whole() != nullptr ? grid_->is_walkable(cell)
                                  : contains(cell) && (walkable_from(cell) & 1U) != 0;
    }
    Terrain at(Cell cell) const;
    float cost_of(Cell cell) const {
        if (is_uniform()) {
            return 1;
        }
        const bool is_stored = whole() != nullptr && inside(*grid_).has_costs() && contains(cell);
        return is_stored ? *inside(*grid_).costs_from(cell) : at(cell).cost;
    }
    Cell cell_at(glm::vec3 point) const { return settings_.cell_at(point); }
    glm::vec3 center_of(Cell cell) const { return settings_.center_of(cell); }
    bool can_walk(glm::vec3 from, glm::vec3 to, float clearance = 0) const;

    /// A bit for each of 32 cells along x, the first lowest, that is set if the cell is walkable.
    /// The first may lie up to 32 cells outside the grid.
    std::uint32_t walkable_from(Cell first) const;

    bool is_uniform() const {
        return grid_ != nullptr ? inside(*grid_).is_uniform() : learned_->is_uniform();
    }
    float lowest_cost() const {
        return grid_ != nullptr ? inside(*grid_).lowest_cost() : learned_->lowest_cost();
    }

    /// As InsideGrid::stamp_around. Learned cells have none, since nothing is derived from them.
    std::uint64_t stamp_around(Cell cell) const {
        return grid_ != nullptr ? inside(*grid_).stamp_around(cell) : 0;
    }

private:
    // It has one of these two.
    const Grid* grid_ = nullptr;
    const SparseCells* learned_ = nullptr;

    int size_ = 1;
    Cell extent_;
    GridSettings settings_;
};

} // namespace wits::detail
