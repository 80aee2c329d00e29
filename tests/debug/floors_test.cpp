#include "support/drawn.hpp"
#include "support/room.hpp"
#include "support/storeys.hpp"

#include <wits/debug/draw.hpp>
#include <wits/debug/recorder.hpp>

#include <cmath>

using namespace wits;
using namespace testing;

namespace {

Drawn level_drawn_on(const World& world, const FloorSettings& settings) {
    const Floors floors(world);
    Drawn drawn;
    FloorCanvas canvas(drawn, floors, settings);
    draw_level(world, canvas);
    return drawn;
}

/// Seen from above.
float area_drawn(const Drawn& drawn) {
    float area = 0;
    for (const Drawn::Shape& shape : drawn.polygons) {
        for (std::size_t i = 2; i < shape.points.size(); ++i) {
            const glm::vec3 a = shape.points[i - 1] - shape.points[0];
            const glm::vec3 b = shape.points[i] - shape.points[0];
            area += std::abs(a.x * b.y - a.y * b.x) / 2;
        }
    }
    return area;
}

std::ptrdiff_t count_in_color(const std::vector<Drawn::Shape>& shapes, Color color) {
    return std::count_if(shapes.begin(), shapes.end(),
                         [&](const Drawn::Shape& shape) { return shape.color == color; });
}

/// Rolling ground of this many squares a side, which is nowhere over itself.
NavMesh rolling_hills(int side) {
    const auto point = [](int x, int y) {
        const glm::vec2 at(x, y);
        return glm::vec3(at, 3 * std::sin(at.x / 7) + 2 * std::cos(at.y / 5));
    };
    std::vector<glm::vec3> corners;
    for (int i = 0; i < side * side; ++i) {
        const int x = i % side;
        const int y = i / side;
        corners.insert(corners.end(),
                       {point(x, y), point(x + 1, y), point(x + 1, y + 1), point(x, y + 1)});
    }
    return mesh_of_quads(corners);
}

} // namespace

TEST_CASE("a level has only as many floors as lie over each other", "[debug]") {
    CHECK(Floors(World()).count() == 1);
    NavMesh hills = rolling_hills(30);
    CHECK(Floors(World({}, {.pathfinder = &hills})).count() == 1);

    NavMesh hall = hall_with_loft();
    const World world({}, {.pathfinder = &hall});
    const Floors floors(world);
    REQUIRE(floors.count() == 2);
    CHECK(floors.floor_of({5, 5, 0}) == 0);
    CHECK(floors.floor_of({5, 5, 3.3F}) == 0); // A lamp under the ceiling.
    CHECK(floors.floor_of({5, 5, 3.95F}) == 1);
    CHECK(floors.floor_of({5, 5, 9}) == 1);
    CHECK(floors.floor_of({5, 10.3F, 4}) == 1); // At the brink.
    CHECK(floors.floor_of({std::nanf(""), 0, 0}) == 0);
}

TEST_CASE("no floor lies over itself, whatever the heights of slabs and ramps", "[debug]") {
    Random random(5);
    for (int level = 0; level < 20; ++level) {
        // Parallel planes, from level to steep, that are far enough apart for a body.
        const float slope = static_cast<float>(level % 4) / 5;
        std::vector<glm::vec3> corners;
        std::vector<float> bases{0};
        for (int slab = 0; slab < 4; ++slab) {
            bases.push_back(bases.back() + 2 + static_cast<float>(random.below(30)) / 10);
        }
        for (const float base : bases) {
            add_slab(corners, {0, 0, base}, {30, 4, base + 30 * slope});
        }
        NavMesh mesh = mesh_of_quads(corners);
        const World world({}, {.pathfinder = &mesh});
        const Floors floors(world);
        for (int step = 0; step < 60; ++step) {
            const float x = static_cast<float>(step) / 2;
            for (std::size_t i = 1; i < bases.size(); ++i) {
                REQUIRE(floors.floor_of({x, 2, bases[i - 1] + x * slope}) <
                        floors.floor_of({x, 2, bases[i] + x * slope}));
            }
        }
    }
}

TEST_CASE("each part of a navmesh is drawn on one floor", "[debug]") {
    NavMesh hall = hall_with_loft();
    const World world({}, {.pathfinder = &hall});
    const float boundary = Floors(world).boundaries()[0];
    float area = 0;
    for (const std::size_t floor : {0U, 1U}) {
        const Drawn drawn = level_drawn_on(world, {.floor = floor, .opacity_of_others = 0});
        area += area_drawn(drawn);
        CHECK(count_in_color(drawn.lines, palette::wall) >= 4);
        for (const Drawn::Shape& shape : drawn.polygons) {
            for (const glm::vec3 point : shape.points) {
                REQUIRE((floor == 0 ? boundary - point.z : point.z - boundary) > -0.001F);
            }
        }
    }
    CHECK(area == Approx(2 * 100 + 2 * 6 * 1.8 + 8));
    Drawn whole;
    draw_level(world, whole);
    CHECK(area_drawn(whole) == Approx(area));

    // The faded loft must not be painted over the hall.
    const Drawn lower = level_drawn_on(world, {.floor = 0});
    CHECK(lower.polygons.front().color.alpha == 51);
    CHECK(lower.polygons.back().color.alpha == 255);
}

TEST_CASE("a path is divided where it changes floors, and text on other floors is left out",
          "[debug]") {
    NavMesh hall = hall_with_loft();
    Simulation sim({.host = {.pathfinder = &hall}});
    const Agent agent =
        sim.spawn(walker(tasks::move_to({2, 8, 4})).build().value(), {.position = {2, 8, 0}})
            .value();
    for (int tick = 0; tick < 5; ++tick) {
        sim.update(0.05F).value();
    }
    const Floors floors(sim.world());
    Drawn drawn;
    FloorCanvas loft(drawn, floors, {.floor = 1});
    draw_agent(sim.world(), agent, loft);
    loft.text({5, 5, 0}, "hall", palette::ink);
    loft.text({5, 5, 4}, "loft", palette::ink);

    REQUIRE(drawn.lines.size() == 2);
    CHECK(drawn.lines[0].color == palette::blue.with_alpha(51));
    CHECK(drawn.lines[1].color == palette::blue);
    CHECK(drawn.lines[1].points.front() == drawn.lines[0].points.back());
    CHECK(drawn.lines[1].points.front().z == Approx(floors.boundaries()[0]));
    CHECK(drawn.lines[1].points.back().z == Approx(4));
    CHECK(count_in_color(drawn.dots, palette::blue.with_alpha(51)) == 1);
    REQUIRE(drawn.labels.size() == 1);
    CHECK(drawn.labels[0].first == "loft");
}

TEST_CASE("obstacles, areas, doors and links are drawn as they now are", "[debug]") {
    const bool is_mesh = GENERATE(false, true);
    NavMesh hall = hall_with_loft();
    World world({}, {.pathfinder = is_mesh ? &hall : nullptr});
    if (!is_mesh) {
        world.set_grid(*Grid::build(10, 10));
    }
    const auto drawn = [&] {
        world.publish().value();
        return level_drawn_on(world, {.opacity_of_others = 0});
    };
    const FeatureId crate = world.add_obstacle(Footprint::cylinder({2, 2, 0}, 1, 1)).value();
    const FeatureId mud = world.add_area(Footprint::box({4, 4, 0}, {6, 6, 0}), 3).value();
    CHECK(count_in_color(drawn().polygons, palette::orange.with_alpha(60)) == 1);
    REQUIRE(count_in_color(drawn().polygons, palette::obstacle) == 1);
    for (const glm::vec3 point : std::vector(drawn().polygons.back().points)) {
        REQUIRE(math::distance(point, {2, 2, 0}) == Approx(1).margin(0.001));
    }
    world.remove_feature(crate).value();
    world.remove_feature(mud).value();
    const Drawn bare = drawn();
    CHECK(count_in_color(bare.polygons, palette::obstacle) == 0);

    const FeatureId door = world.add_door(Footprint::panel({8, 1, 0}, {8, 3, 0}, 2)).value();
    CHECK(drawn().lines.back().color == palette::green);
    CHECK(drawn().polygons.size() == bare.polygons.size());
    world.set_access(door, {.is_shut = true}).value();
    CHECK(drawn().polygons.back().color == palette::green.with_alpha(170));
    world.set_access(door, {.only = {"guard"}}).value();
    CHECK(drawn().polygons.back().color == palette::orange.with_alpha(170));
    world.set_access(door, {.is_locked = true}).value();
    CHECK(drawn().polygons.back().color == palette::red);
    world.remove_feature(door).value();

    world.add_link({.link = {{1, 8, 0}, {6, 8, 0}, 7}, .both_ways = false}).value();
    CHECK(count_in_color(drawn().polygons, palette::green) == 1); // The arrow's head.
    world.set_link_access(7, {.is_locked = true}).value();
    CHECK(count_in_color(drawn().lines, palette::red) == 3); // The shaft and an X.
}

TEST_CASE("a feature is drawn on each floor that it reaches", "[debug]") {
    NavMesh hall = hall_with_loft();
    World world({}, {.pathfinder = &hall});
    world.add_obstacle(Footprint::cylinder({2, 2, 0}, 1, 3.9F)).value(); // Up to the ceiling.
    world.add_obstacle(Footprint::cylinder({5, 5, 0}, 1, 6)).value();
    world.add_door(Footprint::panel({8, 1, 4}, {8, 3, 4}, 2), {.is_locked = true}).value();
    world.add_link({{{1, 8, 0}, {1, 8, 4}}}).value();
    world.publish().value();
    for (const std::size_t floor : {0U, 1U}) {
        const Drawn drawn = level_drawn_on(world, {.floor = floor, .opacity_of_others = 0});
        CHECK(count_in_color(drawn.polygons, palette::obstacle) == (floor == 0 ? 2 : 1));
        CHECK(count_in_color(drawn.polygons, palette::red) == (floor == 0 ? 0 : 1));
        CHECK(count_in_color(drawn.lines, palette::green) == 1);
    }
}

TEST_CASE("a recording holds a navmesh once, however often a door on it shuts", "[debug]") {
    NavMesh hills = rolling_hills(40);
    Simulation sim({.host = {.pathfinder = &hills}});
    const FeatureId door = sim.world().add_door(Footprint::panel({8, 1, 0}, {8, 3, 0}, 9)).value();
    Recorder recorder(sim, {.interval = 0});
    const auto film = [&](bool is_locked) {
        sim.world().set_access(door, {.is_locked = is_locked}).value();
        sim.update(0.1F).value();
        recorder.capture();
    };
    film(false);
    const std::size_t level = recorder.recording().size();
    for (int tick = 1; tick <= 50; ++tick) {
        film(tick % 2 == 1);
    }
    CHECK(level < 32'000); // That is 20 bytes a polygon.;
    CHECK(recorder.recording().size() - level < 5000);
}
