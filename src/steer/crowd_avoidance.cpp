// One body's velocity among its neighbors and the walls.

#include <wits/steer/crowd.hpp>

#include "steer/body_heap.hpp"
#include "steer/crowd_manner.hpp"
#include "steer/encounters.hpp"
#include "steer/velocity_program.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wits {
namespace {

using detail::dot2;
using detail::left_of;
using detail::parting_time;
using detail::VelocityProgram;

/// The tangent of half the angle by which a body that is wholly held up turns to the right.
constexpr float detour = 1;

/// For two on one spot. It is the opposite for the other.
glm::vec2 direction_between(std::uint32_t self, std::uint32_t other) {
    const auto turns = static_cast<float>((self + other) % 1024);
    const glm::vec2 direction(from_heading(turns * 2.39996F, UpAxis::z));
    return self < other ? direction : -direction;
}

/// For something that never moves, and is `gap` from the body's skin.
void keep_off(VelocityProgram& program, glm::vec2 toward, float gap, float seconds, float dt) {
    program.add_firm(toward, gap / seconds);
    if (gap < 0) {
        program.add_loose(toward, gap / std::max(dt, parting_time));
    }
}

void keep_clear(VelocityProgram& program, const CrowdBody& body, const CrowdQuery& query,
                float seconds, float dt, UpAxis up, bool is_on_path) {
    const glm::vec3 position = flatten(body.position, up);
    for (const Edge& wall : query.walls.first(std::min(query.walls.size(), Crowd::max_walls))) {
        const glm::vec3 from = flatten(wall.from, up);
        const glm::vec3 to = flatten(wall.to, up);
        const glm::vec3 nearest = math::nearest_on_segment(position, from, to);
        const float distance = math::distance(position, nearest);
        if (wall.is_rim) {
            // A path runs through the very corners of a rim, so only its sides hold a body.
            const glm::vec2 outward = -left_of(to_ground(math::direction_of(to - from), up));
            const float room = dot2(outward, to_ground(nearest - position, up));
            if (nearest != from && nearest != to && room > -body.radius / 4) {
                // A step along a path may pass the rim's end, and must not be cut short.
                const float planned =
                    is_on_path ? dot2(outward, to_ground(query.preferred, up)) : 0;
                program.add_firm(outward, std::max(room / dt, planned) + query.top_speed / 100);
            }
        } else if (distance > 1e-18F) {
            keep_off(program, to_ground(nearest - position, up) / distance,
                     distance - query.wall_radius.value_or(body.radius), seconds, dt);
        }
    }
}

/// What an idle body takes another's velocity to be, so that it makes way for one that has stopped.
glm::vec3 pushing(const CrowdBody& body) {
    const float wished = math::length_squared(body.wish);
    const float progress = wished > 0 ? math::dot(body.velocity, body.wish) / wished : 1;
    return body.velocity + body.wish * std::clamp(0.3F - progress, 0.0F, 0.3F);
}

bool is_usable(const CrowdQuery& query, float dt) {
    return math::is_valid(query.preferred) && math::is_positive(query.top_speed) &&
           math::is_non_negative(query.wall_radius.value_or(0)) && math::is_positive(dt);
}

} // namespace

glm::vec3 Crowd::avoid(std::uint32_t body, const CrowdQuery& query, const Avoidance& settings,
                       float dt) const {
    if (!settings.validate()) {
        return glm::vec3(0);
    }
    const auto unasked = [](glm::vec3 /*other*/) { return false; };
    return avoid(body, query, settings, dt,
                 {.is_on_same_side = unasked, .is_planned_round = unasked, .has_level = false})
        .velocity;
}

detail::CrowdAnswer Crowd::avoid(std::uint32_t body, const CrowdQuery& query,
                                 const Avoidance& settings, float dt,
                                 const detail::CrowdManner& manner) const {
    if (body >= bodies_.size() || !is_usable(query, dt)) {
        return {};
    }
    const CrowdBody& self = bodies_[body];
    const float range = std::max(detail::range_for(settings, query.top_speed, self.radius),
                                 self.radius + largest_radii_[0] + 2 * query.top_speed * dt);
    const bool is_idle = query.preferred == glm::vec3(0);
    glm::vec2 wish = to_ground(query.preferred, up_);

    VelocityProgram program(query.top_speed);
    const float wall_seconds = std::max(settings.wall_horizon, dt);
    keep_clear(program, self, query, wall_seconds, dt, up_, manner.is_on_path);
    std::array<std::uint32_t, Avoidance::max_neighbors> nearest;
    std::size_t count = find_neighbors(body, range, std::span(nearest).first(settings.neighbors));
    const bool knows_all_in_range = count < settings.neighbors;
    const detail::SpatialIndex::Columns& columns = index_.columns();
    const auto counts_as_wall = [&](std::uint32_t place) {
        const CrowdBody& other = bodies_[columns.id[place].index];
        const glm::vec2 offset = to_ground(other.position - self.position, up_);
        const float distance = detail::length2(offset);
        if (other.priority > 0 || distance == 0 || !manner.is_planned_round(other.position)) {
            return false;
        }
        keep_off(program, offset / distance, distance - self.radius - other.radius, wall_seconds,
                 dt);
        return true;
    };
    if (manner.has_level && (!are_alike_ || index_.layers_in_use() > 1)) {
        count = static_cast<std::size_t>(
            std::remove_if(nearest.data(), nearest.data() + count, counts_as_wall) -
            nearest.data());
    }
    const std::size_t wall_limits = program.size();

    detail::Encounters encounters(to_ground(self.velocity, up_), self.priority, settings.horizon,
                                  dt);
    float farthest_squared = 0;
    detail::BodyHeap heap(is_idle, dt);
    for (const std::uint32_t place : std::span(nearest).first(count)) {
        const std::uint32_t index = columns.id[place].index;
        const glm::vec3 position(columns.x[place], columns.y[place], columns.z[place]);
        glm::vec2 offset = to_ground(position, up_) - to_ground(self.position, up_);
        if (dot2(offset, offset) < 1e-30F) {
            offset = direction_between(body, index) * 1e-14F;
        }
        farthest_squared = std::max(farthest_squared, dot2(offset, offset));
        const glm::vec2 velocity =
            is_idle ? to_ground(pushing(bodies_[index]), up_)
                    : glm::vec2(columns.extras[0][place], columns.extras[1][place]);
        const CrowdBody& other =
            bodies_[is_like_usual(place) ? usual_ : index]; // That spares a cache miss.
        encounters.add(offset, velocity, self.radius + other.radius, other.priority);
        heap.add(offset, self.radius + other.radius, other.priority);
    }
    if (heap.holds_body()) {
        return {from_ground(heap.way_out(program, wish), up_)};
    }
    if (manner.has_level) {
        encounters.add_limits_to(program, wish, [&](std::size_t neighbor) {
            return manner.is_on_same_side(bodies_[columns.id[nearest[neighbor]].index].position);
        });
    } else {
        encounters.add_limits_to(program, wish, [](std::size_t /*neighbor*/) { return true; });
    }
    program.close();

    // Two that meet exactly head on, or many on one spot, would otherwise only slow down.
    if (const float speed = std::sqrt(dot2(wish, wish)); speed > 0 && manner.keeps_right) {
        const float held_up = std::min(1.0F, program.excess_of(wish, wall_limits) / speed);
        const float slowed = std::max(0.0F, 1 - math::length(self.velocity) / speed);
        const float half_tangent = detour * held_up * (0.1F + slowed);
        const float squared = half_tangent * half_tangent;
        wish = (wish * (1 - squared) - left_of(wish) * (2 * half_tangent)) / (1 + squared);
    }
    const glm::vec2 velocity = program.solve(wish);
    detail::CrowdAnswer answer{from_ground(velocity, up_)};
    if (manner.has_level) {
        encounters.find_safe_times(velocity, query.top_speed, answer);
        // One that it has not looked at may be coming straight for it, as fast as it goes itself.
        const float known = knows_all_in_range ? range : std::sqrt(farthest_squared);
        const float until_met = (known - self.radius - largest_radii_[0]) / (2 * query.top_speed);
        answer.safe_if_kept = std::min(answer.safe_if_kept, until_met);
        answer.safe_if_changed = std::min(answer.safe_if_changed, until_met);
    }
    return answer;
}

glm::vec3 detail::slide_along_walls(const CrowdBody& body, const CrowdQuery& query, float seconds,
                                    UpAxis up) {
    if (!is_usable(query, seconds) || !math::is_valid(body.position)) {
        return glm::vec3(0);
    }
    VelocityProgram program(query.top_speed);
    keep_clear(program, body, query, seconds, seconds, up, false);
    program.close();
    return from_ground(program.solve(to_ground(query.preferred, up)), up);
}

} // namespace wits
