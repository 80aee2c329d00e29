#include "trials/physics.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace trials {
namespace {

constexpr float gravity = 9.8F;
constexpr float longest_move = 0.06F; ///< Between two tests for walls.

void push_out(PhysicalBody& body, const std::vector<Barrier>& barriers) {
    for (const Barrier& barrier : barriers) {
        const glm::vec2 offset = glm::vec2(body.position) - barrier.nearest_to(body.position);
        const float room = body.radius + barrier.radius;
        if (glm::dot(offset, offset) < room * room && barrier.stops(body.position.z, body.tags)) {
            const float distance = glm::length(offset);
            const glm::vec3 outward(distance > 1e-6F ? offset / distance : glm::vec2(1, 0), 0);
            body.position += outward * std::min(room - distance, 2 * longest_move);
            body.velocity -= outward * std::min(glm::dot(body.velocity, outward), 0.0F);
        }
    }
}

} // namespace

void PhysicalBody::shove(const Site& site, glm::vec2 offset) {
    const int moves = static_cast<int>(glm::length(offset) / longest_move) + 1;
    for (int i = 0; i < moves; ++i) {
        const glm::vec3 before = position;
        position += glm::vec3(offset / static_cast<float>(moves), 0);
        push_out(*this, site.barriers);
        push_out(*this, site.kerbs);
        const std::optional<float> floor = site.floor_under(position);
        if (!floor) {
            position = before;
        } else if (position.z <= *floor + (is_falling ? 0 : body_climb)) {
            position.z = *floor;
            velocity.z = 0;
            is_falling = false;
        } else {
            is_falling = true;
        }
    }
}

void PhysicalBody::step(const Site& site, glm::vec2 wanted, float dt) {
    const int parts = static_cast<int>(dt * 50) + 1;
    const float part = dt / static_cast<float>(parts);
    for (int i = 0; i < parts; ++i) {
        const glm::vec2 change = wanted - glm::vec2(velocity);
        const float share =
            std::min(acceleration * part / std::max(glm::length(change), 1e-9F), 1.0F);
        velocity += glm::vec3(change * share, is_falling ? -gravity * part : 0);
        position.z = std::max(position.z + velocity.z * part,
                              site.floor_under(position).value_or(position.z));
        shove(site, glm::vec2(velocity) * part);
    }
}

void PhysicalBody::land(const Site& site) {
    position.z = site.floor_under(position).value_or(position.z);
    is_falling = false;
    for (int i = 0; i < 12; ++i) {
        shove(site, {0, 0});
    }
}

} // namespace trials
