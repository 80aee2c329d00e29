#pragma once

// What a decider accepts from the game. All owners of a decider share these objects, and may call
// them from several threads at once, so each is called as const.

#include <wits/decide/detail/signatures.hpp>
#include <wits/decide/target.hpp>

#include <type_traits>

namespace wits {

/// A lambda that can be a task. It takes `(Context&)`, `(Context&, Step&)` or `(Step&)`, and
/// returns a TaskStatus, a bool for success or failure, or nothing for success.
template <class Callable>
concept TaskCallback = detail::ContextOfCallable<Callable>::is_reference &&
                       (detail::GivesTaskResult<Callable, Step> ||
                        detail::GivesTaskResult<Callable, detail::CallableContext<Callable>> ||
                        detail::GivesTaskResult<Callable, detail::CallableContext<Callable>, Step>);

/// A struct that can be a task, as make_task() describes it.
template <class T>
concept TaskStruct =
    requires { &T::tick; } && !std::is_final_v<T> &&
    (detail::HooksTakeAfter<T> || detail::HooksTakeAfter<T, detail::TaskContext<T>>);

/// A lambda that can be an input. It takes `(const Context&)` or `(const Context&, Target)`, and
/// returns a number, a bool or an enum.
template <class Callable>
concept InputCallback =
    detail::GivesInputResult<Callable, detail::CallableContext<Callable>> ||
    detail::GivesInputResult<Callable, detail::CallableContext<Callable>, Target>;

/// A lambda that lists an option's targets. It takes `(const Context&, TargetList&)`.
template <class Callable>
concept TargetsCallback =
    requires(const Callable& callable, const detail::CallableContext<Callable>& context,
             TargetList& targets) { callable(context, targets); };

namespace detail {

// A function that gets false from one of these goes on with a stand-in, so that the assertion is
// the only error. Asserting a plain bool keeps the compiler from spelling out the concept.

template <class Callable>
constexpr bool is_shareable() {
    constexpr bool is_const = !ContextOfCallable<Callable>::is_mutable;
    static_assert(is_const,
                  "all agents share a lambda, so it cannot be `mutable`: keep what changes "
                  "on the blackboard, or in the State of a struct for wits::make_task");
    return is_const;
}

template <class Callable>
constexpr bool is_task_callback() {
    constexpr bool fits = TaskCallback<Callable>;
    static_assert(fits || !is_shareable<Callable>(),
                  "a task's lambda takes (Context&), (Context&, wits::Step&) or (wits::Step&), by "
                  "reference and with no `auto`, and returns wits::TaskStatus, bool or nothing");
    return fits;
}

template <class T>
constexpr bool is_task_struct() {
    constexpr bool fits = TaskStruct<T>;
    static_assert(fits,
                  "a task's struct is not final, and has `wits::TaskStatus tick(Context&, "
                  "wits::Step&, State&) const`, with State& only if it declares a State; "
                  "`enter`, `wind_down` and `exit` are const and take the same, `exit` with a "
                  "wits::ExitReason last");
    return fits;
}

template <class Callable>
constexpr bool is_input_callback() {
    constexpr bool fits = InputCallback<Callable>;
    static_assert(fits || !is_shareable<Callable>(),
                  "an input takes (const Context&) or (const Context&, wits::Target), with no "
                  "`auto`, and returns a number, a bool or an enum");
    return fits;
}

template <class Callable>
constexpr bool is_targets_callback() {
    constexpr bool fits = TargetsCallback<Callable>;
    static_assert(fits || !is_shareable<Callable>(),
                  "for_each takes a lambda of (const Context&, wits::TargetList&), with no `auto`");
    return fits;
}

} // namespace detail
} // namespace wits
