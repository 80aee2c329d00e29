// Bulk changes, counters and the profiler.

#include "support/counting_memory.hpp"
#include "support/stage.hpp"

#include <wits/core/profiler.hpp>

#include <map>

using namespace wits;
using namespace testing;

namespace {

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
        for (const Agent& agent : agents) {
            (round % 2 == 0 ? stage.sim.remove(agent) : stage.sim.world().remove(agent.id()))
                .value();
        }
        stage.tick();
        REQUIRE(stage.sim.agents().empty());
        held.push_back(memory.bytes_held);
    }
    CHECK(held.back() == held[1]);
    CHECK(held.back() < 600'000); // The world's slots and indexes stay.
}

TEST_CASE("entities that were reserved for need no more memory", "[agent]") {
    CountingMemory memory;
    Simulation sim({.host = {.memory = &memory}});
    sim.reserve(300);
    const std::size_t allocations = memory.allocations;
    for (int i = 0; i < 300; ++i) {
        sim.world().add({.position = {i, 0, 0}}).value();
    }
    CHECK(memory.allocations == allocations);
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
    stage.sim.world().emit_sound({});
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
    stage.sim.world().emit_sound({});
    stage.run(5);

    CHECK(log.is_nested);
    CHECK(log.open.empty());
    for (const TickStage each : {TickStage::publish, TickStage::requests, TickStage::freeze,
                                 TickStage::deliver, TickStage::paths, TickStage::agents}) {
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
    CHECK(log.counts[TickStage::steer] >= done.looks);
    CHECK(log.counts[TickStage::steer] < done.updates); // Some have nothing to do.
    CHECK(std::string_view(to_string(TickStage::steer)) == "wits::steer");
}

TEST_CASE("the decider gets the news that the host has no room for", "[agent]") {
    int learned = 0;
    const auto count = [&](AgentContext& /*self*/, Step& step) {
        learned += static_cast<int>(step.events().size());
    };
    Stage stage;
    const Agent agent =
        stage.spawn(ArchetypeBuilder()
                        .memory({})
                        .capacities({.sensed_events = 2})
                        .behavior(bt::sequence(happened("learned"), action("count", count))));
    stage.tick();
    for (int i = 0; i < 5; ++i) {
        agent.tell(stage.add({i, 0, 0}, {"cat"})).value();
    }
    stage.tick();
    CHECK(learned == 5);
    CHECK(stage.count(events::learned) == 1);
    CHECK(stage.sim.counters().dropped_events == 4);
}
