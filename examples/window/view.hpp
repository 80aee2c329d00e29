#pragma once

#include "scenes/scene.hpp"
#include "window/canvas.hpp"

#include <wits/debug/draw.hpp>

namespace window {

/// What the user has chosen to look at.
struct View {
    Camera camera{};
    bool is_fitted = true; ///< Whether the camera shows the whole level.
    wits::EntityId chosen{};
    wits::Overlays overlays{.hearing = false, .field = true, .position = false};
    bool shows_everyone = true;
    bool beliefs_only = false;

    /// Shows all of a new scene, with the overlays that tell its story and its first agent chosen.
    void suit(const scenes::Scene& scene);
    void fit(const wits::Grid& grid);
    void pan(glm::vec2 pixels);
    void zoom_at(glm::vec2 pixel, float factor);

    /// The agent under a pixel, or the default id.
    wits::EntityId agent_at(const wits::Simulation& simulation, glm::vec2 pixel) const;

    void draw(const scenes::Scene& scene, wits::DebugDraw& canvas) const;
};

} // namespace window
