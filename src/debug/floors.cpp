#include <wits/debug/floors.hpp>

#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace wits {
namespace {

using detail::PolygonMesh;

/// The air between two polygons, of which one lies over the other. A boundary must pass through it.
struct AirGap {
    float low = 0;
    float high = 0;
};

detail::GroundBox box_of_polygon(const PolygonMesh& mesh, std::uint32_t polygon) {
    detail::GroundBox box;
    for (const detail::Side& edge : mesh.edges_of(polygon)) {
        box.include(edge.from);
    }
    return box;
}

/// The ground that two polygons share, seen from above. It is empty if they only touch.
detail::SideList shared_ground(const PolygonMesh& mesh, std::uint32_t one, std::uint32_t other) {
    detail::SideList shared(mesh.edges_of(one).begin(), mesh.edges_of(one).end());
    detail::SideList rest;
    for (const detail::Side& edge : mesh.edges_of(other)) {
        const detail::Straddle straddle = detail::straddle_of(shared, edge, mesh.widest_seam());
        if (!straddle.is_inside) {
            return {};
        }
        if (straddle.is_beyond) {
            detail::clip(shared, edge, mesh.widest_seam(), rest);
            shared.swap(rest);
        }
    }
    return shared;
}

/// It adds none unless `upper` lies over `lower`.
void add_air_gaps(const PolygonMesh& mesh, std::uint32_t lower, std::uint32_t upper,
                  std::vector<AirGap>& gaps) {
    const float least_gap = mesh.source().height / 2;
    if (lower == upper || mesh.polygons()[upper].high - mesh.polygons()[lower].low < least_gap) {
        return;
    }
    AirGap common{-math::largest_input, math::largest_input};
    float bottom = math::largest_input;
    float narrowest = math::largest_input;
    const detail::SideList shared = shared_ground(mesh, lower, upper);
    for (const detail::Side& corner : shared) {
        const float below = mesh.height_at(lower, corner.from);
        const float above = mesh.height_at(upper, corner.from);
        common = {std::max(common.low, below), std::min(common.high, above)};
        bottom = std::min(bottom, below);
        narrowest = std::min(narrowest, above - below);
    }
    if (shared.empty() || narrowest < least_gap) {
        return;
    }
    if (common.high - common.low >= least_gap) {
        gaps.push_back(common);
        return;
    }
    // No one height parts two long ramps that lie over each other, so they go stretch by stretch.
    constexpr float most_stretches = 256;
    const float rise = common.low - bottom;
    const float stretches = std::clamp(std::ceil(4 * rise / narrowest), 1.0F, most_stretches);
    const float step = std::min(rise / stretches, narrowest / 4);
    for (int i = 0; i < static_cast<int>(stretches); ++i) {
        const float below = bottom + rise * static_cast<float>(i) / stretches;
        gaps.push_back({below + step, below + narrowest});
    }
}

/// The height in a gap that has the least floor near it, so that a boundary crosses stairs and
/// not a gently sloping yard. Among equals it is the highest.
float emptiest_height(const PolygonMesh& mesh, AirGap gap, float margin) {
    constexpr int steps = 16;
    std::array<float, steps + 1> areas{};
    const auto height_of_step = [&](std::size_t step) {
        return gap.high - (gap.high - gap.low) * static_cast<float>(step) / steps;
    };
    for (std::uint32_t i = 0; i < mesh.polygons().size(); ++i) {
        const float low = mesh.polygons()[i].low - margin;
        const float high = mesh.polygons()[i].high + margin;
        for (std::size_t step = 0; step <= steps && low <= gap.high && high >= gap.low; ++step) {
            if (height_of_step(step) >= low && height_of_step(step) <= high) {
                const detail::GroundBox box = box_of_polygon(mesh, i);
                areas[step] += (box.high.x - box.low.x) * (box.high.y - box.low.y) / (high - low);
            }
        }
    }
    return height_of_step(
        static_cast<std::size_t>(std::min_element(areas.begin(), areas.end()) - areas.begin()));
}

/// The fewest heights that pass through every gap. Taken in order of their tops, the gaps share one
/// boundary for as long as they all have a height in common.
std::vector<float> find_boundaries(const PolygonMesh& mesh) {
    std::vector<AirGap> gaps;
    for (std::uint32_t lower = 0; lower < mesh.polygons().size(); ++lower) {
        mesh.tree().for_each_in(box_of_polygon(mesh, lower), [&](std::uint32_t upper) {
            add_air_gaps(mesh, lower, upper, gaps);
        });
    }
    std::sort(gaps.begin(), gaps.end(), [](AirGap a, AirGap b) { return a.high < b.high; });
    // Bodies stand a little above or below their polygons.
    const float margin = mesh.source().height / 8;
    std::vector<AirGap> common;
    for (const AirGap gap : gaps) {
        if (common.empty() || gap.low + margin > common.back().high) {
            common.push_back({gap.low + margin, gap.high - margin});
        }
        common.back().low = std::max(common.back().low, gap.low + margin);
    }
    std::vector<float> boundaries;
    boundaries.reserve(common.size());
    for (const AirGap gap : common) {
        boundaries.push_back(emptiest_height(mesh, gap, margin));
    }
    return boundaries;
}

} // namespace

Floors::Floors(const World& world) : world_(&world) {
    if (const detail::CarvedMesh* carved = detail::inside(world).level().mesh()) {
        boundaries_ = find_boundaries(*carved->mesh());
    }
}

std::size_t Floors::floor_at_height(float height) const {
    const auto next = std::upper_bound(boundaries_.begin(), boundaries_.end(), height);
    return static_cast<std::size_t>(next - boundaries_.begin());
}

std::size_t Floors::floor_of(glm::vec3 point) const {
    const detail::CarvedMesh* carved = detail::inside(*world_).level().mesh();
    if (boundaries_.empty() || carved == nullptr || !math::is_valid(point)) {
        return 0;
    }
    // The highest polygon beneath it or just beside it, as the polygons end short of a brink.
    const PolygonMesh& mesh = *carved->mesh();
    const glm::vec2 ground = to_ground(point, up());
    const float height = height_of(point, up());
    const float range = 2.5F * mesh.scale();
    const float highest = height + std::max(mesh.source().climb, mesh.source().height / 4);
    std::optional<float> beneath;
    mesh.tree().for_each_in(detail::GroundBox::around(ground, range), [&](std::uint32_t polygon) {
        const glm::vec2 nearest = detail::nearest_in(mesh.edges_of(polygon), ground);
        const float floor = mesh.height_at(polygon, nearest);
        if (detail::length2(nearest - ground) <= range && floor <= highest) {
            beneath = std::max(beneath.value_or(floor), floor);
        }
    });
    return floor_at_height(std::min(height, beneath.value_or(height)));
}

} // namespace wits
