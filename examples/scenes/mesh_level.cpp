#include "scenes/mesh_level.hpp"

#include <algorithm>

namespace scenes {
namespace {

using namespace wits;

Result<FeatureId> add_marker(const Marker& marker, std::uint32_t number, World& world) {
    constexpr float area_cost = 3;
    if (marker.kind == Marker::Kind::link) {
        return world.add_link({{marker.points.front(), marker.points.back(), number}});
    }
    if (marker.points.size() > Footprint::max_points) {
        return Error(ErrorCode::over_limit, "its line has more than 8 points");
    }
    const Footprint shape = Footprint::around(marker.points, MeshLevel::body_height);
    switch (marker.kind) {
    case Marker::Kind::door: return world.add_door(shape, marker.access);
    case Marker::Kind::area: return world.add_area(shape, area_cost);
    default: return world.add_obstacle(shape);
    }
}

} // namespace

HostHooks MeshLevel::added_to(HostHooks hooks) {
    hooks.pathfinder = &navmesh;
    hooks.is_blocked = [this](const Ray& ray) { return triangles.blocks(ray.from, ray.to); };
    return hooks;
}

Bounds MeshLevel::bounds() const {
    constexpr float margin = 2;
    glm::vec2 low(math::largest_input);
    glm::vec2 high(-math::largest_input);
    for (const glm::vec3 spot : spots) {
        low = {std::min(low.x, spot.x), std::min(low.y, spot.y)};
        high = {std::max(high.x, spot.x), std::max(high.y, spot.y)};
    }
    return {{low - margin, 0}, {high + margin, 0}};
}

Result<void> MeshLevel::add_markers(World& world) const {
    std::uint32_t number = 0;
    for (const Marker& marker : markers) {
        if (const Result<FeatureId> added = add_marker(marker, ++number, world); !added) {
            return added.error().within(marker.name);
        }
    }
    return {};
}

} // namespace scenes
