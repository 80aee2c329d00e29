// A game's levels come with their spawn points. The demo has to find some on any level, and reads
// wits's own polygons for that.

#include "demo/largest_part.hpp"

#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace demo {
namespace {

using wits::detail::AreaId;
using wits::detail::CarvedMesh;
using wits::detail::Outline;
using wits::detail::PolygonMesh;
using wits::detail::WalkableLevel;

struct ConnectedPart {
    std::vector<AreaId> areas;
    float size = 0; ///< Seen from above.
};

float size_of_outline(Outline outline) {
    float doubled = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        doubled += wits::detail::cross2(outline[i - 1].from - outline[0].from,
                                        outline[i].from - outline[0].from);
    }
    return doubled / 2;
}

/// From the area at each end of a link to the one at its other end.
std::multimap<AreaId, AreaId> linked_areas(const WalkableLevel& level) {
    std::multimap<AreaId, AreaId> linked;
    level.for_each_link([&](const wits::OffMeshLink& each, const wits::AccessRule& /*access*/) {
        const auto from = level.mesh_space().floor_under(each.link.from, {}, {});
        const auto to = level.mesh_space().floor_under(each.link.to, {}, {});
        if (from && to) {
            linked.insert({{from.area, to.area}, {to.area, from.area}});
        }
    });
    return linked;
}

ConnectedPart find_largest_part(const WalkableLevel& level) {
    const CarvedMesh& carved = *level.mesh();
    const std::multimap<AreaId, AreaId> linked = linked_areas(level);
    std::set<AreaId> visited;
    const auto flood_from = [&](AreaId start) {
        ConnectedPart part;
        const auto visit = [&](AreaId area) {
            if (carved.area(area).is_open_to({}) && visited.insert(area).second) {
                part.areas.push_back(area);
                part.size += size_of_outline(carved.area(area).sides);
            }
        };
        visit(start);
        for (std::size_t next = 0; next < part.areas.size();) {
            const AreaId area = part.areas[next++];
            level.mesh_space().for_each_step(area, {}, [&](const auto& step) { visit(step.area); });
            const auto [first, end] = linked.equal_range(area);
            std::for_each(first, end, [&](const auto& link) { visit(link.second); });
        }
        return part;
    };
    ConnectedPart largest;
    for (std::uint32_t polygon = 0; polygon < carved.mesh()->polygons().size(); ++polygon) {
        for (std::uint32_t piece = 0; piece < carved.piece_count(polygon); ++piece) {
            ConnectedPart part = flood_from(PolygonMesh::area_of(polygon, piece));
            if (part.size > largest.size) {
                largest = std::move(part);
            }
        }
    }
    return largest;
}

/// Adds the points of a square lattice that lie in an area.
void add_lattice_points(const CarvedMesh& carved, AreaId id, float spacing,
                        std::vector<glm::vec3>& spots) {
    const wits::detail::MeshArea area = carved.area(id);
    wits::detail::GroundBox box;
    for (const wits::detail::Side& side : area.sides) {
        box.include(side.from);
    }
    const auto index_of = [&](float place) { return std::llround(place / spacing); };
    for (long long y = index_of(box.low.y); y <= index_of(box.high.y); ++y) {
        for (long long x = index_of(box.low.x); x <= index_of(box.high.x); ++x) {
            const glm::vec2 point = glm::vec2(x, y) * spacing;
            if (wits::detail::nearest_in(area.sides, point) == point) {
                spots.emplace_back(point, carved.mesh()->height_at(area.polygon, point));
            }
        }
    }
}

} // namespace

std::vector<glm::vec3> spots_on_largest_part(const wits::World& world) {
    constexpr float most_spots = 100'000;
    const WalkableLevel& level = wits::detail::inside(world).level();
    const ConnectedPart part = find_largest_part(level);
    const float spacing = std::max(1.0F, std::sqrt(part.size / most_spots));
    std::vector<glm::vec3> spots;
    for (const AreaId area : part.areas) {
        add_lattice_points(*level.mesh(), area, spacing, spots);
    }
    if (spots.empty() && !part.areas.empty()) {
        spots.push_back(level.mesh_space().place_in(part.areas.front(), glm::vec3(0)).point);
    }
    return spots;
}

} // namespace demo
