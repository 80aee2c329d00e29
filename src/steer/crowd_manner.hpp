#pragma once

#include "core/function_ref.hpp"

#include <glm/vec3.hpp>

namespace wits::detail {

/// A velocity, and for how many seconds no neighbor can come to touch the body.
struct CrowdAnswer {
    glm::vec3 velocity{0};
    float safe_if_kept = 0;    ///< While it keeps that velocity.
    float safe_if_changed = 0; ///< Whichever way it goes.
};

/// What an agent knows of its level and its path, which a body in a bare Crowd does not.
struct CrowdManner {
    /// Whether a body at this position could be met. One that could not is never dodged. It is
    /// asked only about those that would be.
    FunctionRef<bool(glm::vec3)> is_on_same_side;
    /// Whether its path was planned round this body, which stands still and avoids nobody. Such a
    /// body counts as a wall. Dodging it from afar could lead to the side that the path does not
    /// take.
    FunctionRef<bool(glm::vec3)> is_planned_round;
    bool is_on_path = false; ///< Whether the preferred velocity is known to cross no rim.
    bool keeps_right = true; ///< When it is held up.
    bool has_level = true;   ///< Without one, neither question is asked.
};

} // namespace wits::detail
