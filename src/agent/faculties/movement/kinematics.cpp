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
glm::vec3 slide_on_floor(const detail::WalkableSpace& space, detail::HotState& hot,
                         const Entity& body, glm::vec3 to, UpAxis up) {
    const detail::Traveler traveler{0, &body.tags, true};
    const bool has_heights = space.measures().has_heights;
    detail::Place hint = hot.foothold;
    if (has_heights && !(hint && hint.point == body.position)) {
        const detail::Navigator* navigator = hot.agent.states.find<detail::MovementFaculty>();
        hint = navigator != nullptr ? navigator->walker().place : detail::Place{};
    }
    const detail::Place start = space.floor_under(body.position, traveler, hint);
    if (!start) {
        return to;
    }
    const detail::Place end = space.slide(start, to, traveler, 0);
    if (!has_heights) {
        return detail::at_height(end.point, height_of(to, up), up);
    }
    hot.foothold = end;

    // One that is beside the floor, as when an obstacle was put on it, gets back at its own pace.
    const float step = detail::ground_distance(body.position, to, up);
    const float way = detail::ground_distance(body.position, end.point, up);
    return start.point == body.position || way <= 1.01F * step + body.radius / 50
               ? end.point
               : detail::at_height(
                     math::advance(body.position, end.point - body.position, step / way),
                     height_of(end.point, up), up);
}

glm::vec3 slide(const World& world, detail::HotState& hot, const Entity& body, glm::vec3 to) {
    if (const detail::WalkableSpace* space = detail::inside(world).space_for(1)) {
        return slide_on_floor(*space, hot, body, to, world.settings().up);
    }
    Pathfinder* pathfinder = world.pathfinder();
    return pathfinder != nullptr ? pathfinder->slide(body.position, to)
                                 : slide_along_segments(world, body.position, to);
}

void move_body(World& world, detail::HotState& hot, detail::EntitySlot& slot) {
    const Intent& intent = hot.intent;
    const glm::vec3 from = slot.entity.position;
    const glm::vec3 wanted = math::advance(from, intent.velocity, intent.duration);
    const bool is_tested =
        hot.glide.is_clear_of_walls && hot.glide.expected == wanted &&
        hot.glide.revision == static_cast<std::uint32_t>(detail::inside(world).revision());
    if (is_tested) {
        detail::move_slot(slot, wanted, world.view().ticks());
        slot.entity.velocity = intent.duration > 0 ? intent.velocity : glm::vec3(0);
    } else {
        const bool may_slide = !intent.link && wanted != from && math::is_valid(wanted);
        const glm::vec3 to = may_slide ? slide(world, hot, slot.entity, wanted) : wanted;
        const glm::vec3 velocity = to == wanted ? intent.velocity : (to - from) / intent.duration;
        world.move(hot.id, to);
        world.set_velocity(hot.id, intent.duration > 0 ? velocity : glm::vec3(0));
    }
    if (hot.data.find<detail::TacticsFaculty>() != nullptr) {
        detail::apply_stance(world, hot.agent);
    }
}

} // namespace

void move_bodies(Simulation& simulation) {
    detail::SimulationState& state = simulation.state();
    const std::span<detail::HotState* const> agents = state.agents.hot_states();
    const auto move_range = [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            detail::HotState* hot = agents[index];
            detail::EntitySlot& slot = detail::InsideWorld::slots(state.world)[index];
            if (hot != nullptr && hot->is_published && slot.id == hot->id) {
                move_body(state.world, *hot, slot);
            }
        }
    };
    const std::size_t count =
        std::min(agents.size(), detail::InsideWorld::slots(state.world).size());
    if (detail::inside(state.world).asks_host_for_paths()) {
        move_range(0, count); // The host's Pathfinder belongs to one thread.
    } else {
        state.share_out(count, move_range);
    }
}

} // namespace wits
