#include <wits/debug/draw.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace wits {
namespace {

/// Empty for plain floor.
std::optional<Color> color_of(const Terrain& terrain) {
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

void draw_block(const Grid& grid, const Block& block, DebugDraw& draw) {
    const GridSettings& settings = grid.settings();
    const auto corner = [&](int x, int y) {
        return math::advance(settings.origin, from_ground(glm::vec2(x, y), settings.up),
                             settings.cell_size);
    };
    const std::array corners{corner(block.first.x, block.first.y),
                             corner(block.end.x, block.first.y), corner(block.end.x, block.end.y),
                             corner(block.first.x, block.end.y)};
    draw.polygon(corners, block.color);
}

std::vector<Block> runs_in_row(const Grid& grid, int y) {
    std::vector<Block> runs;
    for (int x = 0; x < grid.width(); ++x) {
        const std::optional<Color> color = color_of(grid.at({x, y}));
        if (color && !runs.empty() && runs.back().end.x == x && runs.back().color == *color) {
            ++runs.back().end.x;
        } else if (color) {
            runs.push_back({{x, y}, {x + 1, y + 1}, *color});
        }
    }
    return runs;
}

/// How far a ray gets, to about a part in 250 of `range`.
glm::vec3 end_of_ray(const World& world, const Entity& eye, glm::vec3 direction, float range) {
    const auto is_clear = [&](float length) {
        return !world.is_blocked(
            {eye.position, math::advance(eye.position, direction, length), eye.host_id});
    };
    float clear = is_clear(range) ? range : 0;
    for (int halving = 1; halving <= 8 && clear < range; ++halving) {
        const float tried = clear + std::ldexp(range, -halving);
        clear = is_clear(tried) ? tried : clear;
    }
    return math::advance(eye.position, direction, clear);
}

void draw_cone(const World& world, const Entity& eye, const Sight& sight, DebugDraw& draw,
               Color color) {
    constexpr std::size_t slices = 48;
    const UpAxis up = world.settings().up;
    const float first = heading_of(eye.facing, up) - sight.field_of_view / 2;
    std::array<glm::vec3, slices + 2> outline{eye.position};
    for (std::size_t i = 0; i <= slices; ++i) {
        const float heading = first + sight.field_of_view * static_cast<float>(i) / slices;
        outline[i + 1] = end_of_ray(world, eye, from_heading(heading, up), sight.range);
    }
    draw.polygon(outline, color.with_alpha(45));
}

void draw_tracks(Agent agent, glm::vec3 position, DebugDraw& draw) {
    for (const Track& track : agent.tracks()) {
        if (track.visible) {
            draw.polyline(std::array{position, track.entity.position}, palette::red);
        } else if (!track.searched) {
            draw.point(track.entity.position, palette::purple);
        }
    }
}

void draw_hearing(Agent agent, glm::vec3 position, const Hearing& hearing, DebugDraw& draw,
                  Color color) {
    draw.circle(position, hearing.radius, color.with_alpha(70));
    for (const HeardSound& sound : agent.sounds()) {
        if (!sound.investigated) {
            draw.point(sound.position, palette::orange);
        }
    }
}

void draw_path(Agent agent, glm::vec3 position, UpAxis up, DebugDraw& draw, Color color) {
    for (const glm::vec3 waypoint : agent.path()) {
        const glm::vec3 next = from_ground(to_ground(waypoint, up), up, height_of(position, up));
        draw.polyline(std::array{position, next}, color);
        position = next;
    }
}

} // namespace

void draw_grid(const Grid& grid, DebugDraw& draw) {
    if (grid.empty()) {
        return;
    }
    draw_block(grid, {{0, 0}, {grid.width(), grid.height()}, palette::floor}, draw);

    // A run that repeats the one above it extends that block. The pass beyond the last row finds
    // no runs, and so draws the blocks that are left.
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
                draw_block(grid, block, draw);
            }
        }
        growing = std::move(runs);
    }
}

void draw_level(const World& world, DebugDraw& draw) {
    draw_grid(world.grid(), draw);
    for (const Wall& wall : world.walls()) {
        draw.polyline(std::array{wall.from, wall.to}, palette::wall);
    }
}

void draw_agent(const World& world, Agent agent, DebugDraw& draw, Color color,
                const Overlays& overlays) {
    const Entity* body = world.find(agent.entity());
    const Archetype* archetype = agent.archetype();
    if (body == nullptr || archetype == nullptr) {
        return;
    }
    if (const std::optional<Sight>& sight = archetype->sight(); sight && overlays.sight) {
        draw_cone(world, *body, *sight, draw, color);
    }
    if (const std::optional<Hearing>& hearing = archetype->hearing(); hearing && overlays.hearing) {
        draw_hearing(agent, body->position, *hearing, draw, color);
    }
    if (overlays.path) {
        draw_path(agent, body->position, world.settings().up, draw, color);
    }
    if (overlays.tracks) {
        draw_tracks(agent, body->position, draw);
    }
    draw.point(body->position, color);
}

} // namespace wits
