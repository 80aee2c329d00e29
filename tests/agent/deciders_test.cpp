// The deciders inside an agent, on what it senses.

#include "support/stage.hpp"

#include <wits/decide/goap.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;

namespace {

ArchetypeBuilder looker(const AgentTask& behavior) {
    return walker(behavior).sight({.range = 10, .field_of_view = degrees(360)});
}

} // namespace

TEST_CASE("an agent's own events drive its machine", "[agent]") {
    const auto charge = [](AgentContext& self) { self.move_to({9, 0, 0}); };
    Stage stage;
    const Agent agent = stage.spawn(looker(
        fsm::machine(fsm::state("guard", fsm::state("walk").on_update(charge).on("seen", "freeze"),
                                fsm::state("freeze").on("lost", "walk")))));
    stage.run(1);
    CHECK(agent.intent().velocity.x == 2);
    const EntityId thief = stage.add({3, 3, 0}, {"thief"});
    stage.tick();
    CHECK(agent.explain().active.at(0) == "guard/freeze");
    CHECK(agent.intent().velocity.x < 2); // The order of the state that it left is withdrawn.
    stage.sim.world().remove(thief);
    stage.tick();
    CHECK(agent.explain().active.at(0) == "guard/walk");
}

TEST_CASE("gatherers score what they see, and claim one each", "[agent]") {
    const auto gather = tasks::claiming_target(bt::sequence(tasks::move_to_target(), bt::wait(100)),
                                               {.wait = false});
    const auto gatherer =
        looker(utility::choose(utility::option("gather", gather)
                                   .for_each(inputs::each_in_sight("berry"))
                                   .consider(inputs::distance_to_target(), Curve::falloff(5))))
            .coordination();
    Stage stage;
    stage.add({-6, 0, 0}, {"berry"});
    stage.add({3, 0, 0}, {"berry"});
    stage.add({1, 0, 0}, {"stone"});
    const Agent east = stage.spawn(gatherer);
    const Agent west = stage.spawn(gatherer, {.position = {-3, 0, 0}});
    stage.run(4);
    CHECK(stage.distance(east, {3, 0, 0}) < 0.2F);
    CHECK(stage.distance(west, {-6, 0, 0}) < 0.2F);
}

TEST_CASE("a planner's facts are what the agent believes", "[agent]") {
    const auto hunter =
        goap::planner(goap::fact("sees_prey", inputs::in_sight("prey")), goap::kept_fact("fed"),
                      goap::action("hunt", tasks::chase("prey"))
                          .needs(goap::is("sees_prey"))
                          .gives(goap::set("fed")),
                      goap::goal("eat", goap::is("fed")));
    Stage stage;
    const EntityId prey = stage.add({15, 0, 0}, {"prey"});
    const Agent agent = stage.spawn(looker(hunter));
    stage.run(2);
    CHECK(agent.explain().tasks[0].goals.at(0).unmet ==
          std::vector<std::string>{"fed", "sees_prey"});
    stage.sim.world().move(prey, {4, 0, 0});
    stage.run(5);
    CHECK(agent.explain().tasks[0].goals.at(0).status == GoalStatus::already_met);
    CHECK(stage.distance(agent, {4, 0, 0}) < 0.2F);
}

TEST_CASE("the stock inputs read senses, messages, claims and the blackboard", "[agent]") {
    BlackboardLayout layout;
    const auto ammo = layout.add<int>("ammo", 7);
    const auto option = utility::option("wait", bt::wait(9))
                            .consider(inputs::count_in_sight("rat"))
                            .consider(inputs::distance_to("rat"))
                            .consider(inputs::distance_to("cat"))
                            .consider(inputs::has_message("hello"))
                            .consider(inputs::holds({.name = "post"}))
                            .consider(inputs::value("ammo", ammo));
    Stage stage;
    stage.add({3, 4, 0}, {"rat"});
    stage.add({6, 0, 0}, {"rat"});
    const Agent agent =
        stage.spawn(looker(utility::choose(option)).coordination().blackboard(layout));
    agent.set_tracing(true);
    agent.send({"hello"});
    stage.tick();
    const Explanation explanation = agent.explain();
    std::vector<float> values;
    for (const ExplainedConsideration& each : explanation.tasks[1].option->considerations) {
        values.push_back(each.input);
    }
    CHECK(values == std::vector<float>{2, 5, infinity, 1, 0, 7});

    CHECK_ERROR(walker(utility::choose(option)).build(), "count_in_sight(rat): needs sight");
    CHECK_ERROR(looker(utility::choose(option)).coordination().build(), "ammo: the key is not");
    CHECK_ERROR(looker(tasks::move_to_target()).build(), "needs a target");
}
