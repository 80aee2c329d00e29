#pragma once

#include <wits/core/archive.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// A line on the ground that blocks sight and bodies. Paths go round it.
struct Wall {
    glm::vec3 from{0};
    glm::vec3 to{0};
    float height = 0; ///< Above `from`. A line can pass over it. With 0 it has no top.

    void fields(Archive& archive) { archive(from, to, height); }
};

} // namespace wits
