#pragma once

#include <wits/adapters/recast.hpp>

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <memory>
#include <vector>

namespace wits {
namespace detail {

using DetourPoint = std::array<float, 3>;

inline DetourPoint to_detour(glm::vec3 point, UpAxis up) {
    return up == UpAxis::y ? DetourPoint{point.x, point.y, point.z}
                           : DetourPoint{point.x, point.z, -point.y};
}

inline glm::vec3 from_detour(const float* point, UpAxis up) {
    return up == UpAxis::y ? glm::vec3(point[0], point[1], point[2])
                           : glm::vec3(point[0], -point[2], point[1]);
}

/// An object that one of Recast's own functions frees.
template <class T>
using RecastPointer = std::unique_ptr<T, void (*)(T*)>;

} // namespace detail

struct NavMesh::Data {
    /// A point on the mesh.
    struct Spot {
        dtPolyRef polygon = 0;
        detail::DetourPoint point{};
    };

    const dtQueryFilter* filter() const {
        return settings.filter != nullptr ? settings.filter : &any_flag;
    }
    std::optional<Spot> spot_near(glm::vec3 point, float radii = 4) const;
    std::optional<Link> link_at(std::size_t corner) const;

    const dtNavMesh* mesh = nullptr;
    NavMeshSettings settings;
    dtQueryFilter any_flag;
    detail::RecastPointer<dtNavMesh> baked{nullptr, dtFreeNavMesh};
    detail::RecastPointer<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};

    // From the tiles.
    float radius = 0;
    float height = 0;
    std::uint64_t revision = 0;

    // Scratch for one search.
    static constexpr std::size_t most_corners = 256;
    std::vector<dtPolyRef> corridor;
    std::array<float, 3 * most_corners> corners{};
    std::array<unsigned char, most_corners> corner_flags{};
    std::array<dtPolyRef, most_corners> corner_polygons{};
};

} // namespace wits
