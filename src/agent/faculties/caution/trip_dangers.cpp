#include "agent/faculties/caution/trip_dangers.hpp"

namespace wits::detail {

void TripDangers::review(Course& course, const Walker& walker, glm::vec3 goal, const World& world) {
    if (course.request().is_open) {
        return;
    }
    const UpAxis up = world.settings().up;
    // It cannot keep away from what it is going to.
    DangerField present;
    for (const Danger& danger : remembered.dangers()) {
        if (math::length(flatten(goal - danger.center, up)) > danger.radius) {
            present.add(danger);
        }
    }
    const float tolerated =
        1.1F * course.danger_ahead(walker, planned_with) + world.grid().settings().cell_size;
    if (!course.plan() || course.danger_ahead(walker, present) > tolerated) {
        // What it has forgotten still counts on this trip, or it could shuttle between two dangers.
        for (const Danger& earlier : planned_with.dangers()) {
            if (present.cost_at(earlier.center, up) == 0) {
                present.add(earlier);
            }
        }
        planned_with = present;
        course.mark_stale();
    }
}

} // namespace wits::detail
