// Obstacles, areas, doors and links.

#include "c/entry.hpp"

namespace wits::c {
namespace {

Result<Footprint> read_shape(const WitsShape* shape, std::size_t size) {
    const Result<WitsShape> given = read_struct(shape, size);
    const auto points =
        given ? span_of(given->points, given->point_count, "points") : given.error();
    if (!points) {
        return points.error();
    }
    if (points->size() > Footprint::max_points) {
        return detail::invalid("a shape has at most 8 points");
    }
    Footprint made{.count = points->size(), .radius = given->radius, .height = given->height};
    std::transform(points->begin(), points->end(), made.points.begin(),
                   [](WitsVec3 point) { return from_c(point); });
    return made;
}

AccessRule rule_of(const WitsAccess& access) {
    return {.is_locked = access.is_locked != 0,
            .only = from_c(access.only),
            .except = from_c(access.except),
            .is_shut = access.is_shut != 0};
}

/// `add(World&)` gives a Result<FeatureId>.
template <class Add>
WitsStatus add_feature(WitsSimulation simulation, WitsFeature* added, Add add) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const Result<void> present = expect_not_null({{added, "added"}});
        const Result<FeatureId> id = present ? add(world) : present.error();
        return id ? write_value(added, "added", {id->value}) : id.error();
    });
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_add_obstacle(WitsSimulation simulation, const WitsShape* shape, size_t size,
                             WitsFeature* added) {
    return add_feature(simulation, added, [&](World& world) {
        const Result<Footprint> given = read_shape(shape, size);
        return given ? world.add_obstacle(*given) : given.error();
    });
}

WitsStatus wits_add_area(WitsSimulation simulation, const WitsShape* shape, size_t size, float cost,
                         WitsFeature* added) {
    return add_feature(simulation, added, [&](World& world) {
        const Result<Footprint> given = read_shape(shape, size);
        return given ? world.add_area(*given, cost) : given.error();
    });
}

WitsStatus wits_add_door(WitsSimulation simulation, const WitsShape* shape, size_t size,
                         WitsFeature* added) {
    return add_feature(simulation, added, [&](World& world) {
        const Result<Footprint> given = read_shape(shape, size);
        return given ? world.add_door(*given) : given.error();
    });
}

WitsStatus wits_add_link(WitsSimulation simulation, const WitsLink* link, WitsFeature* added) {
    return add_feature(simulation, added, [&](World& world) {
        const Result<void> present = expect_not_null({{link, "link"}});
        return present ? world.add_link(from_c(*link)) : present.error();
    });
}

WitsStatus wits_remove_feature(WitsSimulation simulation, WitsFeature feature) {
    return with_world(simulation,
                      [&](World& world) { return world.remove_feature({feature.bits}); });
}

WitsStatus wits_set_access(WitsSimulation simulation, WitsFeature door, const WitsAccess* access,
                           size_t size) {
    return with_world(simulation, [&](World& world) {
        return use_struct(access, size, [&](const WitsAccess& given) {
            return world.set_access({door.bits}, rule_of(given));
        });
    });
}

WitsStatus wits_set_link_access(WitsSimulation simulation, uint32_t id, const WitsAccess* access,
                                size_t size) {
    return with_world(simulation, [&](World& world) {
        return use_struct(access, size, [&](const WitsAccess& given) {
            return world.set_link_access(id, rule_of(given));
        });
    });
}

WitsStatus wits_set_cost(WitsSimulation simulation, WitsFeature feature, float cost) {
    return with_world(simulation,
                      [&](World& world) { return world.set_cost({feature.bits}, cost); });
}
