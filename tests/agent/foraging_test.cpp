// Whole agents that have to live on what they learn, with default settings.

#include "support/meadow.hpp"
#include "support/minds.hpp"
#include "support/stage.hpp"

#include <wits/decide/utility.hpp>

#include <map>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

AgentTask slow_bite() { return bt::sequence(bt::wait(1), emit("eat")); }

ArchetypeBuilder grazer(const AgentTask& behavior) {
    return ArchetypeBuilder("grazer")
        .sight({.range = 20})
        .movement({.speed = 2})
        .motives({{.name = "hunger", .level = 0.5F, .drift = 0.005F, .toward = 1},
                  {"pain", MotiveKind::signed_level, 0, 2, 0.05F}})
        .learning()
        .behavior(behavior);
}

ArchetypeBuilder grazer() {
    return grazer(mind::decider(mind::behavior("eat", slow_bite()),
                                mind::approach(approach_target({.reach = 1}))));
}

/// Calls `on_bite(agent, thing)` for each bite, and `each_tick()` after them.
template <class OnBite, class EachTick>
void graze(Simulation& sim, int seconds, OnBite on_bite, EachTick each_tick) {
    for (int tick = 0; tick < 5 * seconds; ++tick) {
        sim.update(0.2F).value();
        move_bodies(sim);
        for (const Agent& agent : sim.agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("eat")) {
                    on_bite(agent, event.subject);
                }
            }
        }
        each_tick();
    }
}

template <class OnBite>
void graze(Simulation& sim, int seconds, OnBite on_bite) {
    graze(sim, seconds, on_bite, [] {});
}

} // namespace

TEST_CASE("nobody starves beside a food that seldom works", "[agent]") {
    const bool by_utility = GENERATE(false, true);
    const AgentTask choice = utility::choose(utility::option("eat", trying("eat", slow_bite()))
                                                 .for_each(inputs::each_remembered())
                                                 .consider(inputs::appeal("eat")));
    const Archetype kind = (by_utility ? grazer(choice) : grazer()).build().value();
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Simulation sim({.seed = seed});
        Random random(seed);
        sim.world().add({.position = {1, 0, 0}, .tags = {"pond"}}).value();
        const Agent agent = sim.spawn(kind, {}).value();
        graze(sim, 600, [&](const Agent& /*eater*/, EntityId /*pond*/) {
            agent.mind()->change("hunger", random.chance(0.3F) ? -0.3F : 0);
        });
        CAPTURE(seed, by_utility);
        CHECK(agent.mind()->level("hunger") < 0.99F);
    }
}

TEST_CASE("what has always failed is tried ever more seldom, and hardly at all on a full stomach",
          "[agent]") {
    const bool has_food = GENERATE(false, true);
    Simulation sim;
    for (int i = 0; i < 3; ++i) {
        sim.world().add({.position = {2, i - 1, 0}, .tags = {"rock" + std::to_string(i)}}).value();
    }
    const EntityId far_thing = sim.world().add({.position = {6, 0, 0}, .tags = {"bread"}}).value();
    sim.spawn(grazer().motives(starter_motives()).build().value(), {}).value();
    std::array<int, 2> wasted{}; // By half hour.
    graze(sim, 3599, [&](const Agent& agent, EntityId thing) {
        if (has_food && thing == far_thing) {
            agent.mind()->change("hunger", -0.3F);
        } else {
            ++wasted.at(sim.now() < 1800 ? 0 : 1);
        }
    });
    CHECK(wasted[0] <= (has_food ? 6 : 4 * 28));
    CHECK(wasted[1] <= (has_food ? 0 : 4 * 4));
}

TEST_CASE("an agent goes back to a bush that was bare, even with its back to it", "[agent]") {
    Simulation sim;
    const EntityId bush = sim.world().add({.position = {3, 0, 0}, .tags = {"bush"}}).value();
    const Agent agent = sim.spawn(grazer().build().value(), {}).value();
    double first_meal_after = 0;
    graze(sim, 900, [&](const Agent& /*eater*/, EntityId thing) {
        if (thing == bush && (sim.now() < 400 || sim.now() > 520)) {
            agent.mind()->change("hunger", -0.25F);
            first_meal_after =
                first_meal_after == 0 && sim.now() > 520 ? sim.now() : first_meal_after;
        }
        sim.world().set_facing(agent.id(), {-1, 0, 0}).value();
    });
    CHECK(first_meal_after == Approx(580).margin(60));
    CHECK(agent.mind()->level("hunger") < 0.3F);
}

TEST_CASE("a late poison is given up after a few meals", "[agent]") {
    const float delay = GENERATE(5.0F, 30.0F, 60.0F);
    const float hunger = GENERATE(0.2F, 0.9F);
    Simulation sim;
    const EntityId mushroom =
        sim.world().add({.position = {2, 0, 0}, .tags = {"mushroom"}}).value();
    sim.world().add({.position = {5, 0, 0}, .tags = {"berry"}}).value();
    const Agent agent = sim.spawn(grazer().build().value(), {}).value();
    agent.mind()->set_level("hunger", hunger);
    std::vector<double> poisonings;
    std::size_t felt = 0;
    graze(
        sim, 1800,
        [&](const Agent& /*eater*/, EntityId thing) {
            agent.mind()->change("hunger", -0.2F);
            if (thing == mushroom) {
                poisonings.push_back(sim.now() + static_cast<double>(delay));
            }
        },
        [&] {
            for (; felt < poisonings.size() && poisonings[felt] <= sim.now(); ++felt) {
                agent.mind()->change("pain", 0.6F);
            }
        });
    CAPTURE(delay, hunger);
    CHECK(poisonings.size() <= 6);
    CHECK(agent.mind()->level("hunger") < 0.3F);
}

TEST_CASE("a thing that another takes first teaches nothing, and one that it ate itself does",
          "[agent]") {
    enum class Taken : std::uint8_t { removed, retagged, by_consequence };
    const Taken how = GENERATE(Taken::removed, Taken::retagged, Taken::by_consequence);
    const float stagger = GENERATE(0.0F, 0.4F); // With none, all bite in the same tick.
    ArchetypeBuilder builder =
        grazer().instincts({{"eat", {"berry"}, "hunger", -0.2F}}).tag_names({"husk"});
    if (how == Taken::by_consequence) {
        builder.consequences({{.behavior = "eat",
                               .tags = {"berry"},
                               .motive = "hunger",
                               .change = -0.2F,
                               .consumes = true}});
    }
    Simulation sim;
    std::vector<Agent> agents;
    agents.reserve(3);
    for (int i = 0; i < 3; ++i) {
        agents.push_back(sim.spawn(builder.build().value(),
                                   {.position = {-stagger * static_cast<float>(i), 0, 0}})
                             .value());
    }
    int meals = 0;
    for (int round = 0; round < 10; ++round) {
        const EntityId berry =
            sim.world().add({.position = {3 * (round + 1), 0, 0}, .tags = {"berry"}}).value();
        for (const Agent& agent : agents) {
            agent.mind()->set_level("hunger", 0.5F);
        }
        graze(sim, 5, [&](const Agent& agent, EntityId thing) {
            const Entity* entity = sim.world().find(thing);
            if (how != Taken::by_consequence && entity != nullptr &&
                entity->tags.contains("berry")) {
                agent.mind()->change("hunger", -0.2F);
                how == Taken::removed ? sim.world().remove(thing)
                                      : sim.world().set_tags(thing, {"husk"});
            }
        });
        for (const Agent& agent : agents) {
            meals += agent.mind()->level("hunger") < 0.5F ? 1 : 0;
        }
        CHECK(sim.world().contains(berry) == (how == Taken::retagged));
    }
    CHECK(meals == 10);
    for (const Agent& agent : agents) {
        CHECK(expected(*agent.mind(), "eat", {"berry"}, "hunger").chance == 1);
    }

    Simulation alone;
    const Agent agent = alone.spawn(grazer().build().value(), {}).value();
    alone.world().add({.position = {2, 0, 0}, .tags = {"bubble"}}).value();
    graze(alone, 5,
          [&](const Agent& /*eater*/, EntityId thing) { alone.world().remove(thing).value(); });
    CHECK(expected(*agent.mind(), "eat", {"bubble"}, "hunger").basis == Basis::experience);
}

TEST_CASE("lessons name a tag wherever the game has given its name", "[agent]") {
    Stage stage;
    const Agent agent =
        stage.spawn(grazer(trying("pick up", emit("eat"))).tag_names({"wild apple"}));
    stage.spawn(ArchetypeBuilder("other").tag_names({"pear"}));
    REQUIRE(stage.sim.world().add_tag_names({"plum"}));
    agent.mind()->begin_trial("pick up", {"wild apple", "pear", "plum", "quince"});
    agent.mind()->end_trial();
    agent.mind()->update(0);
    const Lesson lesson = agent.mind()->lessons().at(0);
    CHECK(lesson.behavior == "pick up");
    CHECK(lesson.tags.at(0).starts_with('#'));
    CHECK(std::vector(lesson.tags.begin() + 1, lesson.tags.end()) ==
          std::vector<std::string>{"pear", "plum", "wild apple"});
}

TEST_CASE("a forager's hour goes on the same from a save", "[agent]") {
    Meadow meadow(Meadow::any_plants(3), 3);
    for (int round = 0; round < 20; ++round) {
        for (int tick = 0; tick < 137; ++tick) {
            meadow.tick();
        }
        Simulation copy({.seed = 3});
        const Archetype kind = *meadow.agent.archetype();
        REQUIRE(copy.load(meadow.sim.save().value(), {.archetypes = {&kind, 1}})
                    .value()
                    .losses.empty());
        REQUIRE(copy.state_hash() == meadow.sim.state_hash());
    }
}
