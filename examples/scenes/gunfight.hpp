#pragma once

#include "scenes/building.hpp"

#include <wits/wits.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace scenes {

/// The rules of shooting, which are the same for everybody. They hold no tactics.
///
/// The action "shoot" takes aim, and then fires a burst at where the agent believes its subject to
/// be. A bullet is likelier to hit the more of a body shows and the nearer that is, and less likely
/// if either of the two is moving.
class Gunfight {
public:
    static constexpr float full_health = 100;

    struct Fighter {
        wits::EntityId id{};
        float health = full_health;
        std::uint32_t action = 0; ///< The burst that is under way, or 0.
        int ticks = 0;            ///< Since that began.

        // The latest bullet, for the picture.
        glm::vec3 fired_from{0};
        glm::vec3 fired_to{0};
        double fired_at = -1;

        void fields(wits::Archive& archive) {
            archive(id, health, action, ticks, fired_from, fired_to, fired_at);
        }
    };

    Gunfight(Building& building, std::uint64_t seed) : building_(building), random_(seed, 1) {}

    static wits::Entity body_at(glm::vec3 position, std::uint32_t team, wits::Tag kind, int number);

    void add(wits::EntityId id, float health = full_health) { fighters_.push_back({id, health}); }
    std::span<Fighter> fighters() { return fighters_; }
    std::span<const Fighter> fighters() const { return fighters_; }

    /// Once a tick, after the update. Whoever has no health left afterward is for the scene to deal
    /// with.
    void play(wits::Simulation& simulation);

    /// One bullet, toward the feet of whoever stands at `aim`.
    void fire(wits::Simulation& simulation, Fighter& shooter, glm::vec3 aim);

    void draw(const wits::World& world, wits::DebugDraw& draw) const;
    void fields(wits::Archive& archive) { archive(random_, fighters_); }

private:
    void carry_out(wits::Simulation& simulation, Fighter& fighter,
                   const wits::ActionRequest& action);
    float chance_to_hit(const wits::Entity& shooter, const wits::Entity& target,
                        glm::vec3 muzzle) const;

    Building& building_;
    wits::Random random_;
    std::vector<Fighter> fighters_;
};

} // namespace scenes
