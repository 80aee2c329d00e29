#pragma once

#include <wits/decide/detail/decorator_tasks.hpp>
#include <wits/decide/task.hpp>

// A loop runs its child at most once a tick, so that every tick returns.
namespace wits::bt {

/// Succeeds when the child has succeeded `count` times, and fails when it fails.
template <class Child>
auto repeat(int count, const Child& child) {
    return make_task("repeat", detail::Loop{TaskStatus::success, TaskStatus::failure, count},
                     child);
}

/// Runs the child again and again, and fails when it fails.
template <class Child>
auto repeat(const Child& child) {
    return make_task("repeat", detail::Loop{TaskStatus::success, TaskStatus::failure, {}}, child);
}

/// Runs the child again and again, and succeeds when it fails.
template <class Child>
auto until_failure(const Child& child) {
    return make_task("until_failure", detail::Loop{TaskStatus::success, TaskStatus::success, {}},
                     child);
}

/// Succeeds when the child does, and fails when it has failed `attempts` times.
template <class Child>
auto retry(int attempts, const Child& child) {
    return make_task("retry", detail::Loop{TaskStatus::failure, TaskStatus::success, attempts},
                     child);
}

/// Tries the child until it succeeds.
template <class Child>
auto retry(const Child& child) {
    return make_task("retry", detail::Loop{TaskStatus::failure, TaskStatus::success, {}}, child);
}

template <class Child>
auto invert(const Child& child) {
    return make_task("invert", detail::MapResult{TaskStatus::failure, TaskStatus::success}, child);
}

template <class Child>
auto force_success(const Child& child) {
    return make_task("force_success", detail::MapResult{TaskStatus::success, TaskStatus::success},
                     child);
}

template <class Child>
auto force_failure(const Child& child) {
    return make_task("force_failure", detail::MapResult{TaskStatus::failure, TaskStatus::failure},
                     child);
}

/// Fails until `seconds` after the child's last tick. A child that fails in the tick in which it
/// starts, as a false condition does, starts no cooldown.
template <class Child>
auto cooldown(float seconds, const Child& child) {
    return make_task("cooldown", detail::Cooldown{seconds}, child);
}

/// Interrupts the child and fails once it has run for `seconds`.
template <class Child>
auto timeout(float seconds, const Child& child) {
    return make_task("timeout", detail::Timeout{seconds}, child);
}

/// Lets the child go on through the first `seconds` of its run, whatever interrupts it. What would
/// replace it waits until then, or until the child ends.
template <class Child>
auto uninterruptible(float seconds, const Child& child) {
    return make_task("uninterruptible", detail::Uninterruptible{seconds}, child);
}

/// Runs `task`. If that is interrupted, it runs `cleanup` for at most `seconds`, and what would
/// replace it waits.
template <class Child, class Cleanup>
auto on_interrupt(const Child& task, const Cleanup& cleanup, float seconds = 5) {
    return make_task("on_interrupt", detail::OnInterrupt{seconds}, task, cleanup);
}

/// Succeeds after `seconds` on the owner's clock.
inline Task<void> wait(float seconds) { return make_task("wait", detail::Wait{seconds}); }

} // namespace wits::bt
