// The library's promises, in a fight that uses every sense, from an archetype file.

#include "support/drawn.hpp"
#include "support/soldiers.hpp"
#include "support/threads.hpp"

#include <wits/debug/draw.hpp>
#include <wits/io/archetype_file.hpp>

using namespace wits;
using namespace testing;

namespace {

constexpr const char* rifleman_file = R"json({
  "version": 1, "name": "rifleman",
  "sight": {"range": 12, "close_range": 1, "gaze": {"yaw": 70, "pitch": 60, "turn_rate": 400}},
  "hearing": {"radius": 14, "muffling": 0.8, "door_muffling": 0.3, "ear_height": 1.6, "round_corners": true},
  "stimuli": {"duration": 5}, "awareness": {}, "reaction_time": 0.2,
  "radio": {"delay": 0.6}, "talk": {"range": 5}, "coordination": {}, "movement": {"speed": 3},
  "behavior": {"reactive_selector": [
    {"sequence": [{"sees": "soldier@hostile"}, {"radio_report": "@hostile"}, {"radio": "contact"},
                  {"emit_sound": {"tags": ["shot"], "loudness": 3}}, {"emit": "shot"},
                  {"race": [{"watch": "@hostile"}, {"wait": 0.4}]}]},
    {"sequence": [{"if": "felt('damaged') and time_since_seen('@hostile') > 1"}, {"turn_to": "damaged"}]},
    {"search_for": "@hostile"},
    {"sequence": [{"if": "heard('@hostile') and time_since_heard('shot') < 9"}, {"investigate": "@stranger"}]},
    {"choose": [{"name": "regroup", "for_each": {"each_remembered": "@ally"},
                 "do": {"sequence": [{"move_to_target": {"reach": 2}}, {"talk_to": "@ally"}]}}]},
    "wander"]}
})json";

const Archetype& rifleman() {
    static const Archetype kind = parse_archetype(rifleman_file).value().archetype;
    return kind;
}

/// Two squads in three rooms. What the host does follows from the tick and the agents alone.
struct Firefight {
    explicit Firefight(Ground ground, ParallelFor threads = {})
        : mesh(mesh_of(three_rooms())),
          sim({.seed = 4,
               .budgets = {.sound = 150},
               .host = {.parallel_for = std::move(threads),
                        .pathfinder = ground == Ground::navmesh ? &mesh : nullptr}}) {
        sim.world().set_grid(three_rooms());
        declare_war(sim.world());
        door = *sim.world().add_door(Footprint::panel({7.5F, 5, 0}, {7.5F, 6, 0}, 2));
        for (int i = 0; i < 4; ++i) {
            sim.spawn(rifleman(), person({1.5F, 1.5F + static_cast<float>(i), 0}, blue_team))
                .value();
            sim.spawn(rifleman(), person({19.5F, 1.5F + static_cast<float>(i), 0}, red_team))
                .value();
        }
    }

    void respond() {
        move_bodies(sim);
        const std::span<const Agent> agents = sim.agents();
        if (sim.ticks() % 40 == 0) {
            const Agent& shooter = agents[sim.ticks() / 40 % 8];
            sim.world().emit_sound({shooter.body()->position, {"shot"}, 3, shooter.id()}).value();
            agents[(sim.ticks() / 40 + 1) % 8].damage(1, shooter.id()).value();
            sim.world().set_access(door, {.is_shut = sim.ticks() % 80 == 0}).value();
        }
        if (sim.ticks() % 150 == 0) {
            sim.world()
                .set_attitude(blue_team, red_team,
                              sim.ticks() == 300 ? Attitude::ally : Attitude::hostile)
                .value();
        }
    }

    void tick() {
        sim.update(dt).value();
        respond();
    }

    static constexpr float dt = 0.05F;
    static constexpr int ticks = 500;
    NavMesh mesh;
    Simulation sim;
    FeatureId door;
};

} // namespace

TEST_CASE("a firefight is the same in any order and on any threads", "[perception]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Firefight plain(ground);
    Firefight shuffled(ground);
    Firefight threaded(ground, on_threads(2));
    Random random(1);
    std::vector<Tag> kinds;
    for (int tick = 0; tick < Firefight::ticks; ++tick) {
        plain.tick();
        threaded.tick();
        update_shuffled(shuffled.sim, Firefight::dt, random);
        shuffled.respond();
        REQUIRE(shuffled.sim.state_hash() == plain.sim.state_hash());
        REQUIRE(threaded.sim.state_hash() == plain.sim.state_hash());
        for (const Agent& agent : plain.sim.agents()) {
            for (const Event& event : agent.events()) {
                kinds.push_back(event.kind);
            }
        }
    }
    for (const Tag kind :
         {Tag("shot"), events::damaged, events::learned, events::heard, events::calm}) {
        CHECK(std::count(kinds.begin(), kinds.end(), kind) > 0);
    }
    CHECK(plain.sim.counters().waits_for_sound > 0);
}

TEST_CASE("a firefight goes on alike from a snapshot or a save at any tick", "[perception]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Firefight original(ground);
    Firefight restored(ground);
    Firefight loaded(ground);
    for (int tick = 0; tick < Firefight::ticks; ++tick) {
        CAPTURE(tick);
        if (tick % 13 == 1) {
            restored.tick(); // So that it has strayed.
            REQUIRE(restored.sim.restore(original.sim.snapshot()));
            REQUIRE(loaded.sim.load(original.sim.save().value()).value().losses.empty());
        }
        for (Firefight* fight : {&original, &restored, &loaded}) {
            fight->tick();
        }
        REQUIRE(restored.sim.state_hash() == original.sim.state_hash());
        REQUIRE(loaded.sim.state_hash() == original.sim.state_hash());
    }
}

TEST_CASE("a firefight allocates nothing once it is under way", "[perception]") {
    Firefight fight(Ground::grid);
    for (int tick = 0; tick < Firefight::ticks; ++tick) {
        fight.tick();
    }
    const std::uint64_t before = allocation_count();
    for (int tick = 0; tick < Firefight::ticks; ++tick) {
        fight.tick();
    }
    CHECK(allocation_count() == before);
}

TEST_CASE("where an unseen enemy is, and what it does unheard, leaves no trace in an agent",
          "[perception]") {
    const auto play = [](std::uint64_t seed) {
        Grid grid = three_rooms();
        wall_in(grid, {14, 1}, {14, 1});
        Arena arena(Ground::grid, grid);
        World& world = arena.sim.world();
        declare_war(world);
        const Agent guard = *arena.sim.spawn(rifleman(), person({1.5F, 1.5F, 0}, blue_team));
        arena.sim.spawn(rifleman(), person({3.5F, 3.5F, 0}, blue_team)).value();
        const EntityId sniper = *world.add(person({}, red_team));
        Random random(seed);
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 200; ++tick) {
            const glm::vec3 spot{random.uniform(17, 21), random.uniform(0.5F, 6.5F), 0};
            world.move(sniper, spot).value();
            world.set_team(sniper, red_team + random.below(3)).value();
            world.emit_sound({spot, {"step"}, 0.5F, sniper}).value();
            if (tick % 50 == 10) {
                guard.feel({.kind = events::damaged, .source = sniper, .direction = {1, 0, 0}})
                    .value();
                world.emit_sound({.position = {10.5F, 1.5F, 0}, .tags = {"shot"}, .team = red_team})
                    .value();
            }
            arena.tick();
            hashes.push_back(guard.state_hash());
        }
        CHECK(arena.count(events::damaged) == 4);
        CHECK(arena.count(events::heard) == 8);
        return hashes;
    };
    CHECK(play(1) == play(2));
}

TEST_CASE("the overlays show the gaze, enemies, hits, a guessed source and what was dropped",
          "[perception]") {
    Arena arena(Ground::grid, three_rooms());
    World& world = arena.sim.world();
    declare_war(world);
    const auto kind = ArchetypeBuilder()
                          .sight({.range = 9})
                          .hearing({.radius = 40, .muffling = 1})
                          .stimuli()
                          .memory({.tracks = 1})
                          .behavior(tasks::watch());
    const Agent guard = arena.spawn(kind, person({1.5F, 1.5F, 0}, blue_team));
    world.add(person({5.5F, 4.5F, 0}, red_team)).value();
    arena.add({4.5F, 1.5F, 0}, {"crate"});
    world.emit_sound({{18.5F, 5.5F, 0}}).value();
    guard.feel({.kind = events::damaged, .direction = {0, -1, 0}}).value();
    arena.run(0.5F);

    const auto drawing_of = [&](bool Overlays::* wanted) {
        Overlays overlays{.position = false};
        for (const OverlayKind& each : overlay_kinds()) {
            overlays.*each.flag = each.flag == wanted;
        }
        Drawn drawn;
        draw_agent(world, guard, drawn, palette::blue, overlays);
        return drawn;
    };
    const glm::vec3 gaze_end = drawing_of(&Overlays::sight).lines.at(0).points.back();
    CHECK((gaze_end.y - 1.5F) / (gaze_end.x - 1.5F) == Approx(0.75).margin(0.01));
    CHECK(drawing_of(&Overlays::tracks).radii.size() == 1);
    CHECK(drawing_of(&Overlays::stimuli).lines.at(0).points[1].y < 1);
    const Drawn heard = drawing_of(&Overlays::hearing);
    CHECK(heard.lines.at(0).points[1] == guard.sounds()[0].position);
    CHECK(heard.radii.back() == guard.sounds()[0].source->error);
    CHECK(drawing_of(&Overlays::overflows).labels.at(0).first == "raise Memory::tracks");
}
