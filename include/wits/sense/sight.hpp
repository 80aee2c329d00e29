#pragma once

#include <wits/core/budget.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/world/entity.hpp>

#include <cstdint>
#include <optional>

namespace wits {

/// The weaker sight around the central cone.
struct Periphery {
    float field_of_view = 0; ///< The whole angle. With 0 there is none.
    float range = 0.5F;      ///< As a share of the central range.
    float clarity = 0.4F;    ///< As a share of the central clarity.
};

/// How far and how fast an agent can turn its eyes away from its body's facing. Angles are radians.
struct Gaze {
    float yaw = degrees(80);        ///< To each side, up to 180 degrees.
    float pitch = degrees(80);      ///< Up and down, up to 90 degrees.
    float turn_rate = degrees(540); ///< A second.
};

/// A cone around the observer's gaze. Its edge and its range count as inside.
struct Sight {
    float range = 0;
    float field_of_view = degrees(120); ///< The whole angle, up to 360 degrees.
    TagSet notices{};   ///< Entities with any of these tags or sides. If empty, all.
    float interval = 0; ///< Seconds between an agent's looks; 0 is every update.
    /// The interval of a fully alert agent. It changes gradually from the other.
    std::optional<float> alert_interval{};
    /// Above the observer's position. With 0, the eyes are just below the top of its
    /// Entity::height.
    float eye_height = 0;
    Periphery periphery{};
    float dark_range = 1; ///< The share of the range that is left for a target in pitch dark.
    /// With 0, a target that has a height shows if its middle, head, legs or a shoulder does, and
    /// the first clear line ends the test. From 1 to 5, it tests that many points, and measures the
    /// share that shows: middle, top, sides and bottom.
    std::uint32_t samples = 0;
    std::size_t rays = unlimited; ///< The most that an agent casts in one look.
    float reuse = 0;              ///< Seconds for which an agent takes a clear line to stay clear.
    /// Within this distance of its body it notices things outside its cones too. By default that
    /// is about an arm's length, which follows from the body's size and from `range`.
    std::optional<float> close_range{};
    Gaze gaze{};

    Result<void> validate() const;
};

/// One entity in sight.
struct Sighting {
    EntityId id{};
    const Entity* entity = nullptr; ///< Valid until the next publish.
    float distance = 0;             ///< From the eye to its middle.
    /// Up to 1. It falls with distance, angle, darkness, camouflage, a low height and what hides
    /// it.
    float clarity = 1;
};

} // namespace wits
