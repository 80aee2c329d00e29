#pragma once

#include "core/function_ref.hpp"

#include <glm/vec3.hpp>

namespace wits::detail {

/// What an agent knows of its level and its path, which a body in a bare Crowd does not.
struct CrowdManner {
    /// Whether a body at this position could be met. One that could not is never dodged. It is
    /// asked only about those that would be.
    FunctionRef<bool(glm::vec3)> is_on_same_side;
    bool is_on_path = false; ///< Whether the preferred velocity is known to cross no rim.
    bool keeps_right = true; ///< When it is held up.
};

} // namespace wits::detail
