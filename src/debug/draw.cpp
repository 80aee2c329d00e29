#include <wits/debug/draw.hpp>

#include "debug/faded_draw.hpp"
#include "debug/level_layers.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace wits {
namespace {

/// Empty for plain floor.
std::optional<Color> paint_of(const Terrain& terrain) {
    if (!terrain.walkable) {
        return terrain.opaque ? palette::wall : palette::obstacle;
    }
    if (terrain.opaque) {
        return palette::cover;
    }
    if (terrain.cost != 1) {
        return (terrain.cost > 1 ? palette::orange : palette::green).with_alpha(60);
    }
    return std::nullopt;
}

/// The cells from `first` up to, but not including, `end`.
struct Block {
    Cell first;
    Cell end;
    Color color;
};

/// `shift` is in cells, along both axes.
void draw_block(const Grid& grid, const Block& block, DebugDraw& draw, float shift = 0) {
    const GridSettings& settings = grid.settings();
    const auto corner = [&](int x, int y) {
        const glm::vec2 place(
            std::min(static_cast<float>(x) + shift, static_cast<float>(grid.width())),
            std::min(static_cast<float>(y) + shift, static_cast<float>(grid.height())));
        return math::advance(settings.origin, from_ground(place, settings.up), settings.cell_size);
    };
    const std::array corners{corner(block.first.x, block.first.y),
                             corner(block.end.x, block.first.y), corner(block.end.x, block.end.y),
                             corner(block.first.x, block.end.y)};
    draw.polygon(corners, block.color);
}

std::vector<Block> runs_in_row(const Grid& grid, int y) {
    std::vector<Block> runs;
    for (int x = 0; x < grid.width(); ++x) {
        const std::optional<Color> color = paint_of(grid.at({x, y}));
        if (color && !runs.empty() && runs.back().end.x == x && runs.back().color == *color) {
            ++runs.back().end.x;
        } else if (color) {
            runs.push_back({{x, y}, {x + 1, y + 1}, *color});
        }
    }
    return runs;
}

std::vector<Block> blocks_of(const Grid& grid) {
    std::vector<Block> blocks;
    // A run that repeats the one above it extends that block. The pass beyond the last row finds
    // no runs, and so ends the blocks that are left.
    std::vector<Block> growing;
    for (int y = 0; y <= grid.height(); ++y) {
        std::vector<Block> runs = y < grid.height() ? runs_in_row(grid, y) : std::vector<Block>();
        auto run = runs.begin();
        for (const Block& block : growing) {
            run = std::find_if(run, runs.end(),
                               [&](const Block& r) { return r.first.x >= block.first.x; });
            if (run != runs.end() && run->first.x == block.first.x && run->end.x == block.end.x &&
                run->color == block.color) {
                run->first.y = block.first.y;
            } else {
                blocks.push_back(block);
            }
        }
        growing = std::move(runs);
    }
    return blocks;
}

/// Draws the part of the level that lies on the floors for which `is_wanted` holds.
void draw_some_floors(const World& world, const Floors& floors, DebugDraw& draw,
                      detail::FunctionRef<bool(std::size_t)> is_wanted) {
    detail::FadedDraw hidden(draw, 0);
    const auto canvas_of = [&](std::size_t floor) -> DebugDraw& {
        return is_wanted(floor) ? draw : hidden;
    };
    detail::draw_bare_level(world, floors, canvas_of);
    for (const detail::FeatureLayer& layer : detail::feature_layers()) {
        layer.draw(world, floors, canvas_of);
    }
}

} // namespace

void draw_grid(const Grid& grid, DebugDraw& draw) {
    if (grid.empty()) {
        return;
    }
    draw_block(grid, {{0, 0}, {grid.width(), grid.height()}, palette::floor}, draw);
    const std::vector<Block> blocks = blocks_of(grid);
    constexpr std::size_t most_with_shadows = 2000;
    for (const Block& block : blocks) {
        if (block.color == palette::wall && blocks.size() <= most_with_shadows) {
            draw_block(grid, {block.first, block.end, palette::shadow}, draw, 0.2F);
        }
    }
    for (const Block& block : blocks) {
        draw_block(grid, block, draw);
    }
}

void detail::draw_bare_level(const World& world, const Floors& floors, CanvasOfFloor canvas_of) {
    const UpAxis up = world.settings().up;
    const CarvedMesh* carved = inside(world).level().mesh();
    draw_grid(world.grid(), canvas_of(0));
    if (carved != nullptr) {
        draw_mesh(*carved->mesh(), floors, canvas_of);
    }
    for (const Zone& zone : world.zones()) {
        const glm::vec2 low = to_ground(zone.low, up);
        const glm::vec2 high = to_ground(zone.high, up);
        const float height = carved != nullptr ? height_of(zone.low, up) : 0;
        const std::array corners{
            from_ground(low, up, height), from_ground({high.x, low.y}, up, height),
            from_ground(high, up, height), from_ground({low.x, high.y}, up, height)};
        const auto darkness = static_cast<std::uint8_t>(90 * (1 - zone.ambience.light));
        const std::size_t last = floors.floor_at_height(height_of(zone.high, up));
        for (std::size_t floor = floors.floor_at_height(height); floor <= last; ++floor) {
            canvas_of(floor).polygon(corners, palette::ink.with_alpha(darkness));
        }
    }
    for (const Wall& wall : world.walls()) {
        canvas_of(floors.floor_of(wall.from))
            .polyline(std::array{wall.from, wall.to},
                      wall.height > 0 ? palette::wall.with_alpha(110) : palette::wall);
    }
}

void draw_level(const World& world, DebugDraw& draw) {
    const Floors floors(world);
    for (std::size_t floor = 0; floor < floors.count(); ++floor) {
        draw_some_floors(world, floors, draw, [&](std::size_t each) { return each == floor; });
    }
}

void draw_level(const World& world, FloorCanvas& canvas) {
    const std::size_t chosen = canvas.settings_.floor;
    detail::FadedDraw faded(canvas.target_, canvas.settings_.opacity_of_others);
    draw_some_floors(world, canvas.floors_, faded,
                     [&](std::size_t floor) { return floor != chosen; });
    draw_some_floors(world, canvas.floors_, canvas.target_,
                     [&](std::size_t floor) { return floor == chosen; });
}

} // namespace wits
