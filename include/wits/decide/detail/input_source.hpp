#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/detail/signatures.hpp>
#include <wits/decide/setup.hpp>
#include <wits/decide/target.hpp>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace wits::detail {

/// Whether it has a member of that name. In a final class, only a plain public one can be found.
template <class Callable>
constexpr bool names_setup() {
    if constexpr (std::is_class_v<Callable> && !std::is_final_v<Callable>) {
        return HasSetup<Callable>;
    } else {
        return requires { &Callable::setup; };
    }
}

/// Calls the `setup` of an input or a list of targets, if it has one.
template <class Callable>
Result<void> set_up_callable([[maybe_unused]] const Callable& callable,
                             [[maybe_unused]] TaskSetup& task_setup) {
    if constexpr (requires { Result<void>{callable.setup(task_setup)}; }) {
        return callable.setup(task_setup);
    } else {
        static_assert(!names_setup<Callable>(),
                      "this struct's hook must be a public `Result<void> setup(TaskSetup&) const`");
        return {};
    }
}

/// Reads one number from a context whose type is erased. All owners of a decider share it.
class InputSource {
public:
    InputSource(bool is_per_target, bool is_bool)
        : takes_target(is_per_target), is_boolean(is_bool) {}
    InputSource(const InputSource&) = delete;
    InputSource& operator=(const InputSource&) = delete;
    virtual ~InputSource() = default;

    virtual double read(void* context, Target target) const = 0;
    virtual Result<void> setup(TaskSetup& setup) const = 0;

    const bool takes_target;
    const bool is_boolean;
};

/// What an Input holds.
struct NamedInput {
    std::string name;
    std::shared_ptr<const InputSource> source; ///< Null where an input is optional.

    /// `has_target` says whether the place where it is used has one to give.
    Result<void> setup(TaskSetup& task_setup, bool has_target) const {
        if (source && source->takes_target && !has_target) {
            return Error(
                ErrorCode::invalid_value,
                "the input " + quoted_name(name) +
                    " takes a Target, so it must be in an option or an action that has `for_each`");
        }
        const Result<void> ready = source ? source->setup(task_setup) : Result<void>();
        return ready ? ready : ready.error().within(name);
    }
};

/// An InputSource from the game's lambda or struct.
template <class Callable>
class CallableInput final : public InputSource {
public:
    explicit CallableInput(Callable callable)
        : InputSource(per_target, std::is_same_v<std::remove_cvref_t<Returned>, bool>),
          callable_(std::move(callable)) {}

private:
    using Context = CallableContext<Callable>;
    static constexpr bool per_target = !std::is_invocable_v<const Callable&, const Context&>;

    static decltype(auto) call(const Callable& callable, const Context& context,
                               [[maybe_unused]] Target target) {
        if constexpr (per_target) {
            return callable(context, target);
        } else {
            return callable(context);
        }
    }
    using Returned = decltype(call(std::declval<const Callable&>(), std::declval<Context&>(), {}));

    double read(void* context, Target target) const override {
        return static_cast<double>(call(callable_, *static_cast<Context*>(context), target));
    }

    Result<void> setup(TaskSetup& task_setup) const override {
        return set_up_callable(callable_, task_setup);
    }

    Callable callable_;
};

} // namespace wits::detail
