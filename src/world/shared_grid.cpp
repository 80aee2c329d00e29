#include "world/shared_grid.hpp"

#include <algorithm>

namespace wits::detail {

constexpr int grid_block_side = 4 * InsideGrid::tile_side;

/// All about a grid but its cells, which the fingerprint stands for.
struct GridOutline {
    Cell size{};
    GridSettings settings{};
    std::uint64_t fingerprint = 0;
    float lowest_cost = 1;
    bool has_costs = false;

    static GridOutline of(const Grid& grid) {
        return {{grid.width(), grid.height()},
                grid.settings(),
                inside(grid).fingerprint(),
                inside(grid).lowest_cost(),
                inside(grid).has_costs()};
    }

    void fields(Archive& archive) { archive(size, settings, fingerprint, lowest_cost, has_costs); }
};

/// The cells of one block, row by row.
struct GridBlock {
    explicit GridBlock(std::pmr::memory_resource* memory) : flags(memory), costs(memory) {}

    Terrain at(std::size_t index) const {
        return {(flags[index] & 1U) != 0, (flags[index] & 2U) != 0,
                costs.empty() ? 1 : costs[index]};
    }

    std::uint64_t stamp = 0;
    std::pmr::vector<std::uint8_t> flags;
    std::pmr::vector<float> costs; ///< Empty if all are 1.
};

namespace {

/// Calls `visit(first, end)` for each block. `end` is one beyond its last cell.
template <class Visit>
void for_each_grid_block(const Grid& grid, Visit visit) {
    for (int y = 0; y < grid.height(); y += grid_block_side) {
        for (int x = 0; x < grid.width(); x += grid_block_side) {
            visit(Cell{x, y}, Cell{std::min(x + grid_block_side, grid.width()),
                                   std::min(y + grid_block_side, grid.height())});
        }
    }
}

/// It is 0 for plain open floor.
std::uint64_t stamp_of_block(const Grid& grid, Cell first, Cell end) {
    std::uint64_t stamp = 0;
    for (int y = first.y; y < end.y; y += InsideGrid::tile_side) {
        for (int x = first.x; x < end.x; x += InsideGrid::tile_side) {
            stamp += inside(grid).stamp_around({x, y});
        }
    }
    return stamp;
}

std::shared_ptr<const GridBlock> copy_block(const Grid& grid, Cell first, Cell end,
                                            std::pmr::memory_resource* memory) {
    auto block = std::allocate_shared<GridBlock>(std::pmr::polymorphic_allocator<>(memory), memory);
    const auto count =
        static_cast<std::size_t>(end.x - first.x) * static_cast<std::size_t>(end.y - first.y);
    block->stamp = stamp_of_block(grid, first, end);
    block->flags.reserve(count);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Terrain terrain = grid.at({x, y});
            if (terrain.cost != 1) {
                block->costs.resize(count, 1);
                block->costs[block->flags.size()] = terrain.cost;
            }
            block->flags.push_back(
                static_cast<std::uint8_t>((terrain.walkable ? 1 : 0) | (terrain.opaque ? 2 : 0)));
        }
    }
    return block;
}

} // namespace

struct SharedGrid::Copy {
    explicit Copy(std::pmr::memory_resource* source) : blocks(source) {}

    std::pmr::memory_resource* memory() const { return blocks.get_allocator().resource(); }

    GridOutline outline;
    std::pmr::vector<std::shared_ptr<const GridBlock>> blocks; ///< Null for plain open floor.
};

bool SharedGrid::visit(Archive& archive, Grid& grid) {
    GridOutline outline = GridOutline::of(grid);
    if (inside(archive).is_hashing()) {
        archive(outline);
        return false;
    }
    SnapshotShelf* shelf = inside(archive).shelf();
    if (shelf == nullptr) {
        archive(grid);
        return archive.is_reading();
    }
    const auto is_of_the_grid = [&](const Copy& copy) {
        return hash_state(copy.outline) == hash_state(outline);
    };
    if (!archive.is_reading()) {
        if (!latest_ || !shelf->may_keep(latest_->memory()) || !is_of_the_grid(*latest_)) {
            latest_ = copy_of(grid, *shelf);
        }
        shelf->written->push_back(latest_);
        return false;
    }
    const std::shared_ptr<const Copy> stored = shelf->take<Copy>();
    const bool differs = !is_of_the_grid(*stored);
    if (differs) {
        overwrite(grid, *stored);
    }
    if (shelf->may_keep(stored->memory())) {
        latest_ = stored;
    }
    return differs;
}

std::shared_ptr<const SharedGrid::Copy> SharedGrid::copy_of(const Grid& grid,
                                                            const SnapshotShelf& shelf) const {
    auto copy =
        std::allocate_shared<Copy>(std::pmr::polymorphic_allocator<>(shelf.memory), shelf.memory);
    copy->outline = GridOutline::of(grid);
    const bool may_share =
        latest_ && latest_->outline.size == copy->outline.size && shelf.may_keep(latest_->memory());
    copy->blocks.reserve(may_share ? latest_->blocks.size() : 0);
    for_each_grid_block(grid, [&](Cell first, Cell end) {
        const std::uint64_t stamp = stamp_of_block(grid, first, end);
        std::shared_ptr<const GridBlock> block =
            may_share && stamp != 0 ? latest_->blocks[copy->blocks.size()] : nullptr;
        if (stamp != 0 && (!block || block->stamp != stamp)) {
            block = copy_block(grid, first, end, shelf.memory);
        }
        copy->blocks.push_back(std::move(block));
    });
    return copy;
}

/// A stamp also covers the cells round its block, so a block may be compared needlessly.
void SharedGrid::overwrite(Grid& grid, const Copy& copy) {
    const GridOutline& outline = copy.outline;
    if (outline.size != Cell{grid.width(), grid.height()}) {
        grid = outline.size.x > 0 ? Grid::build(outline.size.x, outline.size.y).value() : Grid();
    }
    grid.set_settings(outline.settings).value();
    auto next = copy.blocks.begin();
    for_each_grid_block(grid, [&](Cell first, Cell end) {
        const GridBlock* block = (next++)->get();
        if (stamp_of_block(grid, first, end) == (block != nullptr ? block->stamp : 0)) {
            return;
        }
        std::size_t index = 0;
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                const Terrain terrain = block != nullptr ? block->at(index++) : Terrain{};
                if (grid.at({x, y}) != terrain) {
                    grid.set({x, y}, terrain).value();
                }
            }
        }
    });
    InsideGrid::restore_costs(grid, outline.lowest_cost, outline.has_costs);
}

} // namespace wits::detail
