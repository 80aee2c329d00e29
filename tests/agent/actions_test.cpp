// Actions that the game carries out over time.

#include "support/soldiers.hpp"

using namespace wits;
using namespace testing;

namespace {

/// An agent that swings until it is alarmed.
struct Swordsman : Stage {
    explicit Swordsman(const PerformOptions& options) {
        const auto is_alarmed = condition(
            "alarmed", [key = alarmed](const AgentContext& self) { return self.get(key); });
        const auto swing =
            bt::selector(bt::sequence(tasks::perform("swing", options), tasks::emit("hit")),
                         tasks::emit("missed"));
        agent = spawn(
            ArchetypeBuilder("swordsman")
                .sight({.range = 10})
                .actions()
                .blackboard(layout)
                .behavior(bt::reactive_selector(bt::sequence(is_alarmed, tasks::perform("dodge")),
                                                bt::sequence(swing, bt::wait(99)))));
    }

    /// As "swing running", with a star if that is new.
    std::string next() {
        tick();
        std::string text;
        for (const ActionRequest& action : agent.actions()) {
            const std::array stages{" running", " stopping", " dropped"};
            text += text.empty() ? "" : ", ";
            text += agent.archetype()->tag_names().name_of(action.name);
            text += stages.at(static_cast<std::size_t>(action.stage));
            text += action.is_new ? "*" : "";
        }
        return text;
    }

    BlackboardLayout layout;
    Key<bool> alarmed = layout.add("alarmed", false);
    Agent agent;
};

} // namespace

TEST_CASE("an action runs until the game reports its outcome", "[agent]") {
    const bool has_succeeded = GENERATE(true, false);
    Swordsman stage({});
    CHECK(stage.next() == "swing running*");
    stage.run(3);
    CHECK(stage.next() == "swing running");
    CHECK(stage.count("swing") == 1);
    const std::uint32_t id = stage.agent.actions()[0].id;
    CHECK_FALSE(stage.agent.finish_action(id + 1));
    REQUIRE(stage.agent.finish_action(id, has_succeeded));
    CHECK(stage.next().empty());
    CHECK(stage.count(has_succeeded ? "hit" : "missed") == 1);
    CHECK_ERROR(walker(tasks::perform("swing")).build(), ".actions(");
}

TEST_CASE("an interrupted action is dropped, and the game is told once", "[agent]") {
    Swordsman stage({});
    stage.tick();
    stage.agent.set(stage.alarmed, true).value();
    CHECK(stage.next() == "swing dropped*, dodge running*");
    CHECK(stage.next() == "dodge running");
    stage.agent.stop().value();
    CHECK(stage.next() == "dodge dropped*, dodge running*");
}

TEST_CASE("a committed action makes its successor wait, up to its time limit", "[agent]") {
    const bool game_answers = GENERATE(true, false);
    Swordsman stage({.commit = 1, .stop_time = 2});
    stage.tick();
    stage.agent.set(stage.alarmed, true).value();
    stage.run(0.85F);
    CHECK(stage.next() == "swing running");
    CHECK(stage.next() == "swing stopping*");

    Swordsman copy({.commit = 1, .stop_time = 2});
    REQUIRE(copy.sim.load(stage.sim.save().value()));
    copy.agent = copy.sim.agents()[0];
    copy.run(1.9F);
    CHECK(copy.next() == "swing stopping");
    if (game_answers) {
        copy.agent.finish_action(copy.agent.actions()[0].id).value();
    }
    CHECK(copy.next() == (game_answers ? "dodge running*" : "swing dropped*, dodge running*"));
    CHECK(copy.count("hit") == 0);
}

TEST_CASE("an action is aimed at where the agent believes its subject to be", "[agent]") {
    Swordsman stage({.at = "thief"});
    const EntityId thief = stage.add({5, 0, 0}, {"thief"});
    stage.tick();
    CHECK(stage.agent.actions()[0].subject == thief);
    stage.sim.world().move(thief, {6, 1, 0}).value();
    stage.tick();
    stage.sim.world().move(thief, {60, 1, 0}).value();
    stage.run(0.5F);
    CHECK(stage.agent.actions()[0].position == glm::vec3(6, 1, 0));

    Swordsman alone({.at = "thief"});
    CHECK(alone.next().empty());
    CHECK(alone.count("missed") == 1);
}

TEST_CASE("removing an agent stops a slow task at once", "[agent]") {
    struct Clings {
        std::vector<ExitReason>* exits;
        static TaskStatus tick(Step& /*step*/) { return TaskStatus::running; }
        static TaskStatus wind_down(Step& /*step*/) { return TaskStatus::running; }
        void exit(Step& /*step*/, ExitReason reason) const { exits->push_back(reason); }
    };
    for (const float seconds : {0.5F, 2.0F}) {
        std::vector<ExitReason> exits;
        Stage stage;
        const Agent agent =
            stage.spawn(walker(bt::timeout(1, make_task("clings", Clings{&exits}))));
        stage.run(seconds);
        CHECK(exits.empty());
        stage.sim.remove(agent).value();
        CHECK(exits == std::vector{ExitReason::stopped});
    }
}
