#include "support/stage.hpp"

#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;

namespace {

/// The ticks on which an agent's tasks emitted a kind.
std::vector<std::uint64_t> ticks_of(Tag kind, Stage& stage, int ticks) {
    std::vector<std::uint64_t> found;
    for (int tick = 0; tick < ticks; ++tick) {
        stage.events.clear();
        stage.tick();
        found.insert(found.end(), static_cast<std::size_t>(stage.count(kind)), stage.sim.ticks());
    }
    return found;
}

/// Takes 50 slices of work.
struct SlowSum {
    struct State {
        std::uint32_t done = 0;
        void fields(Archive& archive) { archive(done); }
    };

    static TaskStatus tick(Step& step, State& state) {
        state.done = step.is_first() ? 0 : state.done;
        step.spend(10, [&](std::size_t budget) {
            state.done += static_cast<std::uint32_t>(budget);
            return budget;
        });
        return state.done >= 500 ? TaskStatus::success : TaskStatus::running;
    }
};

} // namespace

TEST_CASE("an agent of low detail senses and decides less often", "[agent]") {
    Stage stage;
    const Agent agent =
        stage.spawn(ArchetypeBuilder().sight({.range = 9}).behavior(tasks::sees("cat")));
    REQUIRE(agent.set_detail({.interval = 1}));
    stage.run(100);
    CHECK(stage.sim.counters().updates == 2000);
    CHECK(stage.sim.counters().looks == Approx(100).margin(2));
    CHECK(stage.sim.counters().decisions == Approx(100).margin(2));

    stage.add({3, 0, 0}, {"cat"});
    CHECK(stage.run_until(events::seen, 1.1F));

    REQUIRE(agent.set_detail({}));
    const std::uint64_t before = stage.sim.counters().decisions;
    stage.run(1);
    CHECK(stage.sim.counters().decisions - before == 20);
    CHECK_ERROR(agent.set_detail({.interval = -1}), "interval");
    CHECK_ERROR(agent.set_detail({.interval = not_a_number}), "interval");
    CHECK_ERROR(Agent().set_detail({}), "agent");
}

TEST_CASE("timers end on the same ticks at any level of detail", "[agent]") {
    const AgentTask ring = tasks::emit("ring");
    const std::array behaviors{
        bt::repeat(bt::sequence(bt::wait(0.73F), ring)),
        bt::repeat(bt::sequence(bt::force_success(bt::timeout(1.21F, bt::wait(9))), ring)),
        bt::sequence(bt::wait(0.31F), bt::wait(0.47F), ring),
        bt::reactive_selector(bt::cooldown(1.37F, ring), bt::wait(1000)),
        utility::choose(utility::option("ring", ring)
                            .consider(input("one", [](const AgentContext&) { return 1.0F; }))
                            .cooldown(1.63F),
                        utility::option("rest", bt::wait(1000)).weight(0.1F)),
        fsm::machine(fsm::state("clock", fsm::state("tick").on_enter(ring).after(0.42F, "tock"),
                                fsm::state("tock").after(1.9F, "tick")))};
    const std::size_t which = GENERATE(range<std::size_t>(0, 6));
    const float decision_interval = GENERATE(0.0F, 0.15F);
    const auto rings = [&](float interval) {
        Stage stage;
        const auto clock =
            ArchetypeBuilder().behavior(behaviors[which]).decision_interval(decision_interval);
        stage.spawn(clock).set_detail({interval}).value();
        return ticks_of("ring", stage, 2000);
    };
    CAPTURE(which, decision_interval);
    REQUIRE(rings(0).size() > 20);
    CHECK(rings(0.5F) == rings(0));
    CHECK(rings(7) == rings(0));
}

TEST_CASE("an agent of low detail answers every sound at once", "[agent]") {
    const auto shrug = [](AgentContext& self) { self.mark_investigated(); };
    const auto listener = ArchetypeBuilder()
                              .hearing({.radius = 5})
                              .behavior(bt::sequence(tasks::heard(), shrug, tasks::emit("turned")));
    Stage stage;
    stage.spawn(listener).set_detail({.interval = 10}).value();
    Random random(3);
    for (int tick = 0; tick < 500; ++tick) {
        const bool sounds = random.chance(0.2F);
        if (sounds) {
            stage.sim.world().emit_sound({.position = {1, 0, 0}});
        }
        REQUIRE(ticks_of("turned", stage, 1).size() == (sounds ? 1 : 0));
    }
}

TEST_CASE("an agent of low detail walks as it would at full detail", "[agent]") {
    const std::array behaviors{
        tasks::patrol({{5, 0, 0}, {5, 3, 0}}, {.pause = 0.4F}),
        bt::repeat(bt::sequence(tasks::move_to({5, 0, 0}), tasks::move_to({5, 3, 0})))};
    const AgentTask& behavior = behaviors[GENERATE(0U, 1U)];
    const auto arrivals = [&](float interval) {
        Stage stage;
        stage.spawn(walker(behavior)).set_detail({interval}).value();
        return ticks_of(events::arrived, stage, 600);
    };
    REQUIRE(arrivals(0).size() > 10);
    CHECK(arrivals(0.45F) == arrivals(0));

    // A far agent walks in longer steps.
    const std::vector<std::uint64_t> when_far = arrivals(5);
    REQUIRE(when_far.size() > 10);
    for (std::size_t i = 0; i <= 10; ++i) {
        CHECK(static_cast<double>(when_far[i]) == Approx(arrivals(0)[i]).epsilon(0.06));
    }
}

TEST_CASE("low detail slows no search, claim or look around", "[agent]") {
    const std::array jobs{AgentTask(make_task("sum", SlowSum{})),
                          tasks::claiming(Claim{.name = "bench"}, bt::wait(0.3F)),
                          tasks::investigate()};
    const std::size_t which = GENERATE(0U, 1U, 2U);
    const auto end_of = [&](float interval) {
        Stage stage;
        const Agent agent = stage.spawn(walker(bt::sequence(jobs[which], tasks::emit("done")))
                                            .hearing({.radius = 5})
                                            .coordination());
        agent.set_detail({interval}).value();
        stage.sim.world().emit_sound({.position = {0, 1, 0}});
        float turned = 0;
        while (stage.count("done") == 0 && stage.sim.ticks() < 500) {
            const glm::vec3 before = agent.intent().facing;
            stage.tick();
            turned += math::distance(before, agent.intent().facing);
        }
        return std::pair(stage.sim.ticks(), turned);
    };
    CAPTURE(which);
    REQUIRE(end_of(0).first < 500);
    CHECK(end_of(0.45F) == end_of(0));
    CHECK(end_of(3).first <= end_of(0).first);
    CHECK(end_of(3).second == Approx(end_of(0).second).epsilon(0.02));
}

TEST_CASE("searches in one agent share its budget, and an ample one slows none", "[agent]") {
    const auto sum = [](const char* done) {
        return bt::sequence(make_task("sum", SlowSum{}), tasks::emit(done));
    };
    const std::size_t budget = GENERATE(10U, 1000U);
    Stage stage({.budgets = {.planning = budget}});
    stage.spawn(ArchetypeBuilder().behavior(bt::parallel(sum("first"), sum("second"))));
    REQUIRE(stage.run_until("second", 10));
    CHECK(stage.count("first") == 1);
    CHECK(stage.sim.ticks() == (budget == 10 ? 101 : 51)); // One of them is to ask.
}
