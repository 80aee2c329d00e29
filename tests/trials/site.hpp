#pragma once

#include <wits/nav/features.hpp>
#include <wits/nav/path.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace trials {

inline constexpr float storey_height = 3.2F;
inline constexpr float body_height = 1.8F;
inline constexpr float body_climb = 0.35F;

/// One square metre of one storey.
struct Tile {
    enum class Kind : std::uint8_t { floor, hole, block, ramp, steps };

    Kind kind = Kind::floor;
    float foot = 0;  ///< For a flight: the x at which it starts.
    float slope = 0; ///< And how much it rises with each metre of x.
};

/// An upright slab with round ends. A pillar is one with no length.
struct Barrier {
    /// How the game tells wits of it.
    enum class Kind : std::uint8_t { built_in, wall_segment, obstacle, solid, door };

    Kind kind = Kind::built_in;
    glm::vec2 from{0};
    glm::vec2 to{0};
    float radius = 0;
    float low = 0;
    float high = 0;
    wits::AccessRule access{}; ///< For a door.

    /// Whether it stops a body whose feet are at this height.
    bool stops(float feet, const wits::TagSet& tags) const;

    glm::vec2 nearest_to(glm::vec2 point) const;
};

/// A generated level as it really is, in metres and with Z up. The oracle and the physics go by
/// this, and know nothing of wits's grids and meshes.
struct Site {
    /// On a grid, which has one floor, the storeys lie side by side and links replace the stairs.
    static Site generate(std::uint64_t seed, bool is_for_grid);

    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < depth; }
    Tile& tile(int storey, int x, int y);
    const Tile& tile(int storey, int x, int y) const;

    /// Empty where that storey has no floor.
    std::optional<float> floor_of(int storey, glm::vec2 point) const;

    /// The highest floor that is no more than a step above the point.
    std::optional<float> floor_under(glm::vec3 point) const;

    float hill_at(glm::vec2 point) const;

    int width = 0;
    int depth = 0;
    int storeys = 1;
    float hill_height = 0;
    std::vector<Tile> tiles;
    std::vector<Barrier> barriers;
    std::vector<wits::OffMeshLink> links;
    std::vector<wits::AccessRule> link_access; ///< By link, which is also by Link::id.

    /// The borders of blocks, and of the holes that nobody can fall into.
    std::vector<Barrier> kerbs;

    /// The borders of all other holes.
    std::vector<Barrier> ledges;
};

} // namespace trials
