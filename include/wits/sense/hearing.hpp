#pragma once

#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

namespace wits {

/// A sound's level is `loudness * radius / distance`, and it is heard from a level of 1.
struct Hearing {
    float radius = 0;   ///< For a sound of loudness 1.
    TagSet notices{};   ///< Sounds with any of these tags. If empty, all.
    float muffling = 0; ///< The share of the level that is lost if sight's line is blocked.
    float masking = 0;  ///< A sound must reach this many times the ambient level.

    Result<void> validate() const;
};

} // namespace wits
