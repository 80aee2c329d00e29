// Going to what is out of sight: targets on the far side of a fence, and sounds.

#include "support/soldiers.hpp"

#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;
using namespace wits::tasks;

namespace {

/// The way round it is 50 long, which takes longer than a track lasts.
Grid long_fence() {
    Grid grid = open_grid(12, 50);
    for (int y = 0; y < 48; ++y) {
        grid.set({5, y}, {.walkable = false}).value();
    }
    return grid;
}

template <class Targets>
ArchetypeBuilder sleeper(const Targets& beds) {
    const AgentTask sleep = bt::sequence(move_to_target({.reach = 1}), emit("slept"), bt::wait(99));
    return walker(utility::choose(utility::option("sleep", sleep).for_each(beds),
                                  utility::option("idle", emit("idle"))))
        .sight({.range = 12});
}

long count_open(const Agent& agent) {
    return std::count_if(agent.sounds().begin(), agent.sounds().end(),
                         [](const HeardSound& sound) { return !sound.investigated; });
}

} // namespace

TEST_CASE("an option keeps a target that leaves the view on the way there", "[perception]") {
    Arena arena(GENERATE(from_range(both_grounds)), long_fence());
    const Agent agent = arena.place(sleeper(inputs::each_in_sight("bed")), {3.5F, 22.5F, 0});
    arena.add({8.5F, 22.5F, 0}, {"bed"});
    REQUIRE(arena.run_until("slept", 40));
    CHECK(arena.sim.now() > 25);
    CHECK(arena.count(events::lost) > 0);

    // It may lie with its back to the bed.
    arena.sim.world().set_facing(agent.id(), {0, 1, 0}).value();
    arena.run(30);
    CHECK(arena.count("idle") == 0);
}

TEST_CASE("approach_target gives up as soon as it sees its target gone", "[perception]") {
    Stage stage;
    const auto known_beds = [](const AgentContext& self, TargetList& targets) {
        for (const Track& track : self.tracks()) {
            targets.add(track.id);
        }
    };
    const AgentTask approach = bt::selector(approach_target(), emit("gone"));
    const Agent agent =
        stage.spawn(walker(utility::choose(utility::option("sleep", approach).for_each(known_beds)))
                        .sight({.range = 12}));
    const EntityId bed = stage.add({GENERATE(10, 0.05F), 0, 0}, {"bed"});
    stage.run(1);
    stage.sim.world().remove(bed).value();
    CHECK(stage.run_until("gone", 0.2F));
    CHECK(find_track(agent, bed)->searched);
}

TEST_CASE("an agent gives up a target whose place it sees empty", "[perception]") {
    Stage stage;
    const bool remembers = GENERATE(true, false);
    const Agent agent = stage.spawn(remembers ? sleeper(inputs::each_remembered("bed"))
                                              : sleeper(inputs::each_in_sight("bed")));
    const EntityId bed = stage.add({10, 0, 0}, {"bed"});
    stage.run(1);
    stage.sim.world().remove(bed).value();
    CHECK(stage.run_until("idle", 0.2F));
    stage.run(5);
    CHECK(stage.position_of(agent).x < 3);
}

TEST_CASE("an option that does not walk drops a target that it no longer sees", "[perception]") {
    Stage stage;
    const Agent agent = stage.spawn(
        walker(utility::choose(
                   utility::option("shoot", bt::wait(99)).for_each(inputs::each_in_sight()),
                   utility::option("idle", emit("idle"))))
            .sight({.range = 12}));
    stage.add({10, 0, 0}, {});
    stage.run(1);
    stage.sim.world().set_facing(agent.id(), {-1, 0, 0}).value();
    CHECK(stage.run_until("idle", 0.2F));
}

TEST_CASE("an option can range over what only a track or a probe remembers", "[perception]") {
    BlackboardLayout layout;
    const Key<bool> is_tired = layout.add("is_tired", false);
    const auto sleep =
        utility::option("sleep", bt::sequence(move_to_target({.reach = 1}), emit("slept")))
            .for_each(inputs::each_remembered("bed"))
            .consider(inputs::value("is_tired", is_tired))
            .consider(inputs::distance_to_target(), Curve::falloff(5));
    Stage stage;
    const Agent agent = stage.spawn(walker(utility::choose(sleep))
                                        .sight({.range = 12})
                                        .blackboard(layout)
                                        .probes({.radius = 10, .remembers = {"bed"}}));
    stage.add({9, 0, 0}, {"bed"});
    const EntityId nearer = stage.add({5, 2, 0}, {"bed"});
    stage.run(3);
    stage.sim.world().set_facing(agent.id(), {-1, 0, 0}).value();
    stage.run(GENERATE(1.0F, 30.0F));
    agent.set(is_tired, true).value();
    REQUIRE(stage.run_until("slept", 5));
    CHECK(stage.events.back().subject == nearer);
}

TEST_CASE("investigate settles only the sounds at the place that it searched", "[perception]") {
    Arena arena(GENERATE(from_range(both_grounds)), three_rooms());
    const Agent guard = arena.place(
        walker(bt::sequence(investigate(), emit("done"))).hearing({.radius = 40}), {1.5F, 1.5F, 0});
    World& world = arena.sim.world();
    world.emit_sound({{18.5F, 3.5F, 0}, {"shot"}}).value();
    world.emit_sound({{8.1F, 2.5F, 0}, {"behind the wall"}}).value();
    world.emit_sound({{6, 3.2F, 0}, {"cough"}}).value();
    world.emit_sound({{6.5F, 2.5F, 0}, {"step"}}).value();
    REQUIRE(arena.run_until("done", 6));
    CHECK(count_open(guard) == 2);
    REQUIRE(arena.run_until("done", 8));
    CHECK(arena.distance(guard, {8.1F, 2.5F, 0}) < 1);
    CHECK(least_distance(arena.trail_of(guard, 15), {18.5F, 3.5F, 0}, {18.5F, 3.5F, 0}) < 0.5F);
}

TEST_CASE("investigate takes an enemy's sound before a newer one of an ally", "[perception]") {
    Stage stage;
    declare_war(stage.sim.world());
    const Agent guard =
        stage.spawn(walker(investigate()).hearing({.radius = 20}), {.team = blue_team});
    stage.sim.world().emit_sound({.position = {-9, 0, 0}, .team = red_team}).value();
    for (int step = 0; step < 8; ++step) {
        stage.sim.world().emit_sound({.position = {2, 0, 0}, .team = blue_team}).value();
        stage.run(0.5F);
    }
    CHECK(stage.position_of(guard).x < -7);
}

TEST_CASE("an animal flees from what it only hears", "[perception]") {
    Stage stage;
    const Agent deer = stage.spawn(walker(flee("wolf")).sight({.range = 9}).hearing({.radius = 9}));
    stage.sim.world().emit_sound({{-5, 0, 0}, {"bird"}}).value();
    stage.run(1);
    CHECK(stage.position_of(deer).x == 0);
    stage.sim.world().emit_sound({{-5, 0, 0}, {"wolf"}}).value();
    stage.run(2);
    CHECK(stage.position_of(deer).x > 3);
}

TEST_CASE("the inputs give the time since a thing was seen, heard or felt", "[perception]") {
    const auto fires_after = [](const AgentInput& seconds) {
        Stage stage;
        const auto is_long_ago = bt::sequence(beyond(seconds, {3, 3}), emit("long ago"));
        const Agent agent = stage.spawn(ArchetypeBuilder()
                                            .sight({.range = 9, .interval = 0.1F})
                                            .hearing({.radius = 9})
                                            .stimuli()
                                            .behavior(is_long_ago));
        CHECK(stage.run_until("long ago", 0.1F)); // It has never.
        const EntityId thief = stage.add({5, 0, 0}, {"thief"});
        stage.run(1);
        stage.sim.world().emit_sound({{5, 0, 0}, {"step"}}).value();
        agent.damage(1).value();
        stage.sim.world().remove(thief).value();
        const double since = stage.sim.now();
        CHECK(stage.run_until("long ago", 5));
        return stage.sim.now() - since;
    };
    CHECK(fires_after(inputs::time_since_seen("thief")) == Approx(3).margin(0.11));
    CHECK(fires_after(inputs::time_since_heard("step")) == Approx(3).margin(0.11));
    CHECK(fires_after(inputs::time_since_felt("damaged")) == Approx(3).margin(0.11));
}
