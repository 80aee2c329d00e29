#include <wits/agent/kinematics.hpp>

#include "agent/simulation/simulation_state.hpp"

namespace wits {
namespace {

/// The part of the intended velocity along one ground axis that leads somewhere free.
glm::vec3 sliding_velocity(const World& world, glm::vec3 position, glm::vec3 intended, float dt) {
    if (!world.can_walk(position, position)) {
        return intended; // It is inside a wall, and must be able to leave.
    }
    const UpAxis up = world.settings().up;
    const glm::vec2 ground = to_ground(intended, up);
    const glm::vec3 across = from_ground({ground.x, 0}, up);
    const glm::vec3 down = from_ground({0, ground.y}, up);
    const bool mostly_across = std::abs(ground.x) >= std::abs(ground.y);
    for (const glm::vec3 velocity :
         {mostly_across ? across : down, mostly_across ? down : across}) {
        if (world.can_walk(position, math::advance(position, velocity, dt))) {
            return velocity;
        }
    }
    return glm::vec3(0);
}

void move_body(World& world, EntityId id, const Intent& intent) {
    const glm::vec3 from = world.find(id)->position;
    glm::vec3 velocity = intent.velocity;
    glm::vec3 to = math::advance(from, velocity, intent.duration);
    if (world.pathfinder() == nullptr) {
        if (!world.can_walk(from, to)) {
            velocity = sliding_velocity(world, from, velocity, intent.duration);
            to = math::advance(from, velocity, intent.duration);
        }
    } else if (!intent.link && to != from) {
        to = world.pathfinder()->slide(from, to);
        velocity = (to - from) / intent.duration;
    }
    world.move(id, to);
    world.set_velocity(id, intent.duration > 0 ? velocity : glm::vec3(0));
}

} // namespace

void move_bodies(Simulation& simulation) {
    detail::SimulationState& state = simulation.state();
    const std::span<const Agent> handles = state.agents.published();
    const auto move_range = [&](std::size_t begin, std::size_t end) {
        for (const Agent& handle : handles.subspan(begin, end - begin)) {
            if (const detail::AgentState* agent = state.agents.find(handle.id())) {
                move_body(state.world, agent->id, agent->intent);
            }
        }
    };
    if (state.world.pathfinder() == nullptr) {
        state.share_out(handles.size(), move_range);
    } else {
        move_range(0, handles.size()); // A Pathfinder belongs to one thread.
    }
}

} // namespace wits
