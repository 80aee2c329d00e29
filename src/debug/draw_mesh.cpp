// The polygons of a navmesh, floor by floor.

#include <wits/debug/draw.hpp>

#include "debug/level_layers.hpp"
#include "nav/mesh/polygon_mesh.hpp"

#include <algorithm>
#include <vector>

namespace wits::detail {
namespace {

using FaceCorners = std::vector<glm::vec3>;

/// The part of a convex polygon or a line that is above a height, or else the part below it.
FaceCorners part_beyond(const FaceCorners& corners, float height, bool is_above, UpAxis up) {
    FaceCorners part;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 from = corners[i];
        const glm::vec3 to = corners[(i + 1) % corners.size()];
        const float start = height_of(from, up) - height;
        const float end = height_of(to, up) - height;
        if ((start >= 0) == is_above) {
            part.push_back(from);
        }
        const bool is_way_back = corners.size() == 2 && i == 1;
        if ((start >= 0) != (end >= 0) && !is_way_back) {
            part.push_back(math::advance(from, to - from, start / (start - end)));
        }
    }
    return part;
}

/// Calls `visit(floor, corners)` for each floor's part of a convex polygon or a line.
template <class Visit>
void for_each_part(FaceCorners corners, const Floors& floors, Visit visit) {
    std::size_t first = floors.count();
    std::size_t last = 0;
    for (const glm::vec3 corner : corners) {
        const std::size_t floor = floors.floor_at_height(height_of(corner, floors.up()));
        first = std::min(first, floor);
        last = std::max(last, floor);
    }
    for (std::size_t floor = first; floor < last; ++floor) {
        visit(floor, part_beyond(corners, floors.boundaries()[floor], false, floors.up()));
        corners = part_beyond(corners, floors.boundaries()[floor], true, floors.up());
    }
    visit(last, corners);
}

/// The steeper the darker, in a few steps, so that stairs and hills show from above.
Color shade_of(const FaceCorners& corners, UpAxis up) {
    glm::vec3 normal(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const glm::vec3 a = corners[i - 1] - corners[0];
        const glm::vec3 b = corners[i] - corners[0];
        normal += glm::vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }
    constexpr int steps = 4;
    const float sine = math::length(flatten(math::direction_of(normal), up));
    const int step = std::min(static_cast<int>(9 * sine), steps);
    const auto mix = [&](int level, int steep) {
        return static_cast<std::uint8_t>(level + (steep - level) * step / steps);
    };
    return {mix(palette::navmesh.red, palette::slope.red),
            mix(palette::navmesh.green, palette::slope.green),
            mix(palette::navmesh.blue, palette::slope.blue)};
}

/// A cost is shown as it is on a grid.
void fill_face(std::span<const glm::vec3> face, float cost, const Floors& floors,
               CanvasOfFloor canvas_of) {
    const FaceCorners corners(face.begin(), face.end());
    const Color shade = shade_of(corners, floors.up());
    for_each_part(corners, floors, [&](std::size_t floor, const FaceCorners& part) {
        canvas_of(floor).polygon(part, shade);
        if (cost != 1) {
            canvas_of(floor).polygon(part,
                                     (cost > 1 ? palette::orange : palette::green).with_alpha(60));
        }
    });
}

/// One polygon may hold a flight of stairs and the landings at both ends, which its corners do not
/// tell. So one that rises by more than a step is drawn as the triangles of its surface.
void fill_polygons(const MeshSource& source, const Floors& floors, CanvasOfFloor canvas_of) {
    const auto is_lower = [&](glm::vec3 a, glm::vec3 b) { return height_of(a - b, source.up) < 0; };
    std::span<const glm::vec3> corners = source.corners;
    std::span<const glm::vec3> surfaces = source.surface;
    for (const MeshSource::Polygon& polygon : source.polygons) {
        const std::span<const glm::vec3> surface =
            surfaces.first(std::size_t{3} * polygon.triangles);
        const auto [lowest, highest] =
            std::minmax_element(surface.begin(), surface.end(), is_lower);
        if (surface.empty() || height_of(*highest - *lowest, source.up) <= source.climb) {
            fill_face(corners.first(polygon.corners), polygon.cost, floors, canvas_of);
        } else {
            for (std::size_t i = 0; i < surface.size(); i += 3) {
                fill_face(surface.subspan(i, 3), polygon.cost, floors, canvas_of);
            }
        }
        corners = corners.subspan(polygon.corners);
        surfaces = surfaces.subspan(surface.size());
    }
}

/// The rim of the mesh is dark. A side between two polygons is faint, and is drawn by the first.
void outline_polygon(const PolygonMesh& mesh, std::uint32_t polygon, const Floors& floors,
                     CanvasOfFloor canvas_of) {
    // Where the polygon changes floors, its sides have to follow its surface as the fill does.
    const bool is_divided = floors.floor_at_height(mesh.polygons()[polygon].low) !=
                            floors.floor_at_height(mesh.polygons()[polygon].high);
    const int stretches = is_divided ? 4 : 1;
    const Outline sides = mesh.sides_of(polygon);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Side& side = sides[i];
        if (side.neighbor && PolygonMesh::polygon_of(side.neighbor) < polygon) {
            continue;
        }
        const auto point_at = [&](int step) {
            const float share = static_cast<float>(step) / static_cast<float>(stretches);
            const glm::vec2 ground = side.from + (side_after(sides, i).from - side.from) * share;
            return from_ground(ground, floors.up(), mesh.height_at(polygon, ground));
        };
        const Color color = side.neighbor ? palette::wall.with_alpha(18) : palette::wall;
        for (int step = 0; step < stretches; ++step) {
            for_each_part({point_at(step), point_at(step + 1)}, floors,
                          [&](std::size_t floor, const FaceCorners& part) {
                              canvas_of(floor).polyline(part, color);
                          });
        }
    }
}

} // namespace

/// The lines come last, so that no polygon covers half of its neighbor's.
void draw_mesh(const PolygonMesh& mesh, const Floors& floors, CanvasOfFloor canvas_of) {
    fill_polygons(mesh.source(), floors, canvas_of);
    for (std::uint32_t polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        outline_polygon(mesh, polygon, floors, canvas_of);
    }
}

} // namespace wits::detail
