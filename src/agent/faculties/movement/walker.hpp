#pragma once

#include <wits/agent/movement.hpp>
#include <wits/core/ground.hpp>
#include <wits/nav/clearance.hpp>
#include <wits/nav/danger.hpp>
#include <wits/nav/grid.hpp>

#include "agent/move_order.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wits::detail {

/// An agent's body, as navigation sees it.
struct Walker {
    glm::vec3 position{0}; ///< With no height.
    float height = 0;
    float radius = 0;
    float tolerance = 0;   ///< Nearer than this is there.
    std::int32_t size = 1; ///< In cells.

    /// How far its center stays from the walls of the grid for its size.
    float clearance(const Grid& grid) const {
        const float cell = grid.settings().cell_size;
        const float beyond_center_cell = static_cast<float>(size - 1) / 2 * cell;
        return std::clamp(radius - beyond_center_cell, 0.25F * cell, 0.45F * cell);
    }

    /// How far from its center lies the furthest point of the cells that it takes up.
    float extent(const Grid& grid) const {
        return size > 1 ? 0.71F * static_cast<float>(size) * grid.settings().cell_size : 0;
    }

    void fields(Archive& archive) {
        archive(position, height, radius, tolerance, size);
        archive.expect([&] {
            return radius >= 0 && tolerance >= 0 && size >= 1 && size <= Clearance::max_size;
        });
    }
};

/// What one agent plans on. With neither a grid nor the host, it walks in straight lines.
struct Level {
    const Grid* grid = nullptr;
    bool asks_host = false;
    std::uint64_t revision = 0;    ///< Counts its changes.
    std::uint64_t replaced_at = 0; ///< The revision that gave the grid its size and place.
    const DangerField* dangers = nullptr;
    const Grid* floor = nullptr; ///< The true one, if `grid` is that for a large unit.

    DangerField dangers_or_none() const { return dangers != nullptr ? *dangers : DangerField(); }
};

} // namespace wits::detail
