#pragma once

#include <wits/debug/draw.hpp>

namespace wits::detail {

/// For Overlays::positions.
void draw_positions(const Agent& agent, const Entity& body, DebugDraw& draw, Color color);

} // namespace wits::detail
