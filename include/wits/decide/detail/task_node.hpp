#pragma once

#include <wits/core/detail/inside_archive.hpp>
#include <wits/decide/detail/context_hooks.hpp>
#include <wits/decide/detail/node.hpp>
#include <wits/decide/detail/signatures.hpp>
#include <wits/decide/step.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

// Turns a user's struct or lambda into a Node.

namespace wits::detail {

/// A struct that follows the task contract.
template <class T>
class TaskNode final : public Node {
public:
    explicit TaskNode(T task) : Node(make_traits()), task_(std::move(task)) {}

    std::unique_ptr<Node> clone() const override { return std::make_unique<TaskNode>(*this); }

    Result<void> setup([[maybe_unused]] TaskSetup& task_setup) override {
        if constexpr (HasSetup<T>) {
            return task_.setup(task_setup);
        } else {
            return {};
        }
    }

    void reset_state([[maybe_unused]] std::byte* block) const override {
        if constexpr (HasState<T>) {
            ::new (block + state_offset) typename T::State{};
        }
    }

    void archive_state(Archive& archive, [[maybe_unused]] std::byte* block) const override {
        if constexpr (HasState<T>) {
            inside(archive).unbounded(state_in(block));
        } else {
            NoState none; // So that a save still fits once the task has gained a State.
            archive(none);
        }
    }

private:
    using Context = TaskContext<T>;

    static NodeTraits make_traits() {
        NodeTraits made{
            .can_run = true, .keeps_state = KeepsState<T>, .concurrent = IsConcurrent<T>};
        if constexpr (HasState<T>) {
            using State = typename T::State;
            static_assert(std::is_trivially_copyable_v<State>, "a task's State must be plain data");
            static_assert(alignof(State) <= alignof(std::max_align_t), "a State is over-aligned");
            made.state_size = sizeof(State);
            made.state_alignment = alignof(State);
        }
        return made;
    }

    TaskStatus run_untraced(Frame& frame) const override {
        const bool is_first = !is_running(frame.state);
        Step step(frame, *this, is_first);
        if (is_first) {
            begin_run(frame, step);
        }
        const TaskStatus status =
            call(frame, step, [&](auto&... args) { return task_.tick(args...); });
        if (conclude(frame, status) != TaskStatus::running) {
            call_exit(frame, exit_reason_of(status));
        }
        return status;
    }

    void begin_run([[maybe_unused]] Frame& frame, [[maybe_unused]] Step& step) const {
        if constexpr (HasEnter<T> || HasExit<T>) {
            clear_the_way(frame);
        }
        if constexpr (!KeepsState<T>) {
            reset_state(frame.state);
        }
        if constexpr (HasEnter<T>) {
            call(frame, step, [&](auto&... args) { task_.enter(args...); });
        }
    }

    void call_exit(Frame& frame, ExitReason reason) const override {
        if (reason == ExitReason::interrupted) {
            ContextHooks<Context>::interrupted(frame.context, this);
        }
        if constexpr (HasExit<T>) {
            Step step(frame, *this, false);
            call(frame, step, [&](auto&... args) { task_.exit(args..., reason); });
            interrupt_children(frame, ExitReason::interrupted); // In case the hook started one.
        }
    }

    /// Calls `hook` with (context, step, state), less those that the task does not have.
    template <class Hook>
    auto call(Frame& frame, Step& step, Hook hook) const {
        const typename ContextHooks<Context>::Call scope(frame.context, this);
        if constexpr (std::is_void_v<Context> && HasState<T>) {
            return hook(step, state_in(frame.state));
        } else if constexpr (std::is_void_v<Context>) {
            return hook(step);
        } else if constexpr (HasState<T>) {
            return hook(*static_cast<Context*>(frame.context), step, state_in(frame.state));
        } else {
            return hook(*static_cast<Context*>(frame.context), step);
        }
    }

    auto& state_in(std::byte* block) const {
        return object_at<typename T::State>(block + state_offset);
    }

    T task_;
};

/// Calls a lambda with the context, the step, or both.
template <class Callable>
auto call_lambda(const Callable& callable, [[maybe_unused]] Frame& frame, Step& step) {
    using Context = CallableContext<Callable>;
    if constexpr (std::is_void_v<Context>) {
        return callable(step);
    } else if constexpr (std::is_invocable_v<const Callable&, Context&>) {
        return callable(*static_cast<Context*>(frame.context));
    } else {
        return callable(*static_cast<Context*>(frame.context), step);
    }
}

/// A lambda. One that returns void or bool always ends within its tick, and takes no state at all.
template <class Callable>
class LambdaNode final : public Node {
public:
    explicit LambdaNode(Callable callable)
        : Node({.can_run = std::is_same_v<Returned, TaskStatus>}), callable_(std::move(callable)) {}

    std::unique_ptr<Node> clone() const override { return std::make_unique<LambdaNode>(*this); }

    using Returned = decltype(call_lambda(std::declval<const Callable&>(), std::declval<Frame&>(),
                                          std::declval<Step&>()));

private:
    using Hooks = ContextHooks<CallableContext<Callable>>;

    void withdraw(Frame& frame) const override { Hooks::interrupted(frame.context, this); }
    void call_exit(Frame& frame, ExitReason /*reason*/) const override { withdraw(frame); }

    TaskStatus run_untraced(Frame& frame) const override {
        const typename Hooks::Call scope(frame.context, this);
        Step step(frame, *this, !is_running(frame.state));
        if constexpr (std::is_void_v<Returned>) {
            call_lambda(callable_, frame, step);
            return TaskStatus::success;
        } else if constexpr (std::is_same_v<Returned, bool>) {
            return call_lambda(callable_, frame, step) ? TaskStatus::success : TaskStatus::failure;
        } else {
            const TaskStatus status = call_lambda(callable_, frame, step);
            set_running(frame, status == TaskStatus::running);
            return status;
        }
    }

    Callable callable_;
};

} // namespace wits::detail
