#pragma once

#include "trials/stage.hpp"

#include <cstdint>
#include <string>

namespace trials {

/// How many walks ended in each way.
struct Tally {
    long arrivals = 0;
    long refusals = 0; ///< Walks that failed, and were right to.
    long falls = 0;    ///< Off a ledge, with no shove.
};

/// Plays one generated situation on a stage, and has the oracle judge each walk. It returns what
/// went wrong, or nothing. With `has_physics`, a host with gravity and inertia moves the bodies,
/// and otherwise move_bodies() does. `is_traced` prints each step.
std::string run_trial(Stage& stage, std::uint64_t seed, bool has_physics, bool is_traced,
                      Tally& tally);

} // namespace trials
