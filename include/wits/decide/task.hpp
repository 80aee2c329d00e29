#pragma once

#include <wits/core/detail/inside.hpp>
#include <wits/decide/concepts.hpp>
#include <wits/decide/detail/blueprint.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/status.hpp>
#include <wits/decide/step.hpp>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace wits {

/// The description of a leaf or of a whole decider that works on a `Context`. It is a cheap value:
/// use one in several places, and each place gets its own state. A `Task<void>` needs no context,
/// and fits anywhere.
template <class Context>
class Task {
public:
    explicit Task(detail::BlueprintPointer blueprint) : blueprint_(std::move(blueprint)) {}

    template <class Other>
        requires(std::is_void_v<Other> && !std::is_void_v<Context>)
    Task(const Task<Other>& other) : blueprint_(detail::inside(other)) {}

    const std::string& name() const { return contents()->name; }

    /// The same task under another name, for explanations and error messages.
    [[nodiscard]] Task named(std::string name) const {
        return Task(detail::renamed(*contents(), std::move(name)));
    }

private:
    friend struct detail::Insider;

    const detail::BlueprintPointer& contents() const {
        WITS_ASSERT(blueprint_ != nullptr, "this Task was moved from");
        return blueprint_;
    }

    detail::BlueprintPointer blueprint_;
};

/// A leaf from a TaskCallback. All owners of the decider share it, and so what it captures: state
/// for one owner belongs on its blackboard, or in the State of a make_task().
template <class Callable>
    requires(!detail::is_task<Callable>) // So that it does not compete with goap::action.
auto action(std::string name, Callable callable) {
    return Task<detail::CallableContext<Callable>>(
        detail::lambda_blueprint(std::move(name), std::move(callable)));
}

/// A leaf that succeeds when a lambda returns true, and otherwise fails.
template <class Callable>
auto condition(std::string name, Callable callable) {
    constexpr bool is_well_formed = detail::returns_bool<Callable>() || !TaskCallback<Callable>;
    static_assert(is_well_formed, "a condition returns bool; for anything else use wits::action");
    return action(std::move(name), std::move(callable));
}

/// A task from a struct: a leaf, or with children a composite or a decorator. The struct has
///
///     TaskStatus tick(Context&, Step&, State&) const;
///
/// where the context may be left out, and `State&` is there only if it declares a `State`. It may
/// also have `enter` with the same parameters, `exit` with an ExitReason after them, and
/// `Result<void> setup(TaskSetup&)`. A child is a Task, a vector of them, or a lambda.
///
/// A task that takes time to stop has `wind_down`, which is like `tick`. From an interruption on,
/// that is called in place of `tick` until it no longer returns `running`, or for at most the
/// struct's `float stop_limit` seconds, which is 5 if there is none. Only then does the task exit.
template <class T, class... Children>
auto make_task(std::string name, T task, const Children&... children) {
    if constexpr (detail::is_task_struct<T>()) {
        auto node = std::make_shared<const detail::TaskNode<T>>(std::move(task));
        return detail::make_parent<detail::TaskContext<T>>(std::move(name), std::move(node),
                                                           children...);
    } else {
        return Task<void>(nullptr);
    }
}

} // namespace wits
