// The stock tasks that choose a position, on generated levels.

#include "support/battlefield.hpp"

#include <cmath>

using namespace wits;
using namespace testing;

namespace {

/// Agents start in the west of a yard, and an enemy faces them from its middle.
struct Standoff : Battlefield {
    Standoff(Ground ground, Random random, const AgentTask& task, int count)
        : Battlefield(ground, yard_of_blocks(random)) {
        for (int i = 0; i < count; ++i) {
            enlist(tactician(task), {0.5F, 9.5F + static_cast<float>(i), 0});
        }
        id = add_enemy(enemy, {-1, 0, 0});
    }

    glm::vec3 enemy{17.5F, 17.5F, 0};
    EntityId id{};
};

/// Gives each agent to `check`, once all have settled on spots of their own.
template <class Check>
void check_on_yards(const AgentTask& task, int count, Check check) {
    for (const Ground ground : both_grounds) {
        for (std::uint64_t seed = 0; seed < 4; ++seed) {
            Standoff field(ground, Random(seed), task, count);
            field.dt = 0.1F;
            field.run(16);
            CAPTURE(ground, seed);
            CHECK(least_spacing(field) > 0.79F);
            for (const Agent& agent : field.sim.agents()) {
                CAPTURE(field.position_of(agent));
                CHECK(field.is_on_spot(agent));
                check(field, agent);
            }
        }
    }
}

} // namespace

TEST_CASE("those who take cover or hide end up out of sight, each on its own spot", "[tactics]") {
    for (const AgentTask& task : {tasks::take_cover(), tasks::hide()}) {
        check_on_yards(task, 6, [](const Standoff& field, const Agent& agent) {
            CHECK_FALSE(field.shows(agent, field.enemy));
        });
    }
}

TEST_CASE("a firing position has the target in range, and a shot at it", "[tactics]") {
    const AgentTask task = bt::reactive_sequence(
        tasks::find_firing_position("@hostile", {.range = 10}),
        bt::sequence(tasks::lean_out("@hostile", tasks::emit("shot")), bt::wait(100)));
    check_on_yards(task, 3, [](const Standoff& field, const Agent& agent) {
        CHECK(field.distance(agent, field.enemy) <= 10.3F);
        CHECK(field.count("shot") >= 3);
        CHECK(has_clear_view(field.sim.world(), *agent.chosen_spot(), field.enemy));
    });
}

TEST_CASE("a flanker ends at the target's side or back", "[tactics]") {
    check_on_yards(tasks::flank("@hostile", {.range = 12}), 2,
                   [](const Standoff& field, const Agent& agent) {
                       const glm::vec3 offset = *agent.chosen_spot() - field.enemy;
                       CHECK(-math::direction_of(offset).x <= 0.501F);
                       CHECK(math::length(offset) <= 12);
                       CHECK(has_clear_view(field.sim.world(), *agent.chosen_spot(), field.enemy));
                   });
}

TEST_CASE("an agent gets to a spot round one enemy while reports of others come in", "[tactics]") {
    const AgentTask task = GENERATE(tasks::flank("@hostile", {.range = 8}),
                                    tasks::find_firing_position("@hostile", {.range = 8}));
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(60, 30));
    const Agent agent = field.enlist(tactician(task), {30, 15, 0});
    const std::array enemies{field.add_enemy({4, 15, 0}), field.add_enemy({56, 15, 0}, {-1, 0, 0})};
    for (std::size_t report = 0; report < 6; ++report) {
        field.tell_of(enemies[report % 2]);
        field.run(3);
    }
    CHECK(field.is_on_spot(agent));
    CHECK(field.distance(agent, {30, 15, 0}) > 17);
}

TEST_CASE("with none in sight, the target is the nearest of those reported lately", "[tactics]") {
    const float age = GENERATE(1.0F, 3.0F);
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(60, 30));
    const AgentTask task =
        bt::sequence(bt::wait(4), tasks::find_firing_position("@hostile", {.range = 8}));
    const Agent agent = field.enlist(tactician(task), {29, 15, 0});
    const EntityId nearer = field.add_enemy({2, 15, 0});
    const EntityId farther = field.add_enemy({59, 15, 0}, {-1, 0, 0});
    field.run(3.8F - age);
    field.tell_of(nearer);
    field.run(age);
    field.tell_of(farther);
    field.run(1);
    REQUIRE(agent.chosen_spot());
    CHECK((agent.chosen_spot()->x < 29) == (age < 2));
}

TEST_CASE("an agent keeps its distance from a target that comes and goes", "[tactics]") {
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(60, 30));
    const Agent agent =
        field.enlist(tactician(tasks::keep_distance("@hostile", 5, 9)), {30, 15, 0});
    glm::vec3 enemy(37, 15, 0);
    const EntityId id = field.add_enemy(enemy);
    field.run(1);
    CHECK(field.distance(agent, {30, 15, 0}) < 0.8F);
    for (int tick = 0; tick < 400; ++tick) {
        enemy.x += tick < 150 ? -0.06F : 0.06F;
        field.sim.world().move(id, enemy).value();
        field.tell_of(id);
        field.tick();
        REQUIRE(field.distance(agent, enemy) == Approx(7).margin(3));
    }
}

TEST_CASE("those who surround a target spread evenly round it", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    const int count = GENERATE(2, 3, 6);
    Battlefield field(ground, open_grid(30, 30));
    for (int i = 0; i < count; ++i) {
        field.enlist(tactician(tasks::surround("@hostile", 4)), {2, 12 + i, 0});
    }
    const glm::vec3 enemy(15, 15, 0);
    field.add_enemy(enemy);
    field.run(12);
    CAPTURE(ground, count);
    for (const Agent& agent : field.sim.agents()) {
        CHECK(field.distance(agent, enemy) == Approx(4).margin(0.4));
    }
    CHECK(least_spacing(field) > 0.8F * 8 * std::sin(math::pi / static_cast<float>(count)));
}

TEST_CASE("an agent leaves cover that it knows to be flanked, and only then", "[tactics]") {
    for (const Ground ground : both_grounds) {
        Grid grid = open_grid(30, 20);
        wall_in(grid, {14, 8}, {15, 11});
        Battlefield field(ground, grid);
        const Agent agent = field.enlist(tactician(tasks::take_cover()), {10.5F, 10.5F, 0});
        const EntityId enemy = field.add_enemy({27.5F, 10.5F, 0});
        field.run(4);
        REQUIRE(field.is_on_spot(agent));
        const glm::vec3 first = field.position_of(agent);

        const glm::vec3 behind(2.5F, 10.5F, 0);
        field.sim.world().move(enemy, behind).value();
        field.run(3);
        CHECK(field.position_of(agent) == first);

        field.tell_of(enemy);
        field.run(5);
        CHECK(field.is_on_spot(agent));
        CHECK_FALSE(field.shows(agent, behind));
    }
}

TEST_CASE("an agent takes cover from a shot that it only heard or felt", "[tactics]") {
    const bool is_hit = GENERATE(false, true);
    Grid grid = open_grid(30, 20);
    wall_in(grid, {12, 4}, {13, 7});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    const Agent agent = field.enlist(
        tactician(tasks::take_cover()).hearing({.radius = 30}).stimuli(), {10.5F, 10.5F, 0});
    const glm::vec3 muzzle(25.5F, 10.5F, 0);
    const EntityId enemy = field.sim.world().add(person(muzzle, red_team)).value();
    field.run(1);
    CHECK_FALSE(agent.chosen_spot());
    if (is_hit) {
        agent.damage(10, enemy).value();
    } else {
        field.sim.world().emit_sound({.position = muzzle, .maker = enemy}).value();
    }
    field.run(4);
    CHECK(field.is_on_spot(agent));
    CHECK_FALSE(field.shows(agent, muzzle));
}

TEST_CASE("with more agents than spots, the rest fall back until one is free", "[tactics]") {
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(20, 20));
    const glm::vec3 nest(10.5F, 10.5F, 0);
    field.sim.world().set_spots(std::array{MarkedSpot{nest, {"nest"}}}).value();
    const AgentTask task = bt::reactive_selector(
        tasks::move_to_best(PositionQuery("nest").from(where::marked("nest", 30))), bt::wait(99));
    const Agent first = field.enlist(tactician(task), {5.5F, 10.5F, 0});
    const Agent second = field.enlist(tactician(task), {15.5F, 10.5F, 0});
    field.run(4);
    CHECK(field.distance(first, nest) < 0.3F);
    CHECK(field.distance(second, nest) > 4.5F);
    field.sim.remove(first).value();
    field.run(4);
    CHECK(field.distance(second, nest) < 0.3F);
}

TEST_CASE("a query ranges over the things that an agent remembers, and no others", "[tactics]") {
    Battlefield field(GENERATE(from_range(both_grounds)), open_grid(20, 20));
    BlackboardLayout layout;
    const Key<glm::vec3> found = layout.add<glm::vec3>("found");
    const PositionQuery query = PositionQuery("medkit")
                                    .from(where::remembered("medkit", 30))
                                    .consider(where::path_length(), Curve::falloff(5));
    const Agent agent = field.enlist(
        tactician(tasks::find_position(query, found)).blackboard(layout), {2.5F, 2.5F, 0});
    field.tick();
    field.add({3.5F, 2.5F, 0}, {"medkit"});
    field.tell_of(field.add({15.5F, 15.5F, 0}, {"medkit"}));
    field.tell_of(field.add({9.5F, 2.5F, 0}, {"medkit"}));
    field.tell_of(field.add({5.5F, 2.5F, 0}, {"stone"}));
    field.run(0.5F);
    CHECK(agent.get(found) == glm::vec3(9.5F, 2.5F, 0));
    CHECK_FALSE(agent.chosen_spot());
}

TEST_CASE("an agent that is pushed out of its cover goes back", "[tactics]") {
    Grid grid = open_grid(30, 20);
    wall_in(grid, {14, 10}, {14, 11});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    const Agent agent = field.enlist(tactician(tasks::take_cover()), {10.5F, 10.5F, 0});
    field.add_enemy({27.5F, 11, 0});
    field.run(3);
    for (const glm::vec3 push : {glm::vec3(0, -0.06F, 0), {-0.05F, 0, 0}, {0, 0.1F, 0}}) {
        for (int tick = 0; tick < 9; ++tick) {
            field.sim.world().move(agent.id(), field.position_of(agent) + push).value();
            field.tick();
        }
        field.run(2);
        CHECK(field.is_on_spot(agent));
    }
}
