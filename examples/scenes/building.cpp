#include "scenes/building.hpp"

#include <wits/debug/draw.hpp>

#include <algorithm>
#include <array>

namespace scenes {
namespace {

using namespace wits;

constexpr int crate_strength = 24; ///< In bullets.
constexpr float wall_margin = Building::body_radius;

/// Corners with four indices a polygon, or three a triangle.
struct Geometry {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;

    void add(std::initializer_list<glm::vec3> corners) {
        for (const glm::vec3 corner : corners) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }

    void add_triangles_of(const Box& box) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const glm::vec3 side : {box.low, box.high}) {
                std::array corners{box.low, box.low, box.high, box.high};
                corners[1][(axis + 1) % 3] = box.high[(axis + 1) % 3];
                corners[3][(axis + 1) % 3] = box.low[(axis + 1) % 3];
                for (glm::vec3& corner : corners) {
                    corner[axis] = side[axis];
                }
                add({corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
            }
        }
    }
};

/// The walls and stairs that stop a body on one floor, widened by its radius.
std::vector<Box> barriers_on(const FloorPlan& plan, float height) {
    std::vector<Box> barriers;
    for (const std::vector<Box>* boxes : {&plan.walls, &plan.stairs}) {
        for (const Box& box : *boxes) {
            const float least_top = boxes == &plan.stairs ? height : height + 0.2F;
            if (box.high.z >= least_top && box.low.z < height + MeshLevel::body_height) {
                barriers.push_back({box.low - wall_margin, box.high + wall_margin});
            }
        }
    }
    return barriers;
}

std::vector<float> cuts_along(int axis, const Box& floor, const std::vector<Box>& barriers) {
    std::vector<float> cuts{floor.low[axis], floor.high[axis]};
    for (const Box& barrier : barriers) {
        for (const float cut : {barrier.low[axis], barrier.high[axis]}) {
            cuts.push_back(std::clamp(cut, floor.low[axis], floor.high[axis]));
        }
    }
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(
        std::unique(cuts.begin(), cuts.end(), [](float a, float b) { return b - a < 0.01F; }),
        cuts.end());
    return cuts;
}

/// Cuts a floor along the sides of all barriers, and joins the free cells into large rectangles.
void add_free_rectangles(const Box& floor, const std::vector<Box>& barriers, Geometry& polygons) {
    const std::vector<float> xs = cuts_along(0, floor, barriers);
    const std::vector<float> ys = cuts_along(1, floor, barriers);
    std::vector<std::vector<char>> is_free(ys.size(), std::vector<char>(xs.size()));
    for (std::size_t y = 0; y + 1 < ys.size(); ++y) {
        for (std::size_t x = 0; x + 1 < xs.size(); ++x) {
            const glm::vec2 middle((xs[x] + xs[x + 1]) / 2, (ys[y] + ys[y + 1]) / 2);
            is_free[y][x] = static_cast<char>(
                std::none_of(barriers.begin(), barriers.end(), [&](const Box& box) {
                    return middle.x > box.low.x && middle.x < box.high.x && middle.y > box.low.y &&
                           middle.y < box.high.y;
                }));
        }
    }
    const float z = floor.high.z;
    for (std::size_t y = 0; y + 1 < ys.size(); ++y) {
        for (auto first = is_free[y].begin();
             (first = std::find(first, is_free[y].end(), 1)) != is_free[y].end();) {
            const std::ptrdiff_t left = first - is_free[y].begin();
            const std::ptrdiff_t width = std::find(first, is_free[y].end(), 0) - first;
            std::size_t end = y;
            for (; std::count(is_free[end].begin() + left, is_free[end].begin() + left + width,
                              1) == width;
                 ++end) {
                std::fill_n(is_free[end].begin() + left, width, 0);
            }
            const float x0 = xs[static_cast<std::size_t>(left)];
            const float x1 = xs[static_cast<std::size_t>(left + width)];
            polygons.add({{x0, ys[y], z}, {x1, ys[y], z}, {x1, ys[end], z}, {x0, ys[end], z}});
        }
    }
}

Result<NavMesh> navmesh_of(const FloorPlan& plan) {
    Geometry polygons;
    for (const Box& floor : plan.floors) {
        add_free_rectangles(floor, barriers_on(plan, floor.high.z), polygons);
    }
    for (const auto& [low, high] : plan.stairs) {
        polygons.add({{low.x - wall_margin, low.y + wall_margin, low.z},
                      {high.x + wall_margin, low.y + wall_margin, high.z},
                      {high.x + wall_margin, high.y - wall_margin, high.z},
                      {low.x - wall_margin, high.y - wall_margin, low.z}});
    }
    std::vector<OffMeshLink> links;
    links.reserve(plan.ladders.size());
    for (const Link& ladder : plan.ladders) {
        links.push_back({ladder});
    }
    const std::vector<std::uint32_t> sizes(polygons.indices.size() / 4, 4);
    return NavMesh::from_polygons({.vertices = polygons.vertices,
                                   .indices = polygons.indices,
                                   .sizes = sizes,
                                   .links = links},
                                  {wall_margin, MeshLevel::body_height, 0.3F});
}

TriangleTree triangles_of(const FloorPlan& plan) {
    Geometry solid;
    for (const std::vector<Box>* boxes : {&plan.floors, &plan.walls}) {
        for (const Box& box : *boxes) {
            solid.add_triangles_of(box);
        }
    }
    for (const auto& [low, high] : plan.stairs) {
        const glm::vec3 foot(low.x, high.y, low.z);
        const glm::vec3 top(high.x, low.y, high.z);
        solid.add({low, top, high, low, high, foot, low, top, {high.x, low.y, low.z}});
    }
    return {solid.vertices, solid.indices};
}

/// A picture puts a shape on the floor beneath its first point. So that is a point of the box
/// that has its own floor near it, and not the stairs or the floor below.
void draw_box(const Box& box, const NavMesh& navmesh, DebugDraw& draw, Color color) {
    const float z = box.low.z;
    glm::vec3 first = box.low;
    for (const float share : {0.1F, 0.9F, 0.5F}) {
        const glm::vec3 point = box.low + share * flatten(box.high - box.low, UpAxis::z);
        const std::optional<glm::vec3> floor = navmesh.nearest_point(point);
        first = floor && floor->z == z && math::distance(*floor, point) < 0.7F ? point : first;
    }
    draw.polygon(std::array{first, box.low, glm::vec3(box.high.x, box.low.y, z),
                            glm::vec3(box.high.x, box.high.y, z),
                            glm::vec3(box.low.x, box.high.y, z), box.low},
                 color);
}

} // namespace

std::optional<float> Box::hit_by(glm::vec3 from, glm::vec3 to) const {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::max(from[axis], to[axis]) < low[axis] ||
            std::min(from[axis], to[axis]) > high[axis]) {
            return std::nullopt;
        }
        if (const float length = to[axis] - from[axis]; length != 0) {
            const float one = (low[axis] - from[axis]) / length;
            const float other = (high[axis] - from[axis]) / length;
            enters = std::max(enters, std::min(one, other));
            leaves = std::min(leaves, std::max(one, other));
        }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

Result<std::shared_ptr<Building>> Building::build(const FloorPlan& plan) {
    Result<NavMesh> navmesh = navmesh_of(plan);
    if (!navmesh) {
        return navmesh.error();
    }
    const Box& ground = plan.floors.front();
    MeshLevel level{std::move(*navmesh), triangles_of(plan), body_radius};
    level.spots = {ground.low + glm::vec3(1.5F, 1.5F, 0), ground.high - glm::vec3(1.5F, 1.5F, 0)};
    return std::make_shared<Building>(plan, std::move(level));
}

Building::Building(const FloorPlan& plan, MeshLevel level)
    : level_(std::move(level)), walls_(plan.walls) {
    for (const Box& crate : plan.crates) {
        things_.push_back({crate, false, crate_strength});
    }
    for (const Box& door : plan.doors) {
        things_.push_back({door, true, 1});
    }
}

HostHooks Building::added_to(HostHooks hooks, const std::shared_ptr<Building>& building) {
    if (!building->level_) {
        return hooks;
    }
    hooks.pathfinder = &building->level_->navmesh;
    hooks.is_blocked = [building](const Ray& ray) { return building->blocks(ray.from, ray.to); };
    return hooks;
}

Result<void> Building::furnish(World& world) {
    world_ = &world;
    for (Thing& thing : things_) {
        const Footprint shape = Footprint::box(thing.box.low, thing.box.high);
        const Result<FeatureId> added =
            thing.is_door ? world.add_door(shape, {.is_shut = true}) : world.add_obstacle(shape);
        if (!added) {
            return added.error();
        }
        thing.feature = *added;
    }
    return {};
}

bool Building::blocks(glm::vec3 from, glm::vec3 to) const {
    return std::any_of(things_.begin(), things_.end(),
                       [&](const Thing& thing) {
                           return thing.strength > 0 && thing.box.hit_by(from, to);
                       }) ||
           (level_ ? level_->triangles.blocks(from, to) : world_->is_blocked({from, to}));
}

void Building::wear_down(World& world, glm::vec3 from, glm::vec3 to) {
    Thing* first = nullptr;
    float nearest = 2;
    for (Thing& thing : things_) {
        if (const float share = thing.strength > 0 ? thing.box.hit_by(from, to).value_or(2) : 2;
            share < nearest) {
            nearest = share;
            first = &thing;
        }
    }
    if (first != nullptr && !first->is_door &&
        !level_->triangles.blocks(from, math::advance(from, to - from, nearest)) &&
        --first->strength == 0) {
        world.remove_feature(first->feature);
    }
}

void Building::open_doors_near(World& world, glm::vec3 position) {
    for (Thing& thing : things_) {
        if (thing.is_door && thing.strength > 0 &&
            math::distance(thing.box.base(), position) < 1.2F) {
            thing.strength = 0;
            world.set_access(thing.feature, {});
        }
    }
}

/// What a body can stand up and see over is drawn lighter.
void Building::draw(DebugDraw& draw) const {
    const auto is_low = [](const Box& box) { return box.high.z - box.low.z < 1.5F; };
    for (const Box& wall : walls_) {
        draw_box(wall, level_->navmesh, draw, palette::wall.with_alpha(is_low(wall) ? 70 : 255));
    }
    for (const Thing& thing : things_) {
        if (thing.strength > 0 && !thing.is_door) {
            draw_box(thing.box, level_->navmesh, draw,
                     paint::timber.with_alpha(is_low(thing.box) ? 130 : 255));
        }
    }
}

void Building::fields(Archive& archive) {
    for (Thing& thing : things_) {
        archive(thing.strength);
    }
}

} // namespace scenes
