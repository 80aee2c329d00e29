#pragma once

#include <wits/world/world.hpp>

#include "agent/faculties/movement/placement.hpp"

namespace wits::detail {

/// Whether a body is near enough to its goal, as MoveOptions::reach describes it. It lives for one
/// call.
class Reach {
public:
    /// `eye_height` is that of the agent's sight. With 0 it follows the body's height.
    Reach(const World& world, const Level& level, const Placement& body, const Entity& entity,
          float eye_height)
        : world_(world), level_(level), body_(body), walker_(body.walker()), entity_(entity),
          eye_height_(eye_height) {}

    /// From further than this on the ground, no goal of the order is reached.
    static float ground_range(const Walker& walker, const MoveOrder& order);

    /// `slack` is added to the order's reach.
    bool covers(const MoveOrder& order, float slack = 0) const;

    /// For a body that is as near as the floor lets it be.
    bool is_content(const MoveOrder& order) const;

private:
    bool is_beside(const MoveOrder::Target& target, glm::vec3 goal) const;
    bool stands_at(glm::vec3 goal) const;
    bool is_in_sight(const MoveOrder& order) const;
    bool has_line_to(glm::vec3 point, std::uint64_t host_id) const;
    bool has_clear_way(glm::vec3 goal) const;

    /// The floor at a goal, or else the nearest. It is nowhere if there is no space.
    Place floor_near(glm::vec3 goal) const;

    const World& world_;
    const Level& level_;
    const Placement& body_;
    const Walker& walker_;
    const Entity& entity_;
    float eye_height_;
};

} // namespace wits::detail
