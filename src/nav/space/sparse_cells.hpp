#pragma once

#include <wits/nav/grid.hpp>

#include "core/function_ref.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A grid that is mostly open floor. It stores only the tiles in which a cell has been set.
class SparseCells {
public:
    explicit SparseCells(std::pmr::memory_resource* memory) : tiles_(memory), costs_(memory) {}

    /// Makes every cell walkable, clear and at cost 1.
    void reset(Cell size, const GridSettings& settings);

    Cell size() const { return size_; }
    const GridSettings& settings() const { return settings_; }
    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size_.x && cell.y < size_.y;
    }

    Terrain at(Cell cell) const;

    /// For a cell that it contains, and a valid cost.
    void set(Cell cell, const Terrain& terrain);

    /// A bit for each of 32 cells along x, the first lowest, that is set if the cell is walkable.
    std::uint32_t walkable_from(Cell first) const;

    bool is_uniform() const { return weighted_count_ == 0; }
    float lowest_cost() const { return lowest_cost_; }

    /// Visits each cell that is not open floor. The visitor may set that cell.
    void for_each_set(FunctionRef<void(Cell, const Terrain&)> visit) const;

    void fields(Archive& archive);

private:
    static constexpr int side = 32;
    static constexpr std::uint32_t cells_a_tile = side * side;
    static constexpr std::uint32_t no_costs = UINT32_MAX;

    struct Tile {
        std::uint32_t key = 0;
        std::uint32_t first_cost = no_costs;
        std::array<std::uint32_t, side> blocked{}; ///< A word for each row.
        std::array<std::uint32_t, side> opaque{};

        void fields(Archive& archive) { archive(key, first_cost, blocked, opaque); }
    };

    static std::uint32_t key_of(Cell cell);
    static Cell corner_of(const Tile& tile);
    const Tile* find(Cell cell) const;
    Terrain terrain_in(const Tile& tile, Cell cell) const;
    std::uint32_t walkable_in_tile(Cell first) const;
    bool is_well_formed() const;

    Cell size_;
    GridSettings settings_;
    std::pmr::vector<Tile> tiles_; ///< In order of their keys.
    std::pmr::vector<float> costs_;
    std::uint32_t weighted_count_ = 0;
    float lowest_cost_ = 1; ///< No cell costs less.
};

} // namespace wits::detail
