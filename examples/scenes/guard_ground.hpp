#pragma once

#include "scenes/guard.hpp"

#include <wits/core/random.hpp>
#include <wits/nav/grid.hpp>

#include <functional>

namespace scenes::guard {

/// The part of a level that the guard scene plays on. It grows with the number of guards, so that
/// on a large level the two sides still meet.
struct Ground {
    Spots spots; ///< There is at least one, and a way from each to each.

    /// The spots near one of them, from which one guard's route is picked.
    std::function<Spots(glm::vec3)> beat_around;
};

/// The grid must outlive it. It is an error if no cell is walkable.
wits::Result<Ground> ground_on_grid(const wits::Grid& grid, int guards, wits::Random& random);

/// From the spots of a MeshLevel.
Ground ground_on_mesh(const Spots& all, int guards, wits::Random& random);

} // namespace scenes::guard
