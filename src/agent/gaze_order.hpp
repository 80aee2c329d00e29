#pragma once

#include <wits/core/archive.hpp>
#include <wits/world/entity.hpp>

namespace wits::detail {

/// Where a task has told its agent to look.
struct GazeOrder {
    glm::vec3 direction{1, 0, 0}; ///< Of length 1.
    bool is_pitch_only = false;   ///< Whether it leaves the turn to the side to the body.

    void fields(Archive& archive) {
        archive(direction, is_pitch_only);
        archive.expect([&] { return is_unit(direction); });
    }
};

} // namespace wits::detail
