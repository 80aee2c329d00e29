// A navmesh from an engine's polygons, its stored form, and the faculties that work on it.

#include "support/floors.hpp"

#include <wits/memory/belief.hpp>

using namespace wits;
using namespace testing;

namespace {

Waypoints corners_between(NavMesh& mesh, glm::vec3 from, glm::vec3 to) {
    Waypoints corners;
    const PathStatus status = mesh.find_path({from, to, 0.4F, 256}, corners).status;
    return status == PathStatus::found ? corners : Waypoints();
}

} // namespace

TEST_CASE("a grid and its navmesh agree on what can be reached, and nearly on how far it is",
          "[walking]") {
    Random random(9);
    for (int round = 0; round < 20; ++round) {
        CAPTURE(round);
        const Grid grid = random_grid(16, 16, 0.3F, random);
        const glm::vec3 from = grid.center_of(random_cell(grid, random));
        const glm::vec3 to = grid.center_of(random_cell(grid, random));
        if (!grid.is_walkable(grid.cell_at(from)) || !grid.is_walkable(grid.cell_at(to))) {
            continue;
        }
        Arena cells(Ground::grid, grid);
        Arena polygons(Ground::navmesh, grid);
        const float length = length_of(cells.trail_of(cells.place(walker(errand(to)), from), 60));
        const float other =
            length_of(polygons.trail_of(polygons.place(walker(errand(to)), from), 60));
        CHECK(cells.count("done") + cells.count("failed") == 1);
        CHECK(polygons.count("done") == cells.count("done"));
        CHECK(other <= 1.2F * length);
    }
}

TEST_CASE("polygons are joined across a sliver that is thinner than a seam", "[walking]") {
    for (const float width : {0.002F, 0.005F, 0.015F}) {
        Polygons strips;
        strips.add({0, 4 + 2 * width, 0}, {6, 8, 0}).add({0, 4 + width, 0}, {6, 4 + 2 * width, 0});
        NavMesh mesh = strips.add({0, 4, 0}, {6, 4 + width, 0}).add({0, 0, 0}, {6, 4, 0}).mesh();
        CHECK(corners_between(mesh, {3, 1, 0}, {3, 7, 0}).size() == 1);
        CHECK(corners_between(mesh, {3, 7, 0}, {3, 1, 0}).size() == 1);
    }
}

TEST_CASE("polygons that make no navmesh are refused with the cause", "[walking]") {
    const std::vector<glm::vec3> dart{{0, 0, 0}, {4, 0, 0}, {1, 1, 0}, {0, 4, 0}};
    const auto make = [&](std::vector<std::uint32_t> indices, std::vector<std::uint32_t> sizes = {},
                          MeshBody body = Polygons::body, UpAxis up = UpAxis::z) {
        return NavMesh::from_polygons({dart, indices, sizes}, body, {.up = up});
    };
    CHECK(make({0, 1, 2, 0, 3, 2}));
    CHECK_ERROR(make({0, 1, 2, 3}, {4}), "not convex");
    CHECK_ERROR(make({0, 1, 9}), "index");
    CHECK_ERROR(make({0, 1, 2, 3}), "number of indices");
    CHECK_ERROR(make({0, 1, 2}, {}, {.radius = 0.4F}), "height");
    CHECK_ERROR(make({0, 1, 2}, {}, Polygons::body, UpAxis::y), "up axis");
}

TEST_CASE("a stored navmesh opens as it was, and a damaged one is refused", "[walking]") {
    Polygons house = two_storeys();
    house.links.push_back({{{1, 1, 3}, {1, 5, 0}, 5}, false});
    NavMesh mesh = house.mesh();
    const std::vector<std::byte> stored = mesh.store();
    NavMesh loaded = NavMesh::load(stored).value();
    CHECK(loaded.store() == stored);
    CHECK(corners_between(mesh, {2, 3, 0}, {2, 3, 3}).size() > 2);
    CHECK(corners_between(loaded, {2, 3, 0}, {2, 3, 3}) ==
          corners_between(mesh, {2, 3, 0}, {2, 3, 3}));
    Waypoints corners;
    CHECK(loaded.find_path({{2, 3, 3}, {2, 3, 0}, 0.4F, 32}, corners).link.value().id == 5);

    for (std::size_t i = 0; i < stored.size(); ++i) {
        std::vector<std::byte> damaged = stored;
        damaged[i] ^= std::byte{0x10};
        REQUIRE(!NavMesh::load(damaged));
        REQUIRE(!NavMesh::load(std::span(stored).first(i)));
    }
}

TEST_CASE("searches on a navmesh keep to the budget, and never run out of room", "[walking]") {
    Grid maze = open_grid(30, 31);
    for (int y = 1; y < 31; y += 2) {
        wall_in(maze, {y % 4 == 1 ? 0 : 1, y}, {y % 4 == 1 ? 28 : 29, y});
    }
    NavMesh mesh = mesh_of(maze);
    SimulationSettings settings{.host = {.pathfinder = &mesh}};
    settings.budgets.paths = 40;
    settings.paths.max_nodes = 4;
    Stage stage(settings);
    const Agent agent =
        stage.spawn(walker(errand({0.5F, 30.5F, 0})), {.position = {0.5F, 0.5F, 0}});
    int ticks = 0;
    for (; agent.path().empty() && ticks < 100; ++ticks) {
        stage.tick();
    }
    CHECK(ticks > 5);
    CHECK(stage.run_until("done", 260));
}

TEST_CASE("a cautious agent swerves on a navmesh as on a grid", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, open_grid(40, 24));
        const glm::vec3 turret(20, 12.5F, 0);
        arena.add(turret, {"turret"});
        const Agent agent =
            arena.place(walker(errand({38, 12, 0}))
                            .sight({.range = 25})
                            .feelings({{.emotion = Emotion::negative, .tag = "turret"}})
                            .caution({.radius = 7}),
                        {2, 12, 0});
        CHECK(least_distance(arena.trail_of(agent, 40), turret, turret) > 5);
        CHECK(arena.count("done") == 1);
    }
}

TEST_CASE("a group shares one field up a ramp, and wanderers stay on the mesh", "[walking]") {
    Arena arena(two_storeys().mesh());
    const auto sharer = walker(errand({2, 3, 3})).movement({.speed = 2, .shares_paths = true});
    for (int i = 0; i < 8; ++i) {
        arena.place(sharer, glm::vec3(2 + 2 * i, 1 + i % 4, 0));
    }
    const Agent wanderer = arena.place(walker(tasks::wander()), {5, 3, 3});
    const std::vector<glm::vec3> trail = arena.trail_of(wanderer, 40);
    CHECK(arena.count("done") == 8);
    CHECK(length_of(trail) > 25);
    for (const glm::vec3 point : trail) {
        REQUIRE(math::distance(arena.mesh->nearest_point(point).value(), point) < 0.01F);
    }
}

TEST_CASE("belief follows a target up a ramp, and not through the floor", "[walking]") {
    Arena arena(two_storeys().mesh());
    const EntityId thief = arena.add({18, 1, 0}, {"thief"});
    arena.sim.world().set_velocity(thief, {3, 0, 0}).value();
    const Agent guard = arena.place(
        walker(bt::reactive_selector(bt::sequence(tasks::sees("thief"), tasks::emit("seen_him")),
                                     tasks::search_by_belief()))
            .sight({.range = 5})
            .belief({.about = "thief", .speed = 3}),
        {14, 1, 0});
    REQUIRE(arena.run_until("seen_him", 1));
    arena.sim.world().move(thief, {12, 5, 3}).value();
    arena.run(0.6F);
    const BeliefMap& belief = *guard.belief();
    REQUIRE(belief.spot_count() > 0);
    for (std::size_t i = 0; i < belief.spot_count(); ++i) {
        REQUIRE((belief.spot(i).position.z < 2.9F || belief.spot(i).chance < 1e-6F));
    }
    CHECK(arena.run_until("seen_him", 30));
}

TEST_CASE("belief crosses a link that the target may take", "[walking]") {
    Grid grid = open_grid(20, 6);
    wall_in(grid, {10, 0}, {11, 5});
    for (const Ground ground : both_grounds) {
        for (const bool is_locked : {false, true}) {
            CAPTURE(ground, is_locked);
            Arena arena(ground, grid);
            World& world = arena.sim.world();
            world.add_link({{{8.5F, 2.5F, 0}, {13.5F, 2.5F, 0}, 1}}).value();
            world.set_link_access(1, {.is_locked = is_locked}).value();
            const EntityId thief = arena.add({6.5F, 2.5F, 0}, {"thief"});
            const Agent guard = arena.place(
                walker(bt::wait(1e6F)).sight({.range = 4}).belief({.about = "thief", .speed = 3}),
                {3, 2.5F, 0});
            arena.run(0.5F);
            world.move(thief, {18, 2, 0}).value();
            arena.run(4);
            float beyond = 0;
            for (std::size_t i = 0; i < guard.belief()->spot_count(); ++i) {
                const BeliefMap::Spot spot = guard.belief()->spot(i);
                beyond += spot.position.x > 12 ? spot.chance : 0;
            }
            CHECK((is_locked ? beyond == 0 : beyond > 0.03F));
        }
    }
}

TEST_CASE("a navmesh is stored as its format says", "[walking]") {
    Polygons square;
    square.links.push_back({{{1, 1, 0}, {3, 3, 0}, 9}, false, 2});
    const std::vector<std::byte> stored = square.add({0, 0, 0}, {4, 4, 0}, 5).mesh().store();
    std::vector<std::byte> expected;
    const auto put = [&](auto... numbers) {
        const auto put_one = [&](auto number) {
            const auto bytes = std::as_bytes(std::span(&number, 1));
            expected.insert(expected.end(), bytes.begin(), bytes.end());
        };
        (put_one(numbers), ...);
    };
    put(std::uint8_t{0}, 0.4F, 1.8F, 0.3F, 0.3F);
    put(1U, 4U, 0U, 5.0F);
    put(4U, 0.0F, 0.0F, 0.0F, 4.0F, 0.0F, 0.0F, 4.0F, 4.0F, 0.0F, 0.0F, 4.0F, 0.0F);
    put(0U);
    put(1U, 1.0F, 1.0F, 0.0F, 3.0F, 3.0F, 0.0F, 9U, std::uint8_t{0}, 2.0F);
    CHECK(std::vector(stored.begin() + 16, stored.end()) == expected);
}

TEST_CASE("a navmesh refuses a learned map, and says why", "[walking]") {
    Arena arena(two_storeys().mesh());
    const auto learner = walker(errand({2, 3, 3})).sight({.range = 5}).learned_map();
    CHECK_ERROR(arena.sim.spawn(learner.build().value(), {}), "grid");
}

TEST_CASE("walking among features allocates nothing once it is under way", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, open_grid(20, 12));
        arena.sim.world().add_obstacle(Footprint::panel({10, 2, 0}, {11, 10, 0}, 2)).value();
        for (int i = 0; i < 4; ++i) {
            const glm::vec3 west(3, 3 + 2 * i, 0);
            arena.place(walker(tasks::patrol({west + glm::vec3(14, 0, 0), west})).avoidance(),
                        west);
        }
        arena.events.reserve(1000);
        arena.run(25);
        const std::uint64_t before = allocation_count();
        arena.run(25);
        CHECK(allocation_count() == before);
        CHECK(arena.count(events::arrived) >= 12);
    }
}
