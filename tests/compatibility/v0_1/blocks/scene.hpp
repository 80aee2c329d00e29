#pragma once

// Stands in for the demo's scene class, which CONTRIBUTING.md derives from. It is no part of wits.

#include "game.hpp"

#include <memory>

namespace scenes {

struct Options {
    std::optional<int> agents{};
    const wits::Grid* map = nullptr;
};

struct Beat {};

class Scene {
public:
    explicit Scene(const Options& options);
    virtual ~Scene();

    wits::Simulation& simulation();
    virtual void respond() = 0;
    virtual void fields(wits::Archive& archive) = 0;
    virtual std::span<const Beat> beats() const = 0;
    virtual std::string name_of(const wits::Agent& agent) const = 0;
    virtual wits::Color color_of(const wits::Agent& agent) const = 0;
};

template <class Kind>
wits::Result<std::unique_ptr<Scene>> populated(const Options& options) {
    auto scene = std::make_unique<Kind>(options);
    scene->populate(options).value();
    return std::unique_ptr<Scene>(std::move(scene));
}

} // namespace scenes
