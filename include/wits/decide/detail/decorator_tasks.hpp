#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/step.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace wits::detail {

inline Result<void> validate_decorator(const TaskSetup& setup, float seconds = 0) {
    if (setup.child_count() != 1) {
        return invalid("a decorator needs exactly one child");
    }
    if (!math::is_non_negative(seconds)) {
        return invalid("the time cannot be negative or NaN");
    }
    return {};
}

/// Runs the child again while it reports `go_on`, at most once a tick.
struct Loop {
    static constexpr bool survives_reload = true;
    TaskStatus go_on;
    TaskStatus when_broken;
    std::optional<int> limit; ///< Endless, if empty.

    struct State {
        std::int32_t runs = 0;
        void fields(Archive& archive) {
            archive(runs);
            archive.expect([&] { return runs >= 0 && runs < INT32_MAX; });
        }
    };

    Result<void> setup(TaskSetup& setup) const {
        if (limit.value_or(1) < 1) {
            return invalid("the count must be at least 1");
        }
        return validate_decorator(setup);
    }

    TaskStatus tick(Step& step, State& state) const {
        const TaskStatus status = step.run_child(0);
        if (status == TaskStatus::running) {
            return status;
        }
        if (status != go_on) {
            return when_broken;
        }
        if (limit.has_value() && ++state.runs >= *limit) {
            step.explain("the count is used up");
            return go_on;
        }
        return TaskStatus::running;
    }
};

/// Replaces its child's result: bt::invert, bt::force_success and bt::force_failure.
struct MapResult {
    TaskStatus on_success;
    TaskStatus on_failure;

    static Result<void> setup(TaskSetup& setup) { return validate_decorator(setup); }

    TaskStatus tick(Step& step) const {
        const TaskStatus status = step.run_child(0);
        if (status == TaskStatus::running) {
            return status;
        }
        return status == TaskStatus::success ? on_success : on_failure;
    }
};

/// bt::cooldown. Its state outlasts a run, since the wait lies between two runs.
struct Cooldown {
    static constexpr bool keeps_state = true;
    static constexpr bool survives_reload = true;
    float seconds;

    struct State {
        bool has_run = false;
        double last_run = 0;
        void fields(Archive& archive) { archive(has_run, last_run); }
    };

    Result<void> setup(TaskSetup& setup) const { return validate_decorator(setup, seconds); }

    static bool fails_with_child() { return true; }

    TaskStatus tick(Step& step, State& state) const {
        if (step.is_first() && !step.is_child_running(0) && state.has_run &&
            step.is_waiting(state.last_run, seconds)) {
            step.explain("still cooling down");
            return TaskStatus::failure;
        }
        const TaskStatus status = step.run_child(0);
        const bool never_started = step.is_first() && status == TaskStatus::failure;
        if (!never_started) {
            state = {true, step.now()};
            step.is_waiting(state.last_run, seconds);
        }
        return status;
    }
};

/// bt::timeout. It only has to fail, as the framework then interrupts the child.
struct Timeout {
    static constexpr bool survives_reload = true;
    float seconds;
    using State = Timer;

    Result<void> setup(TaskSetup& setup) const { return validate_decorator(setup, seconds); }

    static bool fails_with_child() { return true; }

    TaskStatus tick(Step& step, Timer& timer) const {
        if (step.is_first()) {
            timer.start(step);
        }
        // The child always gets its first tick, however long that tick is.
        if (step.is_first() || !timer.has_reached(step, seconds)) {
            const TaskStatus status = step.run_child(0);
            if (status != TaskStatus::running || !timer.has_reached(step, seconds)) {
                return status;
            }
        }
        step.explain("the time ran out");
        return TaskStatus::failure;
    }
};

/// bt::uninterruptible. To wind down, it goes on with its child for what is left of the time.
struct Uninterruptible {
    static constexpr bool survives_reload = true;
    float seconds;
    float stop_limit = seconds + 1; ///< Its own timer always ends first.

    struct State {
        Timer timer;
        double ticked_at = 0;
        void fields(Archive& archive) { archive(timer, ticked_at); }
    };

    Result<void> setup(TaskSetup& setup) const { return validate_decorator(setup, seconds); }
    static bool fails_with_child() { return true; }

    static TaskStatus tick(Step& step, State& state) {
        if (step.is_first()) {
            state.timer.start(step);
        }
        state.ticked_at = step.now();
        return step.run_child(0);
    }

    TaskStatus wind_down(Step& step, State& state) const {
        if (state.timer.has_reached(step, seconds)) {
            return TaskStatus::success;
        }
        // A timeout interrupts its child right after that has had its tick.
        return step.is_first() && state.ticked_at == step.now() ? TaskStatus::running
                                                                : step.run_child(0);
    }
};

/// bt::on_interrupt. Its second child is the cleanup.
struct OnInterrupt {
    float seconds;
    /// The task has its own limit, and the cleanup's time starts once that has stopped.
    float stop_limit = math::largest_input;

    struct State {
        Timer timer;
        bool is_cleaning = false;
        void fields(Archive& archive) { archive(timer, is_cleaning); }
    };

    Result<void> setup(TaskSetup& setup) const {
        if (!math::is_non_negative(seconds)) {
            return invalid("the time cannot be negative or NaN");
        }
        return setup.child_count() == 2 ? Result<void>()
                                        : invalid("it needs exactly one task and one cleanup");
    }
    static bool fails_with_child() { return true; }

    static TaskStatus tick(Step& step, State& /*state*/) { return step.run_child(0); }

    TaskStatus wind_down(Step& step, State& state) const {
        step.interrupt_child(0);
        if (step.is_child_stopping(0)) {
            return TaskStatus::running;
        }
        if (!std::exchange(state.is_cleaning, true)) {
            state.timer.start(step);
        }
        const TaskStatus status = step.run_child(1);
        return state.timer.has_reached(step, seconds) ? TaskStatus::success : status;
    }
};

/// bt::wait.
struct Wait {
    static constexpr bool survives_reload = true;
    float seconds;
    using State = Timer;

    Result<void> setup(TaskSetup& /*setup*/) const {
        if (!math::is_non_negative(seconds)) {
            return invalid("the time cannot be negative or NaN");
        }
        return {};
    }

    TaskStatus tick(Step& step, Timer& timer) const {
        if (step.is_first()) {
            timer.start(step);
        }
        return timer.has_reached(step, seconds) ? TaskStatus::success : TaskStatus::running;
    }
};

} // namespace wits::detail
