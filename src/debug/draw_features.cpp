// The areas, obstacles, doors and links that lie on a grid or a navmesh.

#include <wits/debug/draw.hpp>

#include "debug/level_layers.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

namespace wits::detail {
namespace {

/// The size of marks, such as the head of an arrow: about the radius of a body.
float mark_size(const World& world) {
    const CarvedMesh* carved = inside(world).level().mesh();
    return carved != nullptr ? carved->mesh()->scale() : world.grid().settings().cell_size / 3;
}

/// Whether some may not pass. A door that is only shut lets everyone through.
bool is_limited(AccessRule access) {
    access.is_shut = false;
    return access != AccessRule{};
}

Color color_of_access(const AccessRule& access) {
    if (access.is_locked) {
        return palette::red;
    }
    return is_limited(access) ? palette::orange : palette::green;
}

/// Whether a shape counts on a floor of this height, by the rule that cuts it into the navmesh.
/// What hangs lower than a head is in the way, but an area has to touch the floor.
bool reaches_height(const LevelShape& shape, float height, const MeshSource& body) {
    const bool is_area = shape.kind == ShapeKind::area;
    const float slack = body.height_error + std::max(body.climb, body.radius / 2);
    const bool is_beneath =
        shape.prism.low < height - slack &&
        shape.prism.high <= height + (is_area ? -body.height_error : body.height_error);
    return !is_beneath && shape.prism.low < height + (is_area ? slack : body.height);
}

/// The floors that a shape stands on or reaches, and for each the height to draw it at.
std::map<std::size_t, float> floors_reached(const World& world, const Floors& floors,
                                            const LevelShape& shape) {
    const Prism& prism = shape.prism;
    const CarvedMesh* carved = inside(world).level().mesh();
    if (carved == nullptr) {
        return {{0, height_of(world.grid().settings().origin, floors.up())}};
    }
    const PolygonMesh& mesh = *carved->mesh();
    const GroundBox box = prism.bounds().widened(mesh.scale());
    std::map<std::size_t, float> reached;
    mesh.tree().for_each_in(box, [&](std::uint32_t polygon) {
        const glm::vec2 nearest = nearest_in(mesh.edges_of(polygon), (box.low + box.high) / 2.0F);
        const float height = mesh.height_at(polygon, nearest);
        if (reaches_height(shape, height, mesh.source())) {
            reached.emplace(floors.floor_at_height(height), height);
        }
    });
    if (reached.empty()) {
        reached.emplace(floors.floor_at_height(prism.low), prism.low);
    }
    return reached;
}

/// The hull, widened by `radius` with round corners. Its last point repeats the first.
std::vector<glm::vec3> closed_outline(const Prism& prism, float radius, float height, UpAxis up) {
    const std::span<const glm::vec2> hull = prism.hull();
    const auto outward = [&](std::size_t edge) {
        const glm::vec2 along = hull[(edge + 1) % hull.size()] - hull[edge % hull.size()];
        return math::atan2(-along.x, along.y);
    };
    std::vector<glm::vec3> outline;
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const float first = hull.size() > 1 ? outward(i + hull.size() - 1) : 0;
        const float turn = hull.size() > 1
                               ? std::fmod(outward(i) - first + degrees(720), degrees(360))
                               : degrees(360);
        const int steps = radius > 0 ? static_cast<int>(turn / degrees(24)) + 1 : 0;
        for (int step = 0; step <= steps; ++step) {
            const float heading =
                first + turn * static_cast<float>(step) / static_cast<float>(std::max(steps, 1));
            outline.push_back(
                math::advance(from_ground(hull[i], up, height), from_heading(heading, up), radius));
        }
    }
    outline.push_back(outline.front());
    return outline;
}

/// A fill with an alpha of 0 is left out.
struct ShapePaint {
    Color fill;
    Color line;
};

/// A door that is open to all is hollow, so that color is not all that tells it from the others.
ShapePaint paint_of_shape(const LevelShape& shape) {
    if (shape.kind == ShapeKind::area) {
        const Color tint = shape.cost > 1 ? palette::orange : palette::green;
        return {tint.with_alpha(shape.cost == 1 ? 0 : 60), tint.with_alpha(90)};
    }
    if (shape.kind != ShapeKind::door) {
        return {palette::obstacle, palette::wall};
    }
    const Color color = color_of_access(shape.access);
    if (shape.access.is_locked) {
        return {color, palette::ink};
    }
    return {color.with_alpha(shape.access == AccessRule{} ? 0 : 170), color};
}

template <ShapeKind Kind>
void draw_shapes(const World& world, const Floors& floors, CanvasOfFloor canvas_of) {
    for (const LevelShape& shape : inside(world).features().shapes()) {
        if (shape.kind != Kind) {
            continue;
        }
        // A panel has no thickness of its own to fill.
        const float least_radius = shape.prism.count < 3 ? mark_size(world) / 2 : 0;
        const float radius = std::max(shape.prism.radius, least_radius);
        const ShapePaint paint = paint_of_shape(shape);
        for (const auto& [floor, height] : floors_reached(world, floors, shape)) {
            const std::vector<glm::vec3> outline =
                closed_outline(shape.prism, radius, height, floors.up());
            if (paint.fill.alpha > 0) {
                canvas_of(floor).polygon(std::span(outline).first(outline.size() - 1), paint.fill);
            }
            canvas_of(floor).polyline(outline, paint.line);
        }
    }
}

/// An arrow with a ring at each end. A bar crosses it if it is limited, and an X if it is locked.
void draw_link(const OffMeshLink& each, const AccessRule& access, float size, UpAxis up,
               DebugDraw& draw) {
    const Link& link = each.link;
    const Color color = color_of_access(access);
    const glm::vec3 along =
        math::direction_of(flatten(link.to - link.from, up), from_heading(0, up)) * size;
    const glm::vec3 across = from_ground(left_of(to_ground(along, up)), up);
    const auto draw_head = [&](glm::vec3 tip, glm::vec3 back) {
        draw.polygon(std::array{tip, tip + back + across * 0.7F, tip + back - across * 0.7F},
                     color);
    };
    draw.polyline(std::array{link.from, link.to}, color);
    draw.circle(link.from, size, color);
    draw.circle(link.to, size, color);
    draw_head(link.to, along * -1.6F);
    if (each.both_ways) {
        draw_head(link.from, along * 1.6F);
    }
    const glm::vec3 middle = math::advance(link.from, link.to - link.from, 0.5F);
    if (access.is_locked) {
        draw.polyline(std::array{middle - across - along, middle + across + along}, color);
        draw.polyline(std::array{middle - across + along, middle + across - along}, color);
    } else if (is_limited(access)) {
        draw.polyline(std::array{middle - across, middle + across}, color);
    }
}

/// A link between two floors is drawn whole on both.
void draw_links(const World& world, const Floors& floors, CanvasOfFloor canvas_of) {
    inside(world).level().for_each_link([&](const OffMeshLink& each, const AccessRule& access) {
        const std::size_t first = floors.floor_of(each.link.from);
        const std::size_t last = floors.floor_of(each.link.to);
        draw_link(each, access, mark_size(world), floors.up(), canvas_of(first));
        if (last != first) {
            draw_link(each, access, mark_size(world), floors.up(), canvas_of(last));
        }
    });
}

} // namespace

std::span<const FeatureLayer> feature_layers() {
    static constexpr std::array layers{
        FeatureLayer{"areas", draw_shapes<ShapeKind::area>},
        FeatureLayer{"obstacles", draw_shapes<ShapeKind::obstacle>},
        FeatureLayer{"doors", draw_shapes<ShapeKind::door>},
        FeatureLayer{"links", draw_links},
    };
    return layers;
}

} // namespace wits::detail
