#include <wits/debug/draw.hpp>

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

void draw_level(const World& world, DebugDraw& draw) {
    draw_grid(world.grid(), draw);
    for (const Zone& zone : world.zones()) {
        const UpAxis up = world.settings().up;
        const glm::vec2 low = to_ground(zone.low, up);
        const glm::vec2 high = to_ground(zone.high, up);
        const std::array corners{from_ground(low, up), from_ground({high.x, low.y}, up),
                                 from_ground(high, up), from_ground({low.x, high.y}, up)};
        draw.polygon(corners, palette::ink.with_alpha(
                                  static_cast<std::uint8_t>(90 * (1 - zone.ambience.light))));
    }
    for (const Wall& wall : world.walls()) {
        draw.polyline(std::array{wall.from, wall.to},
                      wall.height > 0 ? palette::wall.with_alpha(110) : palette::wall);
    }
}

} // namespace wits
