#pragma once

// Reads the signatures of a user's lambdas and structs.

#include <wits/decide/status.hpp>

#include <type_traits>

namespace wits {
class Step;
}

namespace wits::detail {

/// The context that a function takes first. It is void if that is the Step, or is not a reference.
template <class First, bool IsMutable>
struct FirstParameter {
    using Plain = std::remove_cvref_t<First>;
    static constexpr bool is_reference = std::is_lvalue_reference_v<First>;
    static constexpr bool is_mutable = IsMutable;
    using type = std::conditional_t<is_reference && !std::is_same_v<Plain, Step>, Plain, void>;
};

/// The FirstParameter of a pointer to a function or to a member function.
template <class Function>
struct ContextOfFunction : FirstParameter<void, false> {};

template <class R, class First, class... Rest, bool Noexcept>
struct ContextOfFunction<R (*)(First, Rest...) noexcept(Noexcept)> : FirstParameter<First, false> {
};

template <class R, class Class, class First, class... Rest, bool Noexcept>
struct ContextOfFunction<R (Class::*)(First, Rest...) const noexcept(Noexcept)>
    : FirstParameter<First, false> {};

template <class R, class Class, class First, class... Rest, bool Noexcept>
struct ContextOfFunction<R (Class::*)(First, Rest...) noexcept(Noexcept)>
    : FirstParameter<First, true> {};

/// The same for a lambda or a function pointer.
template <class Callable>
struct ContextOfCallable : ContextOfFunction<Callable> {};

template <class Callable>
    requires requires { &Callable::operator(); }
struct ContextOfCallable<Callable> : ContextOfFunction<decltype(&Callable::operator())> {};

template <class Callable>
using CallableContext = typename ContextOfCallable<Callable>::type;

template <class T>
using TaskContext = typename ContextOfFunction<decltype(&T::tick)>::type;

// A hook is found by its name alone, so that one with a wrong signature, a template or a private
// one is called or is a compile error, and is never skipped. A name that T has too is ambiguous.
struct HookNames {
    int enter;
    int exit;
    int setup;
    int wind_down;
};

/// Naming a hook in this is ambiguous exactly when T has a member of that name.
template <class T>
struct WithHookNames : T, HookNames {};

template <class T>
concept HasEnter = !requires { &WithHookNames<T>::enter; };

template <class T>
concept HasExit = !requires { &WithHookNames<T>::exit; };

template <class T>
concept HasSetup = !requires { &WithHookNames<T>::setup; };

template <class T>
concept HasWindDown = !requires { &WithHookNames<T>::wind_down; };

template <class T>
concept HasState = requires { typename T::State; };

template <class T>
concept KeepsState = requires { requires T::keeps_state; };

template <class T>
concept SurvivesReload = requires { requires T::survives_reload; };

/// For a stock composite whose State says no more than which child runs.
template <class T>
concept ResumesAtChild = requires(typename T::State& state) { T::resume_at(state, 0U); };

/// For a stock task whose hooks do not care whether the branch that it replaces has exited.
template <class T>
concept IsTriedFreely = requires { requires T::is_tried_freely; };

template <class T>
concept IsConcurrent = requires { requires T::concurrent; };

template <class T>
concept TaskResult = std::is_void_v<T> || std::is_same_v<T, bool> || std::is_same_v<T, TaskStatus>;

template <class T>
concept InputResult =
    std::is_arithmetic_v<std::remove_cvref_t<T>> || std::is_enum_v<std::remove_cvref_t<T>>;

template <class Callable, class... Arguments>
concept GivesTaskResult = requires(const Callable& callable, Arguments&... arguments) {
    { callable(arguments...) } -> TaskResult;
};

template <class Callable, class... Arguments>
concept GivesInputResult = requires(const Callable& callable, const Arguments&... arguments) {
    { callable(arguments...) } -> InputResult;
};

template <class T, class... Arguments>
concept TicksWith = requires(const T& task, Arguments&... arguments) {
    requires std::is_same_v<decltype(task.tick(arguments...)), TaskStatus>;
};

template <class T, class... Arguments>
concept EntersWith = requires(const T& task, Arguments&... arguments) { task.enter(arguments...); };

template <class T, class... Arguments>
concept ExitsWith = requires(const T& task, Arguments&... arguments) {
    task.exit(arguments..., ExitReason::stopped);
};

template <class T, class... Arguments>
concept WindsDownWith = requires(const T& task, Arguments&... arguments) {
    requires std::is_same_v<decltype(task.wind_down(arguments...)), TaskStatus>;
};

template <class T, class... Arguments>
concept HooksTake = TicksWith<T, Arguments...> && (!HasEnter<T> || EntersWith<T, Arguments...>) &&
                    (!HasExit<T> || ExitsWith<T, Arguments...>) &&
                    (!HasWindDown<T> || WindsDownWith<T, Arguments...>);

/// `Context` is one type, or none.
template <class T, class... Context>
concept HooksTakeAfter = HooksTake<T, Context..., Step, typename T::State> ||
                         (!HasState<T> && HooksTake<T, Context..., Step>);

} // namespace wits::detail
