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

    std::optional<wits::Floors> floors{}; ///< Of the present scene's level.
    std::optional<std::size_t>
        picked_floor{}; ///< If empty, it follows the player or the chosen agent.

    /// Shows all of a new scene, with the overlays that tell its story and its first agent chosen.
    void suit(const scenes::Scene& scene);
    void fit(const scenes::Bounds& level);
    void pan(glm::vec2 pixels);
    void zoom_at(glm::vec2 pixel, float factor);

    std::size_t shown_floor(const scenes::Scene& scene) const;

    /// Picks the floor above the shown one, or else the one below, if there is one.
    void change_floor(const scenes::Scene& scene, bool goes_up);

    /// The agent under a pixel on the shown floor, or the default id.
    wits::EntityId agent_at(const scenes::Scene& scene, glm::vec2 pixel) const;

    void draw(const scenes::Scene& scene, wits::DebugDraw& target) const;
};

} // namespace window
