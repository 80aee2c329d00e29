#include "scenes/player.hpp"

#include <wits/debug/draw.hpp>

namespace scenes {

using namespace wits;

void Player::take_over(Simulation& simulation, EntityId agent) {
    const Entity body = *simulation.world().find(agent);
    simulation.remove(simulation.find(agent)).value();
    id_ = *simulation.world().add(body);
}

void Player::walk(World& world, glm::vec3 velocity, float dt) const {
    const Entity body = *world.find(id_);
    world.set_facing(id_, math::direction_of(velocity, body.facing));
    if (Pathfinder* navmesh = world.pathfinder()) {
        const glm::vec3 end =
            navmesh->slide(body.position, math::advance(body.position, velocity, dt));
        world.move(id_, end);
        world.set_velocity(id_, flatten(end - body.position, UpAxis::z) / dt);
        return;
    }
    const auto is_free = [&](glm::vec3 tried) {
        const glm::vec3 ahead =
            math::advance(body.position, math::direction_of(tried), body.radius);
        return world.can_walk(body.position, math::advance(ahead, tried, dt));
    };
    glm::vec3 possible(0);
    for (const glm::vec3 tried :
         {glm::vec3(0, velocity.y, 0), glm::vec3(velocity.x, 0, 0), velocity}) {
        possible = tried != glm::vec3(0) && is_free(tried) ? tried : possible;
    }
    world.move(id_, math::advance(body.position, possible, dt));
    world.set_velocity(id_, possible);
}

void Player::throw_noise(World& world, glm::vec3 spot) {
    constexpr float longest_throw = 12;
    const glm::vec3 from = position(world);
    spot.z = from.z; // A click has no height.
    noise_at_ = math::advance(from, math::direction_of(spot - from),
                              std::min(math::distance(from, spot), longest_throw));
    noise_time_ = world.view().now();
    world.emit_sound({noise_at_, {"noise"}, 2, id_});
}

void Player::draw(const World& world, DebugDraw& draw, Color color) const {
    if (const Entity* body = world.find(id_)) {
        draw_body(*body, UpAxis::z, draw, color);
        draw.text(body->position, "you", color);
    }
    if (const auto age = static_cast<float>(world.view().now() - noise_time_); age < 1) {
        draw.circle(noise_at_, 0.3F + 2 * age, palette::orange);
        draw.point(noise_at_, palette::orange);
    }
}

} // namespace scenes
