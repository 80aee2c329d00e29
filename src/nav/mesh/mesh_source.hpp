#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/ground.hpp>
#include <wits/nav/path.hpp>

#include <cstdint>
#include <vector>

namespace wits::detail {

/// All that a navmesh is made from, in the game's own coordinates. A bake, a Detour mesh, an
/// engine's polygons and a stored navmesh each give one. Which polygons are neighbors follows from
/// where their edges lie, so it is not part of this.
struct MeshSource {
    /// Convex when seen from above, and wound either way.
    struct Polygon {
        std::uint32_t corners = 0;   ///< How many of MeshSource::corners are its own.
        std::uint32_t triangles = 0; ///< The same for its surface. With 0 the corners give that.
        float cost = 1;              ///< Of walking a unit of length on it.

        void fields(Archive& archive) { archive(corners, triangles, cost); }
    };

    UpAxis up = UpAxis::z;
    float radius = 0; ///< Of the body. The polygons end this far from the walls.
    float height = 0;
    float climb = 0;
    float height_error = 0; ///< How far a level floor may lie below its polygons.
    std::vector<Polygon> polygons{};
    std::vector<glm::vec3> corners{}; ///< Those of each polygon in turn.
    std::vector<glm::vec3> surface{}; ///< Three points for each triangle of each polygon in turn.
    std::vector<OffMeshLink> links{};

    void fields(Archive& archive) {
        archive(up, radius, height, climb, height_error, polygons, corners, surface, links);
    }
};

} // namespace wits::detail
