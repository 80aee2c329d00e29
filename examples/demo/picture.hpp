#pragma once

#include "demo/chronicle.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/svg.hpp>

#include <optional>
#include <string>

namespace demo {

/// The part of the level where things happened, with the agents' trails and their final state.
/// It shows one floor, which is by default that of the first agent.
wits::SvgCanvas draw_run(const scenes::Scene& scene, const Chronicle& chronicle, std::string title,
                         std::optional<std::size_t> floor);

} // namespace demo
