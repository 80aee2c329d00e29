// Many requests for paths at once, with default settings.

#include "support/floors.hpp"

using namespace wits;
using namespace testing;

namespace {

/// Long walls from alternate sides, so that the way across is several times the straight line.
Grid switchbacks(int side) {
    Grid grid = open_grid(side, side);
    for (int y = 40, row = 0; y < side - 10; y += 30, ++row) {
        wall_in(grid, {row % 2 == 0 ? 0 : 12, y}, {side - (row % 2 == 0 ? 13 : 1), y});
    }
    return grid;
}

/// The seconds until each of the agents has moved, or infinity.
float seconds_until_all_move(Stage& stage, std::span<const Agent> agents, float limit) {
    std::vector<Agent> standing(agents.begin(), agents.end());
    for (int tick = 1; static_cast<float>(tick) * stage.dt <= limit; ++tick) {
        stage.tick();
        std::erase_if(standing,
                      [](const Agent& agent) { return agent.intent().velocity != glm::vec3(0); });
        if (standing.empty()) {
            return static_cast<float>(tick) * stage.dt;
        }
    }
    return infinity;
}

/// Rectangular rooms of 4 by 4, with a missing one here and there, as a mesh of many polygons.
NavMesh checkered_mesh(int side) {
    Polygons polygons;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool is_wall = y % 12 == 11 && (y / 12 % 2 == 0 ? x < side - 2 : x > 1);
            if (!is_wall) {
                polygons.add({4 * x, 4 * y, 0}, {4 * x + 4, 4 * y + 4, 0});
            }
        }
    }
    return polygons.mesh();
}

} // namespace

TEST_CASE("an army sets out within a second, to one far goal or to one each", "[agent]") {
    const bool has_mud = GENERATE(false, true);
    const bool has_own_goals = GENERATE(false, true);
    Grid grid = switchbacks(300);
    if (has_mud) {
        grid.set({150, 150}, {.cost = 3}).value();
    }
    Arena arena(Ground::grid, grid);
    arena.dt = 1.0F / 60;
    std::vector<Agent> army;
    for (int i = 0; i < 900; ++i) {
        const glm::vec3 rank(i % 30, i / 30, 0);
        const glm::vec3 goal =
            glm::vec3(100.5F, 290.5F, 0) + (has_own_goals ? rank / 4.0F : rank * 0.0F);
        army.push_back(arena.place(walker(errand(goal)), rank + glm::vec3(1.5F, 1.5F, 0)));
    }
    CAPTURE(has_mud, has_own_goals);
    CHECK(seconds_until_all_move(arena, army, 1) <= 1);
}

TEST_CASE("an army on a large navmesh sets out within a second", "[agent]") {
    Arena arena(checkered_mesh(70));
    arena.dt = 1.0F / 60;
    std::vector<Agent> army;
    for (int i = 0; i < 400; ++i) {
        const glm::vec3 rank(i % 20, i / 20, 0);
        army.push_back(arena.place(walker(errand(rank / 2.0F + glm::vec3(130, 260, 0))),
                                   rank + glm::vec3(2, 2, 0)));
    }
    CHECK(seconds_until_all_move(arena, army, 1) <= 1);
}

TEST_CASE("a path that is refined on the way arrives, and is nearly the shortest", "[agent]") {
    const bool is_mesh = GENERATE(false, true);
    Arena arena = is_mesh ? Arena(checkered_mesh(50)) : Arena(Ground::grid, switchbacks(140));
    // The shortest way, from corner to corner of the walls.
    const std::vector<glm::vec3> corners =
        is_mesh ? std::vector<glm::vec3>{{2, 2, 0},  {192, 44, 0},  {192, 48, 0},  {8, 92, 0},
                                         {8, 96, 0}, {192, 140, 0}, {192, 144, 0}, {100, 170, 0}}
                : std::vector<glm::vec3>{{2, 2, 0},   {128, 40, 0},  {128, 41, 0},  {12, 70, 0},
                                         {12, 71, 0}, {128, 100, 0}, {128, 101, 0}, {70, 125, 0}};
    std::vector<Agent> group;
    group.reserve(20);
    for (int i = 0; i < 20; ++i) {
        group.push_back(
            arena.place(walker(errand(corners.back())).movement({.speed = 10}), corners.front()));
    }
    const std::vector<glm::vec3> trail = arena.trail_of(group.back(), 100);
    CAPTURE(is_mesh);
    CHECK(arena.count("failed") == 0);
    CHECK(math::distance(trail.back(), corners.back()) < 1);
    CHECK(length_of(trail) < 1.05F * length_of(corners));
}

TEST_CASE("chasers of an island cost little, and hold up no short walk", "[agent]") {
    Grid grid = open_grid(600, 600);
    wall_in(grid, {290, 290}, {310, 310});
    grid.set({300, 300}, {}).value();
    wall_in(grid, {20, 10}, {20, 30});
    Arena arena(Ground::grid, grid);
    arena.dt = 1.0F / 60;
    const AgentTask chase = bt::repeat(
        bt::selector(tasks::move_to({300.5F, 300.5F, 0}, {.get_close = true}), bt::wait(0.1F)));
    std::vector<Agent> wolves;
    wolves.reserve(20);
    for (int i = 0; i < 20; ++i) {
        wolves.push_back(arena.place(walker(chase), {100 + 20 * i, 200, 0}));
    }
    arena.tick();
    const std::array villager{arena.place(walker(errand({25.5F, 20.5F, 0})), {15.5F, 20.5F, 0})};
    CHECK(seconds_until_all_move(arena, villager, 1) < 0.1F);
    CHECK(seconds_until_all_move(arena, wolves, 1) <= 1);
    CHECK(arena.sim.counters().path_work < 360'000);
}

TEST_CASE("the nearest point to a goal beyond a river is the bank across from it", "[agent]") {
    const int goal_y = GENERATE(20, 250);
    Grid grid = open_grid(300, 300);
    wall_in(grid, {140, 0}, {160, 299});
    Arena arena(Ground::grid, grid);
    const glm::vec3 goal(200, goal_y, 0);
    const Agent agent = arena.place(
        walker(errand(goal, {.get_close = true})).movement({.speed = 20}), {10, 150, 0});
    arena.trail_of(agent, 30);
    CHECK(arena.distance(agent, {140, goal_y, 0}) < 1.5F);
}

TEST_CASE("all of a jostling group learn at once that their way is shut", "[agent]") {
    const int delay = GENERATE(range(20, 60, 7));
    Grid grid = open_grid(120, 40);
    wall_in(grid, {100, 0}, {100, 16});
    wall_in(grid, {100, 23}, {100, 39});
    Arena arena(Ground::grid, grid);
    for (int i = 0; i < 16; ++i) {
        const glm::vec3 rank(i % 4, i / 4, 0);
        arena.place(
            walker(errand({115, 20, 0})).movement({.speed = 4 + rank.y - rank.x / 2}).avoidance(),
            rank + glm::vec3(5, 18, 0));
    }
    arena.run(static_cast<float>(delay) * arena.dt);
    for (int y = 17; y < 23; ++y) {
        arena.sim.world().set_cell({100, y}, Terrain::wall()).value();
    }
    arena.run(0.5F);
    CHECK(arena.count("failed") == 16);
}

TEST_CASE("a walker does not stop for a new wall that is far ahead", "[agent]") {
    Arena arena(Ground::grid, open_grid(300, 60));
    const Agent agent = arena.place(walker(errand({290, 30, 0})), {5, 30, 0});
    arena.run(2);
    for (int y = 10; y < 50; ++y) {
        arena.sim.world().set_cell({200, y}, Terrain::wall()).value();
    }
    for (int tick = 0; tick < 40; ++tick) {
        arena.tick();
        REQUIRE(math::length(agent.intent().velocity) > 1.9F);
    }
}

TEST_CASE("a walker that is pushed off a road gets back onto it", "[agent]") {
    Grid grid = open_grid(120, 20);
    for (int x = 0; x < 120; ++x) {
        grid.set({x, 10}, {.cost = 0.4F}).value();
    }
    Arena arena(Ground::grid, grid);
    const Agent agent = arena.place(walker(errand({115, 10.5F, 0})), {2, 10.5F, 0});
    for (int tick = 0; tick < 40; ++tick) {
        arena.tick();
        const glm::vec3 push(0, tick >= 20 ? 0.08F : 0, 0);
        arena.sim.world().move(agent.id(), arena.position_of(agent) + push).value();
    }
    arena.run(6);
    CHECK(grid.cell_at(arena.position_of(agent)).y == 10);
}

TEST_CASE("a group that gets close to an unreachable goal soon gives up", "[agent]") {
    Grid grid = open_grid(50, 40);
    wall_in(grid, {30, 0}, {32, 39});
    Arena arena(Ground::grid, grid);
    for (int i = 0; i < 25; ++i) {
        arena.place(walker(errand({40, 20, 0}, {.get_close = true})).avoidance(),
                    {10 + i % 5, 18 + i / 5, 0});
    }
    arena.run(40);
    CHECK(arena.count(events::unreachable) == 25);
}

TEST_CASE("an army turns to another gap when the one on its way is walled up", "[agent]") {
    Grid grid = open_grid(200, 200);
    wall_in(grid, {10, 150}, {149, 150});
    wall_in(grid, {160, 150}, {199, 150});
    Arena arena(Ground::grid, grid);
    for (int i = 0; i < 30; ++i) {
        arena.place(walker(errand({155, 190, 0})).movement({.speed = 15}), {140 + i, 5, 0});
    }
    arena.run(3);
    for (int x = 150; x < 160; ++x) {
        arena.sim.world().set_cell({x, 150}, Terrain::wall()).value();
    }
    arena.run(30);
    CHECK(arena.count("done") == 30);
}
