// Eyes in 3D: where they look, and what of a body they need to see.

#include "support/soldiers.hpp"

#include <glm/geometric.hpp>

using namespace wits;
using namespace testing;
using namespace wits::tasks;

namespace {

float degrees_between(glm::vec3 a, glm::vec3 b) {
    return std::acos(std::min(glm::dot(glm::normalize(a), glm::normalize(b)), 1.0F)) / degrees(1);
}

AgentTask stare_at(glm::vec3 point) {
    return action("stare", [=](AgentContext& self) {
        self.look_at(point);
        return TaskStatus::running;
    });
}

bool is_seen_past(std::span<const Wall> walls, const Entity& target,
                  const Sight& sight = {.range = 20}) {
    World world;
    world.set_walls(walls).value();
    const EntityId eye = *world.add(person({}));
    const EntityId id = *world.add(target);
    world.publish().value();
    std::array<Sighting, 1> room;
    const bool is_seen = can_see(world, eye, sight, id);
    REQUIRE(look(world, eye, sight, room).size() == (is_seen ? 1 : 0));
    return is_seen;
}

} // namespace

TEST_CASE("facing a balcony tilts the gaze, and leaves the body upright", "[perception]") {
    const UpAxis up = GENERATE(UpAxis::y, UpAxis::z);
    const glm::vec3 balcony = from_ground({2, 0}, up, 7);
    Stage stage({.world = {.up = up}});
    const auto face_it = action("face", [=](AgentContext& self) { self.face(balcony); });
    const Agent guard = stage.spawn(walker(face_it).sight({.range = 30}), person({}));
    const EntityId sniper = *stage.sim.world().add(person(balcony));
    stage.tick();
    CHECK_FALSE(has_in_sight(guard, sniper));
    stage.run(0.5F);
    CHECK(has_in_sight(guard, sniper));
    CHECK(guard.intent().facing == glm::vec3(1, 0, 0));
    CHECK(degrees_between(guard.intent().gaze, balcony) < 0.1F);
}

TEST_CASE("a turret keeps its target in sight when its body swings round", "[perception]") {
    Stage stage;
    const Agent turret = stage.spawn(ArchetypeBuilder("turret")
                                         .sight({.range = 15, .field_of_view = degrees(60)})
                                         .behavior(watch("quarry")));
    const EntityId quarry = stage.add({8, 0, 0}, {"quarry"});
    for (int step = 0; step < 700; ++step) {
        const float heading = static_cast<float>(step) / 100;
        stage.sim.world().move(quarry, 8.0F * from_heading(heading, UpAxis::z)).value();
        stage.tick();
        REQUIRE(has_in_sight(turret, quarry));
    }
}

TEST_CASE("a chaser keeps its eyes on what is above it or at its feet", "[perception]") {
    Arena arena(Polygons().add({0, 0, 0}, {12, 6, 0}).mesh());
    const Agent guard =
        arena.place(walker(chase("quarry"))
                        .sight({.range = 20, .field_of_view = degrees(60), .close_range = 0}),
                    {1, 3, 0});
    const bool is_rat = GENERATE(true, false);
    const glm::vec3 place = is_rat ? glm::vec3(10, 3, 0) : glm::vec3(12.5F, 3, 5);
    const EntityId quarry = *arena.sim.world().add(
        {.position = place, .radius = 0.1F, .tags = {"quarry"}, .height = is_rat ? 0.1F : 1.8F});
    arena.run(10);
    CHECK(arena.position_of(guard).x > 9);
    CHECK(has_in_sight(guard, quarry));
    CHECK(arena.count(events::lost) == 0);
    CHECK(guard.intent().gaze.z * (is_rat ? -1 : 1) > 0.85F);
}

TEST_CASE("the gaze keeps to its limits and its rate, and comes back to rest", "[perception]") {
    const Gaze limits{.yaw = degrees(50), .pitch = degrees(30), .turn_rate = degrees(100)};
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        const glm::vec3 point{random.uniform(-9, 9), random.uniform(-9, 9), random.uniform(-9, 9)};
        CAPTURE(point);
        Stage stage;
        const AgentTask glance = bt::race(stare_at(point), move_to({6, 0, 0}));
        const Agent guard = stage.spawn(
            walker(bt::sequence(glance, bt::wait(99))).sight({.range = 9, .gaze = limits}));
        glm::vec3 before(1, 0, 0);
        float widest = 0;
        for (int tick = 0; tick < 100; ++tick) {
            stage.tick();
            const glm::vec3 gaze = guard.intent().gaze;
            REQUIRE(glm::length(gaze) == Approx(1));
            REQUIRE(guard.intent().facing == glm::vec3(1, 0, 0));
            REQUIRE(std::abs(gaze.z) <= 0.5001F);
            REQUIRE(degrees_between({gaze.x, gaze.y, 0}, {1, 0, 0}) < 50.1F);
            REQUIRE(degrees_between(gaze, before) < 7.2F); // 5 degrees in both angles at once.
            widest = std::max(widest, degrees_between(gaze, {1, 0, 0}));
            before = gaze;
        }
        CHECK(widest > 10);
        CHECK(guard.intent().gaze == guard.intent().facing);
    }
}

TEST_CASE("one that stands turns its body to what its eyes cannot reach", "[perception]") {
    Stage stage;
    const Agent guard =
        stage.spawn(walker(stare_at({-5, 1, 0})).sight({.range = 9, .field_of_view = degrees(10)}));
    const EntityId behind = stage.add({-5, 1, 0}, {});
    stage.run(1);
    CHECK(has_in_sight(guard, behind));
    CHECK(degrees_between(guard.intent().facing, guard.intent().gaze) > 45);
}

TEST_CASE("a guard watches a passer-by while it walks on", "[perception]") {
    Stage stage;
    const Agent guard = stage.spawn(walker(bt::parallel(watch(), move_to({20, 0, 0})))
                                        .sight({.range = 20, .field_of_view = degrees(60)}));
    const EntityId stranger = stage.add({8, 3, 0}, {});
    stage.run(4);
    CHECK(stage.position_of(guard).x > 7);
    CHECK(has_in_sight(guard, stranger));
    CHECK(guard.intent().facing == glm::vec3(1, 0, 0));
}

TEST_CASE("a gaze at rest turns with a body that the host turns", "[perception]") {
    Stage stage;
    const Agent camera = stage.spawn(ArchetypeBuilder().sight({.range = 9}));
    const EntityId behind = stage.add({-5, 0, 0}, {});
    stage.tick();
    stage.sim.world().set_facing(camera.id(), {-1, 0, 0}).value();
    stage.tick();
    CHECK(has_in_sight(camera, behind));
    CHECK(camera.intent().gaze == glm::vec3(-1, 0, 0));
}

TEST_CASE("a body is seen if a good part of it shows", "[perception]") {
    const auto cover = [](float height) { return std::array{Wall{{9, -9, 0}, {9, 9, 0}, height}}; };
    Entity crouching = person({10, 0, 0});
    crouching.height = 1;
    CHECK(is_seen_past(cover(1.1F), person({10, 0, 0})));
    CHECK(is_seen_past(cover(1.5F), person({10, 0, 0})));
    CHECK_FALSE(is_seen_past(cover(1.75F), person({10, 0, 0})));
    CHECK_FALSE(is_seen_past(cover(1.1F), crouching));

    const std::array lamp_post{Wall{{9, -0.1F, 0}, {9, 0.1F, 0}}};
    CHECK(is_seen_past(lamp_post, person({10, 0, 0})));

    // Its outline reaches through the wall that it leans on.
    const std::array long_wall{Wall{{0, 0.5F, 0}, {30, 0.5F, 0}}};
    CHECK_FALSE(is_seen_past(long_wall, person({10, 0.6F, 0})));
}

TEST_CASE("legs show beneath a shutter, by the host's ray cast", "[perception]") {
    const auto hits_shutter = [](const Ray& ray) {
        const float share = (9 - ray.from.x) / (ray.to.x - ray.from.x);
        return share > 0 && share < 1 && ray.from.z + share * (ray.to.z - ray.from.z) > 0.7F;
    };
    Stage stage({.host = {.is_blocked = hits_shutter}});
    const Agent guard =
        stage.spawn(ArchetypeBuilder().sight(
                        {.range = 20, .rays = GENERATE(std::size_t{unlimited}, std::size_t{4})}),
                    person({}));
    const EntityId thief = *stage.sim.world().add(person({10, 0, 0}));
    stage.tick();
    CHECK(has_in_sight(guard, thief));
}

TEST_CASE("a crouching target takes longer to notice", "[perception]") {
    const auto seconds_to_notice = [](float height) {
        Stage stage;
        stage.spawn(ArchetypeBuilder().sight({.range = 20}).awareness(), person({}));
        stage.sim.world().add({.position = {10, 0, 0}, .height = height}).value();
        REQUIRE(stage.run_until(events::seen, 9));
        return stage.sim.now();
    };
    CHECK(seconds_to_notice(1) > 1.5 * seconds_to_notice(1.8F));
}

TEST_CASE("a very near thing is noticed outside the cone, but not through a wall", "[perception]") {
    CHECK(is_seen_past({}, person({-1, 0, 0})));
    CHECK(is_seen_past({}, {.position = {-0.5F, 0, 0}}));
    CHECK_FALSE(is_seen_past({}, person({-2, 0, 0})));
    CHECK_FALSE(is_seen_past({}, person({-2, 0, 0}), {.range = 300}));
    CHECK_FALSE(is_seen_past({}, person({-1, 0, -4})));
    CHECK_FALSE(is_seen_past({}, person({-1, 0, 0}), {.range = 20, .close_range = 0}));
    CHECK_FALSE(is_seen_past(std::array{Wall{{-0.5F, -9, 0}, {-0.5F, 9, 0}}}, person({-1, 0, 0})));
}

TEST_CASE("settings of the eyes and ears that cannot work are refused", "[perception]") {
    const auto with = [](const Sight& sight) { return ArchetypeBuilder().sight(sight).build(); };
    CHECK_ERROR(with({.range = 9, .gaze = {.yaw = 80}}), "wits::degrees()");
    CHECK_ERROR(with({.range = 9, .gaze = {.turn_rate = 0}}), "turn_rate");
    CHECK_ERROR(with({.range = 9, .close_range = -1}), "close_range");
    CHECK_ERROR(ArchetypeBuilder().hearing({.radius = 9, .door_muffling = 2}).build(),
                "door_muffling");
    CHECK_ERROR(ArchetypeBuilder().hearing({.radius = 9, .ear_height = not_a_number}).build(),
                "ear_height");
}
