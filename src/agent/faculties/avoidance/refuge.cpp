#include "agent/faculties/avoidance/refuge.hpp"

#include <algorithm>

namespace wits::detail {

Lane::Position Lane::position_of(glm::vec2 point) const {
    Position best{dot2(point - points[0], direction()), length2(point - points[0]), points[0]};
    float start = 0;
    for (std::size_t i = 1; i < count; ++i) {
        const glm::vec2 nearest = nearest_on_segment2(point, points[i - 1], points[i]);
        if (length2(point - nearest) < best.aside) {
            best = {start + length2(nearest - points[i - 1]), length2(point - nearest), nearest};
        }
        start += length2(points[i] - points[i - 1]);
    }
    return best;
}

/// A corner that the body all but stands on says nothing of where it is going.
glm::vec2 Lane::direction() const {
    std::size_t next = 1;
    while (next + 1 < count && length2(points[next] - points[0]) < radius / 2) {
        ++next;
    }
    return direction2(points[next] - points[0]);
}

glm::vec2 Lane::onward(float from, float distance) const {
    float start = 0;
    for (std::size_t i = 1; i < count; ++i) {
        const float length = length2(points[i] - points[i - 1]);
        if (start + length > from + distance) {
            return points[i - 1] +
                   direction2(points[i] - points[i - 1]) * (from + distance - start);
        }
        start += length;
        if (start > from + radius / 2) {
            return points[i];
        }
    }
    return points[count - 1];
}

/// A little more than avoidance keeps between the two.
float RefugeFinder::room_for(const Lane& lane) const {
    return 1.15F * (walker_.radius + lane.radius);
}

std::optional<glm::vec3> RefugeFinder::standing_point(glm::vec2 point) const {
    const glm::vec3 wanted = from_ground(point, walker_.up, height_of(walker_.foot(), walker_.up));
    const WalkableSpace* space = level_.space();
    if (space == nullptr || !walker_.place) {
        return world_.can_walk(walker_.position, wanted) ? std::optional(wanted) : std::nullopt;
    }
    const Place slid = space->slide(walker_.place, wanted, level_.traveler, 0);
    const Place place = space->measures().has_large_areas
                            ? space->floor_under(slid.point, level_.traveler, slid)
                            : space->standing_place(slid.point, level_.traveler);
    return place && space->leads_to(walker_.place, place.point, level_.traveler, Margin::reduced)
               ? std::optional(place.point)
               : std::nullopt;
}

/// Whether the other can still get by, if it keeps to the far side.
bool RefugeFinder::leaves_room(glm::vec3 spot, const Lane& lane) const {
    const glm::vec2 ground = to_ground(spot, walker_.up);
    const Lane::Position position = lane.position_of(ground);
    const WalkableSpace* space = level_.space();
    if (space == nullptr || position.aside < room_for(lane) / 3) {
        return false;
    }
    const glm::vec2 across = direction2(position.nearest - ground);
    if (std::abs(dot2(across, direction2(lane.onward(position.along, lane.radius) -
                                         position.nearest))) > 0.2F ||
        position.nearest == lane.points[lane.count - 1]) {
        return false;
    }
    const glm::vec3 far_side = spot + from_ground(across * room_for(lane), walker_.up);
    const Place place = space->floor_under(spot, level_.traveler, walker_.place);
    return place && space->leads_to(place, far_side, level_.traveler, Margin::none) &&
           space->leads_to({far_side, space->floor_under(far_side, level_.traveler, place).area},
                           far_side, level_.traveler, Margin::full);
}

std::optional<float> RefugeFinder::cost_of(glm::vec3 spot, const Lane& lane,
                                           const Lane& pusher) const {
    const glm::vec2 ground = to_ground(spot, walker_.up);
    const float room = room_for(lane);
    float cost = length2(ground - position_);
    if (&pusher != &lane && pusher.position_of(ground).aside < 0.95F * room_for(pusher)) {
        return std::nullopt;
    }
    for (const Bystander& other : bystanders_) {
        const float touching = walker_.radius + other.radius;
        // Squeezing past one that will not give an inch could wedge them both.
        const float apart = length2(other.position - position_);
        const float needed = other.can_make_way ? 0.95F * std::min(touching, apart)
                                                : 0.995F * std::min(1.08F * touching, apart);
        if (distance_to_segment2(other.position, position_, ground) < needed) {
            if (!other.can_make_way) {
                return std::nullopt;
            }
            cost += room;
        }
    }
    if (lane.position_of(ground).aside >= room) {
        return cost;
    }
    return leaves_room(spot, lane) ? std::optional(cost + 2 * room) : std::nullopt;
}

glm::vec3 RefugeFinder::find(const Lane& lane, const Lane& pusher,
                             std::optional<glm::vec3> chosen) const {
    constexpr int directions = 12;
    if (const auto kept = chosen ? standing_point(to_ground(*chosen, walker_.up)) : std::nullopt;
        kept && cost_of(*kept, lane, pusher)) {
        return *kept;
    }
    std::optional<glm::vec3> best;
    float least = 0;
    for (const float distance : {0.6F, 1.2F, 2.0F}) {
        for (int i = 0; i < directions && (!best || least > distance * room_for(lane) / 2); ++i) {
            const glm::vec2 turn(
                from_heading(2 * math::pi * static_cast<float>(i) / directions, UpAxis::z));
            // The first is to its own right, where one that is held up goes anyway.
            const glm::vec2 direction =
                left_of(lane.direction()) * turn.x + lane.direction() * turn.y;
            const auto spot = standing_point(position_ + direction * (distance * room_for(lane)));
            const auto cost = spot ? cost_of(*spot, lane, pusher) : std::nullopt;
            if (cost && (!best || *cost < least)) {
                best = spot;
                least = *cost;
            }
        }
    }
    return best ? *best : back_away(lane, pusher);
}

/// The other's way is sure to be open. Beyond its end, the body goes on straight away from it.
glm::vec3 RefugeFinder::back_away(const Lane& lane, const Lane& pusher) const {
    const float distance = 2 * room_for(lane);
    const Lane::Position position = lane.position_of(position_);
    const glm::vec2 away = direction2(position_ - pusher.points[0]);
    const glm::vec2 onward = lane.onward(std::max(position.along, 0.0F), distance);
    glm::vec3 best = walker_.position;
    float most = 0;
    const auto consider = [&](glm::vec2 point, float weight) {
        const std::optional<glm::vec3> spot = standing_point(point);
        const glm::vec2 step = spot ? to_ground(*spot, walker_.up) - position_ : glm::vec2(0);
        const float gain = weight * (dot2(step, away) + length2(step) / 4);
        if (gain > most) {
            most = gain;
            best = *spot;
        }
    };
    consider(onward + (position_ - position.nearest), 4);
    consider(onward, 3);
    for (const glm::vec2 direction : {away, left_of(away), -left_of(away)}) {
        consider(position_ + direction2(direction + away / 4.0F) * distance, 1);
    }
    return best;
}

} // namespace wits::detail
