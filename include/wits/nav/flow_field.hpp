#pragma once

#include <wits/nav/danger.hpp>
#include <wits/nav/grid.hpp>
#include <wits/search/detail/open_list.hpp>
#include <wits/search/search.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {

/// The cheapest way from every cell of a grid to the nearest of some goals, for a group to share.
/// It grows outward from the goals under a budget, and a cell that it covers is final.
/// Any number of threads may read it at once.
class FlowField {
public:
    explicit FlowField(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : costs_(memory), marks_(memory), open_(memory) {}

    /// Allocates now what start() would otherwise.
    void reserve(const Grid& grid);

    /// Goals that are not walkable are left out.
    void start(const Grid& grid, std::span<const Cell> goals, const DangerField& dangers = {});

    /// Covers at most `budget` more cells of the grid that start() was given, and returns how many.
    /// If its size has changed, the field ends where it is.
    std::size_t advance(const Grid& grid, std::size_t budget = unlimited);

    /// Whether it covers every cell from which a goal can be reached.
    bool is_complete() const { return open_count_ == 0; }
    bool covers(Cell cell) const;

    // These three are empty or zero where it does not cover the cell.

    /// Of the way to the nearest goal, in cells.
    std::optional<float> cost_from(Cell cell) const;
    /// The cell to step to. On a goal it is the goal itself.
    std::optional<Cell> next_from(Cell cell) const;
    /// Of length 1, toward the center of the next cell. It is zero on a goal.
    glm::vec3 direction_at(glm::vec3 point) const;

    /// Replaces the contents of `cells` with the way to a goal, both ends included, or with
    /// nothing.
    void path(Cell from, CellList& cells, std::size_t max_cells = unlimited) const;

    int width() const { return size_.x; }
    int height() const { return size_.y; }
    const GridSettings& settings() const { return settings_; }

    void fields(Archive& archive);

private:
    std::uint32_t index_of(Cell cell) const;
    void cover(const Grid& grid, std::uint32_t index);
    void reach(Cell cell, float cost, std::uint8_t mark);
    void rebuild_frontier();
    bool has_valid_marks() const;

    Cell size_;
    GridSettings settings_;
    DangerField dangers_;
    std::pmr::vector<float> costs_;
    std::pmr::vector<std::uint8_t> marks_;

    // These follow from the above.
    detail::OpenList<float> open_;
    std::size_t open_count_ = 0;
};

} // namespace wits
