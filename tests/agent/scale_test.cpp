// Levels of detail, shared budgets, bulk changes, counters and the profiler.

#include "support/counting_memory.hpp"
#include "support/stage.hpp"

#include <wits/core/profiler.hpp>
#include <wits/decide/goap.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

#include <map>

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

std::vector<Agent> fill_square(Stage& stage, const ArchetypeBuilder& builder, int side) {
    const Archetype kind = builder.build().value();
    std::vector<Agent> agents;
    agents.reserve(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    for (int i = 0; i < side * side; ++i) {
        const Entity body{.position = {1.5F + static_cast<float>(i % side),
                                       1.5F + static_cast<float>(i / side), 0}};
        agents.push_back(stage.sim.spawn(kind, body).value());
    }
    return agents;
}

/// The tick of each agent's first event of a kind, from now on. It is 0 if none comes.
std::vector<std::uint64_t> first_ticks(Stage& stage, std::span<const Agent> agents, Tag kind,
                                       int ticks) {
    std::vector<std::uint64_t> first(agents.size());
    for (int tick = 0; tick < ticks; ++tick) {
        stage.sim.update(stage.dt).value();
        move_bodies(stage.sim);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            for (const Event& event : agents[i].events()) {
                first[i] = first[i] == 0 && event.kind == kind ? stage.sim.ticks() : first[i];
            }
        }
    }
    return first;
}

class StageLog final : public Profiler {
public:
    std::map<TickStage, std::uint64_t> counts;
    std::vector<TickStage> open;
    bool is_nested = true;

    std::uint64_t begin(TickStage stage) override {
        ++counts[stage];
        open.push_back(stage);
        return open.size();
    }

    void end(TickStage stage, std::uint64_t token) override {
        is_nested = is_nested && token == open.size() && stage == open.back();
        open.pop_back();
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
            stage.sim.world().emit({.position = {1, 0, 0}});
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
    CHECK(arrivals(5) == arrivals(0));
}

TEST_CASE("a budget of rays is kept, and everyone gets a turn", "[agent]") {
    constexpr std::uint64_t budget = 150;
    std::uint64_t casts = 0;
    std::map<std::uint64_t, int> looks;
    const auto count = [&](const Ray& ray) {
        ++casts;
        looks[ray.from_host_id] += ray.to_host_id == 1000 ? 1 : 0;
        return false;
    };
    Stage stage({.budgets = {.rays = budget}, .host = {.is_blocked = count}});
    stage.sim.world().add({.tags = {"statue"}, .host_id = 1000}).value();
    const auto watcher = ArchetypeBuilder().sight(
        {.range = 50, .field_of_view = degrees(360), .notices = {"statue"}, .interval = 0});
    for (std::uint64_t i = 1; i <= 40; ++i) {
        stage.spawn(watcher, {.position = {1, 0, 0}, .host_id = i});
        stage.add({0, 2, 0}, {i % 4 == 0 ? "statue" : "bush"});
    }
    stage.run(20);
    CHECK(stage.sim.counters().rays == casts);
    CHECK(casts <= 400 * budget);
    CHECK(casts >= 360 * budget);
    CHECK(stage.sim.counters().waits_for_rays > 0);
    REQUIRE(looks.size() == 40);
    for (const auto& [host_id, times] : looks) {
        CHECK(times >= 99); // A round of 440 rays takes three ticks, so none waits for over four.
    }

    REQUIRE(stage.sim.set_budgets({}));
    casts = 0;
    stage.tick();
    CHECK(casts == 440);
    CHECK_ERROR(stage.sim.set_budgets({.rays = 0}), "at least 1");
}

TEST_CASE("an explosion's work spreads over ticks, and nobody starves", "[agent]") {
    const auto curious = walker(tasks::investigate()).hearing({.radius = 100, .muffling = 0.1F});
    Stage stage({.budgets = {.paths = 1000, .rays = 50}});
    Grid grid = *Grid::create(30, 24);
    for (int y = 0; y < 22; ++y) {
        grid.set({24, y}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    const std::vector<Agent> agents = fill_square(stage, curious, 20);
    stage.sim.world().emit({.position = {27.5F, 1.5F, 0}});

    const std::vector<std::uint64_t> heard = first_ticks(stage, agents, events::heard, 8);
    for (std::size_t i = 0; i < agents.size(); ++i) {
        REQUIRE(heard[i] == 1 + i / 50);
    }
    CHECK(stage.sim.counters().waits_for_paths > 0);
    CHECK(stage.sim.counters().path_work <= 8 * 1100);
    first_ticks(stage, agents, events::heard, 100);
    CHECK(stage.sim.counters().paths == agents.size());
}

TEST_CASE("a budget for planning is kept, and the longest wait goes first", "[agent]") {
    const auto saver = ArchetypeBuilder().behavior(bt::sequence(
        goap::planner(goap::kept_fact("coins", 0),
                      goap::action("work", bt::sequence(tasks::emit("planned"), bt::wait(1000)))
                          .gives(goap::add("coins", 1)),
                      goap::goal("rich", goap::at_least("coins", 9)))));
    const auto plan_all = [&](std::size_t budget) {
        Stage stage({.budgets = {.planning = budget}});
        const std::vector<Agent> agents = fill_square(stage, saver, 6);
        const std::vector<std::uint64_t> planned = first_ticks(stage, agents, "planned", 200);
        return std::pair(planned, stage.sim.counters());
    };
    const auto [at_once, all_work] = plan_all(unlimited);
    CHECK(at_once == std::vector<std::uint64_t>(36, 1));

    const auto [spread, work] = plan_all(25);
    CHECK(work.planning == all_work.planning);
    CHECK(work.waits_for_planning > 0);
    CHECK(*std::min_element(spread.begin(), spread.end()) > 0);
    const std::uint64_t last = *std::max_element(spread.begin(), spread.end());
    CHECK(last >= work.planning / 25);
    CHECK(last <= 3 * work.planning / 25);
}

TEST_CASE("spawning and removing in bulk leaks nothing", "[agent]") {
    CountingMemory memory;
    Stage stage({.host = {.memory = &memory}});
    const auto kind = walker(tasks::wander()).sight({.range = 3}).avoidance();
    std::vector<std::size_t> held;
    held.reserve(6);
    for (int round = 0; round < 6; ++round) {
        const std::size_t allocations = memory.allocations;
        const std::vector<Agent> agents = fill_square(stage, kind, 20);
        CHECK(memory.allocations - allocations < 2 * agents.size());
        stage.run(0.1F);
        for (const Agent agent : agents) {
            (round % 2 == 0 ? stage.sim.remove(agent) : stage.sim.world().remove(agent.entity()))
                .value();
        }
        stage.tick();
        REQUIRE(stage.sim.agents().empty());
        held.push_back(memory.bytes_held);
    }
    CHECK(held.back() == held[1]);
    CHECK(held.back() < 400 * 1500); // The world's slots and indexes stay.
}

TEST_CASE("a host can limit the sensed events that it is told of", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .sight({.range = 20})
                                        .hearing({.radius = 9})
                                        .capacities({.sensed_events = 3}));
    for (int i = 1; i <= 10; ++i) {
        stage.add({i, 0, 0}, {"cat"});
    }
    stage.sim.world().emit({});
    stage.tick();
    CHECK(agent.tracks().size() == 10);
    CHECK(stage.count(events::seen) == 2);
    CHECK(stage.count(events::heard) == 1);
    CHECK(stage.sim.counters().dropped_events == 8);
}

TEST_CASE("a profiler is told of each stage, and the counters add up", "[agent]") {
    StageLog log;
    Stage stage({.host = {.profiler = &log}});
    stage.spawn(walker(tasks::move_to({1, 0, 0}))
                    .sight({.range = 9, .interval = 0.1F})
                    .hearing({.radius = 5})
                    .decision_interval(0.25F));
    stage.add({6, 0, 0}, {"cat"});
    stage.sim.world().emit({});
    stage.run(5);

    CHECK(log.is_nested);
    CHECK(log.open.empty());
    for (const TickStage each :
         {TickStage::publish, TickStage::requests, TickStage::freeze, TickStage::deliver,
          TickStage::paths, TickStage::agents, TickStage::steer}) {
        CHECK(log.counts[each] == 100);
    }
    const Counters done = stage.sim.counters();
    CHECK(done.updates == 100);
    CHECK(done.looks == 51); // One at once, and then ten a second.
    CHECK(done.sightings == done.looks);
    CHECK(done.rays == done.looks);
    CHECK(done.decisions == 21);
    CHECK(done.sounds_heard == 1);
    CHECK(done.arrivals == 1);
    CHECK(log.counts[TickStage::decide] == done.decisions);
    CHECK(log.counts[TickStage::sense] >= done.looks);
    CHECK(std::string_view(name_of(TickStage::steer)) == "wits::steer");
}
