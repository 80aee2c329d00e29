#include "agent/faculties/movement/avoider.hpp"

#include <wits/core/detail/inside_archive.hpp>
#include <wits/steer/steering.hpp>

#include "steer/crowd_manner.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <limits>

namespace wits::detail {
namespace {

/// No more than half the width of the narrowest gap that its paths go through.
float wall_radius_of(const Level& level, const Walker& walker) {
    return level.space() != nullptr ? level.space()->standard_radius(walker.radius) : walker.radius;
}

/// The part of a velocity that a body on the floor can carry out.
glm::vec3 on_floor(const Level& level, const Walker& walker, glm::vec3 velocity, float dt) {
    const glm::vec3 wanted = math::advance(walker.place.point, velocity, dt);
    if (level.space() == nullptr || !walker.place || velocity == glm::vec3(0) ||
        !math::is_valid(wanted)) {
        return velocity;
    }
    const glm::vec2 end =
        level.space()->slide_on_ground(walker.place, wanted, level.traveler.through_solids());
    return end == to_ground(wanted, walker.up)
               ? velocity
               : from_ground(end - to_ground(walker.place.point, walker.up), walker.up) / dt;
}

} // namespace

/// The other may stand a little beside a navmesh, so the walk only has to come near it.
bool is_on_same_side(const World& world, const Level& level, const Walker& walker,
                     glm::vec3 other) {
    const WalkableSpace* space = inside(world).space_for(1);
    if (space == nullptr || !walker.place) {
        return level.asks_host || !world.can_walk(walker.position, walker.position) ||
               world.can_walk(walker.position, other);
    }
    const Traveler traveler{0, level.traveler.tags, true};
    const glm::vec3 back = math::direction_of(flatten(walker.position - other, walker.up));
    const glm::vec3 short_of = math::advance(other, back, walker.radius / 2);
    return space->leads_to(walker.place, short_of, traveler, Margin::none);
}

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

std::span<const Edge> Avoider::edges_near(const Surroundings& around, float way,
                                          EdgeList& scratch) const {
    if (around.level.asks_host) {
        return host_edges_;
    }
    const Walker& walker = around.walker;
    const std::span<Edge> room = scratch.first(Crowd::max_walls);
    const WalkableSpace* space = around.level.space();
    if (space == nullptr) {
        return room.first(around.world.find_edges(walker.position, walker.radius + way, room));
    }
    return room.first(walker.place ? space->find_edges(walker.place, walker.radius + way,
                                                       around.level.traveler.through_solids(), room)
                                   : 0);
}

glm::vec3 Avoider::turn_from_walls(const Surroundings& around, const MoveOrder::Heading& heading,
                                   float dt) const {
    if (heading.lookahead == 0) {
        return heading.velocity;
    }
    const float speed = math::length(heading.velocity);
    const SteeringLimits limits{.speed = speed,
                                .acceleration = std::numeric_limits<float>::infinity(),
                                .ground = around.walker.up};
    EdgeList scratch;
    const float way = speed * std::max(heading.lookahead, 2 * dt);
    return steer::avoid_walls(
        {around.walker.position, heading.velocity}, edges_near(around, way, scratch),
        {wall_radius_of(around.level, around.walker), heading.lookahead}, limits, dt);
}

CrowdAnswer Avoider::keep_clear(const Surroundings& around, const Wish& wish, float dt,
                                float elapsed) {
    free_seconds_ -= elapsed;
    if (!is_in_crowd() && (wish.is_on_path || wish.velocity == glm::vec3(0))) {
        return {wish.velocity, math::largest_input};
    }
    if (wish.is_on_path && free_seconds_ >= 0.999F * dt) {
        return {wish.velocity, free_seconds_};
    }

    // A rim holds a body for one step alone, so it matters only to a step that would cross it.
    const bool has_only_rims = around.level.space() != nullptr && around.walker.place &&
                               around.level.space()->measures().has_large_areas && is_in_crowd();
    CrowdAnswer answer = solve(around, wish, dt, !has_only_rims);
    const bool is_free = wish.is_on_path && answer.velocity == wish.velocity;
    if (!is_free) {
        const glm::vec3 possible = on_floor(around.level, around.walker, answer.velocity, dt);
        if (possible != answer.velocity) {
            answer = {has_only_rims ? on_floor(around.level, around.walker,
                                               solve(around, wish, dt, true).velocity, dt)
                                    : possible};
        }
    }
    free_seconds_ = is_free ? std::min(answer.safe_if_changed, longest_glide) : 0;
    return answer;
}

CrowdAnswer Avoider::solve(const Surroundings& around, const Wish& wish, float dt,
                           bool minds_walls) const {
    const Walker& walker = around.walker;
    const float seconds = std::max((avoids_bodies() ? *avoidance_ : Avoidance{}).wall_horizon, dt);
    EdgeList scratch;
    const CrowdQuery query{wish.velocity, wish.top_speed,
                           minds_walls ? edges_near(around, wish.top_speed * seconds, scratch)
                                       : std::span<const Edge>(),
                           wall_radius_of(around.level, walker)};
    if (!is_in_crowd()) {
        return {slide_along_walls({.position = walker.position, .radius = walker.radius}, query,
                                  seconds, walker.up),
                seconds};
    }
    CrowdAnswer answer = give_way(around, query, wish, dt);
    answer.safe_if_kept =
        std::min(answer.safe_if_kept, query.walls.empty() ? longest_glide : seconds);
    return answer;
}

CrowdAnswer Avoider::give_way(const Surroundings& around, const CrowdQuery& query, const Wish& wish,
                              float dt) const {
    Avoidance settings = *avoidance_;
    settings.horizon = std::clamp(wish.is_pressing ? 0 : wish.seconds_left, settings.horizon / 5,
                                  settings.horizon);
    const auto is_near_side = [&](glm::vec3 other) {
        return is_on_same_side(around.world, around.level, around.walker, other);
    };
    const auto is_planned_round = [&](glm::vec3 other) {
        return wish.is_on_path && !around.level.asks_host &&
               inside(around.world)
                   .level()
                   .shapes()
                   .has_solid_at(to_ground(other, around.walker.up));
    };
    return around.crowd.avoid(place_in_crowd_, query, settings, dt,
                              {is_near_side, is_planned_round, wish.is_on_path, !wish.is_pressing});
}

void Avoider::fields(Archive& archive) {
    inside(archive).plain(place_in_crowd_, host_edges_, fetched_at_, fetched_revision_);
    archive.field("free_seconds", free_seconds_);
}

} // namespace wits::detail
