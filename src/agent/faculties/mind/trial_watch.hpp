#pragma once

#include <wits/mind/mind.hpp>
#include <wits/world/world.hpp>

// An agent has its hands on the thing that it tries, so it knows when that goes or changes. These
// tell a thing that the behavior itself used up from one that another took first.

namespace wits::detail {

struct AgentState;

void watch_thing_before_decision(AgentState& agent, Mind& mind, const World& world);

/// It also asks for the removal of a thing that a Consequence consumes.
void watch_thing_after_decision(AgentState& agent, Mind& mind, const World& world);

} // namespace wits::detail
