#include "support/stage.hpp"
#include "support/threads.hpp"

using namespace wits;
using namespace testing;

namespace {

/// Emits an event on each of its ticks, without end.
AgentTask keeps_emitting(const char* kind) {
    return action(kind, [kind](AgentContext& self) {
        self.emit({kind});
        return TaskStatus::running;
    });
}

std::vector<Agent> spawn_claimants(Stage& stage, const AgentTask& behavior, int count) {
    const auto kind = ArchetypeBuilder("claimant").coordination().behavior(behavior);
    std::vector<Agent> agents;
    std::generate_n(std::back_inserter(agents), count, [&] { return stage.spawn(kind); });
    return agents;
}

} // namespace

TEST_CASE("a claim has as many holders as its count, and all get a turn", "[agent]") {
    for (const std::uint32_t count : {1U, 2U, 4U}) {
        Stage stage;
        const AgentTask turn =
            bt::sequence(tasks::emit("start"), bt::race(bt::wait(0.5F), keeps_emitting("shoot")));
        spawn_claimants(
            stage,
            bt::sequence(tasks::claiming({.name = "attack", .count = count}, turn), bt::wait(99)),
            7);
        long most = 0;
        for (int tick = 0; tick < 100; ++tick) {
            const long before = stage.count("shoot");
            stage.tick();
            most = std::max(most, stage.count("shoot") - before);
        }
        CHECK(most == count);
        CHECK(stage.count("start") == 7);
    }
}

TEST_CASE("asking for a claim never disturbs the branch below", "[agent]") {
    const AgentTask shoot = keeps_emitting("shoot");
    const AgentTask hide = bt::sequence(tasks::emit("duck"), keeps_emitting("hide"));
    const ClaimOptions at_once{.wait = false};
    const Claim pair{.name = "pair", .count = 2};
    for (const AgentTask& behavior : std::vector<AgentTask>{
             bt::reactive_selector(tasks::claiming({.name = "a"}, shoot, at_once),
                                   tasks::claiming({.name = "b"}, shoot, at_once), hide),
             bt::reactive_selector(tasks::claiming(pair, shoot, at_once), hide),
             bt::reactive_selector(
                 bt::reactive_sequence(tasks::is_free(pair), tasks::claiming(pair, shoot, at_once)),
                 hide)}) {
        Stage stage;
        const std::vector<Agent> agents = spawn_claimants(stage, behavior, 5);
        stage.run(0.5F);
        stage.events.clear();
        stage.run(5);
        CHECK(stage.count("shoot") == 200);
        CHECK(stage.count("hide") == 300);
        CHECK(stage.count("duck") == 0);

        stage.sim.remove(agents[0]).value();
        stage.run(0.25F);
        stage.events.clear();
        stage.run(5);
        CHECK(stage.count("shoot") == 200);
        CHECK(stage.count("hide") == 200);
    }
}

TEST_CASE("a task can ask whether a claim is free without joining its line", "[agent]") {
    const Claim pair{.name = "pair", .count = 2};
    Stage stage;
    const Agent watcher =
        spawn_claimants(stage, bt::sequence(tasks::is_free(pair), tasks::emit("free")), 1)[0];
    const auto is_free = [&] {
        stage.run(0.25F);
        return stage.run_until("free", 0.05F);
    };
    const AgentTask hold = tasks::claiming(pair, bt::wait(99));
    const Agent holder = spawn_claimants(stage, hold, 1)[0];
    CHECK(is_free());
    spawn_claimants(stage, hold, 1);
    CHECK_FALSE(is_free());
    stage.sim.remove(holder).value();
    CHECK(is_free());
    CHECK(watcher.claims().empty());
    CHECK_ERROR(ArchetypeBuilder("a")
                    .coordination()
                    .behavior(tasks::claiming({.name = "none", .count = 0}, bt::wait(1)))
                    .build(),
                "count");
}

TEST_CASE("those who fall back while they ask for a claim all get their turns", "[agent]") {
    Stage stage;
    const auto shot = bt::sequence(tasks::emit("shot"), bt::wait(0.5F));
    const std::vector<Agent> agents = spawn_claimants(
        stage,
        bt::reactive_selector(
            tasks::claiming({.name = "attack", .count = 2}, shot, {.wait = false}), bt::wait(99)),
        5);
    stage.run(30);
    for (const Agent& agent : agents) {
        const auto is_its_own = [&](const Event& event) { return event.subject == agent.id(); };
        CHECK(std::count_if(stage.events.begin(), stage.events.end(), is_its_own) >= 17);
    }
}

TEST_CASE("asking for many taken claims leaves room for one that is free", "[agent]") {
    Stage stage;
    std::vector<AgentTask> tries;
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
        spawn_claimants(stage, tasks::claiming({.name = name}, bt::wait(99)), 1);
        tries.push_back(tasks::claiming({.name = name}, tasks::emit("stolen"), {.wait = false}));
    }
    stage.run(0.2F);
    tries.push_back(tasks::claiming({.name = "g"}, keeps_emitting("work"), {.wait = false}));
    spawn_claimants(stage, bt::reactive_selector(tries, bt::wait(99)), 1);
    stage.run(2);
    CHECK(stage.count("stolen") == 0);
    CHECK(stage.count("work") > 35);
}
