// What planners and minds ask of an agent about the walks to things.

#include "agent/faculties/movement/walk_times.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "tactics/walk_lengths.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <limits>

namespace wits::detail {
namespace {

/// For one choice of a thing, in the unit of Budgets::queries.
constexpr std::size_t most_walk_work = 8192;

/// A target that it does not remember, such as a number of the game's, takes no walk.
double shortest_walk_to(const void* context, Target target) {
    const auto& self = *static_cast<const AgentContext*>(context);
    const float speed = AgentAccess::state_of(self).data().measures.speed;
    const std::optional<LastSeen> seen = speed > 0 ? self.last_seen(target.entity()) : std::nullopt;
    if (!seen) {
        return 0;
    }
    const float straight = math::distance(self.body().position, seen->position);
    return static_cast<double>((straight + detour_to(self, seen->id, seen->position)) / speed);
}

/// A thing with no way to it within three times the straight distance counts as that far. So it is
/// still tried, once nothing else is left.
void measure_walks_to(const void* context, std::span<PricedTarget> targets) {
    const auto& self = *static_cast<const AgentContext*>(context);
    const Decision& decision = AgentAccess::decision_of(self);
    const float speed = decision.agent.data().measures.speed;
    if (speed <= 0 || decision.tick == nullptr) {
        return;
    }
    const World& world = decision.tick->world;
    const Level level = navigator_of(decision.agent).level_in(world, decision.body);
    const WalkableSpace* space =
        level.asks_host ? inside(world).level().space_for(1) : level.space();
    if (space == nullptr) {
        return;
    }
    WorkMeter work{most_walk_work};
    const QueryGround ground{world, *space, level.traveler, work, &self};
    const auto longest_for = [&](const PricedTarget& each) {
        return 3 * static_cast<float>(each.walk) * speed + 32 * ground.step();
    };
    const Place start = ground.place_near(self.body().position);
    if (!start) {
        return;
    }
    float range = 0;
    for (const PricedTarget& each : targets) {
        range = std::max(range, longest_for(each));
    }
    WalkLengths walks(decision.agent.pool);
    walks.start(ground, start, std::min(range, math::largest_input));
    double best = std::numeric_limits<double>::infinity();
    for (PricedTarget& each : targets) {
        if (each.total() >= best) {
            return;
        }
        if (each.walk > 0) {
            const Place goal = ground.place_near(self.last_seen(each.target.entity())->position);
            const float most = longest_for(each);
            // Once the work is used up, only a walk in the open can still be measured.
            work.allowed = std::max(work.allowed, work.used + most_walk_work / 32);
            const WalkLengths::Answer answer =
                goal ? walks.measure(ground, goal, most) : WalkLengths::Answer{true};
            const float unknown =
                answer.is_known ? most : 2 * static_cast<float>(each.walk) * speed;
            each.walk =
                std::max(each.walk,
                         static_cast<double>((answer.way ? answer.way->length : unknown) / speed));
        }
        best = std::min(best, each.total());
    }
}

bool has_reached_target(const void* context, Target target) {
    const auto& self = *static_cast<const AgentContext*>(context);
    return target.entity() && AgentAccess::decision_of(self).reached == target.entity();
}

bool has_found_no_way(const void* context, Target target) {
    const auto& self = *static_cast<const AgentContext*>(context);
    return target.entity() && AgentAccess::decision_of(self).unreached == target.entity();
}

WalkMemory::Sighting sighting_of(const Decision& decision, EntityId thing, glm::vec3 place) {
    const Level level = navigator_of(decision.agent).level_in(decision.tick->world, decision.body);
    return {thing, place, decision.agent.now, level.revision};
}

bool note_way(const Decision& decision, EntityId thing, glm::vec3 place, glm::vec3 goal) {
    constexpr float least_detour = 1.2F; // As a ratio. Anything less is not worth remembering.
    Navigator& navigator = navigator_in(decision);
    const glm::vec3* planned_for = navigator.trip().goal();
    const Course& course = navigator.course();
    const std::span<const glm::vec3> corners = course.corridor().ahead();
    const float straight = math::distance(decision.body.position, goal);
    if (planned_for == nullptr || !course.plan() || corners.empty() ||
        math::distance(*planned_for, goal) > straight / 16) {
        return false;
    }
    const float length = course.corridor().way_left(navigator.walker()) +
                         std::max(course.plan()->way_beyond, math::distance(corners.back(), goal));
    if (length > least_detour * straight) {
        navigator.walk_memory().note_long_way(sighting_of(decision, thing, place), length);
    } else {
        navigator.walk_memory().forget(thing);
    }
    return true;
}

} // namespace

bool note_walk(AgentContext& self, EntityId thing, glm::vec3 place, glm::vec3 goal,
               MoveStatus status) {
    Decision& decision = AgentAccess::decision_of(self);
    if (!decision.agent.data().wishes.weighs_walks || decision.tick == nullptr ||
        status == MoveStatus::refused) {
        return true;
    }
    if (status == MoveStatus::moving) {
        return note_way(decision, thing, place, goal);
    }
    WalkMemory& memory = navigator_of(decision.agent).walk_memory();
    if (status == MoveStatus::arrived) {
        memory.forget(thing);
    } else {
        memory.note_failure(sighting_of(decision, thing, place), status != MoveStatus::stuck);
        decision.unreached = thing;
    }
    return true;
}

float detour_to(const AgentContext& self, EntityId thing, glm::vec3 place) {
    const Decision& decision = AgentAccess::decision_of(self);
    Navigator* navigator = decision.agent.states.find<MovementFaculty>();
    if (navigator == nullptr || navigator->walk_memory().empty() || decision.tick == nullptr) {
        return 0;
    }
    const float way = navigator->walk_memory().least_way_to(sighting_of(decision, thing, place));
    return std::max(way - math::distance(decision.body.position, place), 0.0F);
}

TargetHooks ContextHooks<AgentContext>::target_hooks() {
    return {shortest_walk_to, measure_walks_to, has_reached_target, has_found_no_way};
}

} // namespace wits::detail
