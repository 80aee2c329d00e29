#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/path.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace wits {

/// What an agent wants its body to do until its next update. The host carries it out.
struct Intent {
    glm::vec3 velocity{0};     ///< Per second. It is level, except on a link.
    glm::vec3 facing{1, 0, 0}; ///< Of length 1.
    /// The seconds that the velocity is planned for: the agent's latest dt, or 0 if it has not been
    /// updated since the last publish. A host that slows or pauses an agent moves it by this.
    float duration = 0;
    /// The off-mesh link that it is crossing. The host may play a jump, or put it at the far end.
    std::optional<Link> link{};
    /// Where its eyes point, for the host's head animation. It has length 1, and is the facing
    /// unless a task has it look elsewhere.
    glm::vec3 gaze{1, 0, 0};
    /// Whether it ducks behind low cover. The host should lower its Entity::height meanwhile.
    bool is_crouching = false;

    void fields(Archive& archive) {
        archive(velocity, facing, duration, link);
        if (!archive.field("gaze", gaze)) {
            gaze = facing;
        }
        archive.field("is_crouching", is_crouching);
    }
};

/// How an agent walks.
struct Movement {
    float speed = 0;                  ///< Per second, at a pace of 1.
    float acceleration_time = 0.25F;  ///< Seconds from rest to `speed`, and back.
    float turn_rate = degrees(540);   ///< Radians a second, for the facing.
    float patience = 2;               ///< Seconds without progress before it plans again.
    std::uint32_t max_waypoints = 32; ///< A longer path is planned in parts.
    /// Whether it takes its paths from a field, which all such agents with the same
    /// goal share. This pays for a group, and costs more than a search for one alone.
    bool shares_paths = false;

    Result<void> validate() const;
};

/// Makes an agent's paths keep away from its eight nearest negative tracks and probes.
struct Caution {
    float radius = 0; ///< Around a track. A probe has its own.
    float cost = 10;  ///< As for a Danger.

    Result<void> validate() const;
};

/// Makes an agent plan on what it has seen of the grid, and take the rest to be open.
struct LearnedMap {
    float interval = 0.1F; ///< Seconds between looks at the map.

    /// Seconds before it tries again for a goal that it found no way to.
    float retry_interval = 10;

    Result<void> validate() const;
};

/// How an agent takes one walk.
struct MoveOptions {
    float pace = 1; ///< Multiplies Movement::speed.
    /// How near is near enough, in a straight line in 3D. It passes through nothing that blocks
    /// sight. An agent that stands on the floor beneath its goal has always arrived.
    float reach = 0;
    /// Whether it walks as near as it can to a goal that is unreachable, or fails at once.
    bool get_close = false;
    /// Whether the goal is within reach only if the agent could also walk straight to it. Without
    /// this, the reach passes over fences and gaps.
    bool needs_clear_way = false;

    Result<void> validate() const;
    friend bool operator==(const MoveOptions&, const MoveOptions&) = default;

    void fields(Archive& archive) {
        archive(pace, reach, get_close);
        archive.field("needs_clear_way", needs_clear_way);
    }
};

/// How a walk is going.
enum class MoveStatus : std::uint8_t {
    moving, ///< Walking, or waiting for a path.
    arrived,
    unreachable,  ///< No way leads there.
    out_of_nodes, ///< The search of the game's own Pathfinder gave up.
    stuck,        ///< The body made no progress, also on a new path.
    refused,      ///< The archetype has no movement, or the goal or the options are not valid.
};
/// A save with a later value is refused.
constexpr MoveStatus last_enumerator(MoveStatus /*any*/) { return MoveStatus::refused; }

/// Why a walk failed. All but the last two give MoveStatus::unreachable.
enum class WalkFailure : std::uint8_t {
    none,
    no_way,               ///< The goal has a floor, but nothing that is open leads to it.
    no_floor_at_goal,     ///< The goal is in a wall, under the ground or off the level.
    no_floor_under_agent, ///< The agent is too far from any floor to walk to one.
    out_of_reach,         ///< The agent stands beneath its target, which is too high up.
    stuck,
    search_gave_up,
};
/// A save with a later value is refused.
constexpr WalkFailure last_enumerator(WalkFailure /*any*/) { return WalkFailure::search_gave_up; }

} // namespace wits
