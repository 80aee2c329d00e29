#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/detail/bit_plane.hpp>

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <vector>

namespace wits {

/// A column and a row. They run along the first and second axes of the ground plane.
struct Cell {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
    void fields(Archive& archive) { archive(x, y); }
};

using CellList = std::pmr::vector<Cell>;

/// What a cell is made of.
struct Terrain {
    bool walkable = true;
    bool opaque = false; ///< Whether it blocks sight, at any height.
    float cost = 1;      ///< Of a straight step into it, from 0.001 to 1000.

    static constexpr Terrain wall() { return {.walkable = false, .opaque = true}; }
    friend bool operator==(const Terrain&, const Terrain&) = default;
};

/// With eight, a diagonal step costs √2 times as much and needs both cells beside it walkable.
enum class Neighbors : std::uint8_t { four, eight };
/// A save with a later value is refused.
constexpr Neighbors last_enumerator(Neighbors /*any*/) { return Neighbors::eight; }

/// How a grid lies in the world, and how it is walked.
struct GridSettings {
    Neighbors neighbors = Neighbors::eight;
    float cell_size = 1;
    glm::vec3 origin{0};   ///< The outer corner of cell (0, 0).
    UpAxis up = UpAxis::z; ///< A World replaces this with its own.

    /// The cell under a point.
    Cell cell_at(glm::vec3 point) const;
    glm::vec3 center_of(Cell cell) const;

    void fields(Archive& archive) { archive(neighbors, cell_size, origin, up); }
};

namespace detail {
class GridGraph;
class InsideGrid;
} // namespace detail

/// A rectangle of cells for paths and for sight. Nothing outside it is walkable or opaque.
/// Any number of threads may read it at once.
class Grid {
public:
    static constexpr int max_side = 8192;

    /// A grid with no cells.
    explicit Grid(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : flags_(memory), costs_(memory), rows_(memory), columns_(memory), stamps_(memory) {}

    /// Every cell starts walkable, clear and at cost 1.
    static Result<Grid> build(int width, int height, const GridSettings& settings = {});

    int width() const { return width_; }
    int height() const { return height_; }
    bool empty() const { return width_ == 0; }
    const GridSettings& settings() const { return settings_; }
    Result<void> set_settings(const GridSettings& settings);

    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
    }
    bool is_walkable(Cell cell) const {
        return contains(cell) && (flags_[offset_of(cell)] & walkable_flag) != 0;
    }
    Terrain at(Cell cell) const;

    /// Takes constant time, except that the first cost other than 1 allocates a table of costs.
    Result<void> set(Cell cell, const Terrain& terrain);

    /// Makes every cell walkable, clear and at cost 1.
    void clear();

    /// The cell under a point, which may be outside the grid.
    Cell cell_at(glm::vec3 point) const { return settings_.cell_at(point); }
    glm::vec3 center_of(Cell cell) const { return settings_.center_of(cell); }

    /// Whether the line touches an opaque cell, if only at a corner. The same in both directions.
    bool blocks_sight(glm::vec3 from, glm::vec3 to) const;

    /// Whether a body can go straight between the points, keeping `clearance` from every cell
    /// that is not walkable or that costs more than `highest_cost`.
    bool can_walk(glm::vec3 from, glm::vec3 to, float clearance = 0,
                  float highest_cost = 1000) const;

    void fields(Archive& archive);

private:
    friend class detail::GridGraph;
    friend class detail::InsideGrid;
    static constexpr std::uint8_t walkable_flag = 1;
    static constexpr std::uint8_t opaque_flag = 2;

    // The tables have a border of unwalkable cells, so that a search needs no bounds checks.
    std::size_t stride() const { return static_cast<std::size_t>(width_) + 2; }
    std::size_t table_size() const { return stride() * (static_cast<std::size_t>(height_) + 2); }
    std::size_t offset_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y + 1) * stride() +
               static_cast<std::size_t>(cell.x + 1);
    }

    /// Whether every cell costs 1.
    bool is_uniform() const { return weighted_count_ == 0; }

    /// Whether no cell is opaque.
    bool is_transparent() const { return opaque_count_ == 0; }

    void reset_summaries();
    void index_cells();
    void add_to_stamps(Cell cell, std::uint64_t change);
    bool has_valid_cells() const;

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    GridSettings settings_;
    std::pmr::vector<std::uint8_t> flags_;
    std::pmr::vector<float> costs_; ///< Empty until a cell has a cost other than 1.
    std::uint32_t weighted_count_ = 0;
    float lowest_cost_ = 1; ///< No cell costs less. It scales the search's estimate.

    // These follow from the cells.
    detail::BitPlane rows_;
    detail::BitPlane columns_;
    std::uint32_t opaque_count_ = 0;
    std::uint64_t fingerprint_ = 0;
    std::pmr::vector<std::uint64_t> stamps_; ///< By tile.
};

namespace detail {

/// The summaries that a Grid keeps for searches and rays. Its planes say which cells are walkable.
class InsideGrid {
public:
    static constexpr int tile_side = 32;

    /// A tile's stamp also covers this many cells round it, which is enough for the largest body.
    static constexpr int stamp_margin = 10;

    static int tiles_along(int cells) { return (cells + tile_side - 1) / tile_side; }

    explicit InsideGrid(const Grid& grid) : grid_(grid) {}

    /// A hash of all cells, and one of the tile that a cell is in. Both are 0 for open floor.
    std::uint64_t fingerprint() const { return grid_.fingerprint_; }
    std::uint64_t stamp_around(Cell cell) const {
        const int tile = cell.y / tile_side * tiles_along(grid_.width_) + cell.x / tile_side;
        return grid_.stamps_[static_cast<std::size_t>(tile)];
    }

    bool has_costs() const { return !grid_.costs_.empty(); }

    /// The costs of the cells from this one along x. The grid must have costs.
    const float* costs_from(Cell first) const { return &grid_.costs_[grid_.offset_of(first)]; }

    /// Sets the two things that depend on which costs the cells had earlier.
    static void restore_costs(Grid& grid, float lowest_cost, bool has_costs) {
        grid.lowest_cost_ = lowest_cost;
        grid.costs_.resize(has_costs ? grid.flags_.size() : 0, 1);
    }

    const BitPlane& rows() const { return grid_.rows_; }
    const BitPlane& columns() const { return grid_.columns_; }
    bool is_uniform() const { return grid_.is_uniform(); }
    float lowest_cost() const { return grid_.lowest_cost_; }
    bool is_transparent() const { return grid_.is_transparent(); }

    /// A byte for each of up to eight cells along x, the first lowest. It is 0 if the cell can be
    /// walked and seen through. The cells may lie one beyond the grid.
    std::uint64_t obstructions(Cell first, std::size_t count) const {
        constexpr std::uint64_t all_open = 0x0101010101010101U * Grid::walkable_flag;
        std::uint64_t flags = all_open;
        const std::uint8_t* from = &grid_.flags_[grid_.offset_of(first)];
        if (count >= sizeof flags) {
            std::memcpy(&flags, from, sizeof flags);
        } else {
            std::memcpy(&flags, from, count);
        }
        return flags ^ all_open;
    }

private:
    const Grid& grid_;
};

inline InsideGrid inside(const Grid& grid) { return InsideGrid(grid); }

} // namespace detail
} // namespace wits
