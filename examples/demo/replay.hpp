#pragma once

#include "scenes/scene.hpp"

#include <wits/debug/recorder.hpp>

namespace demo {

/// Records a scene's first agents.
class Replay {
public:
    static constexpr std::size_t most_agents = 24;

    Replay(const scenes::Scene& scene, std::string title);

    /// Call it after each tick.
    void capture();

    /// As a page if the path ends in .html, and otherwise as a recording.
    wits::Result<void> write(const std::string& path);

private:
    void draw_the_rest(wits::DebugDraw& draw) const;

    const scenes::Scene& scene_;
    wits::Recorder recorder_;
    bool has_begun_ = false;
};

} // namespace demo
