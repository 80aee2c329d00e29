#include "tactics/trail.hpp"

#include "core/plane.hpp"

#include <algorithm>

namespace wits::detail {

std::optional<Place> FormationGround::walk(const Place& from, glm::vec2 offset) const {
    const glm::vec3 to = from.point + from_ground(offset, up);
    if (space == nullptr) {
        return Place{to};
    }
    const Place end = from ? space->walk(from, to, traveler, Margin::reduced).end : Place{};
    return end ? std::optional(end) : std::nullopt;
}

Place FormationGround::slide(const Place& from, glm::vec2 offset) const {
    for (const float share : {1.0F, 0.75F, 0.5F, 0.25F}) {
        if (const std::optional<Place> end = walk(from, offset * share)) {
            return *end;
        }
    }
    return from;
}

void Trail::start(const Place& place, glm::vec2 heading) {
    places_.assign(1, place);
    head_ = place;
    heading_ = heading;
}

/// The heading spans the last few strides, so that a nudge does not swing the formation.
bool Trail::follow(const Place& place, float stride, float length, UpAxis up) {
    head_ = place;
    const Place last = places_.back();
    if (math::distance(last.point, place.point) < stride) {
        return false;
    }
    const glm::vec2 step = direction2(to_ground(place.point - last.point, up));
    const bool has_turned_back = dot2(step, heading_) < -0.2F;
    if (has_turned_back) {
        places_.assign(1, last);
    }
    const auto room = static_cast<std::size_t>(std::clamp(length / stride, 8.0F, 4096.0F));
    places_.reserve(room + 1);
    if (places_.size() > room) {
        places_.erase(places_.begin(), places_.end() - static_cast<std::ptrdiff_t>(room));
    }
    const Place earlier = places_[places_.size() - std::min<std::size_t>(places_.size(), 3)];
    const glm::vec2 heading = direction2(to_ground(place.point - earlier.point, up));
    heading_ = heading != glm::vec2(0) ? heading : heading_;
    places_.push_back(place);
    return has_turned_back;
}

/// A point on a link is taken to be at the link's far end.
Trail::Point Trail::point_at(const FormationGround& ground, float behind) const {
    // An area's id may have gone stale since the leader was there.
    const auto on_floor = [&](const Place& place) {
        return ground.space != nullptr ? ground.space->floor_under(place.point, ground.traveler, {})
                                       : place;
    };
    Point point{head_, heading_};
    for (std::size_t i = places_.size(); i-- > 0 && behind > 0;) {
        const float length = math::distance(places_[i].point, point.place.point);
        const glm::vec2 back = to_ground(places_[i].point - point.place.point, ground.up);
        const Place& before = places_[i - std::min<std::size_t>(i, 1)];
        const Place& after = places_[std::min(i + 2, places_.size() - 1)];
        const glm::vec2 heading = direction2(to_ground(after.point - before.point, ground.up));
        point.heading = heading != glm::vec2(0) ? heading : point.heading;
        if (length >= behind) {
            const Place from = on_floor(point.place);
            point.place =
                ground.walk(from, back * (behind / length)).value_or(from ? from : point.place);
            return point;
        }
        behind -= length;
        point.place = places_[i];
    }
    if (const Place from = on_floor(point.place); from || ground.space == nullptr) {
        point.place = ground.slide(from, point.heading * -behind);
    }
    return point;
}

} // namespace wits::detail
