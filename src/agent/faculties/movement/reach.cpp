#include "agent/faculties/movement/reach.hpp"

#include "sense/eye.hpp"
#include "steer/encounters.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// Avoidance keeps two bodies a little further apart than their radii.
float touching_distance(const Walker& walker, const MoveOrder& order) {
    return order.target ? elbow_room * (walker.radius + order.target->radius) + walker.tolerance
                        : 0;
}

} // namespace

float Reach::ground_range(const Walker& walker, const MoveOrder& order) {
    return std::max({order.options.reach, walker.tolerance, touching_distance(walker, order)});
}

bool Reach::covers(const MoveOrder& order, float slack) const {
    const float apart = walker_.distance_to(order.goal);
    if (apart <= walker_.tolerance && stands_at(order.goal) && is_content(order)) {
        return true;
    }
    const bool is_near = order.options.reach > 0 && math::distance(walker_.position, order.goal) <=
                                                        order.options.reach + slack;
    const bool touches = order.target && apart <= touching_distance(walker_, order) + slack &&
                         is_beside(*order.target, order.goal);
    return (is_near || touches) && is_in_sight(order) &&
           (!order.options.needs_clear_way || has_clear_way(order.goal));
}

bool Reach::is_content(const MoveOrder& order) const {
    if (body_.is_airborne()) {
        return false;
    }
    return !order.target || !order.target->is_quarry || is_beside(*order.target, order.goal) ||
           std::abs(height_of(order.goal - walker_.position, walker_.up)) <= order.options.reach;
}

/// Whether the two bodies share some height. One that gives no height is as tall as it is wide.
bool Reach::is_beside(const MoveOrder::Target& target, glm::vec3 goal) const {
    const float rise = height_of(goal - walker_.position, walker_.up);
    const float least = 2 * walker_.scale();
    return rise <= std::max(walker_.height, least) &&
           -rise <= std::max({target.height, 2 * target.radius, least});
}

/// For a goal that is straight above or below the body, or nearly.
bool Reach::stands_at(glm::vec3 goal) const {
    const WalkableSpace* space = level_.space();
    if (space == nullptr) {
        return level_.asks_host ? body_.is_level_with(goal) : true;
    }
    const Traveler traveler = level_.traveler.through_solids();
    const Place floor = space->floor_under(goal, traveler, {});
    const Place own = space->floor_under(walker_.position, traveler, walker_.place);
    return floor && own && space->leads_to(own, floor.point, traveler, Margin::none);
}

Place Reach::floor_near(glm::vec3 goal) const {
    const WalkableSpace* space = inside(world_).space_for(1);
    if (space == nullptr) {
        return {};
    }
    const Traveler traveler{0, level_.traveler.tags, true};
    const Place floor = space->floor_under(goal, traveler, {});
    return floor ? floor
                 : space->nearest_place(goal, walker_.position, traveler,
                                        [](AreaId /*any*/) { return true; });
}

/// A goal can lie within the very thing that is to be used, such as a rock or a chest. It is then
/// enough to see the floor in front of that.
bool Reach::is_in_sight(const MoveOrder& order) const {
    const UpAxis up = walker_.up;
    const MoveOrder::Target target = order.target.value_or(MoveOrder::Target{});
    const WalkableSpace* space = level_.space();
    if (space != nullptr && !inside(world_).asks_host_for_rays()) {
        // With no ray cast, sight passes through ceilings. Reach must not.
        const float chest = 0.6F * space->measures().headroom;
        const Place floor = space->floor_under(order.goal, level_.traveler.through_solids(), {});
        const float goal_height = std::max(height_of(order.goal, up),
                                           height_of(floor ? floor.point : order.goal, up) + chest);
        if (space->floors_between(lifted(walker_.position, chest, up),
                                  at_height(order.goal, goal_height, up)) > 0) {
            return false;
        }
    }
    if (target.is_seen || has_line_to(lifted(order.goal, target.height / 2, up), target.host_id)) {
        return true;
    }
    const Place floor = floor_near(order.goal);
    return floor && to_ground(floor.point, up) != to_ground(order.goal, up) &&
           has_line_to(at_height(floor.point, height_of(order.goal, up), up), target.host_id);
}

/// Both ends are raised a little, so that the host's ray does not graze the floor.
bool Reach::has_line_to(glm::vec3 point, std::uint64_t host_id) const {
    const float least = inside(world_).asks_host_for_rays() ? walker_.scale() / 2 : 0;
    const float eyes = std::max(head_height(eye_height_, entity_), least);
    return !world_.is_blocked({lifted(walker_.position, eyes, walker_.up),
                               lifted(point, least, walker_.up), entity_.host_id, host_id});
}

bool Reach::has_clear_way(glm::vec3 goal) const {
    const WalkableSpace* space = inside(world_).space_for(1);
    if (space == nullptr) {
        return world_.can_walk(walker_.position, goal);
    }
    const Traveler traveler{0, level_.traveler.tags, true};
    const Place own = space->floor_under(walker_.position, traveler, {});
    const Place floor = floor_near(goal);
    return own && floor && space->leads_to(own, floor.point, traveler, Margin::none);
}

} // namespace wits::detail
