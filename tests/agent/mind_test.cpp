#include "support/minds.hpp"
#include "support/stage.hpp"

#include <wits/decide/utility.hpp>
#include <wits/mind/decider.hpp>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

AgentTask eating_mind() {
    return mind::decider(mind::behavior("eat", emit("eat")),
                         mind::approach(approach_target({.reach = 0.5F})));
}

ArchetypeBuilder hungry(const AgentTask& behavior) {
    return walker(behavior)
        .sight({.range = 10})
        .motives(learner().motives)
        .instincts({{"eat", {"bread"}, "hunger", -0.25F}})
        .learning();
}

} // namespace

TEST_CASE("an agent learns from what the host does about its events", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(hungry(eating_mind()).tag_names({"moldy"}));
    const EntityId bread = stage.add({5, 0, 0}, {"bread", "moldy"});
    REQUIRE(stage.run_until("eat", 5));
    CHECK(stage.events.back().subject == bread);
    CHECK(stage.distance(agent, {5, 0, 0}) < 0.6F);
    agent.mind()->change("pain", 0.5F);
    CHECK_FALSE(stage.run_until("eat", 5));
    CHECK(texts_of(*agent.mind(), LessonScope::example).at(0) ==
          "eat bread moldy: pain +0.5 (count 1, confidence 0.5)");
}

TEST_CASE("an agent goes to where it remembers food, and learns nothing if that is gone",
          "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(hungry(eating_mind()));
    agent.mind()->set_level("hunger", 0);
    stage.add({-1, 0, 0}, {"bread"});
    const EntityId seen = stage.add({6, 0, 0}, {"bread"});
    stage.run(1);
    stage.sim.world().remove(seen);
    agent.mind()->set_level("hunger", 0.5F);
    CHECK_FALSE(stage.run_until("eat", 18));
    CHECK(stage.distance(agent, {6, 0, 0}) < 0.6F);
    CHECK(agent.tracks().front().searched);
    CHECK(agent.mind()->lessons().empty());
}

TEST_CASE("an agent turns round to food at its back, and finds what only a probe recalls",
          "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(hungry(eating_mind())
                                        .sight({.range = 10, .close_range = 0})
                                        .memory({.track_duration = 1})
                                        .probes({.radius = 8, .remembers = {"bread"}}));
    agent.mind()->set_level("hunger", 0);
    stage.add({GENERATE(0.3F, 5.0F), 0, 0}, {"bread"});
    stage.run(3);
    stage.sim.world().set_facing(agent.id(), {-1, 0, 0});
    stage.run(3);
    REQUIRE(agent.tracks().empty());
    agent.mind()->set_level("hunger", 0.5F);
    CHECK(stage.run_until("eat", 5));
}

TEST_CASE("motives feed utility choices and goal priorities", "[agent]") {
    const auto by_utility =
        utility::choose(utility::option("eat", emit("eat")).consider(inputs::motive("hunger")),
                        utility::option("groan", emit("groan")).consider(inputs::motive("pain")));
    const auto by_goals =
        goap::planner(goap::kept_fact("fed"), goap::kept_fact("soothed"),
                      goap::action("eat", emit("eat")).gives(goap::set("fed")),
                      goap::action("groan", emit("groan")).gives(goap::set("soothed")),
                      goap::goal("feed", goap::is("fed")).priority(inputs::urgency("hunger")),
                      goap::goal("soothe", goap::is("soothed")).priority(inputs::urgency("pain")));
    const bool plans = GENERATE(false, true);
    const float pain = GENERATE(0.3F, 0.45F, 0.6F);
    Stage stage;
    stage.spawn(hungry(plans ? by_goals : by_utility)).mind()->set_level("pain", pain);
    stage.tick();
    // Pain weighs double, which only urgency takes into account.
    CHECK(stage.events.at(0).kind == Tag(pain > (plans ? 0.4F : 0.5F) ? "groan" : "eat"));
}

TEST_CASE("any decider can train the mind and ask it", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(hungry(utility::choose(
        utility::option("eat", trying("eat", bt::sequence(emit("eat"), bt::wait(1))))
            .for_each(inputs::each_in_sight())
            .consider(inputs::appeal("eat")))));
    stage.add({1, 0, 0}, {"door"});
    const EntityId bread = stage.add({3, 0, 0}, {"bread"});
    REQUIRE(stage.run_until("eat", 1));
    CHECK(stage.events.back().subject == bread);
    agent.mind()->change("hunger", -0.125F);
    stage.run(1.5F);
    CHECK(expected(*agent.mind(), "eat", {"bread"}, "hunger").change == (-0.125F - 0.25F) / 2);
}

TEST_CASE("what bears on a motive is remembered longer", "[agent]") {
    Stage stage;
    const float motives = GENERATE(0.0F, 1.0F);
    const Agent agent = stage.spawn(
        hungry(bt::wait(99)).memory({.track_duration = 2}).forgetting({.motives = motives}));
    stage.add({3, 0, 0}, {"door"});
    stage.add({4, 0, 0}, {"bread"});
    stage.run(1);
    stage.sim.world().set_facing(agent.id(), {-1, 0, 0});
    stage.run(8); // The bread lasts 2 * (1 + 1.09)^2 = 8.8 seconds.
    CHECK(agent.tracks().size() == (motives > 0 ? 1 : 0));
    stage.run(1);
    CHECK(agent.tracks().empty());
}

TEST_CASE("agents teach each other by talking, with the listener's trust", "[agent]") {
    Stage stage;
    const Agent teacher = stage.spawn(hungry(talk_to()).talk({.range = 5}));
    const Agent pupil = stage.spawn(
        hungry(bt::wait(9)).talk({.range = 5}).learning({.trust = 0.75F}), {.position = {2, 0, 0}});
    try_out(*teacher.mind(), "touch", {"fire"}, 0, 0.5F);
    stage.run(1);
    CHECK(expected(*pupil.mind(), "touch", {"fire"}, "pain").chance == 0.75F);
}

TEST_CASE("an archetype names what its mind lacks", "[agent]") {
    const auto thirsty =
        utility::choose(utility::option("drink", emit("drink")).consider(inputs::motive("thirst")));
    CHECK_ERROR(walker(eating_mind()).build(), "mind: needs motives");
    CHECK_ERROR(walker(emit("a")).learning().build(), "need motives");
    CHECK_ERROR(hungry(thirsty).build(), "motive(thirst): the archetype has no such motive");
    CHECK_ERROR(hungry(emit("a")).motives({{"pain"}}).build(),
                "archetype 'walker': instinct 'eat bread'");
    CHECK(Agent().mind() == nullptr);
}

TEST_CASE("one trial's outcome is not put down to the next", "[agent]") {
    Stage stage;
    const Agent agent =
        stage.spawn(ArchetypeBuilder()
                        .motives({{.name = "hunger", .level = 0.9F}})
                        .learning()
                        .behavior(bt::sequence(tasks::trying("eat", tasks::emit("eat")),
                                               tasks::trying("rest", bt::wait(1)), bt::wait(99))));
    REQUIRE(stage.run_until("eat", 1));
    agent.mind()->change("hunger", -0.25F);
    stage.run(2);
    CHECK(agent.mind()->appraise("eat", {}).motives[0].change == -0.25F);
    CHECK(agent.mind()->appraise("rest", {}).motives[0].basis == Basis::experience);
    CHECK(agent.mind()->appraise("rest", {}).motives[0].change == 0);
}
