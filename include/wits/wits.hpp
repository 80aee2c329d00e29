#pragma once

// All that a game needs to run agents with behavior trees. To keep this quick to compile, the other
// deciders (wits/decide/), minds (wits/mind/), fields (wits/nav/), crowds (wits/steer/), file
// readers (wits/io/), pictures (wits/debug/) and fmt support (wits/format.hpp) are included on
// their own.

#include <wits/agent/agent.hpp>
#include <wits/agent/archetype.hpp>
#include <wits/agent/context.hpp>
#include <wits/agent/inputs.hpp>
#include <wits/agent/kinematics.hpp>
#include <wits/agent/simulation.hpp>
#include <wits/agent/tasks.hpp>
#include <wits/core/debug_draw.hpp>
#include <wits/core/functions.hpp>
#include <wits/core/random.hpp>
#include <wits/decide/behavior_tree.hpp>
#include <wits/nav/grid_search.hpp>
#include <wits/nav/smooth.hpp>
#include <wits/search/assignment.hpp>
#include <wits/search/graph_search.hpp>
#include <wits/search/ida_star.hpp>
#include <wits/search/minimax.hpp>
#include <wits/sense/listen.hpp>
#include <wits/sense/look.hpp>
#include <wits/steer/path_follower.hpp>
#include <wits/steer/steering.hpp>
