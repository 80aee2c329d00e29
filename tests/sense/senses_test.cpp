#include "support/stage.hpp"

using namespace wits;
using namespace testing;

namespace {

enum class Occlusion : std::uint8_t { segment, grid, host };

/// An observer at the origin faces +x. A wall runs from (3, -1) to (3, 1).
Stage stage_with_wall(Occlusion occlusion) {
    SimulationSettings settings;
    if (occlusion == Occlusion::host) {
        settings.host.is_blocked = [](const Ray& ray) {
            return ray.to.x > 3 && std::abs(ray.to.y * 3 / ray.to.x) <= 1;
        };
    }
    Stage stage(settings);
    if (occlusion == Occlusion::segment) {
        stage.sim.world().set_walls(std::array{Wall{{3, -1, 0}, {3, 1, 0}}});
    } else if (occlusion == Occlusion::grid) {
        Grid grid = grid_from({"@", "@"});
        grid.set_settings({.origin = {3, -1, 0}});
        stage.sim.world().set_grid(grid);
    }
    return stage;
}

} // namespace

TEST_CASE("the table of sight and hearing holds with each kind of occlusion", "[sense]") {
    struct Row {
        glm::vec3 target;
        bool seen;
        bool heard;
    };
    const Occlusion occlusion = GENERATE(Occlusion::segment, Occlusion::grid, Occlusion::host);
    for (const Row& row : {Row{{6, 0, 0}, false, false}, Row{{6, 4, 0}, true, false},
                           Row{{-2, 0, 0}, false, true}, Row{{9, 6, 0}, false, false}}) {
        CAPTURE(occlusion, row.target);
        Stage stage = stage_with_wall(occlusion);
        stage.spawn(ArchetypeBuilder()
                        .sight({.range = 10, .field_of_view = degrees(90)})
                        .hearing({.radius = 4}));
        stage.add(row.target, {"target"});
        stage.sim.world().emit_sound({.position = row.target});
        stage.tick();
        CHECK(stage.count(events::seen) == (row.seen ? 1 : 0));
        CHECK(stage.count(events::heard) == (row.heard ? 1 : 0));
    }
}

TEST_CASE("the edges of a cone count as inside", "[sense]") {
    World world;
    const EntityId eye = *world.add({});
    const auto sees = [&](glm::vec3 position, float angle) {
        const EntityId target = *world.add({.position = position});
        world.publish();
        return can_see(world, eye, {.range = 10, .field_of_view = degrees(angle)}, target);
    };
    CHECK(sees({5, 5, 0}, 90));
    CHECK_FALSE(sees({5, 5.01F, 0}, 90));
    CHECK_FALSE(sees({5, 0, 6}, 90));
    CHECK(sees({10, 0, 0}, 90));
    CHECK_FALSE(sees({10.01F, 0, 0}, 90));
    CHECK(sees({0, 0, 0}, 90));
    CHECK(sees({-3, 0, 0}, 360));
    CHECK(sees({-1, 3, 0}, 270));
    CHECK_FALSE(sees({-3, 1, 0}, 270));
}

TEST_CASE("a look gives the nearest of all that can be seen", "[sense]") {
    Random random(4);
    World world;
    world.set_grid(random_grid(40, 40, 0.03F, random));
    std::vector<EntityId> ids;
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 position = world.grid().center_of(random_cell(world.grid(), random));
        ids.push_back(*world.add({.position = position,
                                  .facing = from_heading(random.uniform(0, 7), UpAxis::z),
                                  .tags = {i % 4 == 0 ? "rock" : "person"}}));
    }
    world.publish();
    const Sight sight{.range = 12, .notices = {"person"}};
    std::array<Sighting, 6> room;
    for (const EntityId eye : ids) {
        std::vector<std::pair<float, EntityId>> expected;
        for (const EntityId id : ids) {
            if (can_see(world, eye, sight, id)) {
                expected.emplace_back(
                    math::distance(world.find(eye)->position, world.find(id)->position), id);
                REQUIRE(world.find(id)->tags.contains("person"));
            }
        }
        std::sort(expected.begin(), expected.end());
        const std::span<Sighting> seen = look(world, eye, sight, room);
        REQUIRE(seen.size() == std::min(expected.size(), room.size()));
        for (std::size_t i = 0; i < seen.size(); ++i) {
            REQUIRE(seen[i].id == expected[i].second);
        }
    }
}

TEST_CASE("the host's ray cast is told whose colliders to ignore", "[sense]") {
    Ray asked;
    Stage stage({.host = {.is_blocked = [&](const Ray& ray) {
                     asked = ray;
                     return false;
                 }}});
    stage.spawn(ArchetypeBuilder().sight({.range = 9}), {.host_id = 11});
    stage.sim.world().add({.position = {2, 0, 0}, .host_id = 22}).value();
    stage.tick();
    CHECK(asked.from_host_id == 11);
    CHECK(asked.to_host_id == 22);
}

TEST_CASE("loudness scales the hearing radius, and tags filter sounds", "[sense]") {
    const auto can_hear = [](const Sound& sound) {
        return heard_level(World(), {}, {.radius = 4, .notices = {"step"}}, sound) > 0;
    };
    CHECK(can_hear({{8, 0, 0}, {"step"}, 2}));
    CHECK_FALSE(can_hear({{3, 0, 0}, {"step"}, 0.5F}));
    CHECK_FALSE(can_hear({{0, 0, 0}, {"step"}, 0}));
    CHECK_FALSE(can_hear({{1, 0, 0}, {"bird"}}));
}

TEST_CASE("an agent that updates rarely hears each sound once, but never its own", "[sense]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder().hearing({.radius = 4}));
    for (int tick = 0; tick < 100; ++tick) {
        if (tick % 40 == 0) {
            stage.sim.world().emit_sound({.position = {6, 0, 0}, .loudness = 2});
        }
        stage.sim.world().emit_sound({.maker = agent.id()});
        stage.sim.publish(1);
    }
    agent.update(100);
    CHECK(agent.events().size() == 3);
    REQUIRE(agent.sounds().size() == 1);
    CHECK(agent.sounds()[0].repeats == 2);
    agent.update(0);
    CHECK(agent.events().empty());
}

TEST_CASE("a sound fades with distance, and is muffled and masked", "[sense]") {
    World world;
    world.set_walls(std::array{Wall{{0, 1, 0}, {9, 1, 0}}});
    const EntityId radio = *world.add({.position = {0, -4, 0}});
    const Hearing ear{.radius = 8, .muffling = 0.5F, .masking = 1};
    const auto level_at = [&](glm::vec3 position) {
        world.publish();
        return heard_level(world, {}, ear, {position});
    };
    CHECK(level_at({2, 0, 0}) == 4);
    CHECK(level_at({8, 0, 0}) == 1);
    CHECK(level_at({0, 2, 0}) == 2);
    CHECK(level_at({0, 5, 0}) == 0);

    world.set_ambience({.sound = 1}).value();
    world.set_hum(radio, 1).value();
    CHECK(level_at({2, 0, 0}) == 4);
    CHECK(level_at({2.6F, 0, 0}) > 3); // The ambient level is 3.
    CHECK(level_at({2.7F, 0, 0}) == 0);
    CHECK(level_at({3, 0, 0}) == 0);
}

TEST_CASE("a listener learns who made a sound only if the sound says so", "[sense]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder().hearing({.radius = 9}).reaction_time(0.5F));
    const EntityId maker = stage.add({0, 8, 0}, {"thief"});
    stage.sim.world().emit_sound({.position = {3, 0, 0}, .maker = maker});
    stage.sim.world().emit_sound({.position = {3, 0, 0}, .maker = maker, .reveals_maker = true});
    stage.run(0.45F);
    CHECK(agent.sounds().empty());
    stage.tick();
    REQUIRE(agent.sounds().size() == 2);
    CHECK(agent.sounds()[0].position == glm::vec3(3, 0, 0));
    CHECK(agent.sounds()[0].level == 3);
    CHECK(!agent.sounds()[0].maker);
    CHECK(agent.events()[1].subject == maker);
}

TEST_CASE("a listener's own hum is no part of the sound around it", "[sense]") {
    World world;
    const EntityId robot = *world.add({.hum = 1});
    REQUIRE(world.add({.position = {5, 0, 0}, .hum = 1}));
    world.publish();
    // A hum that carries 10 is twice the faintest at 5.
    const auto level_at = [&](glm::vec3 position) {
        return heard_level(world, *world.view().find(robot), {.radius = 10, .masking = 1},
                           {position});
    };
    CHECK(level_at({0, 5, 0}) == 2);
    CHECK(level_at({0, 5.1F, 0}) == 0);
}
