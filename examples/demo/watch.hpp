#pragma once

#include "scenes/scene.hpp"

#include <chrono>

namespace demo {

/// Holds a scene to real time, tells what happens as it does, and reloads files that are saved.
class Watcher {
public:
    explicit Watcher(scenes::Scene& scene) : scene_(scene) {}

    /// Call it after each tick. It returns when the next one is due.
    void attend();

private:
    void reload();

    scenes::Scene& scene_;
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now();
};

void print_warnings(const scenes::Cast& cast);

/// Such as "; decider was reset; tracks was fitted".
std::string losses_in(const wits::LoadReport& report);

} // namespace demo
