#pragma once

#include "nav/space/box_tree.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace wits::detail {

/// The triangles that give the polygons of a mesh their heights. A polygon on a hill can have
/// hundreds, so they are sorted into bins.
class MeshSurface {
public:
    /// The triangles of one polygon.
    struct Patch {
        std::uint32_t first_bin = 0; ///< That one lists them all. A square of bins follows it.
        std::uint32_t side = 0;      ///< Of that square. It is 0 if there are only a few.
        glm::vec2 origin{0};
        glm::vec2 bins_per_unit{0};
    };

    struct Sample {
        float height = 0;
        float rise = 0; ///< Between the lowest and the highest corner of the triangle there.
    };

    /// Each three points are a triangle, with the ground's two axes and then the height. One with
    /// less than `least_area` is left out. A point may lie `margin` outside them.
    Patch add(std::span<const glm::vec3> points, float least_area, float margin);

    /// From the triangle that holds the point or most nearly does. With none it gives `otherwise`.
    Sample sample(const Patch& patch, glm::vec2 point, Sample otherwise) const;

private:
    struct Triangle {
        glm::vec3 corner;
        glm::vec3 first; ///< From that corner to each of the others.
        glm::vec3 second;
        float doubled_area;
        float rise;

        bool may_touch(const GroundBox& box) const;
    };

    std::vector<Triangle> triangles_;
    std::vector<std::uint32_t> bin_starts_{0}; ///< Into members_, with one more for the end.
    std::vector<std::uint32_t> members_;
};

} // namespace wits::detail
