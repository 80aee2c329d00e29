#pragma once

#include "scenes/scene.hpp"

namespace window {

struct Opening {
    const scenes::SceneInfo& info;
    scenes::Options options;               ///< For the other scenes too.
    std::unique_ptr<scenes::Scene>& scene; ///< It is taken once the window is open.
    bool is_paused = false;
    bool watches_files = false;
    std::optional<std::size_t> floor{}; ///< To show at first. If empty, that of the chosen agent.
};

/// Returns when the user closes the window. An error says why there can be none.
wits::Result<void> run(const Opening& opening);

} // namespace window
