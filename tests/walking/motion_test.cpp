// Chasing, braking and fleeing.

#include "support/floors.hpp"

using namespace wits;
using namespace testing;

TEST_CASE("a wanderer does not stay wedged between furniture, idlers and walls", "[walking]") {
    const unsigned seed = GENERATE(range(0U, 16U));
    CAPTURE(seed);
    Stage stage({.seed = seed});
    Random random(seed);
    stage.sim.world().set_grid(*Grid::build(7, 5));
    // Each leaves a gap to the walls that is a little too narrow.
    for (const glm::vec3 corner : {glm::vec3(0, 0, 0), {7, 0, 0}, {0, 5, 0}, {7, 5, 0}}) {
        const float x = random.uniform(0.6F, 1);
        const glm::vec3 inward(corner.x == 0 ? x : -x, corner.y == 0 ? 1.4F : -1.4F, 0);
        const Entity thing{.position = corner + inward, .radius = 0.44F, .solid = true};
        stage.sim.world().add(thing).value();
    }
    stage.spawn(walker(bt::wait(99)).avoidance(), {.position = {3.5F, 0.7F, 0}, .radius = 0.3F});
    const Agent agent = stage.spawn(walker(tasks::wander()).avoidance(),
                                    {.position = {3.5F, 2.5F, 0}, .radius = 0.31F});
    glm::vec3 mark = stage.position_of(agent);
    float still = 0;
    for (long tick = std::lround(45 / stage.dt); tick > 0 && still < 4; --tick) {
        stage.tick();
        const bool has_moved = math::distance(mark, stage.position_of(agent)) > 0.3F;
        still = has_moved ? 0 : still + stage.dt;
        mark = has_moved ? stage.position_of(agent) : mark;
    }
    CHECK(still < 4);
}

TEST_CASE("a chaser keeps its speed, and catches a runner when arithmetic says it must",
          "[walking]") {
    Random random(3);
    for (int round = 0; round < 16; ++round) {
        const float speed = random.uniform(2, 8);
        const glm::vec3 flight(speed * random.uniform(0.3F, 0.85F), 0, 0);
        CAPTURE(round, speed, flight);
        Arena arena(both_grounds[round % 2 == 0 ? 0 : 1], open_grid(80, 6));
        arena.dt = round % 4 < 2 ? 1.0F / 60 : 0.1F;
        glm::vec3 at(8, 3, 0);
        const EntityId runner =
            arena.sim.world().add({.position = at, .velocity = flight, .tags = {"runner"}}).value();
        const Agent chaser =
            arena.place(ArchetypeBuilder("chaser")
                            .sight({.range = 20})
                            .movement({.speed = speed})
                            .behavior(bt::sequence(tasks::chase("runner", {.reach = 1}),
                                                   tasks::emit("strike"))),
                        {2, 3, 0});
        // It loses up to 0.4 s in seeing and speeding up, and then matches its speed.
        const float bound = (5 + 0.4F * speed) / (speed - flight.x) + 0.5F;
        float slowest = speed;
        while (arena.count("strike") == 0 && chaser.now() < bound) {
            arena.sim.world().move(runner, at += flight * arena.dt).value();
            arena.tick();
            if (chaser.now() > 0.6 && arena.distance(chaser, at) > 2.5F) {
                slowest = std::min(slowest, math::length(chaser.intent().velocity));
            }
        }
        CHECK(arena.count("strike") == 1);
        CHECK(slowest > 0.99F * speed);
    }
}

TEST_CASE("a body brakes over acceleration_time, however its walk ends", "[walking]") {
    const std::array endings{
        errand({12, 3, 0}), errand({16, 3, 0}, {.reach = 4}),
        bt::sequence(bt::selector(bt::timeout(2.0F, errand({38, 3, 0})), tasks::emit("bored")),
                     bt::wait(1e6F))};
    for (const Ground ground : both_grounds) {
        for (const AgentTask& behavior : endings) {
            CAPTURE(ground, &behavior - endings.data());
            Arena arena(ground, open_grid(40, 6));
            arena.dt = 1.0F / 60;
            const Agent agent = arena.place(ArchetypeBuilder("truck")
                                                .movement({.speed = 4, .acceleration_time = 1})
                                                .behavior(behavior),
                                            {2, 3, 0});
            float before = 0;
            float fastest = 0;
            float harshest = 0;
            for (int tick = 0; tick < 360; ++tick) {
                arena.tick();
                const float speed = math::length(agent.intent().velocity);
                harshest = std::max(harshest, std::abs(speed - std::exchange(before, speed)));
                fastest = std::max(fastest, speed);
            }
            CHECK(fastest > 3.99F);
            CHECK(before == 0);
            CHECK(harshest < 1.1F * 4 * arena.dt);
        }
    }
}

TEST_CASE("one that flees a slower hunter is not cornered", "[walking]") {
    Random random(11);
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        Arena arena(both_grounds[round % 2 == 0 ? 0 : 1], open_grid(24, 20));
        glm::vec3 hunter_at(12, 10, 0);
        const EntityId hunter = arena.add(hunter_at, {"hunter"});
        const Agent deer =
            arena.place(ArchetypeBuilder("deer")
                            .sight({.range = 15, .field_of_view = degrees(360)})
                            .movement({.speed = 4})
                            .behavior(tasks::flee("hunter", {.distance = 10})),
                        hunter_at + 5.0F * from_heading(random.uniform(0, 6.28F), UpAxis::z));
        float nearest = infinity;
        for (int tick = 0; tick < 400; ++tick) {
            const glm::vec3 velocity =
                2.0F * math::direction_of(arena.position_of(deer) - hunter_at);
            arena.sim.world().move(hunter, hunter_at += velocity * arena.dt).value();
            arena.sim.world().set_velocity(hunter, velocity).value();
            arena.tick();
            nearest = std::min(nearest, arena.distance(deer, hunter_at));
        }
        CHECK(nearest > 1.5F);
    }
}

TEST_CASE("one that flees looks back before it feels safe", "[walking]") {
    Arena arena(Ground::grid, open_grid(120, 120));
    glm::vec3 hunter_at(60, 60, 0);
    const EntityId hunter = arena.add(hunter_at, {"hunter"});
    const Agent deer = arena.spawn(
        ArchetypeBuilder("deer")
            .sight({.range = 15})
            .movement({.speed = 4})
            .behavior(bt::reactive_selector(tasks::flee("hunter"), tasks::wander({.pace = 0.2F}))),
        {.position = {55, 60, 0}, .radius = 0.4F});
    float nearest = infinity;
    for (int tick = 0; tick < 600; ++tick) {
        const glm::vec3 velocity = 2.0F * math::direction_of(arena.position_of(deer) - hunter_at);
        arena.sim.world().move(hunter, hunter_at += velocity * arena.dt).value();
        arena.tick();
        nearest = std::min(nearest, arena.distance(deer, hunter_at));
    }
    CHECK(nearest > 2);
}
