#pragma once

#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/world/entity.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// A sphere around the listener. Walls do not affect it.
struct Hearing {
    float radius = 0; ///< For a sound of loudness 1.
    TagSet notices{}; ///< Sounds with any of these tags. If empty, all.

    Result<void> validate() const;
};

bool can_hear(glm::vec3 listener, const Hearing& hearing, const Sound& sound);

} // namespace wits
