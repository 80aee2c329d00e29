#pragma once

#include <type_traits>

namespace wits::detail {

template <class Signature>
class FunctionRef;

/// Refers to a callable that outlives it, so that a virtual function can take a lambda and never
/// allocate.
template <class Returned, class... Arguments>
class FunctionRef<Returned(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef>)
    FunctionRef(const Callable& callable)
        : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Returned {
              return (*static_cast<const Callable*>(erased))(arguments...);
          }) {}

    Returned operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Returned (*call_)(const void*, Arguments...);
};

} // namespace wits::detail
