#pragma once

#include <wits/steer/steering.hpp>
#include <wits/world/world.hpp>

#include "agent/faculties/learned_map/known_map.hpp"
#include "agent/faculties/movement/walker.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace wits::detail {

/// Where an agent's body was at the last publish, and on which level it plans.
class Placement {
public:
    /// The settings are the archetype's. `map` and `dangers` are the agent's own, and may be null.
    Placement(const Movement& settings, UpAxis up, KnownMap* map, const DangerField* dangers)
        : settings_(settings), up_(up), map_(map), dangers_(dangers) {}

    const Movement& settings() const { return settings_; }
    UpAxis up() const { return up_; }
    const Walker& walker() const { return walker_; }
    KnownMap* map() const { return map_; }

    /// Takes the body's new place.
    void move_to(const World& world, const Entity& body);

    /// Whether fit_to() would change nothing. Unlike that, any thread may call it.
    bool fits(const World& world, const Entity& body) const;

    /// Gets the world's grids and its own map ready for a body of this size, or asks the Pathfinder
    /// for its headroom. Returns whether the body now takes up another number of cells.
    bool fit_to(World& world, const Entity& body);

    Level level_in(const World& world) const;

    /// A goal keeps its height only where there can be several floors.
    glm::vec3 place_of(glm::vec3 goal) const { return headroom_ ? goal : flatten(goal, up_); }

    /// On the ground. A goal on another floor is as good as infinitely far.
    float distance_to(glm::vec3 goal) const {
        if (headroom_ && std::abs(height_of(goal, up_) - walker_.height) > *headroom_) {
            return 4 * math::largest_input;
        }
        return ground_distance_to(goal);
    }

    /// The same, whatever the floor.
    float ground_distance_to(glm::vec3 goal) const {
        return math::distance(walker_.position, flatten(goal, up_));
    }

    bool is_within_reach(const MoveOrder& order) const {
        return distance_to(order.goal) <= std::max(order.options.reach, walker_.tolerance);
    }

    SteeringLimits limits(float pace) const {
        const float time = std::max(settings_.acceleration_time, 1e-6F);
        return {std::min(settings_.speed * pace, math::largest_input), settings_.speed / time};
    }

    void fields(Archive& archive) {
        inside(archive).plain(walker_);
        inside(archive).unbounded(headroom_);
    }

private:
    const Movement& settings_;
    UpAxis up_;
    Walker walker_;
    std::optional<float> headroom_; ///< That of the Pathfinder, if there is one.
    KnownMap* map_;
    const DangerField* dangers_;
};

} // namespace wits::detail
