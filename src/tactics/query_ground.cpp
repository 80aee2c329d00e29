#include "tactics/query_ground.hpp"

#include "world/inside_world.hpp"

namespace wits::detail {

Place QueryGround::place_near(glm::vec3 point) const {
    if (!math::is_valid(point)) {
        return {};
    }
    if (const Place place = space.standing_place(point, traveler)) {
        return place;
    }
    work.used += 16;
    const Place nearest =
        space.nearest_place(point, point, traveler, [](AreaId /*any*/) { return true; });
    return nearest && ground_distance(nearest.point, point, up()) <= 3 * step() ? nearest : Place{};
}

/// The grid for a large body is there only once an agent of that size has walked on it.
Result<const WalkableSpace*> space_for_queries(const World& world, const Entity& body) {
    if (auto valid = validate(body); !valid) {
        return valid.error();
    }
    const WalkableLevel& level = inside(world).level();
    const int size =
        world.grid().empty() ? 1 : Clearance::size_for(body.radius, world.grid().settings());
    if (const WalkableSpace* space = level.space_for(size)) {
        return space;
    }
    return invalid("cover and position queries need a grid or a NavMesh; call set_grid first");
}

} // namespace wits::detail
