#pragma once

#include <wits/decide/detail/input_source.hpp>
#include <wits/decide/target.hpp>

#include <utility>

namespace wits::detail {

/// Lists the targets of a utility option or a GOAP action, with the context's type erased.
class TargetSource {
public:
    virtual ~TargetSource() = default;
    virtual void list(void* context, TargetList& targets) const = 0;
    virtual Result<void> setup(TaskSetup& setup) const = 0;

    /// A plan may come back to a thing long after its owner has last seen it.
    virtual void ask_to_remember(TaskWishes& wishes) const = 0;
};

/// A TargetSource from the game's lambda or struct.
template <class Callable>
class CallableTargets final : public TargetSource {
public:
    explicit CallableTargets(Callable callable) : callable_(std::move(callable)) {}

private:
    void list(void* context, TargetList& targets) const override {
        callable_(*static_cast<const CallableContext<Callable>*>(context), targets);
    }

    Result<void> setup(TaskSetup& task_setup) const override {
        return set_up_callable(callable_, task_setup);
    }

    void ask_to_remember([[maybe_unused]] TaskWishes& wishes) const override {
        if constexpr (requires { callable_.ask_to_remember(wishes); }) {
            callable_.ask_to_remember(wishes);
        }
    }

    Callable callable_;
};

} // namespace wits::detail
