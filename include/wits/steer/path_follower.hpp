#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/steer/steering.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace wits {

/// Walks a list of waypoints and stops on the last. The acceleration limits its speed along the
/// path, and nothing limits its turns, so that it never swings out into a wall.
class PathFollower {
public:
    /// Begins a path, with the body at `position`. The speed carries over from the last path.
    void start(glm::vec3 position);

    /// `waypoints` is the same list on each call. A corner may be cut by up to `radius`.
    glm::vec3 follow(std::span<const glm::vec3> waypoints, glm::vec3 position, float radius,
                     const SteeringLimits& limits, float dt);

    /// For a step in which the body is not following anything.
    void slow_down(const SteeringLimits& limits, float dt);

    /// The index of the waypoint that it is heading for.
    std::size_t next() const { return next_; }

    void fields(Archive& archive) { archive(leg_start_, next_, speed_); }

private:
    glm::vec3 leg_start_{0};
    std::uint32_t next_ = 0;
    float speed_ = 0;
};

} // namespace wits
