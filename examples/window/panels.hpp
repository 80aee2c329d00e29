#pragma once

#include "window/session.hpp"
#include "window/view.hpp"
#include <wits/decide/explanation.hpp>

// Each fills the ImGui window that is open.

namespace window {

/// Under the map: time, and the overlays with their legend.
void show_controls(Session& session, View& view, scenes::Controls& controls);

/// Beside it: the scene, how to play it, and what has happened.
void show_scene(Session& session);
void show_story(Session& session);

/// It shows nothing for a level with one floor.
void show_floor_chooser(const scenes::Scene& scene, View& view);

/// What an agent thinks. It must be alive.
void show_agent(const scenes::Scene& scene, const wits::Agent& agent, const wits::Explanation& why);

/// Wrapped, and never read as a format.
void show_text(std::string_view text, wits::Color color = wits::palette::ink);

inline constexpr wits::Color muted{98, 106, 120};

} // namespace window
