#include "scenes/breach_house.hpp"

#include <initializer_list>

namespace scenes::breach {
namespace {

constexpr float storey = 3;
constexpr float thickness = 0.3F;

/// A gap in a wall, which begins `at` along that and is as wide as a double door.
struct Opening {
    enum class Kind : std::uint8_t { doorway, door, window };

    float at = 0;
    Kind kind = Kind::doorway;
};

/// It runs from `from` to `to` along one axis.
void add_wall(FloorPlan& plan, glm::vec3 from, glm::vec2 to,
              std::initializer_list<Opening> openings = {}, float height = storey - 0.2F) {
    constexpr float width = 1.6F;
    const int axis = to.x != from.x ? 0 : 1;
    const auto piece = [&](float start, float end, float bottom, float top) {
        Box box{from + glm::vec3(-thickness / 2, -thickness / 2, bottom),
                from + glm::vec3(thickness / 2, thickness / 2, top)};
        box.low[axis] = start;
        box.high[axis] = end;
        return box;
    };
    float start = from[axis] - thickness / 2;
    for (const auto& [at, kind] : openings) {
        plan.walls.push_back(piece(start, at, 0, height));
        start = at + width;
        if (kind == Opening::Kind::window) {
            plan.walls.push_back(piece(at, start, 0, 1.1F));
        } else if (kind == Opening::Kind::door) {
            plan.doors.push_back(piece(at, start, 0, height));
        }
    }
    plan.walls.push_back(piece(start, to[axis] + thickness / 2, 0, height));
}

Box crate(float x, float y, float z, glm::vec2 size = {1.4F, 1.4F}, float height = 1.15F) {
    return {{x - size.x / 2, y - size.y / 2, z}, {x + size.x / 2, y + size.y / 2, z + height}};
}

void add_yard(FloorPlan& plan) {
    plan.floors.push_back({{0, 0, -0.2F}, {40, 28, 0}});
    add_wall(plan, {0, 0, 0}, {40, 0});
    add_wall(plan, {0, 28, 0}, {40, 28});
    add_wall(plan, {0, 0, 0}, {0, 28});
    add_wall(plan, {40, 0, 0}, {40, 28});
    add_wall(plan, {6, 4.5F, 0}, {10, 4.5F}, {}, 1.15F);
    add_wall(plan, {6, 23.5F, 0}, {10, 23.5F}, {}, 1.15F);
    plan.walls.push_back(crate(7, 14, 0, {1.6F, 3.4F}, 2.4F));
    plan.crates = {crate(10, 9.5F, 0), crate(10.5F, 19, 0), crate(5.5F, 9, 0),
                   crate(5, 19.5F, 0), crate(14, 5, 0),     crate(14.5F, 24, 0),
                   crate(21, 4.6F, 0), crate(27, 23.4F, 0), crate(32, 4.6F, 0)};
}

void add_ground_floor(FloorPlan& plan) {
    using enum Opening::Kind;
    add_wall(plan, {17, 7, 0}, {35, 7}, {{19.5F, window}, {24, door}, {30, window}});
    add_wall(plan, {17, 21, 0}, {35, 21}, {{19, window}, {22.5F, door}});
    add_wall(plan, {17, 7, 0}, {17, 21}, {{8.5F, window}, {11.5F, door}, {17, window}});
    add_wall(plan, {35, 7, 0}, {35, 21}, {{10, door}});
    add_wall(plan, {26, 7, 0}, {26, 21}, {{9.5F, door}, {16, doorway}});
    add_wall(plan, {17, 14, 0}, {35, 14}, {{21, doorway}, {30, door}});
    plan.stairs.push_back({{27.8F, 19, 0}, {33, 20.85F, storey}});
    plan.crates.insert(plan.crates.end(),
                       {crate(22.5F, 10.5F, 0), crate(21.5F, 17.5F, 0), crate(30.5F, 10.5F, 0)});
}

/// The floor leaves a hole for the stairs, and runs on to the balcony in the west.
void add_upper_floor(FloorPlan& plan) {
    using enum Opening::Kind;
    const auto add_floor = [&](glm::vec2 low, glm::vec2 high) {
        plan.floors.push_back({{low, storey - 0.2F}, {high, storey}});
    };
    add_floor({17, 7}, {35, 19});
    add_floor({17, 19}, {27.8F, 21});
    add_floor({33, 19}, {35, 21});
    add_floor({14, 11}, {17, 17});
    add_wall(plan, {17, 7, storey}, {35, 7}, {{21, window}, {29, window}});
    add_wall(plan, {17, 21, storey}, {35, 21}, {{20.5F, window}});
    add_wall(plan, {17, 7, storey}, {17, 21}, {{8.5F, window}, {11.8F, door}, {18.4F, window}});
    add_wall(plan, {35, 7, storey}, {35, 21});
    add_wall(plan, {26, 7, storey}, {26, 21}, {{9, doorway}, {15.5F, door}});
    add_wall(plan, {17, 14, storey}, {35, 14}, {{22.5F, door}, {31.5F, doorway}});
    add_wall(plan, {14, 11, storey}, {17, 11}, {}, 1.1F);
    add_wall(plan, {14, 17, storey}, {17, 17}, {}, 1.1F);
    add_wall(plan, {14, 11, storey}, {14, 17}, {}, 1.1F);
    plan.ladders.push_back({{13.4F, 15.8F, 0}, {14.7F, 15.8F, storey}, 1});
    plan.crates.insert(plan.crates.end(), {crate(21.5F, 10.5F, storey), crate(30, 10.5F, storey),
                                           crate(21, 17.5F, storey)});
}

} // namespace

FloorPlan house() {
    FloorPlan plan;
    add_yard(plan);
    add_ground_floor(plan);
    add_upper_floor(plan);
    return plan;
}

std::vector<glm::vec3> rooms() {
    return {{19.5F, 10, 0},   {24, 18.5F, 0},   {33, 12, 0},     {31, 16.5F, 0},
            {24, 12, storey}, {19, 16, storey}, {33, 9, storey}, {29, 16.5F, storey}};
}

} // namespace scenes::breach
