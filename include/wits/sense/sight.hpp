#pragma once

#include <wits/core/id.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/world/entity.hpp>

namespace wits {

/// A cone around the observer's facing. Its edge and its range count as inside.
struct Sight {
    float range = 0;
    float field_of_view = degrees(120); ///< The whole angle, up to 360 degrees.
    TagSet notices{};                   ///< Entities with any of these tags. If empty, all.
    float interval = 0;                 ///< Seconds between an agent's looks; 0 is every update.

    Result<void> validate() const;
};

/// One entity in sight.
struct Sighting {
    EntityId id{};
    const Entity* entity = nullptr; ///< Valid until the next publish.
    float distance = 0;
};

} // namespace wits
