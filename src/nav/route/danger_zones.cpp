#include "nav/route/danger_zones.hpp"

#include "core/plane.hpp"

namespace wits::detail {

DangerZones::DangerZones(const DangerField& field, const WalkableSpace& space) : field_(field) {
    for (std::size_t i = 0; i < field.dangers().size(); ++i) {
        up_ = space.measures().up;
        storeys_[i] = space.storey_of(field.dangers()[i].center);
    }
}

float DangerZones::cost_along(glm::vec3 from, glm::vec3 to) const {
    float cost = 0;
    for (std::size_t i = 0; i < field_.dangers().size(); ++i) {
        const Danger& danger = field_.dangers()[i];
        const float share =
            share_along(to_ground(danger.center, up_), to_ground(from, up_), to_ground(to, up_));
        const float height = height_of(math::advance(from, to - from, share), up_);
        if (storeys_[i].holds(height)) {
            cost += danger.cost_along(from, to, up_);
        }
    }
    return cost;
}

} // namespace wits::detail
