// The places that a MeshSpace offers to position queries.

#include "nav/mesh/mesh_space.hpp"
#include "nav/space/spot_spacing.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {

template <class Visit>
void MeshSpace::for_each_open_area(const GroundBox& box, const Traveler& traveler,
                                   Visit visit) const {
    mesh().tree().for_each_in(box, [&](std::uint32_t polygon) {
        for (std::uint32_t piece = 0; piece < carved_.piece_count(polygon); ++piece) {
            if (const AreaId id = PolygonMesh::area_of(polygon, piece); is_open(id, traveler)) {
                visit(id, carved_.area(id));
            }
        }
    });
}

/// The lattice is shifted by an odd share, so that it seldom runs along the edges of polygons.
void MeshSpace::for_each_lattice_place(const GroundBox& box, float spacing,
                                       const Traveler& traveler,
                                       FunctionRef<void(const Place&)> visit) const {
    constexpr float shift = 0.47F;
    for_each_open_area(box, traveler, [&](AreaId id, const MeshArea& area) {
        GroundBox bounds;
        for (const Side& side : area.sides) {
            bounds.include(side.from);
        }
        const glm::vec2 low(std::max(bounds.low.x, box.low.x), std::max(bounds.low.y, box.low.y));
        const glm::vec2 high(std::min(bounds.high.x, box.high.x),
                             std::min(bounds.high.y, box.high.y));
        const glm::vec2 first(std::floor(low.x / spacing), std::floor(low.y / spacing));
        const auto count = [&](float length) {
            return static_cast<int>(std::clamp(length / spacing + 2, 0.0F, 4096.0F));
        };
        for (int y = 0; y < count(high.y - low.y); ++y) {
            for (int x = 0; x < count(high.x - low.x); ++x) {
                const glm::vec2 point = (first + glm::vec2(x, y) + glm::vec2(shift)) * spacing;
                if (is_in_tile(box, point) && nearest_in(area.sides, point) == point) {
                    visit({from_ground(point, up(), mesh().height_at(area.polygon, point)), id});
                }
            }
        }
    });
}

/// The sides of one straight wall can be many, where other polygons meet it. Each has a place.
void MeshSpace::for_each_wall_place(const GroundBox& box, float spacing, const Traveler& traveler,
                                    FunctionRef<void(const WallPlace&)> visit) const {
    const float scale = mesh().scale();
    for_each_open_area(box, traveler, [&](AreaId id, const MeshArea& area) {
        for (std::size_t i = 0; i < area.sides.size(); ++i) {
            const Side& side = area.sides[i];
            if (is_open(side.neighbor, traveler)) {
                continue;
            }
            for_each_point_along(side.from, side_after(area.sides, i).from, corner_inset * scale,
                                 spacing, box, [&](glm::vec2 point) {
                                     const glm::vec2 inner = point - side.normal * (scale / 8);
                                     visit({place_in(id, from_ground(inner, up())), side.normal});
                                 });
        }
    });
}

} // namespace wits::detail
