#include "support/floors.hpp"
#include "support/walks.hpp"

#include <wits/steer/crowd.hpp>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

Agent send_body(Stage& stage, glm::vec3 from, glm::vec3 to, const Avoidance& avoidance = {},
                float radius = 0.5F) {
    return stage.spawn(walker(errand(to)).avoidance(avoidance),
                       {.position = from, .radius = radius});
}

/// Runs until all are done, and gives the least spacing on the way.
float run_crowd(Stage& stage, float seconds) {
    float least = infinity;
    long done = 0;
    for (long i = std::lround(seconds / stage.dt);
         i > 0 && done < static_cast<long>(stage.sim.agent_count()); --i) {
        stage.events.clear();
        stage.tick();
        done += stage.count("done");
        least = std::min(least, least_spacing(stage));
    }
    CHECK(done == static_cast<long>(stage.sim.agent_count()));
    return least;
}

} // namespace

TEST_CASE("two agents on one point part, the same way on every run", "[agent]") {
    const auto part = [] {
        Stage stage;
        const auto idler = walker(bt::wait(99)).avoidance();
        const Agent first = stage.spawn(idler, {.radius = 0.5F});
        stage.spawn(idler, {.radius = 0.5F});
        stage.run(3);
        CHECK(least_spacing(stage) >= 1);
        CHECK(least_spacing(stage) < 1.3F);
        return stage.position_of(first);
    };
    const glm::vec3 once = part();
    CHECK(part() == once);
}

TEST_CASE("agents swap places exactly head on, in any unit and at any dt", "[agent]") {
    const auto [unit, up] = GENERATE(std::pair(1.0F, UpAxis::z), std::pair(100.0F, UpAxis::y));
    Stage stage({.world = {.up = up}});
    stage.dt = GENERATE(1.0F / 60, 0.25F);
    for (const float x : {-5 * unit, 5 * unit}) {
        stage.spawn(walker(errand({-x, 0, 0})).movement({.speed = 2 * unit}).avoidance(),
                    {.position = {x, 0, 0}, .radius = unit / 2});
    }
    CHECK(run_crowd(stage, 8) >= 0.999F * unit);
}

TEST_CASE("the lower priority gives way, and a solid thing never does", "[agent]") {
    Stage stage;
    const Agent king = send_body(stage, {-5, 0, 0}, {5, 0, 0}, {.priority = 20});
    const Agent page = send_body(stage, {5, 0.1F, 0}, {-5, 0.1F, 0});
    const Agent porter = send_body(stage, {-5, 20, 0}, {5, 20, 0});
    stage.sim.world().add({.position = {0, 20, 0}, .radius = 2, .solid = true}).value();
    stage.sim.world().add({.position = {0, 0, 0}, .radius = 2}).value();
    std::array<float, 2> swerves{};
    for (int tick = 0; tick < 200; ++tick) {
        stage.tick();
        swerves = {std::max(swerves[0], std::abs(stage.position_of(king).y)),
                   std::max(swerves[1], std::abs(stage.position_of(page).y))};
        REQUIRE(stage.distance(porter, {0, 20, 0}) >= 2.499F);
    }
    CHECK(stage.count("done") == 3);
    CHECK(swerves[0] * 3 < swerves[1]);
}

TEST_CASE("20 units go round a corner to one point, and settle apart", "[agent]") {
    Stage stage;
    stage.dt = GENERATE(1.0F / 60, 0.2F);
    Grid grid = *Grid::build(24, 24);
    for (int i = 0; i < 14 * 14; ++i) {
        grid.set({i % 14, 10 + i / 14}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    const glm::vec3 goal(16.5F, 19.5F, 0);
    const auto unit = walker(errand(goal))
                          .movement({.speed = 2, .shares_paths = GENERATE(false, true)})
                          .avoidance();
    for (int i = 0; i < 20; ++i) {
        stage.spawn(unit, {.position = grid.center_of({2 + i % 5, 5 + i / 5}), .radius = 0.4F});
    }
    bool is_clear = true;
    for (long tick = std::lround(30 / stage.dt); tick > 0; --tick) {
        stage.tick();
        for (const Agent& agent : stage.sim.agents()) {
            const glm::vec3 at = stage.position_of(agent);
            is_clear = is_clear && math::distance(at, {std::min(at.x, 14.0F), std::max(at.y, 10.0F),
                                                       0}) > 0.39F;
        }
        is_clear = is_clear && least_spacing(stage) > 0.79F;
    }
    CHECK(is_clear);
    CHECK(stage.count("done") == 20);
    for (const Agent& agent : stage.sim.agents()) {
        CHECK(stage.distance(agent, goal) < 4.5F);
        REQUIRE(math::length(agent.intent().velocity) < 0.01F);
    }
}

TEST_CASE("two groups pass through one door in opposite directions", "[agent]") {
    Stage stage;
    Grid grid = *Grid::build(21, 12);
    for (int y = 0; y < 12; ++y) {
        grid.set({10, y}, {.walkable = y == 5 || y == 6});
    }
    stage.sim.world().set_grid(grid);
    for (int i = 0; i < 16; ++i) {
        const Cell from{i % 2 == 0 ? 3 : 17, 2 + i / 2};
        send_body(stage, grid.center_of(from), grid.center_of({20 - from.x, from.y}), {}, 0.35F);
    }
    CHECK(run_crowd(stage, 60) > 0.69F);
}

TEST_CASE("200 agents swap across a circle", "[agent]") {
    Stage stage;
    stage.dt = 0.1F;
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 start =
            from_heading(static_cast<float>(i) * math::pi / 100, UpAxis::z) * 45.0F;
        send_body(stage, start, -start);
    }
    CHECK(run_crowd(stage, 150) >= 1 - 0.05F);
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 start =
            from_heading(static_cast<float>(i) * math::pi / 100, UpAxis::z) * 45.0F;
        REQUIRE(stage.distance(stage.sim.agents()[static_cast<std::size_t>(i)], -start) < 3);
    }
}

TEST_CASE("a crowd alone ignores other floors, and refuses bad input", "[steer]") {
    Crowd crowd;
    const float height = GENERATE(0.0F, 3.0F);
    REQUIRE(crowd.add({.velocity = {1, 0, 0}, .radius = 0.5F, .height = 2}));
    REQUIRE(crowd.add({.position = {1.5F, 0, height}, .radius = 0.5F}));
    CHECK_ERROR(crowd.add({.position = glm::vec3(infinity)}), "position");
    crowd.publish(0);
    CHECK((crowd.avoid(0, {{1, 0, 0}, 1}, {}, 0.1F) == glm::vec3(1, 0, 0)) == (height > 2));
    CHECK(crowd.avoid(2, {{1, 0, 0}, 1}, {}, 0.1F) == glm::vec3(0));
    CHECK(crowd.avoid(0, {glm::vec3(not_a_number), 1}, {}, 0.1F) == glm::vec3(0));
    CHECK_ERROR(walker(bt::wait(1)).avoidance({.neighbors = 17}).build(), "avoidance: neighbors");
    CHECK_ERROR(ArchetypeBuilder().avoidance().build(), "need movement");
}

TEST_CASE("those who stand about make way for one that they have hemmed in", "[agent]") {
    Stage stage;
    stage.dt = GENERATE(1.0F / 60, 0.2F);
    for (int i = 0; i < 6; ++i) {
        const glm::vec3 spot = from_heading(static_cast<float>(i) * math::pi / 3, UpAxis::z) * 1.1F;
        stage.spawn(walker(bt::wait(99)).avoidance(), {.position = spot, .radius = 0.5F});
    }
    send_body(stage, {0, 0, 0}, {0, 8, 0});
    CHECK(stage.run_until("done", 15));
}

TEST_CASE("a walker gets past an agent that the host has stopped updating", "[agent]") {
    Grid grid = open_grid(20, 20);
    wall_in(grid, {10, 0}, {10, 9});
    Arena arena(GENERATE(from_range(both_grounds)), grid);
    const glm::vec3 corner(GENERATE(9.3F, 9.5F, 10.0F), GENERATE(10.45F, 10.7F), 0);
    arena.spawn(walker(bt::wait(99)).avoidance(), {.position = corner, .radius = 0.4F});
    const Agent agent = send_body(arena, {9.5F, 4, 0}, {11.5F, 4, 0}, {}, 0.4F);
    for (int tick = 0; tick < 600 && arena.distance(agent, {11.5F, 4, 0}) > 0.5F; ++tick) {
        arena.sim.publish(arena.dt).value();
        agent.update(arena.dt).value();
        move_bodies(arena.sim);
    }
    CAPTURE(corner.x, corner.y);
    CHECK(arena.distance(agent, {11.5F, 4, 0}) <= 0.5F);
}

TEST_CASE("an agent that can only circle its goal gives up", "[agent]") {
    Stage stage;
    stage.sim.world()
        .add({.position = {9, 0, 0}, .radius = GENERATE(1.5F, 4.0F), .solid = true})
        .value();
    send_body(stage, {0, 0, 0}, {9, 0, 0}, {}, 0.35F);
    CHECK(stage.run_until(events::stuck, 70));
}

TEST_CASE("a group that is sent again and again to a point by a wall comes to rest", "[agent]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    const int count = GENERATE(12, 60);
    const glm::vec3 goal = GENERATE(glm::vec3(19.5F, 15, 0), glm::vec3(19.8F, 15, 0),
                                    glm::vec3(19.5F, 24.5F, 0), glm::vec3(10, 15, 0));
    Grid grid = open_grid(30, 30);
    wall_in(grid, {20, 0}, {29, 29});
    wall_in(grid, {0, 25}, {29, 29});
    Arena arena(ground, grid);
    for (int i = 0; i < count; ++i) {
        const glm::ivec2 rank(i % 10, i / 10);
        arena.place(walker(tasks::move_to(goal)).avoidance(), {2 + rank.x, 2 + rank.y, 0});
    }
    arena.run(45);
    const auto arrivals = arena.count(events::arrived);
    arena.run(15);
    CAPTURE(ground, count, goal.x, goal.y);
    CHECK(arena.count(events::arrived) == arrivals);
    CHECK(arrivals >= count);
    CHECK(arrivals < 2L * count);
    float fastest = 0;
    for (const Agent& agent : arena.sim.agents()) {
        fastest = std::max(fastest, math::length(agent.intent().velocity));
    }
    CHECK(fastest < 0.05F);
}
