#pragma once

#include <wits/core/detail/glm_settings.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace scenes {

/// A bounding volume hierarchy of a level's triangles. It stands in for an engine's ray cast, and
/// any number of threads may ask it at once.
class TriangleTree {
public:
    /// Three indices a triangle.
    TriangleTree(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices);

    /// Whether the line between the points passes through a triangle, from either side.
    bool blocks(glm::vec3 from, glm::vec3 to) const;

private:
    using Triangle = std::array<glm::vec3, 3>;

    /// The nodes lie in depth-first order, so a query needs no stack.
    struct Node {
        glm::vec3 low{0};
        glm::vec3 high{0};
        std::size_t after = 0; ///< The first node that is not below it.
        std::size_t first = 0; ///< Of its triangles.
        std::size_t count = 0; ///< It is 0 unless the node is a leaf.
    };

    void add_nodes(std::size_t first, std::size_t count);

    std::vector<Triangle> triangles_;
    std::vector<Node> nodes_;
};

} // namespace scenes
