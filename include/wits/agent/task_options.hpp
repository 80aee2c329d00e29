#pragma once

// The options of the stock tasks. A `pace` multiplies Movement::speed, and a `reach` is as in
// MoveOptions.

#include <cstdint>

namespace wits {

/// For tasks::patrol().
struct PatrolOptions {
    float pace = 1;
    float pause = 0; ///< Seconds at each point.
};

/// For tasks that go to a spot and look around.
struct VisitOptions {
    float pace = 1;
    float look_time = 2; ///< Seconds for one full turn at the spot.
};

/// For tasks::cut_off().
struct CutOffOptions {
    float pace = 1;
    float reach = 0;
    float longest_lead = 1;       ///< The most seconds that it predicts ahead.
    bool needs_clear_way = false; ///< As in MoveOptions.
};

/// For tasks::search_by_belief().
struct BeliefSearchOptions {
    float pace = 1;
    float patience = 30; ///< Seconds before it gives up.
};

/// For tasks::inspect_change(), by its Response.
struct InspectOptions {
    VisitOptions curious{.pace = 0.8F, .look_time = 1.5F};
    VisitOptions alarmed{.pace = 1.6F, .look_time = 3};
};

/// For tasks::wander().
struct WanderOptions {
    float pace = 0.5F;
    float curviness = 1.5F; ///< The fastest that it turns, in radians a second.
};

/// For tasks::flee().
struct FleeOptions {
    float distance = 0; ///< From which on it feels safe. With 0 there is none.
    float pace = 1;
    float fright = 2; ///< Seconds for which it keeps running from what it no longer sees.
};

/// For tasks::flock().
struct FlockOptions {
    float spacing = 0; ///< It moves away from those that are nearer.
    float pace = 0.8F;
    // The weights, beside 1 for wandering.
    float separation = 6;
    float alignment = 3;
    float cohesion = 1;
};

/// For tasks::claiming().
struct ClaimOptions {
    bool wait = true;        ///< Whether it waits in line, or fails, while others hold the claim.
    std::uint32_t count = 1; ///< How many may hold it at once, unless its Claim says so itself.
};

} // namespace wits
