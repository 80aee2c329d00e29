#include <wits/nav/grid.hpp>

#include "nav/cost.hpp"
#include "nav/raster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace wits {
namespace {

using detail::in_cells;
using detail::is_valid_cost;

/// A cell's part in a stamp, which is 0 for open floor.
std::uint64_t hash_of_cell(Cell cell, const Terrain& terrain) {
    const std::uint64_t kind = std::uint64_t{std::bit_cast<std::uint32_t>(terrain.cost)} << 2U |
                               (terrain.walkable ? 1U : 0U) | (terrain.opaque ? 2U : 0U);
    const int place = cell.y * Grid::max_side + cell.x;
    return terrain == Terrain{} ? 0 : detail::scramble(kind << 26U | static_cast<unsigned>(place));
}

/// Far enough outside any grid, and small enough for integer path costs.
int cell_coordinate(double value) {
    constexpr double limit = 1 << 24;
    return detail::round_down(value > -limit ? std::min(value, limit) : -limit);
}

} // namespace

Cell GridSettings::cell_at(glm::vec3 point) const {
    const glm::dvec2 place = in_cells(point, *this);
    return {cell_coordinate(place.x), cell_coordinate(place.y)};
}

glm::vec3 GridSettings::center_of(Cell cell) const {
    const glm::vec2 place(static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.y) + 0.5F);
    return math::advance(origin, from_ground(place, up), cell_size);
}

Result<Grid> Grid::build(int width, int height, const GridSettings& settings) {
    if (width < 1 || height < 1 || width > max_side || height > max_side) {
        return Error(
            ErrorCode::invalid_value,
            fmt::format("a grid is 1 to {} cells a side, not {} x {}", max_side, width, height));
    }
    Grid grid;
    if (auto placed = grid.set_settings(settings); !placed) {
        return placed.error();
    }
    grid.width_ = width;
    grid.height_ = height;
    grid.clear();
    return grid;
}

void Grid::clear() {
    flags_.assign(empty() ? 0 : table_size(), 0);
    for (int y = 0; y < height_; ++y) {
        std::fill_n(&flags_[offset_of({0, y})], width_, walkable_flag);
    }
    costs_.clear();
    weighted_count_ = 0;
    lowest_cost_ = 1;
    reset_summaries();
}

/// To those of open floor.
void Grid::reset_summaries() {
    using detail::InsideGrid;
    rows_.reset(height_, width_, true);
    columns_.reset(width_, height_, true);
    opaque_count_ = 0;
    fingerprint_ = 0;
    const int tiles = InsideGrid::tiles_along(width_) * InsideGrid::tiles_along(height_);
    stamps_.assign(static_cast<std::size_t>(tiles), 0);
}

void Grid::index_cells() {
    reset_summaries();
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (const Terrain terrain = at({x, y}); terrain != Terrain{}) {
                rows_.set(y, x, terrain.walkable);
                columns_.set(x, y, terrain.walkable);
                opaque_count_ += terrain.opaque ? 1U : 0U;
                add_to_stamps({x, y}, hash_of_cell({x, y}, terrain));
            }
        }
    }
}

/// A stamp is a sum, so it does not depend on the order of the changes.
void Grid::add_to_stamps(Cell cell, std::uint64_t change) {
    using detail::InsideGrid;
    const auto tile_of = [](int place, int count) {
        return std::clamp(place, 0, count - 1) / InsideGrid::tile_side;
    };
    constexpr int margin = InsideGrid::stamp_margin;
    for (int y = tile_of(cell.y - margin, height_); y <= tile_of(cell.y + margin, height_); ++y) {
        for (int x = tile_of(cell.x - margin, width_); x <= tile_of(cell.x + margin, width_); ++x) {
            const int tile = y * InsideGrid::tiles_along(width_) + x;
            stamps_[static_cast<std::size_t>(tile)] += change;
        }
    }
    fingerprint_ += change;
}

Result<void> Grid::set_settings(const GridSettings& settings) {
    if (!math::is_positive(settings.cell_size)) {
        return detail::invalid("a grid's cell_size must be a number above zero");
    }
    if (!math::is_valid(settings.origin)) {
        return detail::invalid("a grid's origin cannot be NaN, infinite or beyond 1e12");
    }
    settings_ = settings;
    return {};
}

Terrain Grid::at(Cell cell) const {
    if (!contains(cell)) {
        return {.walkable = false};
    }
    const std::size_t offset = offset_of(cell);
    return {.walkable = (flags_[offset] & walkable_flag) != 0,
            .opaque = (flags_[offset] & opaque_flag) != 0,
            .cost = costs_.empty() ? 1 : costs_[offset]};
}

Result<void> Grid::set(Cell cell, const Terrain& terrain) {
    if (!contains(cell)) {
        return Error::literal(ErrorCode::not_found, "the cell is outside the grid");
    }
    if (!is_valid_cost(terrain.cost)) {
        return detail::invalid("a cell's cost must be from 0.001 to 1000");
    }
    add_to_stamps(cell, hash_of_cell(cell, terrain) - hash_of_cell(cell, at(cell)));
    const std::size_t offset = offset_of(cell);
    opaque_count_ -= (flags_[offset] & opaque_flag) != 0 ? 1U : 0U;
    opaque_count_ += terrain.opaque ? 1U : 0U;
    flags_[offset] = static_cast<std::uint8_t>((terrain.walkable ? walkable_flag : 0) |
                                               (terrain.opaque ? opaque_flag : 0));
    rows_.set(cell.y, cell.x, terrain.walkable);
    columns_.set(cell.x, cell.y, terrain.walkable);
    if (costs_.empty() && terrain.cost == 1) {
        return {};
    }
    costs_.resize(flags_.size(), 1);
    weighted_count_ -= costs_[offset] != 1 ? 1U : 0U;
    weighted_count_ += terrain.cost != 1 ? 1U : 0U;
    costs_[offset] = terrain.cost;
    lowest_cost_ = is_uniform() ? 1 : std::min(lowest_cost_, terrain.cost);
    return {};
}

bool Grid::blocks_sight(glm::vec3 from, glm::vec3 to) const {
    if (!math::is_valid(from) || !math::is_valid(to)) {
        return true;
    }
    if (is_transparent()) {
        return false;
    }
    const auto has_opaque = [&](int row, int first, int last) {
        const std::uint8_t* cells = &flags_[offset_of({0, row})];
        return std::any_of(cells + first, cells + last + 1,
                           [](std::uint8_t flags) { return (flags & opaque_flag) != 0; });
    };
    return detail::any_row_along(in_cells(from, settings_), in_cells(to, settings_), 0, width_,
                                 height_, has_opaque);
}

bool Grid::can_walk(glm::vec3 from, glm::vec3 to, float clearance, float highest_cost) const {
    const glm::dvec2 a = in_cells(from, settings_);
    const glm::dvec2 b = in_cells(to, settings_);
    const Cell start{cell_coordinate(a.x), cell_coordinate(a.y)};
    const Cell end{cell_coordinate(b.x), cell_coordinate(b.y)};
    if (!contains(start) || !contains(end) || !math::is_non_negative(clearance)) {
        return false;
    }
    const detail::BitPlane::Reader rows = rows_.reader();
    const auto has_obstacle = [&](int row, int first, int last) {
        if (highest_cost >= 1000 && last - first < detail::BitPlane::span) {
            return ~rows.from(row, first) << (63 + first - last) != 0;
        }
        for (std::size_t i = offset_of({first, row}); i <= offset_of({last, row}); ++i) {
            const float cost = costs_.empty() ? 1 : costs_[i];
            if ((flags_[i] & walkable_flag) == 0 || cost > highest_cost) {
                return true;
            }
        }
        return false;
    };
    if (clearance == 0 && start == end) {
        return !has_obstacle(start.y, start.x, start.x);
    }
    const double margin = static_cast<double>(clearance) / static_cast<double>(settings_.cell_size);
    return !detail::any_row_along(a, b, margin, width_, height_, has_obstacle);
}

/// For tables of the right size.
bool Grid::has_valid_cells() const {
    std::uint32_t weighted = 0;
    for (std::size_t i = 0; i < flags_.size(); ++i) {
        const Cell cell{static_cast<int>(i % stride()) - 1, static_cast<int>(i / stride()) - 1};
        const float cost = costs_.empty() ? 1 : costs_[i];
        const bool is_well_formed = contains(cell) ? flags_[i] <= (walkable_flag | opaque_flag) &&
                                                         is_valid_cost(cost) && cost >= lowest_cost_
                                                   : flags_[i] == 0 && cost == 1;
        if (!is_well_formed) {
            return false;
        }
        weighted += cost != 1 ? 1U : 0U;
    }
    return weighted == weighted_count_ && is_valid_cost(lowest_cost_) && lowest_cost_ <= 1;
}

void Grid::fields(Archive& archive) {
    archive(width_, height_, settings_, flags_, costs_, weighted_count_, lowest_cost_);
    if (!archive.is_reading()) {
        return;
    }
    const bool has_size = width_ >= 1 && height_ >= 1 && width_ <= max_side && height_ <= max_side;
    const bool costs_fit = costs_.size() == flags_.size() || (costs_.empty() && is_uniform());
    const bool cells_fit = has_size ? flags_.size() == table_size() : width_ == 0 && height_ == 0;
    const auto is_well_formed = [&] { return set_settings(settings_) && has_valid_cells(); };
    if (!costs_fit || !cells_fit || !archive.expect(is_well_formed)) {
        *this = Grid();
        archive.reject();
    }
    index_cells();
}

} // namespace wits
