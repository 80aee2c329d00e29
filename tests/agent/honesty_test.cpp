// This file includes all that a task is written with, and nothing else.

#include "support/catch.hpp"

#include <wits/agent/archetype.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/tasks.hpp>
#include <wits/decide/behavior_tree.hpp>

namespace wits {

// These would clash with any declaration of the real classes, even a forward one. So nothing that
// a task is given can have the world, the simulation or another agent in its signature.
// NOLINTBEGIN(readability-identifier-naming)
namespace World {}
namespace Simulation {}
namespace Agent {}
namespace WorldView {}
namespace Grid {}
// NOLINTEND(readability-identifier-naming)

} // namespace wits

namespace {

template <class T>
concept Complete = requires { sizeof(T); };

} // namespace

TEST_CASE("a task's context has no route to the world", "[agent]") {
    // All that it holds is one reference, to a type that a task cannot look into.
    STATIC_REQUIRE_FALSE(Complete<wits::detail::Decision>);
    STATIC_REQUIRE(sizeof(wits::AgentContext) == sizeof(void*));
}
