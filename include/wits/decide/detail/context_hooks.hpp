#pragma once

namespace wits::detail {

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
};

} // namespace wits::detail
