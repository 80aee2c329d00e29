#pragma once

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
        : Node({.can_run = std::is_same_v<Returned, TaskStatus>}), callable_(std::move(callable)) {
        row_runner = &run_row;
    }

    std::unique_ptr<Node> clone() const override { return std::make_unique<LambdaNode>(*this); }

    using Returned = decltype(call_lambda(std::declval<const Callable&>(), std::declval<Frame&>(),
                                          std::declval<Step&>()));

private:
    using Hooks = ContextHooks<CallableContext<Callable>>;

    void link() override {
        for (std::size_t i = 0; i < alike_.size(); ++i) {
            if (next[i] != nullptr && next[i]->row_runner == &run_row) {
                alike_[i] = static_cast<const LambdaNode*>(next[i]);
            }
        }
    }

    void withdraw(Frame& frame) const override { Hooks::interrupted(frame.context, this); }
    void call_exit(Frame& frame, ExitReason /*reason*/) const override { withdraw(frame); }

    Hop run_linked(Frame& frame) const override {
        if constexpr (std::is_same_v<Returned, bool>) {
            return run_row(*this, frame);
        } else {
            return {this, run_untraced(frame)};
        }
    }

    /// Conditions that share their code and follow each other run as a loop, with no call for each.
    static Hop run_row(const Node& first, Frame& frame) {
        const auto* node = static_cast<const LambdaNode*>(&first);
        while (true) {
            // Loading both first lets the compiler select one with no branch.
            const LambdaNode* on_failure = node->alike_[0];
            const LambdaNode* on_success = node->alike_[1];
            const TaskStatus status = node->run_untraced(frame);
            const LambdaNode* following = status == TaskStatus::success ? on_success : on_failure;
            if (following == nullptr) {
                return {node, status};
            }
            node = following;
        }
    }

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

    std::array<const LambdaNode*, 2> alike_{}; ///< Like `next`, but only those that share its code.
    Callable callable_;
};

} // namespace wits::detail
