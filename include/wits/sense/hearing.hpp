#pragma once

#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <optional>

namespace wits {

/// A sound's level is `loudness * radius / distance`, and it is heard from a level of 1.
struct Hearing {
    float radius = 0;   ///< For a sound of loudness 1.
    TagSet notices{};   ///< Sounds with any of these tags or sides. If empty, all.
    float muffling = 0; ///< The share of the level that is lost at each wall and each floor.
    float masking = 0;  ///< A sound must reach this many times the ambient level.
    /// Above the listener's position. With 0, the ears are as high as the eyes.
    float ear_height = 0;
    /// The share that is lost at each shut door. It is half of `muffling` by default.
    std::optional<float> door_muffling{};
    /// Whether a muffled sound may also come the long way, over the grid or the navmesh.
    bool round_corners = true;

    Result<void> validate() const;
};

} // namespace wits
