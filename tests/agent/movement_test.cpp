#include "support/walks.hpp"

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

constexpr MoveOptions get_close{.get_close = true};

Grid two_rooms() {
    return grid_from({"....@....", //
                      ".........", //
                      "....@....", //
                      "....@....", //
                      "....@....", //
                      "........."});
}

} // namespace

TEST_CASE("an agent comes to rest at its goal and keeps its facing, at any dt", "[agent]") {
    Stage stage;
    stage.dt = GENERATE(1.0F / 240, 1.0F / 60, 0.25F, 4.0F);
    const Agent agent = stage.spawn(walker(move_to({0, 10, 0})));
    for (int tick = 0; tick < std::lround(16 / stage.dt); ++tick) {
        stage.tick();
        REQUIRE(agent.intent().velocity.y >= 0);
    }
    CHECK(stage.distance(agent, {0, 10, 0}) <= 0.1F);
    CHECK(agent.intent().velocity == glm::vec3(0));
    CHECK(stage.sim.world().find(agent.id())->facing == glm::vec3(0, 1, 0));
    CHECK(stage.count(events::arrived) == 1);
}

TEST_CASE("an agent crosses random maps with no help from collisions", "[agent]") {
    const float dt = GENERATE(1.0F / 60, 0.25F, 2.0F);
    const auto [unit, up] = GENERATE(std::pair(1.0F, UpAxis::z), std::pair(100.0F, UpAxis::y));
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        CAPTURE(dt, unit, seed);
        Random random(seed);
        const GridSettings placement{.cell_size = unit, .origin = glm::vec3(-300 * unit), .up = up};
        const Grid grid = random_grid(24, 24, 0.25F, random, placement);
        const PathQuery query{random_cell(grid, random), random_cell(grid, random)};
        const GridPath best = find_path(grid, query);
        if (best.status != PathStatus::found) {
            continue;
        }
        Stage stage({.world = {.up = up}});
        stage.sim.world().set_grid(grid);
        const Movement movement{.speed = 3 * unit, .max_waypoints = seed % 2 == 0 ? 3U : 32U};
        glm::vec3 position = grid.center_of(query.from);
        const Agent agent = stage.spawn(walker(errand(grid.center_of(query.to))).movement(movement),
                                        {.position = position});

        float walked = 0;
        for (int tick = 0; tick < 100 + std::lround(40 / dt); ++tick) {
            stage.sim.update(dt);
            const glm::vec3 next = math::advance(position, agent.intent().velocity, dt);
            if (!grid.can_walk(position, next)) {
                FAIL("it walks through a wall");
            }
            walked += math::distance(position, next);
            position = next;
            stage.sim.world().move(agent.id(), position);
        }
        REQUIRE(stage.distance(agent, grid.center_of(query.to)) <= 0.15F * unit);
        REQUIRE(walked <= 1.05F * static_cast<float>(best.cost) * unit);
    }
}

TEST_CASE("an agent gets as near as it can to a goal that it cannot reach", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(grid_from({".....@.", ".....@."}));
    const float x = GENERATE(5.5F, 6.5F, 99.0F);
    const Agent agent =
        stage.spawn(walker(errand({x, 0.5F, 0}, get_close)), {.position = {0.5F, 1.5F, 0}});
    agent.set_tracing(true);
    REQUIRE(stage.run_until("failed", 10));
    CHECK(stage.count(events::unreachable) == 1);
    CHECK(stage.distance(agent, {4.5F, 0.5F, 0}) <= 0.1F);
    CHECK(has(to_string(agent.explain()),
              x == 6.5F ? "move_to: failure (no path leads there)"
                        : "move_to: failure (there is no floor at the goal)"));
}

TEST_CASE("an agent plans again when a door shuts or the level is replaced", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(two_rooms());
    stage.spawn(walker(errand({8.5F, 0.5F, 0})), {.position = {0.5F, 0.5F, 0}});
    stage.run(0.5F);
    SECTION("a door") { REQUIRE(stage.sim.world().set_cell({4, 1}, Terrain::wall())); }
    SECTION("the level") {
        stage.sim.world().set_grid(grid_from({"....@....", "....@....", "........."}));
        REQUIRE(stage.sim.world().grid().height() == 3);
    }
    CHECK(stage.run_until("done", 8));
    CHECK(stage.count(events::stuck) == 0);
}

TEST_CASE("an agent whose body does not move gives up", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(walker(errand({5, 0, 0})));
    // The game has a wall at x = 1 that it has not told wits of.
    for (int tick = 0; tick < 160 && stage.count("failed") == 0; ++tick) {
        stage.tick();
        stage.sim.world().move(agent.id(), {std::min(stage.position_of(agent).x, 0.9F), 0, 0});
    }
    REQUIRE(stage.count("failed") == 1);
    CHECK(stage.count(events::stuck) == 1);
    CHECK(agent.walk_failure() == WalkFailure::stuck);
}

TEST_CASE("an agent walks out of a wall that it was pushed into", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(two_rooms());
    stage.spawn(walker(errand({8.5F, 3.5F, 0})), {.position = {4.1F, 3.5F, 0}});
    CHECK(stage.run_until("done", 8));
}

TEST_CASE("searches share one budget, longest wait first", "[agent]") {
    Stage stage({.paths = {.searches = GENERATE(1U, 3U)}, .budgets = {.paths = GENERATE(1U, 10U)}});
    stage.sim.world().set_grid(two_rooms());
    BlackboardLayout layout;
    const auto go = layout.add("go", false);
    const auto told = condition("told", [go](const AgentContext& self) { return self.get(go); });
    const Archetype kind =
        *walker(bt::sequence(told, move_to({8.5F, 3.5F, 0}))).blackboard(layout).build();
    std::vector<Agent> agents(12);
    for (Agent& agent : agents) {
        agent = *stage.sim.spawn(kind, {.position = {0.5F, 3.5F, 0}});
    }

    // They ask in falling order of id, one a tick, and then stand still.
    std::vector<std::uint64_t> served(agents.size());
    for (std::size_t tick = 0; tick < 600; ++tick) {
        if (tick < agents.size()) {
            agents[agents.size() - 1 - tick].set(go, true);
        }
        stage.sim.update(0.001F);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            served[i] = served[i] == 0 && !agents[i].path().empty() ? stage.sim.ticks() : served[i];
        }
    }
    for (std::size_t i = 3; i < agents.size(); ++i) {
        CHECK(served[i - 3] > served[i]);
    }
    CHECK(served.back() > 2);
}

TEST_CASE("a search that outgrows its room allocates more", "[agent]") {
    const SimulationSettings cramped{.paths = {.max_nodes = 6}, .budgets = {.paths = 40}};
    Stage stage(cramped);
    Grid grid = *Grid::build(30, 30);
    for (int y = 0; y < 29; ++y) {
        grid.set({15, y}, Terrain::wall());
    }
    grid.set({0, 0}, {.cost = 2}); // Jumps would need few nodes.
    stage.sim.world().set_grid(grid);
    if (GENERATE(false, true)) {
        REQUIRE(stage.sim.world().add_obstacle(Footprint::cylinder({5, 5, 0}, 1, 2)));
    }
    stage.spawn(walker(errand({16.5F, 1.5F, 0})), {.position = {14.5F, 1.5F, 0}});
    stage.run(0.3F);
    Stage copy(cramped);
    REQUIRE(copy.sim.restore(stage.sim.snapshot()));
    CHECK(stage.run_until("done", 40));
    CHECK(copy.run_until("done", 40));
    CHECK(copy.sim.state_hash() == stage.sim.state_hash());
}

TEST_CASE("the facing turns at its rate, unless the host sets it", "[agent]") {
    Stage stage;
    const Agent agent =
        stage.spawn(walker(move_to({-50, 1, 0})).movement({.speed = 1, .turn_rate = degrees(90)}));
    stage.run(1);
    CHECK(heading_of(agent.intent().facing, UpAxis::z) == Approx(degrees(90)).margin(1e-4));

    stage.sim.world().set_facing(agent.id(), {0, -1, 0});
    stage.tick();
    CHECK(stage.sim.world().view().find(agent.id())->facing == glm::vec3(0, -1, 0));
}

TEST_CASE("agents on one point, with any dt, give finite output", "[agent]") {
    Stage stage;
    const auto kind =
        walker(bt::parallel(chase("twin"), patrol({{0, 0, 0}, {3, 0, 0}}))).sight({.range = 5});
    const std::array twins{stage.spawn(kind, {.tags = {"twin"}}),
                           stage.spawn(kind, {.tags = {"twin"}})};
    for (const float dt : {0.0F, 1e-30F, 0.1F, 0.0F, 1e12F, 1e-6F, 10.0F}) {
        stage.dt = dt;
        stage.tick();
        for (const Agent& twin : twins) {
            REQUIRE(math::is_valid(twin.intent().velocity));
            REQUIRE(math::length(twin.intent().facing) == Approx(1));
        }
    }
}

TEST_CASE("unreachable goals in higher branches let a lower one finish", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(
        grid_from({".@..................", "@@..................", ".@.................."}));
    const glm::vec3 sealed(0.5F, 0.5F, 0);
    const MoveOptions options{.get_close = GENERATE(false, true)};
    const auto choices = bt::reactive_selector(
        move_to(sealed, options), move_to({0.5F, 2.5F, 0}, options), errand({19.5F, 1.5F, 0}));
    const Agent agent = stage.spawn(walker(choices), {.position = {5.5F, 1.5F, 0}});
    REQUIRE(stage.run_until("done", 20));
    CHECK(stage.count(events::unreachable) == 2);

    SECTION("a door opens") { REQUIRE(stage.sim.world().set_cell({1, 0}, {})); }
    SECTION("it is teleported") { REQUIRE(stage.sim.world().move(agent.id(), {0.1F, 0.1F, 0})); }
    stage.run(12);
    CHECK(stage.distance(agent, sealed) <= 0.1F);
}

TEST_CASE("a task that is interrupted in its own tick does not move the agent", "[agent]") {
    Stage stage;
    const auto doomed = bt::parallel(move_to({9, 0, 0}), [](Step& /*step*/) { return false; });
    const Agent idle = stage.spawn(walker(bt::reactive_selector(doomed, bt::wait(99))));
    const Agent busy = stage.spawn(walker(bt::parallel(move_to({0, 2, 0}), bt::retry(doomed))));
    stage.run(3);
    CHECK(stage.position_of(idle) == glm::vec3(0));
    CHECK(stage.distance(busy, {0, 2, 0}) <= 0.1F);
}

TEST_CASE("a door that opens on the way to a dead end is used", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(grid_from({"......@.."}));
    stage.spawn(walker(errand({8.5F, 0.5F, 0}, get_close)), {.position = {0.5F, 0.5F, 0}});
    stage.run(1);
    stage.sim.world().set_cell({6, 0}, {});
    CHECK(stage.run_until("done", 8));
}

TEST_CASE("a grid that changes on every tick does not keep a walk from ending", "[agent]") {
    Stage stage({.budgets = {.paths = 3}});
    Grid grid = two_rooms();
    const bool is_sealed = GENERATE(true, false);
    grid.set({4, 1}, Terrain::wall());
    grid.set({4, 5}, {.walkable = !is_sealed});
    const MoveOptions options{.get_close = GENERATE(false, true)};
    const auto kind = walker(errand({8.5F, 0.5F, 0}, options))
                          .movement({.speed = 2, .shares_paths = GENERATE(false, true)});
    const Agent agent = stage.spawn(kind, {.position = {0.3F, 0.4F, 0}});
    for (int tick = 0; tick < 400; ++tick) {
        grid.set({8, 5}, {.opaque = tick % 2 == 0});
        stage.sim.world().set_grid(grid);
        stage.sim.update(stage.dt);
        // A body that lags never lands exactly on a waypoint.
        stage.sim.world().move(agent.id(), math::advance(stage.position_of(agent),
                                                         agent.intent().velocity, 0.7F * stage.dt));
        stage.events.insert(stage.events.end(), agent.events().begin(), agent.events().end());
    }
    CHECK(stage.count(is_sealed ? "failed" : "done") == 1);
}

TEST_CASE("a slowed, paused or skipped agent moves by its own time", "[agent]") {
    Stage stage;
    const auto kind = walker(move_to({99, 0, 0})).movement({.speed = 2, .acceleration_time = 0});
    const std::array agents{stage.spawn(kind), stage.spawn(kind), stage.spawn(kind)};
    stage.run(1);
    for (int tick = 0; tick < 20; ++tick) {
        stage.sim.publish(stage.dt);
        agents[0].update(stage.dt / 2);
        agents[1].update(0);
        move_bodies(stage.sim);
    }
    CHECK(stage.position_of(agents[0]).x == Approx(3));
    CHECK(stage.position_of(agents[1]).x == Approx(2));
    CHECK(stage.position_of(agents[2]).x == Approx(2));
}

TEST_CASE("an agent that starts off the grid walks onto it", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(two_rooms());
    stage.spawn(walker(errand({8.5F, 3.5F, 0})), {.position = {-20, 3, 0}});
    CHECK(stage.run_until("done", 25));
}

TEST_CASE("a goal in a wall costs no search of the whole map", "[agent]") {
    Stage stage({.budgets = {.paths = 100}});
    Grid grid = *Grid::build(200, 200);
    grid.set({5, 0}, Terrain::wall());
    stage.sim.world().set_grid(grid);
    const Agent agent =
        stage.spawn(walker(errand({5.5F, 0.5F, 0}, get_close)), {.position = {0.5F, 0.5F, 0}});
    stage.run(0.1F);
    REQUIRE_FALSE(agent.path().empty());
    CHECK(agent.path().back() == glm::vec3(4.5F, 0.5F, 0));
}

TEST_CASE("an agent arrives far from the origin, and a fast one not through a wall", "[agent]") {
    Stage remote;
    remote.spawn(walker(errand({300'005, 0, 0})).movement({.speed = 1}),
                 {.position = {300'000, 0, 0}});
    CHECK(remote.run_until("done", 10));

    Stage walled;
    walled.sim.world().set_grid(grid_from({".@."}));
    walled.spawn(walker(errand({2.1F, 0.5F, 0})).movement({.speed = 40}),
                 {.position = {0.9F, 0.5F, 0}});
    CHECK(walled.run_until("failed", 2));
}
