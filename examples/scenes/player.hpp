#pragma once

#include <wits/wits.hpp>

#include <optional>

namespace scenes {

/// What the user does in one tick.
struct Controls {
    glm::vec3 walk{0}; ///< A direction, or zero.
    bool takes = false;
    std::optional<glm::vec3> click{};   ///< Where the mouse button has just gone down.
    std::optional<glm::vec3> pointer{}; ///< Where it is held.
    bool erases = false;
    std::optional<glm::vec3> pointer_before{}; ///< Where it was held in the tick before.

    /// Readies them for the next tick.
    void spend() {
        click.reset();
        takes = false;
        pointer_before = pointer;
    }
};

/// A body that the user has taken over from an agent.
class Player {
public:
    /// The default id until then.
    wits::EntityId id() const { return id_; }

    /// Puts a plain entity in the agent's place.
    void take_over(wits::Simulation& simulation, wits::EntityId agent);

    /// For `dt` seconds, sliding along walls.
    void walk(wits::World& world, glm::vec3 velocity, float dt) const;

    /// It lands at the spot, or as far toward it as an arm can throw.
    void throw_noise(wits::World& world, glm::vec3 spot);

    glm::vec3 position(const wits::World& world) const { return world.find(id_)->position; }
    void draw(const wits::World& world, wits::DebugDraw& draw, wits::Color color) const;
    void fields(wits::Archive& archive) { archive(id_, noise_at_, noise_time_); }

private:
    wits::EntityId id_;
    glm::vec3 noise_at_{0};
    double noise_time_ = -1;
};

} // namespace scenes
