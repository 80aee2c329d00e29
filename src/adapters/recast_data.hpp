#pragma once

#include <wits/adapters/recast.hpp>

#include "adapters/detour_space.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <memory>
#include <vector>

namespace wits {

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
