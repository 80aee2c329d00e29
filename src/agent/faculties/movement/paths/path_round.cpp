#include "agent/faculties/movement/paths/path_round.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

namespace wits::detail {

PathAsker PathRound::asker_for(std::uint32_t index) const {
    return {navigator_of(*agents[index]), world, inside(world.view()).slots()[index].entity,
            networks};
}

std::optional<PathTask> PathRound::task_or_refuse(const PathAsker& asker) {
    PathTask task = task_for(asker);
    if (!task.is_hopeless && !task.query.to && !asker.level.learned_space) {
        aim_at_nearest_place(asker, task, [](AreaId /*any*/) { return true; }, work);
    }
    if (task.is_hopeless) {
        deliver(asker, task, false);
        return std::nullopt;
    }
    return task;
}

} // namespace wits::detail
