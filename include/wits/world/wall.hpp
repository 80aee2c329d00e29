#pragma once

#include <wits/core/archive.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// A line on the ground that blocks sight at any height. Paths are planned on the grid alone.
struct Wall {
    glm::vec3 from{0};
    glm::vec3 to{0};

    void fields(Archive& archive) { archive(from, to); }
};

} // namespace wits
