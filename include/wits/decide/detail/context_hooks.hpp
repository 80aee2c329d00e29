#pragma once

#include <wits/core/tag.hpp>
#include <wits/decide/target.hpp>

#include <span>

namespace wits::detail {

/// A thing that a planner's action could be done on.
struct PricedTarget {
    Target target{};
    double cost = 0; ///< Without the walk.
    double walk = 0; ///< Seconds.

    double total() const { return cost + walk; }
};

/// What a planner asks of its context about the things that its actions range over.
struct TargetHooks {
    /// The fewest seconds that the walk there could take. It is infinite for a thing that is
    /// out of reach.
    double (*shortest_walk)(const void* context, Target target) = nullptr;
    /// Lengthens the walks to what they really take, as far as is needed to tell the cheapest. They
    /// come in order of their totals.
    void (*measure_walks)(const void* context, std::span<PricedTarget> targets) = nullptr;
    /// Whether a task has arrived at it or acted on it in this tick.
    bool (*has_reached)(const void* context, Target target) = nullptr;
    /// Whether a walk to it has failed in this tick.
    bool (*has_found_no_way)(const void* context, Target target) = nullptr;
};

/// Specialized by a context that must know which task is calling it. `task` only tells tasks apart.
template <class Context>
struct ContextHooks {
    /// Whether its deciders are built with a list of what it can do.
    static constexpr bool has_faculties = false;

    /// Lives for as long as a call to the task.
    struct Call {
        Call(void* /*context*/, const void* /*task*/) {}
    };

    static void interrupted(void* /*context*/, const void* /*task*/) {}

    static TargetHooks target_hooks() { return {}; }

    /// Tells the tasks of this tick which of a station's behaviors a mind has chosen.
    static void choose_offer(void* /*context*/, Tag /*behavior*/) {}
};

} // namespace wits::detail
