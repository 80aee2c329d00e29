#pragma once

#include <wits/steer/steering.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/learned_map/known_map.hpp"
#include "agent/faculties/movement/walker.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// Where an agent's body was at the last publish, how it came there, and on which level it plans.
class Placement {
public:
    /// The settings are the archetype's. The rest are the agent's own, and the last two may be
    /// null.
    Placement(const Movement& settings, UpAxis up, const Place& foothold, KnownMap* map,
              const DangerField* dangers)
        : settings_(settings), foothold_(foothold), walker_{.up = up}, map_(map),
          dangers_(dangers) {}

    const Movement& settings() const { return settings_; }
    UpAxis up() const { return walker_.up; }
    const Walker& walker() const { return walker_; }
    KnownMap* map() const { return map_; }

    /// Whether fit_to() would change nothing. Unlike that, any thread may call it.
    bool fits(const World& world, const Entity& body) const;

    /// Gets its own map ready for a body of this size, or asks the host's
    /// Pathfinder for its headroom. Returns whether the body now takes up another number of cells.
    /// Any thread may call it, unless it has a map to make or a Pathfinder to ask.
    bool fit_to(const World& world, const Entity& body);

    /// Takes the body's new position. `link` is the one that it is crossing, or null.
    void move_to(const Level& level, const Entity& body, const Link* link);
    void locate(const Level& level, const Link* link);

    /// Returns whether the body's tags now open other doors or links than they did.
    bool note_tags(const World& world, const Entity& body);

    /// At the end of an update, with the velocity that the body was told to take.
    void note_step(glm::vec3 velocity, float dt);

    Level level_in(const World& world, const Entity& body) const;

    /// Whether the body was thrown, teleported or dropped to another floor since the last publish.
    bool has_jumped() const { return has_jumped_; }

    /// Whether it came less than half as far as it was told to.
    bool is_hindered() const { return is_hindered_; }

    /// Whether it is rising or falling above the floor, so that it is too soon to say where it is.
    /// One that never comes to rest is taken to fly.
    bool is_airborne() const {
        return seconds_to_settle_ > 0 && air_time_ < 5 * settings_.patience;
    }

    /// Whether a point could be on the body's floor, going by their heights alone.
    bool is_level_with(glm::vec3 point) const {
        return std::abs(height_of(point - walker_.position, up())) <= headroom_;
    }

    SteeringLimits limits(float pace) const {
        const float time = std::max(settings_.acceleration_time, 1e-6F);
        return {std::min(settings_.speed * pace, math::largest_input), settings_.speed / time};
    }

    void fields(Archive& archive);

private:
    /// A jump is still for an instant at its top.
    static constexpr float settling_time = 0.1F;

    void watch_height(const Level& level, float rise);

    const Movement& settings_;
    const Place& foothold_; ///< See HotState.
    Walker walker_;
    float stepped_ = 0; ///< How far it was told to go since the last publish.
    float seconds_ = 0; ///< And for how long.
    bool has_jumped_ = false;
    bool is_hindered_ = false;
    float seconds_to_settle_ = settling_time;
    float air_time_ = 0;
    float headroom_ = math::largest_input;
    std::uint64_t passes_ = 0; ///< A hash of the tags that doors and links ask about.
    KnownMap* map_;
    const DangerField* dangers_;
};

} // namespace wits::detail
