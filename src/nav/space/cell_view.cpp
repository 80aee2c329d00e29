#include "nav/space/cell_view.hpp"

#include "nav/raster.hpp"

#include <algorithm>

namespace wits::detail {

CellView::CellView(const Grid& grid, int size)
    : grid_(&grid), size_(size), extent_{grid.width(), grid.height()}, settings_(grid.settings()) {
    if (size > 1) {
        const float shift = static_cast<float>(size - 1) / 2 * settings_.cell_size;
        settings_.origin += from_ground(glm::vec2(shift), settings_.up);
    }
}

Terrain CellView::at(Cell cell) const {
    if (grid_ == nullptr) {
        return learned_->at(cell);
    }
    Terrain square = grid_->at(cell);
    if (size_ > 1 && square.walkable) {
        square.walkable = is_walkable(cell);
        for (int i = 1; i < size_ * size_ && square.walkable && !is_uniform(); ++i) {
            square.cost =
                std::max(square.cost, grid_->at({cell.x + i % size_, cell.y + i / size_}).cost);
        }
    }
    return square;
}

std::uint32_t CellView::walkable_from(Cell first) const {
    if (grid_ == nullptr) {
        return learned_->walkable_from(first);
    }
    if (first.y < 0 || first.y + size_ > extent_.y || first.x >= extent_.x) {
        return 0;
    }
    const BitPlane::Reader rows = inside(*grid_).rows().reader();
    std::uint64_t columns = rows.from(first.y, first.x);
    for (int i = 1; i < size_; ++i) {
        columns &= rows.from(first.y + i, first.x);
    }
    std::uint64_t squares = columns;
    for (int i = 1; i < size_; ++i) {
        squares &= columns >> i;
    }
    return static_cast<std::uint32_t>(squares);
}

bool CellView::can_walk(glm::vec3 from, glm::vec3 to, float clearance) const {
    if (whole() != nullptr) {
        return grid_->can_walk(from, to, clearance);
    }
    if (!contains(cell_at(from)) || !contains(cell_at(to)) || !math::is_non_negative(clearance)) {
        return false;
    }
    const auto has_obstacle = [&](int row, int first, int last) {
        for (int x = first; x <= last; x += 32) {
            if ((~walkable_from({x, row}) << std::max(x + 31 - last, 0)) != 0) {
                return true;
            }
        }
        return false;
    };
    const double margin = static_cast<double>(clearance) / static_cast<double>(settings_.cell_size);
    return !any_row_along(in_cells(from, settings_), in_cells(to, settings_), margin, extent_.x,
                          extent_.y, has_obstacle);
}

} // namespace wits::detail
