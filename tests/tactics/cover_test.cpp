#include "support/battlefield.hpp"

#include <glm/geometric.hpp>

using namespace wits;
using namespace testing;

namespace {

std::vector<CoverSpot> all_cover(const World& world, glm::vec3 center = {10, 10, 0}) {
    Entity body = person(center);
    body.radius = Polygons::body.radius;
    return find_cover(world, body, 50).value();
}

} // namespace

TEST_CASE("high cover lies along every wall, and leans out at its corners", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(ground, seed);
        Random random(seed);
        const Grid grid = yard_of_blocks(random);
        const Arena arena(ground, grid);
        const World& world = arena.sim.world();
        const std::vector<CoverSpot> spots = all_cover(world);
        int leans = 0;
        for (const CoverSpot& spot : spots) {
            CAPTURE(spot.position);
            CHECK(spot.height == CoverHeight::high);
            CHECK(grid.is_walkable(grid.cell_at(spot.position)));
            CHECK_FALSE(has_clear_view(world, spot.position, spot.position + 2.0F * spot.facing));
            for (const auto& lean : {spot.lean_left, spot.lean_right}) {
                leans += lean ? 1 : 0;
                CHECK((!lean || has_clear_view(world, *lean, *lean + 1.5F * spot.facing)));
            }
        }
        CHECK(leans > 40);
        for (int i = 0; i < 30 * 29; ++i) {
            const Cell cell{1 + i / 30, i % 30};
            const glm::vec3 before = grid.center_of({cell.x - 1, cell.y});
            if (!grid.is_walkable(cell) && grid.is_walkable(grid.cell_at(before))) {
                CHECK(std::any_of(spots.begin(), spots.end(), [&](const CoverSpot& spot) {
                    return spot.facing.x > 0.9F && math::distance(spot.position, before) < 1;
                }));
            }
        }
    }
}

TEST_CASE("cover is as high as what gives it, and goes when that does", "[tactics]") {
    Arena arena(GENERATE(from_range(both_grounds)), open_grid(20, 20));
    World& world = arena.sim.world();
    CHECK(all_cover(world).empty());
    for (const auto& [height, expected] : {std::pair(0.5F, CoverHeight::none),
                                           {1.2F, CoverHeight::low},
                                           {2.5F, CoverHeight::high}}) {
        CAPTURE(height);
        world.set_walls(std::array{Wall{{10, 8, 0}, {10, 12, 0}, height}}).value();
        arena.sim.publish(0).value();
        const std::vector<CoverSpot> spots = all_cover(world);
        CHECK(spots.empty() == (expected == CoverHeight::none));
        for (const CoverSpot& spot : spots) {
            CHECK(spot.height == expected);
        }
    }
    world.set_walls({}).value();
    arena.sim.publish(0).value();
    CHECK(all_cover(world).empty());
}

TEST_CASE("left and right are those of a body that faces its cover", "[tactics]") {
    for (const UpAxis up : {UpAxis::z, UpAxis::y}) {
        World world({.up = up});
        Grid grid = Grid::build(20, 20, {.up = up}).value();
        wall_in(grid, {10, 9}, {10, 11});
        world.set_grid(grid);
        const glm::vec3 above = up == UpAxis::z ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
        int lefts = 0;
        for (const CoverSpot& spot : all_cover(world, grid.center_of({5, 5}))) {
            if (spot.lean_left) {
                ++lefts;
                CHECK(math::dot(*spot.lean_left - spot.position, glm::cross(above, spot.facing)) >
                      0.5F);
            }
        }
        CHECK(lefts >= 4);
    }
}

TEST_CASE("an agent crouches behind low cover, stands to shoot, and leaves when it is destroyed",
          "[tactics]") {
    Grid grid = open_grid(30, 20);
    wall_in(grid, {9, 2}, {9, 4});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    World& world = field.sim.world();
    world.set_walls(std::array{Wall{{10, 9, 0}, {10, 12, 0}, 1.2F}}).value();
    const auto shoot = bt::sequence(tasks::emit("shot"), bt::wait(0.5F));
    const Agent agent = field.enlist(
        tactician(bt::reactive_sequence(
            tasks::take_cover(), bt::sequence(bt::wait(2), tasks::lean_out("@hostile", shoot)))),
        {6.5F, 10.5F, 0});
    const glm::vec3 enemy(24.5F, 10.5F, 0);
    field.add_enemy(enemy);
    field.run(2);
    REQUIRE(field.is_on_spot(agent));
    CHECK(field.distance(agent, {9.5F, 10.5F, 0}) < 1.5F);
    CHECK(agent.intent().is_crouching);
    CHECK(world.find(agent.id())->height == Approx(0.55 * 1.8));

    REQUIRE(field.run_until("shot", 4));
    CHECK(world.find(agent.id())->height == Approx(1.8));
    field.run(1);
    CHECK(agent.intent().is_crouching);

    world.set_walls({}).value();
    field.run(4);
    CHECK(agent.chosen_spot().value().y < 6);
    CHECK_FALSE(has_clear_view(world, *agent.chosen_spot(), enemy));
    CHECK_FALSE(agent.intent().is_crouching);
}

TEST_CASE("an agent steps out from high cover to shoot, and goes back", "[tactics]") {
    Grid grid = open_grid(30, 20);
    wall_in(grid, {10, 7}, {10, 13});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    const auto shoot = bt::sequence(tasks::emit("shot"), bt::wait(0.5F));
    const Agent agent =
        field.enlist(tactician(bt::reactive_sequence(
                         tasks::take_cover(), bt::sequence(tasks::lean_out("@hostile", shoot),
                                                           tasks::emit("back"), bt::wait(9)))),
                     {6.5F, 11.5F, 0});
    const glm::vec3 enemy(26.5F, 13.5F, 0);
    field.add_enemy(enemy);
    REQUIRE(field.run_until("shot", 6));
    CHECK(field.shows(agent, enemy));
    REQUIRE(field.run_until("back", 3));
    CHECK_FALSE(field.shows(agent, enemy));
    CHECK(field.is_on_spot(agent));
}

TEST_CASE("the steps back from a lean that was cut short interrupt nothing", "[tactics]") {
    Grid grid = open_grid(30, 20);
    wall_in(grid, {10, 7}, {10, 13});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    const auto lean = bt::timeout(1.5F, tasks::lean_out("@hostile", bt::wait(9)));
    const Agent agent =
        field.enlist(tactician(bt::reactive_sequence(
                         tasks::take_cover(),
                         bt::sequence(tasks::emit("out"), bt::force_success(lean), bt::wait(99)))),
                     {6.5F, 11.5F, 0});
    field.add_enemy({26.5F, 13.5F, 0});
    field.run(12);
    CHECK(field.count("out") == 1);
    CHECK(field.is_on_spot(agent));
}

TEST_CASE("an agent stands up once it knows of no threat, and never for a single frame",
          "[tactics]") {
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(30, 20));
    field.sim.world().set_walls(std::array{Wall{{10, 9, 0}, {10, 12, 0}, 1.4F}}).value();
    const Agent agent = field.enlist(
        tactician(tasks::take_cover()).sight({.range = 30}).tactics({.threat_time = 3}),
        {7.5F, 10.5F, 0});
    field.add_enemy({24.5F, 10.5F, 0});
    field.run(2);
    std::vector<int> spans{0}; // In ticks: of crouching, of standing, and so on.
    for (int tick = 0; tick < 240; ++tick) {
        field.tick();
        if (agent.intent().is_crouching == (spans.size() % 2 == 0)) {
            spans.push_back(0);
        }
        ++spans.back();
    }
    REQUIRE(spans.size() >= 5);
    CHECK(spans[1] >= 6);
    CHECK(spans[2] == Approx(60).margin(4));
}

TEST_CASE("no spot of cover is listed twice, for a body of any size", "[tactics]") {
    Random random(GENERATE(0U, 1U, 2U));
    Grid grid = open_grid(90, 90);
    for (int i = 0; i < 60; ++i) {
        const Cell corner{static_cast<int>(random.below(86)), static_cast<int>(random.below(86))};
        wall_in(grid, corner, {corner.x + 3, corner.y + 2});
    }
    Entity body = person({45, 45, 0});
    body.radius = GENERATE(0.4F, 1.2F);
    Arena arena(Ground::grid, grid);
    arena.spawn(walker(bt::wait(9)), body);
    arena.tick();
    const std::vector<CoverSpot> found = find_cover(arena.sim.world(), body, 60).value();
    std::vector<std::array<float, 4>> spots;
    spots.reserve(found.size());
    for (const CoverSpot& spot : found) {
        spots.push_back({spot.position.x, spot.position.y, spot.facing.x, spot.facing.y});
    }
    std::sort(spots.begin(), spots.end());
    CHECK(spots.size() > 100);
    CHECK(std::adjacent_find(spots.begin(), spots.end()) == spots.end());
}
