#include "agent/faculties/movement/avoider.hpp"
#include "world/inside_world.hpp"

#include <wits/steer/steering.hpp>

#include <algorithm>
#include <limits>

namespace wits::detail {
namespace {

/// A little less than half the width of the narrowest gap that its paths go through.
float wall_radius_of(const World& world, const Walker& walker) {
    if (world.pathfinder() != nullptr || world.grid().empty()) {
        return walker.radius;
    }
    const float gap = static_cast<float>(walker.size) * world.grid().settings().cell_size;
    return std::min(walker.radius, 0.45F * gap);
}

} // namespace

void Avoider::fetch_edges(const World& world, const Entity& body, bool are_needed) {
    host_edges_.reserve(Crowd::max_walls);
    const float range = 2 * body.radius + 0.75F * speed_;
    const bool is_fresh = fetched_at_ && fetched_revision_ == inside(world).revision() &&
                          math::distance(*fetched_at_, body.position) <= range / 4;
    if (is_fresh || !are_needed) {
        return;
    }
    host_edges_.resize(Crowd::max_walls);
    const std::size_t count = world.pathfinder()->find_edges(body.position, range, host_edges_);
    host_edges_.resize(std::min(count, Crowd::max_walls));
    std::erase_if(host_edges_, [](const Edge& edge) {
        return !math::is_valid(edge.from) || !math::is_valid(edge.to);
    });
    fetched_at_ = body.position;
    fetched_revision_ = inside(world).revision();
}

std::span<const Edge> Avoider::edges_near(const World& world, const Walker& walker, float way,
                                          EdgeList& scratch) const {
    if (world.pathfinder() != nullptr) {
        return host_edges_;
    }
    const std::span<Edge> room = scratch.first(Crowd::max_walls);
    return room.first(world.find_edges(walker.position, walker.radius + way, room));
}

glm::vec3 Avoider::turn_from_walls(const World& world, const Walker& walker,
                                   const MoveOrder::Heading& heading, float dt) const {
    if (heading.lookahead == 0) {
        return heading.velocity;
    }
    const float speed = math::length(heading.velocity);
    const SteeringLimits limits{.speed = speed,
                                .acceleration = std::numeric_limits<float>::infinity(),
                                .ground = world.settings().up};
    EdgeList scratch;
    const float way = speed * std::max(heading.lookahead, 2 * dt);
    return steer::avoid_walls({walker.position, heading.velocity},
                              edges_near(world, walker, way, scratch),
                              {wall_radius_of(world, walker), heading.lookahead}, limits, dt);
}

glm::vec3 Avoider::keep_clear(const World& world, const Crowd& crowd, const Walker& walker,
                              glm::vec3 preferred, float top_speed, float dt,
                              float seconds_left) const {
    const float seconds = std::max((avoids_bodies() ? *avoidance_ : Avoidance{}).wall_horizon, dt);
    EdgeList scratch;
    const CrowdQuery query{preferred, top_speed,
                           edges_near(world, walker, top_speed * seconds, scratch),
                           wall_radius_of(world, walker)};
    if (avoids_bodies()) {
        Avoidance settings = *avoidance_;
        settings.horizon = std::clamp(seconds_left, settings.horizon / 5, settings.horizon);
        return crowd.avoid(place_in_crowd_, query, settings, dt);
    }
    return slide_along_walls({.position = walker.position, .radius = walker.radius}, query, seconds,
                             world.settings().up);
}

} // namespace wits::detail
