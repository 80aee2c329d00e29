#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <glm/vec3.hpp>

#include <cstdint>

namespace wits {

/// What an agent wants its body to do until its next update. The host carries it out.
struct Intent {
    glm::vec3 velocity{0};     ///< Per second, on the ground plane.
    glm::vec3 facing{1, 0, 0}; ///< Of length 1.
    /// The seconds that the velocity is planned for: the agent's latest dt, or 0 if it has not been
    /// updated since the last publish. A host that slows or pauses an agent moves it by this.
    float duration = 0;

    void fields(Archive& archive) { archive(velocity, facing, duration); }
};

/// How an agent walks.
struct Movement {
    float speed = 0;                  ///< Per second, at a pace of 1.
    float acceleration_time = 0.25F;  ///< Seconds from rest to `speed`, and back.
    float turn_rate = degrees(540);   ///< Radians a second, for the facing.
    float patience = 2;               ///< Seconds without progress before it plans again.
    std::uint32_t max_waypoints = 32; ///< A longer path is planned in parts.

    Result<void> validate() const;
};

struct MoveOptions {
    float pace = 1; ///< Multiplies Movement::speed.
    /// How near is near enough, in a straight line on the ground that walls do not affect. It is at
    /// least Movement::speed / 20, or a quarter of a grid's cell if that is less.
    float reach = 0;

    Result<void> validate() const;
    void fields(Archive& archive) { archive(pace, reach); }
};

enum class MoveStatus : std::uint8_t {
    moving, ///< Walking, or waiting for a path.
    arrived,
    unreachable,  ///< It has come as near as it can.
    out_of_nodes, ///< The search gave up. Raise PathSettings::max_nodes.
    stuck,        ///< The body made no progress, also on a new path.
    refused,      ///< The archetype has no movement, or the goal or the options are not valid.
};

} // namespace wits
