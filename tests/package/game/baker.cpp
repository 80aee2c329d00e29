// Uses wits::recast, and Detour's own header and library through it.

#include <wits/adapters/recast.hpp>

#include <DetourNavMeshQuery.h>

#include <array>
#include <cstdio>

int main() {
    const std::array<glm::vec3, 3> vertices{{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}};
    const std::array<std::uint32_t, 3> triangles{0, 1, 2};
    const dtQueryFilter filter;
    const auto mesh = wits::NavMesh::bake({vertices, triangles}, {.radius = 0.5F, .height = 2});
    if (mesh.value().nearest_point({2, 2, 0}) && filter.getIncludeFlags() != 0) {
        std::puts("baked a floor");
    }
}
