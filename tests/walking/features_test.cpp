// Obstacles, areas, doors and links, on grids and navmeshes alike.

#include "support/floors.hpp"

#include <glm/common.hpp>

#include <cmath>

using namespace wits;
using namespace testing;

namespace {

/// Two rooms, with gaps of two cells in the wall between them at y = 3 and y = 12.
Grid rooms_with_two_gaps() {
    Grid grid = open_grid(21, 14);
    wall_in(grid, {10, 0}, {10, 1});
    wall_in(grid, {10, 4}, {10, 10});
    wall_in(grid, {10, 13}, {10, 13});
    return grid;
}

const glm::vec3 west_room{3.5F, 3, 0};
const glm::vec3 east_room{17.5F, 3, 0};
const Footprint near_door = Footprint::panel({10.5F, 2, 0}, {10.5F, 4, 0}, 2);
const Footprint far_door = Footprint::panel({10.5F, 11, 0}, {10.5F, 13, 0}, 2);

/// Which gap a new agent takes to the east room.
std::string gap_taken(Arena& arena, const TagSet& tags = {}) {
    const Agent agent = arena.place(walker(errand(east_room)), west_room, tags);
    const float length = length_of(arena.trail_of(agent, 30));
    const bool has_arrived = arena.distance(agent, east_room) < 0.11F;
    arena.sim.remove(agent).value();
    const char* gap = length < 15 ? "near" : "far";
    return has_arrived ? gap : "none";
}

Grid two_islands() {
    Grid grid = open_grid(24, 8);
    wall_in(grid, {10, 0}, {13, 7});
    return grid;
}

const OffMeshLink leap{.link = {{8.5F, 4, 0}, {15.5F, 4, 0}, 7}, .both_ways = false};

} // namespace

TEST_CASE("a door lets through only those whom its rule admits", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, rooms_with_two_gaps());
        World& world = arena.sim.world();
        const FeatureId door = world.add_door(near_door, {.only = {"colonist"}}).value();
        CHECK(gap_taken(arena, {"colonist"}) == "near");
        CHECK(gap_taken(arena, {"wolf"}) == "far");
        const FeatureId other = world.add_door(far_door, {.except = {"wolf"}}).value();
        CHECK(gap_taken(arena, {"wolf"}) == "none");
        CHECK(gap_taken(arena) == "far");
        world.set_access(door, {.is_locked = true}).value();
        CHECK(gap_taken(arena, {"colonist"}) == "far");
        world.remove_feature(other).value();
        CHECK(gap_taken(arena, {"wolf"}) == "far");
        world.set_access(door, {}).value();
        CHECK(gap_taken(arena, {"wolf"}) == "near");
    }
}

TEST_CASE("an agent turns from a door that is locked in its face, and waits for it to open",
          "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, rooms_with_two_gaps());
        World& world = arena.sim.world();
        const FeatureId door = world.add_door(near_door).value();
        world.add_obstacle(far_door).value();
        const Agent agent = arena.place(walker(tasks::move_to(east_room)), west_room);
        arena.run(2);
        world.set_access(door, {.is_locked = true}).value();
        arena.run(10);
        CHECK(arena.count(events::unreachable) == 1);
        CHECK(agent.walk_failure() == WalkFailure::no_way);
        CHECK(arena.position_of(agent).x < 10.1F);
        world.set_access(door, {}).value();
        CHECK(arena.run_until(events::arrived, 8));
    }
}

TEST_CASE("an agent turns back for a shorter way that opens, and ignores one that is no use",
          "[walking]") {
    for (int round = 0; round < 8; ++round) {
        CAPTURE(round);
        Arena arena(both_grounds[round % 2 == 0 || round == 7 ? 0 : 1], rooms_with_two_gaps());
        World& world = arena.sim.world();
        const FeatureId door = world.add_door(near_door, {.is_locked = round < 4}).value();
        const FeatureId crate =
            world.add_obstacle(Footprint::box({19, 12, 0}, {20, 13, 1})).value();
        const EntityId player =
            world.add({.position = {10.5F, 3, 0}, .radius = 0.5F, .solid = round / 2 == 2}).value();
        const auto set_gap = [&](Terrain terrain) {
            world.set_cell({10, 2}, terrain).value();
            world.set_cell({10, 3}, terrain).value();
        };
        set_gap(round >= 6 ? Terrain::wall() : Terrain{});
        const Agent agent = arena.place(walker(errand({13, 3, 0})), {8, 3, 0});
        arena.run(0.5F);
        const std::uint64_t searches = arena.sim.counters().paths;
        world.remove_feature(crate).value();
        arena.run(0.2F);
        CHECK(arena.sim.counters().paths == searches);
        REQUIRE(agent.path().size() > 1);

        (round < 2 ? world.set_access(door, {}) : world.remove_feature(door)).value();
        world.move(player, {18, 8, 0}).value();
        set_gap({});
        CHECK(length_of(arena.trail_of(agent, 20)) < 7);
        CHECK(arena.count("done") == 1);
    }
}

TEST_CASE("an agent leaves an obstacle that is put on it by the nearest side", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, open_grid(20, 12));
        const Agent agent = arena.place(walker(errand({18, 6, 0})), {2, 6, 0});
        arena.run(2);
        const glm::vec3 at = arena.position_of(agent);
        const Footprint crate = Footprint::box(at - glm::vec3(0.3F, 2, 0), at + glm::vec3(3, 2, 2));
        arena.sim.world().add_obstacle(crate).value();
        const glm::vec3 inner = at + glm::vec3(1.5F, 0, 0);
        CHECK(least_distance(arena.trail_of(agent, 20), inner, inner) > 1.2F);
        CHECK(arena.count("done") == 1);
    }
}

TEST_CASE("a body that is knocked off a ladder walks back to its foot", "[walking]") {
    Polygons house = two_storeys();
    house.links.push_back({{{2, 3, 0}, {2.5F, 3, 3}, 1}});
    Arena arena(house.mesh());
    const Agent agent = arena.place(walker(errand({6, 3, 3})), {4, 3, 0});
    arena.run(1.5F);
    REQUIRE(agent.intent().link);
    arena.sim.world().move(agent.id(), {4.5F, 4, 0}).value();
    arena.run(0.5F);
    CHECK(arena.position_of(agent).z == 0);
    CHECK(arena.run_until("done", 8));
}

TEST_CASE("a path goes round an area if that is cheaper, and else through it", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, rooms_with_two_gaps());
        // The way round is 8.5 longer, and the way through has 3 of mud.
        const FeatureId mud =
            arena.sim.world().add_area(Footprint::box({9, 0, 0}, {12, 6, 1}), 2).value();
        CHECK(gap_taken(arena) == "near");
        arena.sim.world().set_cost(mud, 10).value();
        CHECK(gap_taken(arena) == "far");
        arena.sim.world().remove_feature(mud).value();
        CHECK(gap_taken(arena) == "near");
    }
}

TEST_CASE("paths keep a body clear of obstacles, wall segments and solids that stay put",
          "[walking]") {
    Random random(5);
    for (int round = 0; round < 24; ++round) {
        CAPTURE(round);
        Arena arena(both_grounds[round % 2 == 0 ? 0 : 1], open_grid(24, 24));
        World& world = arena.sim.world();
        const glm::vec3 middle(random.uniform(11, 13), random.uniform(11, 13), 0);
        const glm::vec3 across = from_heading(random.uniform(0, 6.28F), UpAxis::z);
        const glm::vec3 half = glm::vec3(-across.y, across.x, 0) * random.uniform(1, 5);
        const Agent agent =
            arena.place(walker(errand(middle + 8.0F * across)), middle - 8.0F * across);
        arena.run(round % 4 < 2 ? 0 : 1); // Half of them are under way already.
        if (round % 3 == 0) {
            world.add_obstacle(Footprint::panel(middle - half, middle + half, 2)).value();
        } else if (round % 3 == 1) {
            world.set_walls(std::vector<Wall>{{middle - half, middle + half}}).value();
        } else {
            for (int i = -10; i <= 10; ++i) {
                const glm::vec3 post = middle + half * (static_cast<float>(i) / 10);
                world.add({.position = post, .radius = 0.3F, .solid = true}).value();
            }
        }
        const std::vector<glm::vec3> trail = arena.trail_of(agent, 20);
        CHECK(arena.count("done") == 1);
        CHECK(least_distance(trail, middle - half, middle + half) > 0.35F);
        CHECK(length_of(trail) < 1.15F * 2 * std::hypot(8.0F, math::length(half) + 0.7F));
    }
}

TEST_CASE("with no grid, paths go round walls and solids as they do on one", "[walking]") {
    Random random(8);
    int ways = 0;
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const auto any_point = [&] {
            const float x = random.uniform(8, 24);
            return glm::vec3(x, random.uniform(8, 24), 0);
        };
        // A maze of whole squares, so that no gap is only just wide enough.
        std::vector<Wall> walls;
        std::vector<glm::vec3> posts;
        for (int i = 0; i < 44; ++i) {
            const glm::vec3 corner = glm::floor(any_point() / 4.0F) * 4.0F;
            walls.push_back(
                {corner, corner + (i % 2 == 0 ? glm::vec3(4, 0, 0) : glm::vec3(0, 4, 0))});
            posts.push_back(corner);
        }
        walls.resize(round % 2 == 0 ? 20 : 44);
        const glm::vec3 from = glm::floor(any_point() / 4.0F) * 4.0F + glm::vec3(2, 2, 0);
        const glm::vec3 to = glm::floor(any_point() / 4.0F) * 4.0F + glm::vec3(2.3F, 1.8F, 0);
        const auto walk_on = [&](const Grid& grid) {
            Arena arena(Ground::grid, grid);
            arena.sim.world().set_walls(walls).value();
            for (const glm::vec3 post : std::span(posts).last(6)) {
                arena.sim.world().add({.position = post, .radius = 0.7F, .solid = true}).value();
            }
            const ArchetypeBuilder kind =
                round % 4 < 2 ? walker(errand(to)) : walker(errand(to)).avoidance();
            const std::vector<glm::vec3> trail = arena.trail_of(arena.place(kind, from), 60);
            CHECK(arena.count("done") + arena.count(events::unreachable) == 1);
            for (const Wall& wall : walls) {
                CHECK(least_distance(trail, wall.from, wall.to) > 0.3F);
            }
            return length_of(trail);
        };
        const float on_grid = walk_on(open_grid(32, 32));
        const float without = walk_on(Grid());
        CHECK(without >= 0.85F * on_grid);
        CHECK(without <= 1.25F * on_grid);
        ways += without > 0 ? 1 : 0;
    }
    CHECK(ways > 20);
    CHECK(ways < 40);
}

TEST_CASE("an obstacle counts on its own floor only", "[walking]") {
    Arena arena(two_storeys().mesh());
    arena.sim.world().add_obstacle(Footprint::box({9, -1, 3}, {10, 7, 5})).value();
    const Agent below = arena.place(walker(errand({18, 3, 0})), {2, 3, 0});
    const Agent above = arena.place(walker(errand({18, 3, 3})), {2, 3, 3});
    arena.run(10);
    CHECK(arena.distance(below, {18, 3, 0}) < 0.11F);
    CHECK(above.walk_failure() == WalkFailure::no_way);
}

TEST_CASE("a link is taken in its direction, by those whom it admits, and tasks can tell",
          "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, two_islands());
        World& world = arena.sim.world();
        world.add_link(leap).value();
        world.set_link_access(leap.link.id, {.only = {"cat"}}).value();
        const auto kind = walker(bt::reactive_selector(
            bt::sequence(tasks::on_link(), tasks::emit("in_the_air")), errand({21.5F, 4, 0})));
        const Agent cat = arena.place(kind, {2.5F, 4, 0}, {"cat"});
        const Agent dog = arena.place(kind, {2.5F, 2, 0}, {"dog"});
        const Agent homesick = arena.place(walker(errand({2.5F, 4, 0})), {20.5F, 6, 0}, {"cat"});
        REQUIRE(arena.run_until("in_the_air", 5));
        CHECK(cat.intent().link->id == 7);
        arena.run(10);
        CHECK(arena.distance(cat, {21.5F, 4, 0}) < 0.11F);
        CHECK(dog.walk_failure() == WalkFailure::no_way);
        CHECK(homesick.walk_failure() == WalkFailure::no_way);
    }
}

TEST_CASE("a reload or a load in mid-jump finishes the jump", "[walking]") {
    for (int round = 0; round < 8; ++round) {
        CAPTURE(round);
        const Ground ground = both_grounds[round % 2 == 0 ? 0 : 1];
        Arena arena(ground, two_islands());
        arena.sim.world().add_link(leap).value();
        const Archetype kind = walker(errand({21.5F, 4, 0})).build().value();
        const Archetype idler = ArchetypeBuilder("walker")
                                    .movement({.speed = 2, .max_waypoints = 9})
                                    .behavior(bt::wait(1e6F))
                                    .build()
                                    .value();
        arena.sim.spawn(kind, {.position = {6.5F, 4, 0}, .radius = 0.4F}).value();
        arena.run(2.5F);
        REQUIRE(arena.sim.agents()[0].intent().link);

        const bool goes_on = round < 4;
        Arena later(ground, two_islands());
        Arena& continued = round % 4 < 2 ? arena : later;
        if (&continued == &arena) {
            arena.sim.reload(goes_on ? kind : idler).value();
        } else {
            const std::array kinds{goes_on ? kind : idler};
            later.sim.load(arena.sim.save().value(), {.archetypes = kinds}).value();
        }
        continued.run(10);
        const Agent agent = continued.sim.agents()[0];
        CHECK(!agent.intent().link);
        CHECK(continued.distance(agent, goes_on ? glm::vec3(21.5F, 4, 0) : leap.link.to) < 0.4F);
    }
}

TEST_CASE("features are in snapshots and saves", "[walking]") {
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, rooms_with_two_gaps());
        World& world = arena.sim.world();
        const FeatureId door = world.add_door(near_door, {.only = {"colonist"}}).value();
        world.add_area(Footprint::cylinder({14, 8, 0}, 1.5F, 1), 5).value();
        const std::array kinds{walker(errand(east_room)).avoidance().build().value()};
        arena.sim.spawn(kinds[0], {.position = west_room, .radius = 0.4F}).value();
        arena.run(1);
        const Snapshot snapshot = arena.sim.snapshot();
        const SaveData save = arena.sim.save().value();
        const std::vector<glm::vec3> trail = arena.trail_of(arena.sim.agents()[0], 20);
        REQUIRE(length_of(trail) > 15);

        world.remove_feature(door).value();
        world.add_obstacle(far_door).value();
        arena.run(1);
        arena.sim.restore(snapshot).value();
        CHECK(arena.trail_of(arena.sim.agents()[0], 20) == trail);

        Arena loaded(ground, rooms_with_two_gaps());
        CHECK(loaded.sim.load(save, {.archetypes = kinds}).value().losses.empty());
        CHECK(loaded.trail_of(loaded.sim.agents()[0], 20) == trail);
        CHECK(loaded.sim.world().set_access(door, {}));
        CHECK(gap_taken(loaded) == "near");
    }
}

TEST_CASE("a feature that is not valid is refused with its cause", "[walking]") {
    Stage bare;
    CHECK_ERROR(bare.sim.world().add_obstacle(near_door), "grid");
    for (const Ground ground : both_grounds) {
        Arena arena(ground, two_islands());
        World& world = arena.sim.world();
        CHECK_ERROR(world.add_obstacle({}), "points");
        CHECK_ERROR(world.add_obstacle(Footprint::cylinder({not_a_number, 0, 0}, 1, 1)), "NaN");
        CHECK_ERROR(world.add_door(Footprint::cylinder({2, 2, 0}, -1, 1)), "negative");
        CHECK_ERROR(world.add_area(near_door, 0), "cost");
        CHECK_ERROR(world.add_link({{{2, 2, 0}, {90, 2, 0}}}), "link");
        const FeatureId crate = world.add_obstacle(Footprint::cylinder({2, 2, 0}, 1, 1)).value();
        CHECK_ERROR(world.set_access(crate, {}), "door");
        CHECK(world.remove_feature(crate));
        CHECK(!world.remove_feature(crate));
    }
}

TEST_CASE("a body walks out of an obstacle that is put on it, and never jumps", "[walking]") {
    Arena arena(GENERATE(from_range(both_grounds)), open_grid(20, 10));
    arena.dt = 1.0F / 60;
    const Agent agent = arena.place(walker(errand({18, 5, 0})), {2, 5, 0});
    arena.run(1);
    const glm::vec3 at = arena.position_of(agent);
    const float half = GENERATE(0.3F, 0.7F);
    const glm::vec3 extent(half, half, 0);
    arena.sim.world()
        .add_obstacle(Footprint::box(at - extent, at + extent + glm::vec3(0, 0, 1)))
        .value();
    const std::vector<glm::vec3> trail = arena.trail_of(agent, 15);
    float longest_step = 0;
    for (std::size_t i = 1; i < trail.size(); ++i) {
        longest_step = std::max(longest_step, math::distance(trail[i - 1], trail[i]));
    }
    CHECK(arena.count("done") == 1);
    CHECK(longest_step < 1.3F * 2 * arena.dt);
}

TEST_CASE("a restore gives the same future while shapes of all kinds come and go", "[walking]") {
    Random random(GENERATE(range(0U, 6U)));
    Arena arena(GENERATE(from_range(both_grounds)), open_grid(20, 20));
    World& world = arena.sim.world();
    world.set_walls(std::array{Wall{{1, 18, 0}, {5, 18, 0}, 2.5F}}).value();
    arena.place(walker(tasks::patrol({{18, 3, 0}, {2, 16, 0}})), {2, 2, 0});
    std::vector<FeatureId> features;
    const auto play = [&](Random& chance, std::vector<FeatureId>& added) {
        const glm::vec3 at(chance.uniform(4, 15), chance.uniform(4, 15), 0);
        if (!added.empty() && chance.chance(0.4F)) {
            world.remove_feature(added.front()).value();
            added.erase(added.begin());
        } else {
            added.push_back(
                world
                    .add_obstacle(chance.chance(0.5F)
                                      ? Footprint::box(at, at + glm::vec3(1))
                                      : Footprint::panel(at, at + glm::vec3(1, 1, 0), 2))
                    .value());
        }
        arena.run(0.3F);
        return arena.sim.state_hash();
    };
    for (int round = 0; round < 6; ++round) {
        const Snapshot snapshot = arena.sim.snapshot();
        Random again = random;
        std::vector<FeatureId> again_features = features;
        const std::array first{play(random, features), play(random, features)};
        arena.sim.restore(snapshot).value();
        CHECK(first == std::array{play(again, again_features), play(again, again_features)});
    }
}
