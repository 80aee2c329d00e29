#include <wits/agent/kinematics.hpp>

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/tactics/tactics_faculty.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "world/inside_world.hpp"

namespace wits {
namespace {

/// With no level, only wall segments are in the way. It tries one ground axis after the other.
glm::vec3 slide_along_segments(const World& world, glm::vec3 from, glm::vec3 to) {
    if (world.can_walk(from, to) || !world.can_walk(from, from)) {
        return to;
    }
    const UpAxis up = world.settings().up;
    const glm::vec2 step = to_ground(to - from, up);
    const glm::vec3 across = from + from_ground({step.x, 0}, up);
    const glm::vec3 down = from + from_ground({0, step.y}, up);
    const bool mostly_across = std::abs(step.x) >= std::abs(step.y);
    for (const glm::vec3 end : {mostly_across ? across : down, mostly_across ? down : across}) {
        if (world.can_walk(from, end)) {
            return end;
        }
    }
    return from;
}

/// A body that is off the floor moves freely, so that it can get back.
glm::vec3 slide_on_floor(const detail::WalkableSpace& space, const detail::AgentState& agent,
                         const Entity& body, glm::vec3 to) {
    const detail::Navigator* navigator = agent.states.find<detail::MovementFaculty>();
    const detail::Traveler traveler{0, &body.tags, true};
    const detail::Place start =
        space.floor_under(body.position, traveler,
                          navigator != nullptr ? navigator->walker().place : detail::Place{});
    if (!start) {
        return to;
    }
    const glm::vec3 end = space.slide(start, to, traveler, 0).point;
    return space.measures().has_heights ? end
                                        : detail::at_height(end, height_of(to, agent.up), agent.up);
}

void move_body(World& world, const detail::AgentState& agent) {
    const Intent& intent = agent.intent;
    const Entity& body = *world.find(agent.id);
    const glm::vec3 from = body.position;
    const glm::vec3 wanted = math::advance(from, intent.velocity, intent.duration);
    glm::vec3 to = wanted;
    if (!intent.link && wanted != from && math::is_valid(wanted)) {
        if (const detail::WalkableSpace* space = detail::inside(world).space_for(1)) {
            to = slide_on_floor(*space, agent, body, wanted);
        } else if (Pathfinder* pathfinder = world.pathfinder()) {
            to = pathfinder->slide(from, wanted);
        } else {
            to = slide_along_segments(world, from, wanted);
        }
    }
    world.move(agent.id, to);
    detail::apply_stance(world, agent);
    const glm::vec3 velocity = to == wanted ? intent.velocity : (to - from) / intent.duration;
    world.set_velocity(agent.id, intent.duration > 0 ? velocity : glm::vec3(0));
}

} // namespace

void move_bodies(Simulation& simulation) {
    detail::SimulationState& state = simulation.state();
    const std::span<const Agent> handles = state.agents.published();
    const auto move_range = [&](std::size_t begin, std::size_t end) {
        for (const Agent& handle : handles.subspan(begin, end - begin)) {
            if (const detail::AgentState* agent = state.agents.find(handle.id())) {
                move_body(state.world, *agent);
            }
        }
    };
    if (detail::inside(state.world).asks_host_for_paths()) {
        move_range(0, handles.size()); // The host's Pathfinder belongs to one thread.
    } else {
        state.share_out(handles.size(), move_range);
    }
}

} // namespace wits
