#include "support/stage.hpp"

#include <wits/world/detail/inside_view.hpp>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

struct Hooked {
    int* calls;
    void enter(Step& /*step*/) const { ++*calls; }
    static TaskStatus tick(Step& /*step*/) { return TaskStatus::running; }
    void exit(Step& /*step*/, ExitReason /*reason*/) const { ++*calls; }
};

struct Score {
    std::int32_t points = 0;
    void fields(Archive& archive) { archive(points); }
};

/// Rows joined at alternate ends, so that paths are long and searches slow.
Grid serpentine(int side) {
    Grid grid = *Grid::build(side, side);
    for (int y = 1; y < side; y += 2) {
        for (int x = 0; x < side - 1; ++x) {
            grid.set({y % 4 == 1 ? x : x + 1, y}, Terrain::wall());
        }
    }
    return grid;
}

} // namespace

TEST_CASE("a wait that is restored into a fresh world ends on time", "[agent]") {
    Stage original;
    const Agent agent = original.spawn(
        ArchetypeBuilder().behavior(bt::sequence(emit("first"), bt::wait(3), emit("done"))));
    original.run(1);

    Stage fresh;
    REQUIRE(fresh.sim.restore(original.sim.snapshot()));
    REQUIRE(fresh.run_until("done", 10));
    CHECK(fresh.sim.find(agent.id()).now() == Approx(3));
    CHECK(fresh.count("first") == 0);
}

TEST_CASE("a restore leaves nothing of an entity in a slot that was free", "[agent]") {
    Stage stage;
    const EntityId porter = stage.add({0, 0, 0}, {"porter"});
    stage.sim.world().remove(stage.add({1, 0, 0}, {"crate"}));
    const Snapshot snapshot = stage.sim.snapshot();
    stage.sim.world().add({.holder = porter, .hum = 1}).value();
    REQUIRE(stage.sim.restore(snapshot));
    stage.tick();
    CHECK(detail::inside(stage.sim.world().view()).held().empty());
    CHECK(detail::inside(stage.sim.world().view()).humming().empty());
}

TEST_CASE("a restore brings agents back and removes them, without enter or exit", "[agent]") {
    int calls = 0;
    Stage stage;
    const ArchetypeBuilder kind = ArchetypeBuilder().behavior(make_task("hooked", Hooked{&calls}));
    const Agent old = stage.spawn(kind, {}, &calls);
    stage.tick();
    const Snapshot snapshot = stage.sim.snapshot();
    const std::uint64_t hash = stage.sim.state_hash();

    stage.sim.remove(old);
    const std::array young{stage.spawn(kind), stage.spawn(kind)};
    stage.tick();
    calls = 0;
    REQUIRE(stage.sim.restore(snapshot));
    CHECK(stage.sim.state_hash() == hash);
    stage.tick();
    CHECK(calls == 0);
    CHECK(old.host<int>() == &calls);
    CHECK_FALSE((young[0].is_alive() || young[1].is_alive()));
}

TEST_CASE("the host's state goes with a snapshot, and a refusal changes nothing", "[agent]") {
    Stage stage;
    Score score{1};
    const Snapshot snapshot = stage.sim.snapshot(score);
    const std::uint64_t hash = stage.sim.state_hash(score);
    score.points = 2;
    CHECK(stage.sim.state_hash(score) != hash);

    stage.tick();
    std::array<Score, 2> too_much{Score{5}, Score{6}};
    CHECK_ERROR(stage.sim.restore(snapshot, too_much), "host's state");
    CHECK_ERROR(stage.sim.restore(snapshot), "host's state");
    CHECK_ERROR(stage.sim.restore(Snapshot(), score), "empty");
    CHECK_ERROR(Simulation({.world = {.up = UpAxis::y}}).restore(snapshot, score),
                "other world or path settings");
    CHECK(too_much[0].points == 5);
    CHECK(stage.sim.ticks() == 1);

    REQUIRE(stage.sim.restore(snapshot, score));
    CHECK(score.points == 1);
    CHECK(stage.sim.state_hash(score) == hash);
}

TEST_CASE("a restore holds in mid-search, mid-tick, and with requests and edits waiting",
          "[agent]") {
    const SimulationSettings settings{.seed = 3, .budgets = {.paths = 7}};
    Stage original(settings);
    original.sim.world().set_grid(serpentine(13));
    original.sim.world().set_walls(std::array{Wall{{20, 0, 0}, {20, 5, 0}}});
    const auto split = action("split", [](AgentContext& self, Step& step) {
        self.request_spawn(self.archetype(), {.position = {step.random().uniform(0, 12), 0.5F, 0}});
        step.random().chance(0.5F) ? self.request_removal(self.id()) : self.emit_sound({"pop"});
    });
    const auto life = bt::parallel(patrol({{6.5F, 12.5F, 0}, {0.5F, 4.5F, 0}}),
                                   bt::repeat(bt::sequence(bt::wait(3), split)));
    for (int i = 0; i < 3; ++i) {
        original.spawn(walker(life).sight({.range = 6}).hearing({.radius = 9}),
                       {.position = {i * 4, 0.5F, 0}});
    }

    Simulation copy({.budgets = settings.budgets});
    const std::array<void (*)(Simulation&), 3> phases{
        [](Simulation& sim) { sim.publish(0.1F); },
        [](Simulation& sim) {
            for (const Agent& agent : sim.agents()) {
                agent.update(0.1F);
            }
        },
        [](Simulation& sim) {
            move_bodies(sim);
            sim.world().emit_sound({});
            sim.world().set_cell({3, 5}, {.walkable = sim.ticks() % 20 < 10});
        }};
    for (std::size_t step = 0; step < 360; ++step) {
        CAPTURE(step);
        phases[(step + 1) % 3](copy); // So that it has other state to lose.
        REQUIRE(copy.restore(original.sim.snapshot()));
        phases[step % 3](original.sim);
        phases[step % 3](copy);
        REQUIRE(copy.state_hash() == original.sim.state_hash());
    }
    CHECK(original.sim.agent_count() > 3);
}
