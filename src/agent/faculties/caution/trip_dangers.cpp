#include "agent/faculties/caution/trip_dangers.hpp"

#include "nav/route/danger_zones.hpp"

namespace wits::detail {
namespace {

float danger_ahead(const Course& course, const Walker& walker, const DangerField& dangers,
                   const WalkableSpace& space) {
    const DangerZones zones(dangers, space);
    float danger = 0;
    glm::vec3 from = walker.foot();
    for (const glm::vec3 corner : course.corridor().ahead()) {
        danger += zones.cost_along(from, corner);
        from = corner;
    }
    return danger;
}

} // namespace

void TripDangers::review(Course& course, const Walker& walker, glm::vec3 goal,
                         const WalkableSpace& space) {
    if (course.request().is_open) {
        return;
    }
    // It cannot keep away from what it is going to.
    DangerField present;
    for (const Danger& danger : remembered.dangers()) {
        if (ground_distance(goal, danger.center, walker.up) > danger.radius ||
            !space.storey_of(danger.center).holds(height_of(goal, walker.up))) {
            present.add(danger);
        }
    }
    const float tolerated = 1.1F * danger_ahead(course, walker, planned_with, space) +
                            space.measures().lattice.cell_size;
    if (!course.plan() || danger_ahead(course, walker, present, space) > tolerated) {
        // What it has forgotten still counts on this trip, or it could shuttle between two dangers.
        for (const Danger& earlier : planned_with.dangers()) {
            if (present.cost_at(earlier.center, walker.up) == 0) {
                present.add(earlier);
            }
        }
        planned_with = present;
        course.mark_stale();
    }
}

} // namespace wits::detail
