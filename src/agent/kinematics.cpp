#include <wits/agent/kinematics.hpp>

namespace wits {
namespace {

/// The intended velocity, or else the part of it along one ground axis, that leads somewhere free.
glm::vec3 possible_velocity(const World& world, glm::vec3 position, glm::vec3 intended, float dt) {
    if (!world.can_walk(position, position)) {
        return intended; // It is inside a wall, and must be able to leave.
    }
    const UpAxis up = world.settings().up;
    const glm::vec2 ground = to_ground(intended, up);
    const glm::vec3 across = from_ground({ground.x, 0}, up);
    const glm::vec3 down = from_ground({0, ground.y}, up);
    const bool mostly_across = std::abs(ground.x) >= std::abs(ground.y);
    for (const glm::vec3 velocity :
         {intended, mostly_across ? across : down, mostly_across ? down : across}) {
        if (world.can_walk(position, math::advance(position, velocity, dt))) {
            return velocity;
        }
    }
    return glm::vec3(0);
}

} // namespace

void move_bodies(Simulation& simulation) {
    World& world = simulation.world();
    for (const Agent agent : simulation.agents()) {
        if (const Entity* body = world.find(agent.entity())) {
            const Intent intent = agent.intent();
            const glm::vec3 from = body->position;
            glm::vec3 velocity = intent.velocity;
            glm::vec3 to = math::advance(from, velocity, intent.duration);
            if (world.pathfinder() == nullptr) {
                velocity = possible_velocity(world, from, velocity, intent.duration);
                to = math::advance(from, velocity, intent.duration);
            } else if (!intent.link && to != from) {
                to = world.pathfinder()->slide(from, to);
                velocity = (to - from) / intent.duration;
            }
            world.move(agent.entity(), to);
            world.set_velocity(agent.entity(), intent.duration > 0 ? velocity : glm::vec3(0));
        }
    }
}

} // namespace wits
