#pragma once

#include <wits/agent/movement.hpp>
#include <wits/nav/clearance.hpp>
#include <wits/nav/danger.hpp>

#include "agent/move_order.hpp"
#include "core/plane.hpp"
#include "nav/route/open_ground.hpp"
#include "nav/space/grid_space.hpp"
#include "nav/space/openings.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wits::detail {

/// An agent's body, as navigation sees it.
struct Walker {
    glm::vec3 position{0};
    float height = 0; ///< From its position up.
    float radius = 0;
    float tolerance = 0;   ///< Nearer than this is there.
    std::int32_t size = 1; ///< In cells.
    /// The floor beneath it, or the far end of the link that it is crossing. It is nowhere if the
    /// body is off the floor, or if there is no walkable space.
    Place place{};
    UpAxis up = UpAxis::z;

    /// Where its path starts.
    glm::vec3 foot() const { return place ? place.point : position; }

    /// Its radius, or for a body that has none, a length that is as small for its speed.
    float scale() const { return std::max(radius, 2 * tolerance); }

    /// Leaving out the height.
    float distance_to(glm::vec3 point) const { return ground_distance(position, point, up); }

    void fields(Archive& archive) {
        archive(position, height, radius, tolerance, size, place);
        archive.expect([&] {
            return radius >= 0 && tolerance >= 0 && size >= 1 && size <= Clearance::max_size;
        });
    }
};

/// What one agent plans on, for the length of one call. With neither a space nor the host, it walks
/// on open ground.
struct Level {
    const WalkableSpace* shared_space = nullptr;
    std::optional<GridSpace> learned_space{}; ///< It takes the place of the shared one.
    Traveler traveler{};
    bool asks_host = false;
    std::uint64_t revision = 0;    ///< Counts its changes.
    std::uint64_t replaced_at = 0; ///< The revision before which all plans are void.
    float lowest_link_cost = 1000;
    const DangerField* dangers = nullptr;
    const LevelShapes* shapes = nullptr;
    const Openings* openings = nullptr; ///< Null for an agent that must not know of them.

    bool is_open_ground() const { return space() == nullptr && !asks_host; }

    OpenGround open_ground_for(const Walker& walker) const {
        const float feet = height_of(walker.position, walker.up);
        return {*shapes, walker.scale(), feet, feet + std::max(walker.height, 2 * walker.scale())};
    }

    const WalkableSpace* space() const { return learned_space ? &*learned_space : shared_space; }
};

} // namespace wits::detail
