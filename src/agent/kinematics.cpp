#include <wits/agent/kinematics.hpp>

#include "agent/simulation_state.hpp"

#include <wits/core/detail/prefetch.hpp>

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

void detail::SimulationState::move_bodies() {
    const auto move_range = [this](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            if (i + 8 < end) {
                prefetch(agents_[published_[i + 8].id_.index].get(), 3 * cache_line);
            }
            if (const AgentState* agent = find(published_[i].id_)) {
                move_body(world_, agent->id, agent->intent);
            }
        }
    };
    if (world_.pathfinder() == nullptr) {
        share_out(published_.size(), move_range);
    } else {
        move_range(0, published_.size());
    }
}

void move_bodies(Simulation& simulation) { simulation.state().move_bodies(); }

} // namespace wits
