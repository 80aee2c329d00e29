#include "nav/space/sparse_cells.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "nav/cost.hpp"

#include <algorithm>

namespace wits::detail {

void SparseCells::reset(Cell size, const GridSettings& settings) {
    size_ = size;
    settings_ = settings;
    tiles_.clear();
    costs_.clear();
    weighted_count_ = 0;
    lowest_cost_ = 1;
}

std::uint32_t SparseCells::key_of(Cell cell) {
    return static_cast<std::uint32_t>(cell.y / side * Grid::max_side + cell.x / side);
}

Cell SparseCells::corner_of(const Tile& tile) {
    return {static_cast<int>(tile.key % Grid::max_side) * side,
            static_cast<int>(tile.key / Grid::max_side) * side};
}

const SparseCells::Tile* SparseCells::find(Cell cell) const {
    const std::uint32_t key = key_of(cell);
    const auto found = std::partition_point(tiles_.begin(), tiles_.end(),
                                            [&](const Tile& tile) { return tile.key < key; });
    return found != tiles_.end() && found->key == key ? &*found : nullptr;
}

Terrain SparseCells::terrain_in(const Tile& tile, Cell cell) const {
    const auto row = static_cast<std::size_t>(cell.y % side);
    const auto column = static_cast<std::size_t>(cell.x % side);
    return {.walkable = (tile.blocked[row] >> column & 1U) == 0,
            .opaque = (tile.opaque[row] >> column & 1U) != 0,
            .cost =
                tile.first_cost != no_costs ? costs_[tile.first_cost + row * side + column] : 1};
}

Terrain SparseCells::at(Cell cell) const {
    if (!contains(cell)) {
        return {.walkable = false};
    }
    const Tile* tile = find(cell);
    return tile != nullptr ? terrain_in(*tile, cell) : Terrain{};
}

void SparseCells::set(Cell cell, const Terrain& terrain) {
    const std::uint32_t key = key_of(cell);
    auto tile = std::partition_point(tiles_.begin(), tiles_.end(),
                                     [&](const Tile& each) { return each.key < key; });
    if (tile == tiles_.end() || tile->key != key) {
        tile = tiles_.insert(tile, {key});
    }
    const auto row = static_cast<std::size_t>(cell.y % side);
    const auto column = static_cast<std::size_t>(cell.x % side);
    const std::uint32_t bit = 1U << column;
    tile->blocked[row] = (tile->blocked[row] & ~bit) | (terrain.walkable ? 0 : bit);
    tile->opaque[row] = (tile->opaque[row] & ~bit) | (terrain.opaque ? bit : 0);

    if (tile->first_cost == no_costs && terrain.cost != 1) {
        tile->first_cost = static_cast<std::uint32_t>(costs_.size());
        costs_.resize(costs_.size() + cells_a_tile, 1);
    }
    if (tile->first_cost != no_costs) {
        float& cost = costs_[tile->first_cost + row * side + column];
        weighted_count_ -= cost != 1 ? 1U : 0U;
        weighted_count_ += terrain.cost != 1 ? 1U : 0U;
        cost = terrain.cost;
        lowest_cost_ = is_uniform() ? 1 : std::min(lowest_cost_, cost);
    }
}

/// For the first cell of a row of a tile.
std::uint32_t SparseCells::walkable_in_tile(Cell first) const {
    if (!contains(first)) {
        return 0;
    }
    const Tile* tile = find(first);
    const std::uint32_t on_grid = ~0U >> std::max(first.x + side - size_.x, 0);
    return on_grid &
           ~(tile != nullptr ? tile->blocked[static_cast<std::size_t>(first.y % side)] : 0);
}

std::uint32_t SparseCells::walkable_from(Cell first) const {
    const int skipped = first.x & (side - 1);
    const Cell start{first.x - skipped, first.y};
    const std::uint64_t both =
        walkable_in_tile(start) | std::uint64_t{walkable_in_tile({start.x + side, start.y})} << 32U;
    return static_cast<std::uint32_t>(both >> skipped);
}

void SparseCells::for_each_set(FunctionRef<void(Cell, const Terrain&)> visit) const {
    for (const Tile& tile : tiles_) {
        const Cell corner = corner_of(tile);
        for (int y = corner.y; y < std::min(corner.y + side, size_.y); ++y) {
            for (int x = corner.x; x < std::min(corner.x + side, size_.x); ++x) {
                if (const Terrain terrain = terrain_in(tile, {x, y}); terrain != Terrain{}) {
                    visit({x, y}, terrain);
                }
            }
        }
    }
}

bool SparseCells::is_well_formed() const {
    const auto fits = [&](const Tile& tile) {
        return tile.key / Grid::max_side < Grid::max_side && contains(corner_of(tile)) &&
               (tile.first_cost == no_costs ||
                std::size_t{tile.first_cost} + cells_a_tile <= costs_.size());
    };
    const auto is_not_before = [](const Tile& a, const Tile& b) { return a.key >= b.key; };
    const auto is_allowed = [&](float cost) { return is_valid_cost(cost) && cost >= lowest_cost_; };
    const auto is_weighted = [](float cost) { return cost != 1; };
    return std::min(size_.x, size_.y) >= 0 && std::max(size_.x, size_.y) <= Grid::max_side &&
           (size_.x == 0) == (size_.y == 0) && Grid().set_settings(settings_) &&
           std::all_of(tiles_.begin(), tiles_.end(), fits) &&
           std::adjacent_find(tiles_.begin(), tiles_.end(), is_not_before) == tiles_.end() &&
           is_valid_cost(lowest_cost_) && std::all_of(costs_.begin(), costs_.end(), is_allowed) &&
           std::cmp_equal(std::count_if(costs_.begin(), costs_.end(), is_weighted),
                          weighted_count_);
}

void SparseCells::fields(Archive& archive) {
    inside(archive).plain(size_, settings_, tiles_, costs_, weighted_count_, lowest_cost_);
    if (!archive.expect([&] { return is_well_formed(); })) {
        reset({}, {});
    }
}

} // namespace wits::detail
