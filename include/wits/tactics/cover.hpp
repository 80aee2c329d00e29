#pragma once

#include <wits/core/result.hpp>
#include <wits/world/entity.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace wits {

class World;

/// How much of a body a piece of cover hides.
enum class CoverHeight : std::uint8_t {
    none,
    low,  ///< It hides a body that crouches, which can stand up to see over it.
    high, ///< It hides a body that stands.
};

/// A place where a body can stand right behind something that blocks sight.
struct CoverSpot {
    glm::vec3 position{0};
    glm::vec3 facing{0}; ///< Toward what gives the cover, of length 1.
    CoverHeight height = CoverHeight::none;
    /// Where a step aside gives a view past high cover. They are empty along a longer wall.
    std::optional<glm::vec3> lean_left{};
    std::optional<glm::vec3> lean_right{};
};

/// The cover within `radius` of a body, for a body of that size, which is `crouch` times as tall
/// when it crouches. It is worked out from the world's grid or navmesh and from its ray casts, as
/// they are now. It is an error if the world has neither.
Result<std::vector<CoverSpot>> find_cover(const World& world, const Entity& body, float radius,
                                          float crouch = 0.55F);

} // namespace wits
