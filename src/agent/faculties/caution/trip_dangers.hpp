#pragma once

#include <wits/nav/danger.hpp>

#include "agent/faculties/movement/course.hpp"

namespace wits::detail {

/// The places that a cautious agent's present trip keeps away from.
struct TripDangers {
    /// Asks for a new path if the plan leads through much more danger than it was made for.
    void review(Course& course, const Walker& walker, glm::vec3 goal, const WalkableSpace& space);

    DangerField remembered;   ///< Those that it knows of now. Each update works them out afresh.
    DangerField planned_with; ///< They are stored with the walk, as they belong to its plan.
};

} // namespace wits::detail
