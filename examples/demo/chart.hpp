#pragma once

#include "scenes/scene.hpp"

#include <string>

namespace demo {

/// A table of percentages, with a row for each series.
std::string chart_text(const scenes::Chart& chart);

/// Draws it into the box between two corners on the ground.
void draw_chart(const scenes::Chart& chart, glm::vec3 low, glm::vec3 high, wits::DebugDraw& draw);

} // namespace demo
