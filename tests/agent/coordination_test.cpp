#include "support/stage.hpp"

#include <wits/decide/state_machine.hpp>

#include <algorithm>

using namespace wits;
using namespace testing;

namespace {

constexpr Claim workbench{.name = "workbench"};

ArchetypeBuilder colleague(const AgentTask& behavior) {
    return ArchetypeBuilder("colleague").coordination().behavior(behavior);
}

AgentTask use_bench(float seconds, const ClaimOptions& options = {}) {
    return tasks::claiming(workbench, bt::sequence(tasks::emit("start"), bt::wait(seconds)),
                           options);
}

ClaimStatus status_of(const Agent& agent) {
    return agent.claims().empty() ? ClaimStatus::none : agent.claims().front().status();
}

} // namespace

TEST_CASE("a claim passes on at the next tick when its holder stops or dies", "[agent]") {
    Stage stage;
    const auto worker = colleague(use_bench(100));
    const Agent first = stage.spawn(worker);
    const Agent second = stage.spawn(worker);
    stage.run(1);
    CHECK(status_of(first) == ClaimStatus::held);
    CHECK(status_of(second) == ClaimStatus::waiting);
    CHECK(stage.count("start") == 1);

    SECTION("removed") { REQUIRE(stage.sim.remove(first)); }
    SECTION("its entity is removed") { REQUIRE(stage.sim.world().remove(first.id())); }
    SECTION("stopped") { REQUIRE(first.stop()); }
    stage.tick();
    CHECK(status_of(second) == ClaimStatus::held);
    CHECK(stage.count("start") == 2);
}

TEST_CASE("a claim goes by longest wait and then id, in any update order", "[agent]") {
    const bool backward = GENERATE(false, true);
    Stage stage;
    std::vector<Agent> agents;
    for (const float delay : {0.5F, 0.0F, 0.25F, 0.0F}) {
        agents.push_back(stage.spawn(colleague(bt::sequence(bt::wait(delay), use_bench(1)))));
    }
    std::vector<std::size_t> turns;
    for (int tick = 0; tick < 180; ++tick) {
        stage.sim.publish(stage.dt);
        int holders = 0;
        for (std::size_t n = 0; n < agents.size(); ++n) {
            const std::size_t i = backward ? agents.size() - 1 - n : n;
            holders += status_of(agents[i]) == ClaimStatus::held ? 1 : 0;
            agents[i].update(stage.dt);
            if (!agents[i].events().empty()) {
                turns.push_back(i);
            }
        }
        REQUIRE(holders <= 1);
    }
    turns.resize(8);
    CHECK(turns == std::vector<std::size_t>{1, 3, 2, 0, 1, 3, 2, 0});
}

TEST_CASE("a claiming task releases on interruption, and need not wait", "[agent]") {
    Stage stage;
    const Agent holder = stage.spawn(colleague(
        bt::reactive_selector(bt::sequence(happened("alarm"), bt::wait(9)), use_bench(100))));
    stage.spawn(colleague(bt::selector(use_bench(100, {.wait = false}),
                                       bt::sequence(tasks::emit("busy"), bt::wait(1)))));
    stage.run(0.5F);
    CHECK(stage.count("busy") == 1);
    holder.send({"alarm"}).value();
    stage.run(1);
    CHECK(status_of(holder) == ClaimStatus::none);
    CHECK(stage.count("start") == 2);
}

TEST_CASE("claims are refused when empty or over capacity", "[agent]") {
    std::vector<ClaimStatus> answers;
    const auto ask = [&](AgentContext& self) {
        answers = {self.claim({}), self.claim(workbench), self.claim({self.id()}),
                   self.claim(workbench)};
    };
    Stage stage;
    stage.spawn(colleague(action("ask", ask)).coordination({.claims = 1}));
    stage.tick();
    CHECK(answers == std::vector{ClaimStatus::refused, ClaimStatus::asked, ClaimStatus::refused,
                                 ClaimStatus::asked});
    CHECK_ERROR(ArchetypeBuilder().behavior(use_bench(1)).build(), "needs coordination");
    CHECK_ERROR(colleague(tasks::claiming_target(bt::wait(1))).build(), "needs a target");
    CHECK_ERROR(colleague(bt::wait(1)).coordination({.messages = 4097}).build(), "at most 4096");
}

TEST_CASE("a message comes at the next publish, and stays until taken or old", "[agent]") {
    Stage stage;
    const Agent receiver = stage.spawn(colleague(bt::sequence(
        bt::wait(1), tasks::take_message("order"), tasks::emit("obey"), bt::wait(100))));
    const auto tell = [id = receiver.id()](AgentContext& self) {
        self.send(id, {.kind = "order", .value = 7}).value();
        self.send(id, {.kind = "gossip"}).value();
    };
    const Agent sender = stage.spawn(colleague(bt::sequence(tell, bt::wait(100))));
    stage.tick();
    CHECK(receiver.messages().empty());
    const Snapshot in_the_post = stage.sim.snapshot();
    stage.sim.remove(sender).value();
    stage.tick();
    REQUIRE(receiver.messages().size() == 2);
    CHECK(receiver.messages()[0].event.sender == sender.id());
    CHECK(receiver.messages()[0].event.value == 7);

    stage.sim.restore(in_the_post).value();
    stage.run(2);
    CHECK(stage.count("obey") == 1);
    CHECK(receiver.messages().size() == 1);
    stage.run(9);
    CHECK(receiver.messages().empty());
}

TEST_CASE("a broadcast reaches the team within its radius, and drives their machines", "[agent]") {
    BlackboardLayout layout;
    const auto spot = layout.add<glm::vec3>("spot");
    const auto helper =
        colleague(fsm::machine(
                      fsm::state("helper", fsm::state("idle").on("help", "rush"),
                                 fsm::state("rush").on_enter(tasks::take_message("help", spot)))))
            .blackboard(layout)
            .decision_interval(0.5F);
    Stage stage;
    const Agent ally = stage.spawn(helper, {.position = {5, 0, 0}});
    const Agent distant = stage.spawn(helper, {.position = {50, 0, 0}});
    const Agent enemy = stage.spawn(helper, {.position = {5, 0, 0}, .team = 1});
    const Agent caller =
        stage.spawn(colleague(bt::sequence(tasks::broadcast("help", 10), bt::wait(100))),
                    {.position = {1, 2, 0}});
    stage.run(1);
    CHECK(ally.explain().active.at(0) == "helper/rush");
    CHECK(ally.get(spot) == glm::vec3(1, 2, 0));
    CHECK(distant.explain().active.at(0) == "helper/idle");
    CHECK(enemy.explain().active.at(0) == "helper/idle");
    CHECK(caller.messages().empty());
}

TEST_CASE("the host learns when an agent cannot take an event", "[agent]") {
    Stage stage;
    const Agent deaf = stage.spawn(ArchetypeBuilder().behavior(bt::wait(1)));
    const Agent keeper = stage.spawn(ArchetypeBuilder().coordination({.messages = 2}));
    CHECK_ERROR(deaf.send({"hello"}), "no task listens");
    CHECK_ERROR(keeper.send({.kind = "hello", .value = infinity}), "infinite");
    for (const float value : {1.0F, 2.0F, 3.0F}) {
        CHECK(keeper.send({.kind = "hello", .value = value}));
    }
    CHECK(keeper.messages().front().event.value == 2);
}

TEST_CASE("a message can be looked at again and again, but taken only once", "[agent]") {
    Stage stage;
    const auto report = [](const AgentTask& task) {
        return bt::selector(bt::sequence(task, tasks::emit("yes")), tasks::emit("no"));
    };
    const Agent agent = stage.spawn(
        colleague(bt::sequence(report(tasks::received("gossip")), report(tasks::received("order")),
                               report(tasks::received()), report(tasks::take_message("order")),
                               report(tasks::take_message("order")), report(tasks::received()))));
    agent.send({"order"}).value();
    stage.tick();
    std::vector<Tag> answers(stage.events.size());
    std::transform(stage.events.begin(), stage.events.end(), answers.begin(),
                   [](const Event& event) { return event.kind; });
    CHECK(answers == std::vector<Tag>{"no", "yes", "yes", "yes", "no", "no"});
}
