#pragma once

#include "demo/chronicle.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/svg.hpp>

#include <string>

namespace demo {

/// The part of the level where things happened, with the agents' trails and their final state.
wits::SvgCanvas draw_run(const scenes::Scene& scene, const Chronicle& chronicle, std::string title);

} // namespace demo
