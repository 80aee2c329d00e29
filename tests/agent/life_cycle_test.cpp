#include "support/stage.hpp"

#include <numeric>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

struct Counts {
    int enters = 0;
    int ticks = 0;
    int exits = 0;
};

/// Runs for good, and counts its calls in the host's object.
struct Counter {
    static void enter(AgentContext& self, Step& /*step*/) { ++self.host<Counts>()->enters; }
    static TaskStatus tick(AgentContext& self, Step& /*step*/) {
        ++self.host<Counts>()->ticks;
        return TaskStatus::running;
    }
    static void exit(AgentContext& self, Step& /*step*/, ExitReason /*reason*/) {
        ++self.host<Counts>()->exits;
    }
};

ArchetypeBuilder counter() { return ArchetypeBuilder().behavior(make_task("count", Counter{})); }

} // namespace

TEST_CASE("a mistake in an archetype is reported by name", "[agent]") {
    const auto guard = [] { return ArchetypeBuilder("guard"); };
    CHECK_ERROR(guard().sight({}).build(), "archetype 'guard': sight: range");
    CHECK_ERROR(guard().sight({.range = 5, .field_of_view = 110}).build(), "use wits::degrees()");
    CHECK_ERROR(guard().hearing({.radius = not_a_number}).build(), "hearing: radius");
    CHECK_ERROR(guard().movement({.speed = -1}).build(), "movement: speed");
    CHECK_ERROR(guard().memory({.tracks = 4097}).build(), "memory: tracks");
    CHECK_ERROR(guard().capacities({.events = UINT32_MAX}).build(), "capacities: events");
    CHECK_ERROR(guard().decision_interval(-1).build(), "decision_interval");
    CHECK_ERROR(guard().behavior(bt::sequence(sees("thief"))).build(),
                "sequence/sees(thief): needs sight");
    CHECK_ERROR(guard().hearing({.radius = 1}).behavior(investigate()).build(), "needs movement");
    CHECK_ERROR(walker(patrol(std::vector<glm::vec3>())).build(), "patrol: the route needs");
    CHECK_ERROR(walker(move_to({not_a_number, 0, 0})).build(), "move_to: a point");
    CHECK_ERROR(walker(move_to({1, 0, 0}, {.pace = 0})).build(), "pace");
    CHECK_ERROR(walker(move_to(BlackboardLayout().add<glm::vec3>("post"))).build(),
                "not on the archetype's blackboard");
    CHECK_ERROR(walker(bt::sequence(emit("costarring"), emit("liquid"))).build(), "same hash");
}

TEST_CASE("a callback's removal and spawn take effect at the next publish", "[agent]") {
    Counts a;
    Counts b;
    Counts c;
    Counts d;
    Stage stage;
    const Archetype plain = *counter().build();
    EntityId victim;
    const auto strike = action("strike", [&](AgentContext& self) {
        CHECK(self.request_removal(victim));
        CHECK(self.request_spawn(plain, {}, &d));
        CHECK_ERROR(self.emit_sound({"bang"}), "Capacities::requests");
    });
    stage.spawn(ArchetypeBuilder()
                    .capacities({.requests = 2})
                    .behavior(bt::sequence(strike, make_task("count", Counter{}))),
                {}, &a);
    victim = stage.sim.spawn(plain, {}, &b)->id();
    stage.sim.spawn(plain, {}, &c).value();

    stage.tick();
    CHECK(std::array{a.ticks, b.ticks, c.ticks, d.ticks} == std::array{1, 1, 1, 0});
    stage.tick();
    CHECK(std::array{a.ticks, b.ticks, c.ticks, d.ticks} == std::array{2, 1, 2, 1});
    CHECK(b.exits == 1);
    CHECK_FALSE(stage.sim.world().contains(victim));
}

TEST_CASE("a task cannot change the simulation under its feet", "[agent]") {
    Stage stage;
    int calls = 0;
    const Agent agent =
        stage.spawn(ArchetypeBuilder().behavior(action("meddle", [&](AgentContext& self) {
            const Agent me = stage.sim.find(self.id());
            CHECK_ERROR(stage.sim.remove(me), "request_removal");
            CHECK_ERROR(stage.sim.spawn(self.archetype(), {}), "request_spawn");
            CHECK_ERROR(stage.sim.update(1), "while agents update");
            CHECK_ERROR(stage.sim.restore(Snapshot()), "while agents update");
            CHECK_ERROR(me.stop(), "while agents update");
            ++calls;
        })));
    stage.tick();
    agent.update(1);
    CHECK(calls == 2);
    CHECK(agent.is_alive());
}

TEST_CASE("a running task exits once, however its agent ends", "[agent]") {
    Counts counts;
    {
        Stage stage;
        const Agent agent = stage.spawn(counter(), {}, &counts);
        stage.tick();
        SECTION("removed") { CHECK(stage.sim.remove(agent)); }
        SECTION("stopped") { CHECK(agent.stop()); }
        SECTION("its entity removed") {
            CHECK(stage.sim.world().remove(agent.id()));
            stage.tick();
        }
        SECTION("its slot reused before a publish") {
            CHECK(stage.sim.world().remove(agent.id()));
            stage.spawn(ArchetypeBuilder());
        }
        SECTION("the simulation replaced") {
            stage.sim = Simulation();
            CHECK(stage.sim.agent_count() == 0);
        }
        CHECK(counts.exits == 1);
    }
    CHECK(std::array{counts.enters, counts.ticks, counts.exits} == std::array{1, 1, 1});
}

TEST_CASE("a stale agent is harmless", "[agent]") {
    BlackboardLayout layout;
    const auto health = layout.add("health", 3);
    Stage stage;
    Stage other;
    const Agent removed = stage.spawn(ArchetypeBuilder().blackboard(layout));
    stage.sim.remove(removed);
    const Agent heir = stage.spawn(ArchetypeBuilder().blackboard(layout));
    stage.tick();

    for (const Agent& stale : {removed, Agent(), stage.sim.find(stage.add({}, {"rock"}))}) {
        CHECK_FALSE(stale.is_alive());
        CHECK_ERROR(stale.update(1), "stale");
        CHECK_ERROR(stale.set(health, 0), "stale");
        CHECK_ERROR(stale.set_tracing(true), "stale");
        CHECK_ERROR(stage.sim.remove(stale), "stale");
        CHECK(stale.get(health) == 0);
        CHECK(stale.intent().velocity == glm::vec3(0));
        CHECK(stale.events().size() + stale.tracks().size() + stale.path().size() +
                  stale.explain().tasks.size() ==
              0);
    }
    CHECK_ERROR(stage.sim.remove(other.spawn(ArchetypeBuilder())), "stale");
    CHECK(heir.get(health) == 3);
    CHECK(stage.sim.agent_count() == 1);
}

TEST_CASE("a bad dt or position is refused, and changes nothing", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(walker(move_to({5, 0, 0})));
    CHECK_ERROR(agent.update(1), "call Simulation::publish first");
    stage.tick();
    const std::uint64_t before = stage.sim.state_hash();
    const float bad = GENERATE(-0.1F, not_a_number, infinity);
    CHECK_ERROR(stage.sim.publish(bad), "dt must be");
    CHECK_ERROR(stage.sim.update(bad), "dt must be");
    CHECK_ERROR(agent.update(bad), "dt must be");
    CHECK_ERROR(stage.sim.spawn(*agent.archetype(), {.position = {0, 0, not_a_number}}),
                "position");
    CHECK(stage.sim.state_hash() == before);
}

TEST_CASE("handles survive a move of the simulation and the end of the archetype", "[agent]") {
    Simulation first;
    const Agent agent = *first.spawn(*walker(move_to({5, 0, 0})).build(), {});
    Simulation second = std::move(first);
    second.update(1);
    CHECK(agent.intent().velocity == glm::vec3(2, 0, 0));
}

TEST_CASE("decisions at an interval are staggered, and do not drift", "[agent]") {
    std::vector<Counts> counts(600);
    Stage stage;
    stage.dt = 1.0F / 60;
    const Archetype thinker = *counter().decision_interval(0.1F).build();
    for (Counts& each : counts) {
        stage.sim.spawn(thinker, {}, &each).value();
    }
    const auto total = [&] {
        return std::accumulate(counts.begin(), counts.end(), 0,
                               [](int sum, const Counts& c) { return sum + c.ticks; });
    };
    stage.tick();
    const std::vector<Counts> first = counts;
    for (int tick = 0; tick < 120; ++tick) {
        const int before = total();
        stage.tick();
        REQUIRE(total() - before == Approx(100).margin(5));
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        REQUIRE(counts[i].ticks - first[i].ticks == 20);
    }
}

TEST_CASE("an agent's sound is heard by others on the next tick", "[agent]") {
    Stage stage;
    const auto shout = action("shout", [](AgentContext& self) { self.emit_sound({"help"}, 2); });
    const Agent caller =
        stage.spawn(ArchetypeBuilder().hearing({.radius = 5}).behavior(bt::cooldown(99, shout)),
                    {.position = {8, 0, 0}});
    const Agent listener = stage.spawn(ArchetypeBuilder().hearing({.radius = 5}));
    stage.tick();
    CHECK(listener.sounds().empty());
    stage.tick();
    REQUIRE(listener.sounds().size() == 1);
    CHECK(listener.sounds()[0].position == glm::vec3(8, 0, 0));
    CHECK(caller.sounds().empty());
}

TEST_CASE("too many events or spawns name the limit to raise", "[agent]") {
    Stage stage({.world = {.max_entities = 1}});
    const auto breed =
        action("breed", [](AgentContext& self) { self.request_spawn(self.archetype(), {}); });
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .capacities({.events = 1})
                                        .behavior(bt::sequence(breed, emit("a"), emit("b"))));
    agent.set_tracing(true);
    stage.tick();
    CHECK(agent.events().size() == 1);
    CHECK(has(to_string(agent.explain()),
              "emit(b): failure (too many events in one update; raise Capacities::events)"));
    CHECK_ERROR(stage.sim.update(1), "max_entities");
    CHECK(agent.now() > 1);
}

TEST_CASE("what a removed agent asked for still happens, also after a restore", "[agent]") {
    Stage stage;
    const Archetype ghost = *ArchetypeBuilder("ghost").build();
    const Agent listener = stage.spawn(ArchetypeBuilder().hearing({.radius = 5}));
    const Agent victim =
        stage.spawn(ArchetypeBuilder().behavior(action("scream", [&](AgentContext& self) {
            self.emit_sound({"scream"});
            self.request_spawn(ghost, {});
        })));
    stage.tick();
    REQUIRE(
        (GENERATE(true, false) ? stage.sim.remove(victim) : stage.sim.world().remove(victim.id())));

    Simulation copy;
    REQUIRE(copy.restore(stage.sim.snapshot()));
    copy.update(1);
    CHECK(copy.find(listener.id()).sounds().size() == 1);
    CHECK(copy.agents().back().archetype()->name() == "ghost");
}
