#pragma once

#include <wits/core/ground.hpp>
#include <wits/core/random.hpp>
#include <wits/memory/settings.hpp>

#include <glm/vec3.hpp>

namespace wits::detail {

/// One transfer of memories from a speaker to a listener, with the losses and errors of Talk. Both
/// draw from `random`, so the order of the calls is part of the result.
struct TalkTransfer {
    Talk talk{};
    double clock_shift = 0; ///< The listener's clock, less the speaker's.
    Random random{};

    bool is_lost() { return random.chance(talk.loss); }

    glm::vec3 distort(glm::vec3 position, UpAxis up) {
        const glm::vec2 error{random.uniform(-1, 1), random.uniform(-1, 1)};
        return math::advance(position, from_ground(error, up), talk.distortion);
    }
};

} // namespace wits::detail
