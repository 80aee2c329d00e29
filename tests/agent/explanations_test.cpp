// An agent's explanation goes back from the condition to what it sensed.

#include "support/stage.hpp"

#include <wits/agent/inputs.hpp>
#include <wits/agent/tactics.hpp>
#include <wits/debug/describe.hpp>
#include <wits/decide/explanation.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;

namespace {

Agent watcher(Stage& stage, const AgentTask& behavior) {
    const Agent agent = stage.spawn(ArchetypeBuilder("watcher")
                                        .sight({.range = 10, .field_of_view = degrees(360)})
                                        .hearing({.radius = 10})
                                        .tag_names({"thief"})
                                        .stimuli()
                                        .coordination()
                                        .behavior(behavior));
    agent.set_tracing(true).value();
    return agent;
}

AgentTask reacting_to(const AgentTask& condition) {
    return bt::reactive_selector(bt::reactive_sequence(condition, bt::wait(99).named("react")),
                                 bt::wait(99).named("rest"));
}

ExplainedPercept percept_of(const Agent& agent) {
    return agent.explain().last_change.value().percept.value_or(ExplainedPercept{});
}

} // namespace

TEST_CASE("each decider traces a change back to the sighting, and to its loss", "[agent]") {
    const auto own = condition(
        "own", [](const AgentContext& self) { return self.nearest_visible("thief") != nullptr; });
    const AgentTask react = bt::wait(99).named("react");
    const AgentTask rest = bt::wait(99).named("rest");
    const std::vector<AgentTask> deciders{
        reacting_to(tasks::sees("thief")), reacting_to(own),
        fsm::machine(fsm::state(
            "machine", fsm::state("calm").run(rest).when(tasks::sees("thief"), "alert"),
            fsm::state("alert").run(react).when(bt::invert(tasks::sees("thief")), "calm"))),
        utility::choose(utility::option("react", react).consider(inputs::in_sight("thief")),
                        utility::option("rest", rest)
                            .consider(inputs::bucket(inputs::time_since_seen("ghost"), {1}))
                            .weight(0.3F))};
    for (const AgentTask& decider : deciders) {
        Stage stage;
        const Agent agent = watcher(stage, decider);
        stage.add({1, 0, 0}, {"cat"});
        stage.run(1);
        const EntityId thief = stage.add({5, 0, 0}, {"thief", "person"});
        stage.run(1);
        INFO(to_string(agent.explain()));
        CHECK(agent.explain().last_change->started.ends_with("react"));
        CHECK(percept_of(agent).sensed == "saw");
        CHECK(percept_of(agent).subject == thief);
        CHECK(percept_of(agent).time == agent.tracks().back().first_seen);
        CHECK(has(describe(*agent.explain().last_change, agent), "because it saw the thief at 1."));
        CHECK(has(describe(*agent.explain().last_change, agent, [](EntityId) { return "Max"; }),
                  "because it saw Max at"));

        REQUIRE(stage.sim.world().move(thief, {50, 0, 0}));
        stage.run(1);
        CHECK(agent.explain().last_change->started.ends_with("rest"));
        CHECK(percept_of(agent).sensed == "last sensed");
        CHECK(percept_of(agent).subject == thief);
    }
}

TEST_CASE("a sound, a stimulus, a message and an event are percepts too", "[agent]") {
    Stage stage;
    const Agent listener = watcher(stage, reacting_to(tasks::heard("creak")));
    const Agent victim = watcher(stage, reacting_to(tasks::felt("damaged")));
    const Agent reader = watcher(stage, reacting_to(tasks::received("help")));
    const Agent machine =
        watcher(stage, fsm::machine(fsm::state("machine", fsm::state("calm").on("alarm", "alert"),
                                               fsm::state("alert"))));
    stage.run(1);
    REQUIRE(stage.sim.world().emit_sound({.position = {1, 0, 0}, .tags = {"creak"}}));
    REQUIRE(victim.feel({.kind = events::damaged}));
    REQUIRE(reader.send({"help"}));
    REQUIRE(machine.send({"alarm"}));
    stage.run(1);
    const auto story = [](const Agent& agent) { return to_string(*agent.explain().last_change); };
    CHECK(has(story(listener), "because it heard the sound creak at 1."));
    CHECK(has(story(victim), "because it felt the stimulus damaged at 1."));
    CHECK(has(story(reader), "because it got the message help at 1."));
    CHECK(has(story(machine), "because it got the event alarm at 1."));
}

TEST_CASE("what a condition saw all along is not blamed for its change", "[agent]") {
    const bool looks_first = GENERATE(true, false);
    const auto late = condition("late", [=](const AgentContext& self) {
        const auto sees = [&] { return self.nearest_visible("thief") != nullptr; };
        return looks_first ? sees() && self.now() > 2 : self.now() > 2 && sees();
    });
    Stage stage;
    const Agent agent = watcher(stage, reacting_to(late));
    stage.add({5, 0, 0}, {"thief"});
    stage.run(3);
    CHECK(agent.explain().last_change->trigger.ends_with("late"));
    CHECK(!agent.explain().last_change->percept);
}

TEST_CASE("of two things that a condition needs, the one that came last is the percept",
          "[agent]") {
    const auto both = condition("both", [](const AgentContext& self) {
        return self.nearest_visible("thief") != nullptr && self.nearest_visible("dog") != nullptr;
    });
    const bool is_thief_first = GENERATE(true, false);
    Stage stage;
    const Agent agent = watcher(stage, reacting_to(both));
    stage.add({5, 0, 0}, {is_thief_first ? "thief" : "dog"});
    stage.run(1);
    const EntityId last = stage.add({0, 5, 0}, {is_thief_first ? "dog" : "thief"});
    stage.run(1);
    CHECK(percept_of(agent).subject == last);
}

TEST_CASE("stock tasks that need no condition in front give their percepts", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(grid_from({"........", "...@....", "...@....", "........"}));
    const auto with = [&](const AgentTask& task) {
        const Agent agent = stage.spawn(walker(bt::reactive_selector(task, bt::wait(99)))
                                            .sight({.range = 10, .field_of_view = degrees(360)})
                                            .hearing({.radius = 20})
                                            .tactics(),
                                        {.position = {0.5F, 0.5F, 0}});
        agent.set_tracing(true).value();
        return agent;
    };
    const Agent curious = with(tasks::investigate("creak"));
    const Agent soldier = with(tasks::take_cover("thief"));
    stage.run(1);
    REQUIRE(stage.sim.world().emit_sound({.position = {7.5F, 0.5F, 0}, .tags = {"creak"}}));
    const EntityId thief = stage.add({7.5F, 0.5F, 0}, {"thief"});
    stage.run(0.3F);
    INFO(to_string(curious.explain()) << to_string(soldier.explain()));
    CHECK(percept_of(curious).tags == std::vector<std::string>{"creak"});
    CHECK(percept_of(soldier).subject == thief);
}

TEST_CASE("a utility option that turns to a new thing says when it first saw that", "[agent]") {
    Stage stage;
    const Agent agent = watcher(
        stage, utility::choose(utility::option("stare", bt::wait(99))
                                   .for_each(inputs::each_in_sight("food"))
                                   .consider(inputs::distance_to_target(), Curve::falloff(3))));
    stage.add({9, 0, 0}, {"food"});
    stage.run(1);
    const EntityId nearer = stage.add({1, 0, 0}, {"food"});
    stage.run(1);
    INFO(to_string(agent.explain()));
    CHECK(percept_of(agent).sensed == "first saw");
    CHECK(percept_of(agent).subject == nearer);
}

TEST_CASE("an explanation shows the claims that an agent holds and waits for", "[agent]") {
    Stage stage;
    const auto worker = ArchetypeBuilder("worker").coordination().tag_names({"bench"}).behavior(
        tasks::claiming(Claim{.name = "bench"}, bt::wait(2).named("work")));
    const Agent first = stage.spawn(worker);
    const Agent second = stage.spawn(worker);
    const Agent third = stage.spawn(worker);
    REQUIRE(second.set_tracing(true));
    stage.run(1);
    CHECK(has(to_string(first.explain()), "Holds the claim 'bench'"));
    CHECK(has(to_string(third.explain()), "Waits for the claim 'bench', with 2 ahead"));
    stage.run(2);
    CHECK(second.explain().claims.at(0).is_held);
    CHECK(second.explain().last_change->cause == "went on (before: another agent holds it)");
}

TEST_CASE("a task that takes a tick to get its claim still names what it took over from",
          "[agent]") {
    const AgentTask work = tasks::claiming(Claim{.name = "thief"}, bt::wait(99).named("arrest"));
    Stage stage;
    const Agent agent =
        watcher(stage, bt::reactive_selector(bt::reactive_sequence(tasks::sees("thief"), work),
                                             bt::wait(99).named("rest")));
    stage.run(1);
    const EntityId thief = stage.add({5, 0, 0}, {"thief"});
    stage.run(1);
    const ExplainedChange change = agent.explain().last_change.value();
    CHECK(change.started.ends_with("arrest"));
    CHECK(change.stopped.ends_with("rest"));
    CHECK(percept_of(agent).subject == thief);
}

TEST_CASE("the loss of a sighting names the one that was in sight, whatever others report",
          "[agent]") {
    const bool changes_sides = GENERATE(false, true);
    Stage stage;
    World& world = stage.sim.world();
    world.set_attitude(1, 2, Attitude::hostile).value();
    const Agent agent = watcher(stage, reacting_to(tasks::sees("@hostile")));
    world.set_team(agent.id(), 1).value();
    const EntityId nearby = world.add({.position = {5, 0, 0}, .team = 2}).value();
    const EntityId distant = world.add({.position = {50, 0, 0}, .team = 2}).value();
    stage.run(1);
    (changes_sides ? world.set_team(nearby, 0) : world.move(nearby, {0, 50, 0})).value();
    for (int tick = 0; tick < 20; ++tick) {
        agent.tell(distant, *world.find(distant)).value();
        stage.tick();
    }
    CHECK(agent.explain().last_change->started.ends_with("rest"));
    CHECK(percept_of(agent).subject == nearby);
    CHECK(percept_of(agent).finding == (changes_sides ? "is now neutral" : ""));
}

TEST_CASE("a running task that ends does not blame the latest of many sounds", "[agent]") {
    const auto listen = action("listen", [](AgentContext& self) {
        const bool is_noisy = self.latest_sound("creak") != nullptr;
        return is_noisy && self.now() > 1 ? TaskStatus::success : TaskStatus::running;
    });
    Stage stage;
    const Agent agent = watcher(stage, bt::sequence(listen, bt::wait(99).named("rest")));
    for (int tick = 0; tick < 30; ++tick) {
        REQUIRE(stage.sim.world().emit_sound({.position = {1, 0, 0}, .tags = {"creak"}}));
        stage.tick();
    }
    CHECK(agent.explain().last_change->trigger.ends_with("listen"));
    CHECK(!agent.explain().last_change->percept);
}
