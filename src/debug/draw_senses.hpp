#pragma once

// The overlays for what an agent senses.

#include <wits/debug/draw.hpp>

namespace wits::detail {

void draw_arrow(glm::vec3 from, glm::vec3 offset, UpAxis up, DebugDraw& draw, Color color);

// The agent is alive.
void draw_sight(const World& world, const Agent& agent, const Sight& sight, DebugDraw& draw,
                Color color);
void draw_hearing(const Agent& agent, glm::vec3 position, const Hearing& hearing, DebugDraw& draw,
                  Color color);
void draw_tracks(const Agent& agent, glm::vec3 position, DebugDraw& draw);
void draw_stimuli(const Agent& agent, UpAxis up, DebugDraw& draw);

} // namespace wits::detail
