#pragma once

#include "support/walks.hpp"

#include <wits/nav/navmesh.hpp>

#include <array>
#include <optional>
#include <utility>

namespace testing {

/// Four-sided polygons, as an engine would have baked them for a body of radius 0.4.
struct Polygons {
    static constexpr wits::MeshBody body{.radius = 0.4F, .height = 1.8F, .climb = 0.3F};

    /// It rises along x, from the height of `low` to that of `high`.
    Polygons& add(glm::vec3 low, glm::vec3 high, float cost = 1) {
        for (const glm::vec3 corner :
             {low, glm::vec3(high.x, low.y, high.z), high, glm::vec3(low.x, high.y, low.z)}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
        sizes.push_back(4);
        costs.push_back(cost);
        return *this;
    }

    wits::NavMesh mesh() const {
        return wits::NavMesh::from_polygons({vertices, indices, sizes, costs, links}, body).value();
    }

    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> sizes;
    std::vector<float> costs;
    std::vector<wits::OffMeshLink> links;
};

/// The walkable cells of a grid of unit cells, less a body's radius along each wall.
inline wits::NavMesh mesh_of(const wits::Grid& grid) {
    const auto border = [](int part) {
        const std::array offsets{0.0F, Polygons::body.radius, 1 - Polygons::body.radius};
        return static_cast<float>(part - part % 3) / 3 +
               offsets[static_cast<std::size_t>(part % 3)];
    };
    // Each cell is three parts across. A part at a cell's rim also needs the cell beyond.
    const auto is_open = [&](int x, int y) {
        const wits::Cell beyond{x / 3 + x % 3 - 1, y / 3 + y % 3 - 1};
        return grid.is_walkable({x / 3, y / 3}) && grid.is_walkable({beyond.x, y / 3}) &&
               grid.is_walkable({x / 3, beyond.y}) && grid.is_walkable(beyond);
    };
    Polygons polygons;
    for (int y = 0; y < 3 * grid.height(); ++y) {
        for (int x = 0, start = 0; x <= 3 * grid.width(); ++x) {
            if (x == 3 * grid.width() || !is_open(x, y)) {
                if (start < x) {
                    polygons.add({border(start), border(y), 0}, {border(x), border(y + 1), 0});
                }
                start = x + 1;
            }
        }
    }
    return polygons.mesh();
}

/// Two floors of 20 by 6, 3 apart. A ramp beyond their far ends joins them.
inline Polygons two_storeys() {
    Polygons polygons;
    polygons.add({0, 0, 0}, {20, 6, 0}).add({20, 0, 0}, {26, 2, 1.5F});
    polygons.add({26, 0, 1.5F}, {28, 6, 1.5F}).add({20, 4, 3}, {26, 6, 1.5F});
    return polygons.add({0, 0, 3}, {20, 6, 3});
}

enum class Ground : std::uint8_t { grid, navmesh };
inline constexpr std::array both_grounds{Ground::grid, Ground::navmesh};

struct MeshHolder {
    std::optional<wits::NavMesh> mesh;
};

/// A Stage that has a level. Where it walks on a grid's navmesh, the grid still blocks sight.
struct Arena : MeshHolder, Stage {
    explicit Arena(wits::NavMesh level)
        : MeshHolder{std::move(level)}, Stage({.host = {.pathfinder = &*mesh}}) {}

    Arena(Ground ground, const wits::Grid& grid)
        : MeshHolder{ground == Ground::navmesh ? std::optional(mesh_of(grid)) : std::nullopt},
          Stage({.host = {.pathfinder = mesh ? &*mesh : nullptr}}) {
        sim.world().set_grid(grid);
    }

    wits::Agent place(const wits::ArchetypeBuilder& builder, glm::vec3 position,
                      const wits::TagSet& tags = {}) {
        return spawn(builder, {.position = position, .radius = 0.4F, .tags = tags, .height = 1.8F});
    }

    /// Each point that the agent passes until its errand() is over, or for this many seconds.
    std::vector<glm::vec3> trail_of(const wits::Agent& agent, float seconds) {
        std::vector<glm::vec3> trail{position_of(agent)};
        const auto ends = [](const wits::Event& event) {
            return event.kind == wits::Tag("done") || event.kind == wits::Tag("failed");
        };
        for (long i = std::lround(seconds / dt); i > 0; --i) {
            tick();
            trail.push_back(position_of(agent));
            if (std::any_of(agent.events().begin(), agent.events().end(), ends)) {
                break;
            }
        }
        return trail;
    }
};

inline wits::Grid open_grid(int width, int height) {
    return wits::Grid::build(width, height).value();
}

/// Puts walls in all cells from one corner to the other.
inline void wall_in(wits::Grid& grid, wits::Cell low, wits::Cell high) {
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            grid.set({x, y}, wits::Terrain::wall()).value();
        }
    }
}

inline float length_of(const std::vector<glm::vec3>& trail) {
    float length = 0;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        length += wits::math::distance(trail[i - 1], trail[i]);
    }
    return length;
}

/// How near a trail comes to the line between two points.
inline float least_distance(const std::vector<glm::vec3>& trail, glm::vec3 from, glm::vec3 to) {
    float least = infinity;
    for (const glm::vec3 point : trail) {
        least = std::min(
            least, wits::math::distance(point, wits::math::nearest_on_segment(point, from, to)));
    }
    return least;
}

} // namespace testing
