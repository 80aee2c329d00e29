// When a guard's stock tasks begin, go on and give way, as its senses tell it more.

#include "support/soldiers.hpp"

#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;
using namespace wits::tasks;

namespace {

/// It reports "at ease" whenever it has nothing to do.
ArchetypeBuilder sentry_that(const AgentTask& fights) {
    return ArchetypeBuilder()
        .sight({.range = 25})
        .hearing({.radius = 15, .muffling = 0.9F})
        .awareness()
        .stimuli()
        .radio()
        .movement({.speed = 3})
        .behavior(bt::reactive_selector(fights, turn_to("damaged"), search_for("@hostile"),
                                        investigate("@stranger"), emit("at ease")));
}

ArchetypeBuilder sentry() { return sentry_that(watch("@hostile")); }

template <class Targets>
ArchetypeBuilder stalker(const Targets& prey) {
    return walker(
               utility::choose(utility::option("hunt", move_to_target({.reach = 1})).for_each(prey),
                               utility::option("rest", emit("at ease"))))
        .sight({.range = 25});
}

/// A stage on which blue and red are at war.
struct War : Stage {
    explicit War(const SimulationSettings& settings = {}) : Stage(settings) {
        declare_war(sim.world());
    }

    EntityId add_person(glm::vec3 position, std::uint32_t team = red_team) {
        return sim.world().add(person(position, team)).value();
    }

    void sound_from(EntityId maker, Tag tag, float loudness = 5) {
        sim.world().emit_sound({sim.world().find(maker)->position, {tag}, loudness, maker}).value();
    }
};

} // namespace

TEST_CASE("peace calls off a search and an investigation", "[perception]") {
    War war;
    war.spawn(sentry(), person({0, 0, 0}, blue_team));
    const bool was_seen = GENERATE(true, false);
    const EntityId enemy = war.add_person({was_seen ? 20 : -30, 0, 0});
    if (was_seen) {
        war.run(2);
        war.sim.world().move(enemy, {99, 0, 0}).value();
    } else {
        war.sound_from(enemy, "shot");
    }
    war.run(0.2F);
    REQUIRE_FALSE(war.run_until("at ease", 1));
    war.sim.world().set_attitude(blue_team, red_team, Attitude::ally).value();
    CHECK(war.run_until("at ease", 0.2F));
}

TEST_CASE("word that a place is searched turns back one who is on the way", "[perception]") {
    War war;
    const AgentTask reports =
        bt::selector(bt::sequence(sees("@hostile"), radio_report("@hostile")),
                     bt::sequence(search_for("@hostile"), radio_report("@hostile")));
    war.spawn(sentry().behavior(reports), person({0, 0, 0}, blue_team));
    const Agent reserve = war.spawn(sentry(), person({-50, 0, 0}, blue_team));
    const EntityId enemy = war.add_person({5, 0, 0});
    war.run(2);
    war.sim.world().remove(enemy).value();
    REQUIRE(war.run_until("at ease", 7));
    war.run(5);
    CHECK(war.distance(reserve, {-50, 0, 0}) > 10);
    CHECK(war.distance(reserve, {5, 0, 0}) > 30);
}

TEST_CASE("a guard makes out a suspect before it takes a way that leads elsewhere",
          "[perception]") {
    Grid moat = open_grid(20, 30);
    for (int y = 0; y < 28; ++y) {
        moat.set({5, y}, {.walkable = false}).value();
    }
    for (int x = 1; x < 5; ++x) {
        moat.set({x, 4}, {.walkable = false}).value();
    }
    Arena arena(GENERATE(from_range(both_grounds)), moat);
    declare_war(arena.sim.world());
    const float interval = GENERATE(0.0F, 0.25F);
    arena.spawn(sentry_that(sees("@hostile"))
                    .sight({.range = 25, .interval = interval})
                    .awareness({.rise_time = 3})
                    .decision_interval(interval),
                person({4.5F, 2.5F, 0}, blue_team));
    arena.sim.world().add(person({16.5F, 2.5F, 0}, red_team)).value();
    CHECK(arena.run_until(events::alert, 3));
}

TEST_CASE("watch looks at a suspect too", "[perception]") {
    War war;
    const Agent guard =
        war.spawn(sentry().awareness({.rise_time = 9}), person({0, 0, 0}, blue_team));
    war.add_person({10, 10, 0});
    REQUIRE(war.run_until(events::suspicious, 9));
    war.run(0.5F);
    REQUIRE(war.count(events::alert) == 0);
    CHECK(guard.intent().gaze.y > 0.65F);
    CHECK(war.distance(guard, {0, 0, 0}) == 0);
}

TEST_CASE("a bystander in view accounts for its steps, but not for a scream or a thrown bottle",
          "[perception]") {
    const auto distance_walked = [](const char* wanted, std::uint32_t team, Tag sound) {
        War war;
        const Agent guard =
            war.spawn(sentry().behavior(investigate(wanted)), person({0, 0, 0}, blue_team));
        const EntityId maker = war.add_person({8, 0, 0}, team);
        war.run(3);
        for (int i = 0; i < 6; ++i) {
            war.sound_from(maker, sound);
            war.run(0.5F);
        }
        return war.distance(guard, {0, 0, 0});
    };
    CHECK(distance_walked("@stranger", 3, "step") == 0);
    CHECK(distance_walked("scream", 3, "scream") > 6);
    CHECK(distance_walked("@stranger", 0, "crash") > 6);
}

TEST_CASE("a guard looks once at a bystander behind it, and then ignores those steps",
          "[perception]") {
    War war;
    const AgentTask duty = bt::reactive_selector(investigate("@stranger"), move_to({-4, 0, 0}));
    const Agent guard = war.spawn(walker(duty).sight({.range = 20}).hearing({.radius = 20}),
                                  person({-4, 0, 0}, blue_team));
    const EntityId guest = war.add_person({-12, 0, 0}, GENERATE(0U, 3U));
    const auto walk_on_the_spot = [&](int steps) {
        float farthest = 0;
        for (int i = 0; i < steps; ++i) {
            war.sound_from(guest, "step");
            war.run(i % 20 == 19 ? 3.0F : 0.4F);
            farthest = std::max(farthest, war.distance(guard, {-4, 0, 0}));
        }
        return farthest;
    };
    walk_on_the_spot(19);
    war.run(1);
    CHECK(walk_on_the_spot(22) < 0.2F);

    war.sound_from(guest, "crash");
    war.run(0.4F);
    CHECK(guard.body()->facing.x < 0.99F);
}

TEST_CASE("a guard says so when it turns round and finds that a bystander made the sound",
          "[perception]") {
    War war;
    const AgentTask duty = bt::sequence(bt::wait(0.5F), investigate("@stranger"), bt::wait(99));
    const Agent guard = war.spawn(walker(duty).sight({.range = 20}).hearing({.radius = 20}),
                                  person({0, 0, 0}, blue_team));
    guard.set_tracing(true).value();
    war.sound_from(war.add_person({-8, 0, 0}, 3), "step");
    war.run(3);
    CHECK(has(guard.explain().last_change.value().cause, "a bystander made the sound"));
    CHECK(war.distance(guard, {-8, 0, 0}) > 5);
}

TEST_CASE("a search for somebody accounts for their earlier steps, on any team or none",
          "[perception]") {
    War war;
    const AgentTask hunt = bt::reactive_selector(watch("soldier"), search_for("soldier"),
                                                 bt::sequence(investigate(), emit("looked")));
    war.spawn(walker(hunt).sight({.range = 20}).hearing({.radius = 20}), person({}, blue_team));
    const EntityId thief = war.add_person({9, 3, 0}, GENERATE(0U, 3U));
    war.run(1);
    war.sound_from(thief, "step");
    war.run(1);
    war.sim.world().move(thief, {4, -2, 0}).value();
    war.run(1);
    war.sim.world().remove(thief).value();
    CHECK(!war.run_until("looked", 20));
    CHECK(war.count(events::heard) == 1);
}

TEST_CASE("an event can be about the nearest thing in sight", "[perception]") {
    War war;
    war.spawn(ArchetypeBuilder().sight({.range = 20}).behavior(emit("caught", "soldier")));
    CHECK(!war.run_until("caught", 1));
    const EntityId thief = war.add_person({4, 0, 0});
    REQUIRE(war.run_until("caught", 1));
    CHECK(war.events.back().subject == thief);
    CHECK(war.events.back().position == glm::vec3(4, 0, 0));
}

TEST_CASE("a task that finds nothing in sight says if its filter is not listed", "[perception]") {
    const auto reason_of = [](const AgentTask& task) {
        War war;
        const Agent guard = war.spawn(ArchetypeBuilder()
                                          .sight({.range = 20, .notices = {"player", "@hostile"}})
                                          .talk({.range = 5})
                                          .behavior(task));
        guard.set_tracing(true).value();
        war.run(1);
        return to_string(guard.explain());
    };
    CHECK(reason_of(sees("loot")).find("notices") != std::string::npos);
    CHECK(reason_of(talk_to("@ally")).find("notices") != std::string::npos);
    CHECK(reason_of(sees("player@hostile")).find("notices") == std::string::npos);
}

TEST_CASE("a fight that a guard has watched leaves it no hits or shots to look into",
          "[perception]") {
    War war;
    const Agent guard = war.spawn(sentry(), person({0, 0, 0}, blue_team));
    const EntityId enemy = war.add_person({9, 0, 0});
    war.run(2);
    war.sound_from(enemy, "shot");
    guard.damage(1, enemy).value();
    war.run(2);
    SECTION("the enemy falls") {
        war.sim.world().set_team(enemy, 0).value();
        CHECK(war.run_until("at ease", 0.2F));
    }
    SECTION("the enemy gets away, and one search is enough") {
        war.sim.world().remove(enemy).value();
        war.run(1);
        CHECK(war.distance(guard, {0, 0, 0}) > 2);
        CHECK(war.run_until("at ease", 4.8F));
    }
}

TEST_CASE("a guard under steady fire turns once, and then closes in", "[perception]") {
    War war;
    const Agent guard = war.spawn(sentry(), person({0, 0, 0}, blue_team));
    const EntityId sniper = war.add_person({-60, 0, 0});
    const float pause = GENERATE(0.5F, 1.0F, 2.5F);
    while (war.sim.now() < 9.9) {
        guard.damage(1, sniper).value();
        war.sound_from(sniper, "shot");
        war.run(pause);
    }
    CHECK(war.position_of(guard).x < -3 * (10 - 2.5F));
}

TEST_CASE("two far shooters behind corners do not make a guard zigzag", "[perception]") {
    Grid block = open_grid(60, 40);
    for (int y = 15; y < 25; ++y) {
        for (int x = 12; x < 48; ++x) {
            block.set({x, y}, {.walkable = false, .opaque = true}).value();
        }
    }
    War war({.seed = GENERATE(1U, 2U, 3U)});
    war.sim.world().set_grid(block);
    const Agent guard = war.spawn(sentry(), person({30, 3, 0}, blue_team));
    const std::array shooters{war.add_person({10, 36, 0}), war.add_person({50, 36, 0})};
    for (std::size_t i = 0; i < 12; ++i) {
        war.sound_from(shooters[i % 2], "shot", 6);
        war.run(0.5F);
    }
    CHECK(std::abs(war.position_of(guard).x - 30) > 13);
}

TEST_CASE("an option goes on after an enemy who ducks behind cover", "[perception]") {
    War war;
    war.sim.world().set_walls(std::array{Wall{{11.5F, -1, 0}, {11.5F, 1, 0}, 1.1F}});
    const bool remembers = GENERATE(true, false);
    const Agent hunter = war.spawn(remembers ? stalker(inputs::each_remembered("@hostile"))
                                             : stalker(inputs::each_in_sight("@hostile")),
                                   person({0, 0, 0}, blue_team));
    const EntityId enemy = war.add_person({12, 0, 0});
    war.run(1);
    war.sim.world().set_height(enemy, 0.9F).value();
    REQUIRE(war.run_until(events::lost, 0.2F));
    CHECK_FALSE(war.run_until("at ease", 7));
    CHECK(war.distance(hunter, {12, 0, 0}) < 1.5F);
}

TEST_CASE("an option gives up where a runner was last seen", "[perception]") {
    War war;
    const Agent hunter =
        war.spawn(stalker(inputs::each_remembered("@hostile")), person({0, 0, 0}, blue_team));
    const EntityId enemy = war.add_person({8, 0, 0});
    war.sim.world().set_velocity(enemy, {3, 0, 0}).value();
    war.run(0.5F);
    war.sim.world().remove(enemy).value();
    REQUIRE(war.run_until("at ease", 5));
    CHECK(war.distance(hunter, {8, 0, 0}) < 1.1F);
}

TEST_CASE("an option keeps a runner who is in reach and so far only suspected", "[perception]") {
    War war;
    const AgentTask aims = utility::choose(utility::option("aim", move_to_target({.reach = 20}))
                                               .for_each(inputs::each_remembered("@hostile")),
                                           utility::option("rest", emit("at ease")));
    war.spawn(walker(aims).sight({.range = 25, .interval = 0.5F}).awareness({.rise_time = 20}),
              person({0, 0, 0}, blue_team));
    war.sim.world().set_velocity(war.add_person({8, 0, 0}), {1, 0, 0}).value();
    REQUIRE(war.run_until(events::suspicious, 9));
    CHECK_FALSE(war.run_until("at ease", 2));
    CHECK(war.count(events::alert) == 0);
}
