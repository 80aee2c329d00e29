#pragma once

#include <wits/core/detail/inside_archive.hpp>
#include <wits/decide/detail/context_hooks.hpp>
#include <wits/decide/detail/node.hpp>
#include <wits/decide/detail/signatures.hpp>
#include <wits/decide/step.hpp>

#include <algorithm>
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
            if (Result<void> ready = task_.setup(task_setup); !ready) {
                return ready;
            }
        }
        if constexpr (HasWindDown<T>) {
            traits.stop_limit = 5;
            if constexpr (requires { task_.stop_limit; }) {
                traits.stop_limit = static_cast<float>(task_.stop_limit);
            }
            if (!math::is_non_negative(traits.stop_limit)) {
                return invalid("the time that it may take to stop cannot be negative or NaN");
            }
        }
        return {};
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

    std::uint64_t kind() const override {
        return std::uint64_t{type_signature<T>()} << 32U | traits.state_size;
    }

    /// A State may rest on the task's settings, so only a task that says so keeps it.
    Carried inherit(std::byte* block, const Inheritance& given) const override {
        if constexpr (SurvivesReload<T> && HasState<T>) {
            const bool was_running = given.old != nullptr && given.old->is_running(given.old_block);
            const bool goes_on =
                !has_hooks && given.is_active && was_running && given.has_same_children;
            if (goes_on || (given.old != nullptr && KeepsState<T>)) {
                state_in(block) =
                    load<typename T::State>(given.old_block + given.old->state_offset);
            }
            if (goes_on) {
                return Carried::all;
            }
        }
        if constexpr (ResumesAtChild<T>) {
            if (given.is_active && given.active_child != nullptr) {
                const auto child = std::find(children.begin(), children.end(), given.active_child);
                task_.resume_at(state_in(block),
                                static_cast<std::size_t>(child - children.begin()));
                return Carried::all;
            }
        }
        return HasState<T> ? Node::inherit(block, given) : Carried::below;
    }

private:
    using Context = TaskContext<T>;
    static constexpr bool has_hooks = HasEnter<T> || HasExit<T>;

    static NodeTraits make_traits() {
        NodeTraits made{
            .can_run = true, .keeps_state = KeepsState<T>, .concurrent = IsConcurrent<T>};
        if constexpr (HasState<T>) {
            using State = typename T::State;
            static_assert(std::is_trivially_copyable_v<State>, "a task's State must be plain data");
            static_assert(alignof(State) <= max_state_alignment,
                          "a State is aligned to at most 16 bytes");
            made.state_size = sizeof(State);
            made.state_alignment = alignof(State);
        }
        return made;
    }

    Jump::Function run_and_go_on() const override {
        return [](const Node& node, Frame& frame, void* /*context*/) {
            const auto& self = static_cast<const TaskNode&>(node);
            return self.go_on(frame, self.TaskNode::run_untraced(frame));
        };
    }

    TaskStatus run_untraced(Frame& frame) const override {
        const bool is_first = !is_running(frame.state);
        Step step(frame, *this, is_first);
        if (is_first && !begin_run(frame, step)) {
            return TaskStatus::running;
        }
        const TaskStatus status =
            call(frame, step, [&](auto&... args) { return task_.tick(args...); });
        if (conclude(frame, status) != TaskStatus::running && HasExit<T> &&
            !(frame.stops != nullptr && frame.stops->has_stopping_child(*this, frame.state))) {
            call_exit(frame, exit_reason_of(status));
        }
        return status;
    }

    TaskStatus wind_down([[maybe_unused]] Frame& frame,
                         [[maybe_unused]] bool is_first) const override {
        if constexpr (HasWindDown<T>) {
            Step step(frame, *this, is_first);
            return call(frame, step, [&](auto&... args) { return task_.wind_down(args...); });
        } else {
            return TaskStatus::success;
        }
    }

    void withdraw(Frame& frame) const override {
        ContextHooks<Context>::interrupted(frame.context, this);
    }

    bool can_start_anew() const override { return !has_hooks; }

    AfterFailure after_failure_of(const Node& /*child*/,
                                  const std::byte* /*block*/) const override {
        if constexpr (requires { task_.fails_with_child(); }) {
            return task_.fails_with_child() ? AfterFailure::fails_too : AfterFailure::moves_on;
        } else {
            return AfterFailure::moves_on;
        }
    }

    /// Returns false if it has to wait for another task to stop.
    bool begin_run([[maybe_unused]] Frame& frame, [[maybe_unused]] Step& step) const {
        if constexpr (has_hooks && !IsTriedFreely<T>) {
            if (!clear_the_way(frame)) {
                return false;
            }
        }
        if constexpr (!KeepsState<T>) {
            reset_state(frame.state);
        }
        if constexpr (HasEnter<T>) {
            call(frame, step, [&](auto&... args) { task_.enter(args...); });
        }
        return true;
    }

    void call_exit(Frame& frame, ExitReason reason) const override {
        if (reason == ExitReason::interrupted) {
            withdraw(frame);
        }
        if constexpr (HasExit<T>) {
            const StopRules* stops = std::exchange(frame.stops, nullptr);
            Step step(frame, *this, false);
            call(frame, step, [&](auto&... args) { task_.exit(args..., reason); });
            interrupt_children(frame, ExitReason::interrupted); // In case the hook started one.
            frame.stops = stops;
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
auto call_lambda(const Callable& callable, [[maybe_unused]] void* context, Step& step) {
    using Context = CallableContext<Callable>;
    if constexpr (std::is_void_v<Context>) {
        return callable(step);
    } else if constexpr (std::is_invocable_v<const Callable&, Context&>) {
        return callable(*static_cast<Context*>(context));
    } else {
        return callable(*static_cast<Context*>(context), step);
    }
}

/// A lambda. One that returns void or bool always ends within its tick, and takes no state at all.
template <class Callable>
class LambdaNode final : public Node {
public:
    explicit LambdaNode(Callable callable)
        : Node({.can_run = std::is_same_v<Returned, TaskStatus>}), callable_(std::move(callable)) {}

    std::unique_ptr<Node> clone() const override { return std::make_unique<LambdaNode>(*this); }

    using Returned =
        decltype(call_lambda(std::declval<const Callable&>(), nullptr, std::declval<Step&>()));

private:
    using Hooks = ContextHooks<CallableContext<Callable>>;

    void withdraw(Frame& frame) const override { Hooks::interrupted(frame.context, this); }
    void call_exit(Frame& frame, ExitReason /*reason*/) const override { withdraw(frame); }

    TaskStatus run_untraced(Frame& frame) const override { return run_on(frame.context, frame); }

    TaskStatus run_on(void* context, Frame& frame) const {
        const typename Hooks::Call scope(context, this);
        Step step(frame, *this, !is_running(frame.state));
        if constexpr (std::is_void_v<Returned>) {
            call_lambda(callable_, context, step);
            return TaskStatus::success;
        } else if constexpr (std::is_same_v<Returned, bool>) {
            return call_lambda(callable_, context, step) ? TaskStatus::success
                                                         : TaskStatus::failure;
        } else {
            const TaskStatus status = call_lambda(callable_, context, step);
            set_running(frame, status == TaskStatus::running);
            return status;
        }
    }

    Jump::Function run_and_go_on() const override {
        return [](const Node& node, Frame& frame, void* context) {
            const auto& self = static_cast<const LambdaNode&>(node);
            return self.go_on(frame, self.run_on(context, frame));
        };
    }

    Callable callable_;
};

} // namespace wits::detail
