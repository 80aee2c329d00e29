#pragma once

#include "adapters/bake/floors.hpp"

namespace wits::detail::bake {

/// The triangles that give one polygon its heights, which Detour calls its detail mesh.
struct Surface {
    using Face = std::array<std::uint8_t, 3>;

    std::vector<Point> points; ///< In voxels. The polygon's corners come first.
    std::vector<Face> faces;
    /// For each point of the outline, the next one along it. The points within come after those.
    std::vector<std::uint8_t> next_on_outline;
    /// Voxels by which it misses the ground, beyond the tolerance, for want of more triangles.
    double excess = 0;
};

/// Adds points where the surface is furthest from the ground, until it is near enough everywhere.
/// Two polygons that share a side give that side the same heights.
///
/// Recast's detail mesh tests every sample against every triangle for each new point, so it can
/// afford only samples that are too far apart to keep a floor level beside a step.
Surface fit_surface(const Floors& floors, std::span<const Point> corners);

} // namespace wits::detail::bake
