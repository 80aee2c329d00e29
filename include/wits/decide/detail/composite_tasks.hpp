#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/step.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace wits::detail {

/// The `setup` of the composites whose only demand is a child.
struct NeedsChildren {
    static Result<void> setup(TaskSetup& setup) {
        if (setup.child_count() == 0) {
            return invalid("a composite needs at least one child");
        }
        return {};
    }
};

/// Goes from child to child while they report `go_on`, and resumes at the one that was running.
struct InOrder : NeedsChildren {
    TaskStatus go_on;

    struct State {
        std::uint32_t current = 0;
        void fields(Archive& archive) { archive(current); }
    };

    bool fails_with_child() const { return go_on == TaskStatus::success; }
    static void resume_at(State& state, std::size_t child) {
        state.current = static_cast<std::uint32_t>(child);
    }

    TaskStatus tick(Step& step, State& state) const {
        for (; state.current < step.child_count(); ++state.current) {
            const TaskStatus status = step.run_child(state.current);
            if (status != go_on) {
                return status;
            }
        }
        return go_on;
    }
};

/// bt::parallel.
struct Parallel {
    static constexpr bool concurrent = true;
    static constexpr bool survives_reload = true;
    std::optional<int> successes_wanted; ///< All of them, if empty.
    std::size_t needed = 0;

    struct State {
        std::uint32_t successes = 0;
        std::uint32_t failures = 0;
        void fields(Archive& archive) { archive(successes, failures); }
    };

    Result<void> setup(TaskSetup& setup) {
        const int count = static_cast<int>(setup.child_count());
        const int wanted = successes_wanted.value_or(count);
        if (count > 0 && (wanted < 1 || wanted > count)) {
            return invalid("the successes needed must be from 1 to the number of children");
        }
        needed = static_cast<std::size_t>(wanted);
        return NeedsChildren::setup(setup);
    }

    TaskStatus tick(Step& step, State& state) const {
        for (std::size_t i = 0; i < step.child_count(); ++i) {
            if (!step.is_first() && !step.is_child_running(i)) {
                continue;
            }
            const TaskStatus status = step.run_child(i);
            if (status == TaskStatus::success && ++state.successes >= needed) {
                return status;
            }
            if (status == TaskStatus::failure && ++state.failures > step.child_count() - needed) {
                step.explain("too few children can still succeed");
                return status;
            }
        }
        if (state.successes + state.failures < step.child_count()) {
            return TaskStatus::running;
        }
        // A reload has changed how many are needed, and no child is left to settle it.
        return state.successes >= needed ? TaskStatus::success : TaskStatus::failure;
    }
};

/// bt::race.
struct Race : NeedsChildren {
    static constexpr bool concurrent = true;

    static TaskStatus tick(Step& step) {
        TaskStatus status = TaskStatus::running;
        for (std::size_t i = 0; i < step.child_count() && status == TaskStatus::running; ++i) {
            status = step.run_child(i);
        }
        return status;
    }
};

/// bt::random_choice.
struct RandomChoice {
    std::vector<float> weights;
    double total = 0;

    struct State {
        std::uint32_t chosen = 0;
        void fields(Archive& archive) { archive(chosen); }
    };

    Result<void> setup(TaskSetup& setup) {
        if (weights.size() != setup.child_count()) {
            return invalid("there must be one weight for each child");
        }
        for (const float weight : weights) {
            if (!math::is_non_negative(weight)) {
                return invalid("a weight cannot be negative or NaN");
            }
            total += static_cast<double>(weight);
        }
        if (total == 0) {
            return invalid("at least one child needs a weight above zero");
        }
        return {};
    }

    static void resume_at(State& state, std::size_t child) {
        state.chosen = static_cast<std::uint32_t>(child);
    }

    TaskStatus tick(Step& step, State& state) const {
        if (step.is_first()) {
            const double drawn = static_cast<double>(step.random().uniform()) * total;
            auto covered = static_cast<double>(weights[0]);
            while (covered <= drawn) {
                covered += static_cast<double>(weights[++state.chosen]);
            }
        }
        step.explain("one child was drawn by weight");
        // A State cannot tell how many children there are, so a save may name one too many.
        return state.chosen < step.child_count() ? step.run_child(state.chosen)
                                                 : TaskStatus::failure;
    }
};

} // namespace wits::detail
