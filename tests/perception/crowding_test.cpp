// What is kept when there is more than fits, and how that is reported.

#include "support/counting_memory.hpp"
#include "support/soldiers.hpp"
#include "support/threads.hpp"

#include <wits/decide/explanation.hpp>

using namespace wits;
using namespace testing;
using namespace wits::tasks;

namespace {

std::vector<EntityId> stack_crates(Stage& stage, int count) {
    std::vector<EntityId> crates;
    crates.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const glm::vec3 cell(i % 25, i / 25, 0);
        crates.push_back(stage.add(glm::vec3(2, -1, 0) + cell / 10.0F, {"crate"}));
    }
    return crates;
}

bool has_sound(const Agent& agent, Tag tag) {
    return std::any_of(agent.sounds().begin(), agent.sounds().end(),
                       [&](const HeardSound& sound) { return sound.tags.contains(tag); });
}

Agent spawn_speaker(Stage& stage, const char* kind) {
    return stage.spawn(ArchetypeBuilder().behavior(broadcast(kind, 20)));
}

} // namespace

TEST_CASE("a full view keeps whatever the archetype has a reason to care about", "[perception]") {
    const auto by_lambda = condition(
        "sees", [](const AgentContext& self) { return self.nearest_visible("enemy") != nullptr; });
    const std::array reasons{
        ArchetypeBuilder().behavior(sees("enemy")), ArchetypeBuilder().behavior(by_lambda),
        ArchetypeBuilder().feelings({{Emotion::positive, "enemy"}}),
        ArchetypeBuilder().forgetting({.interests = {{"enemy", 2}}}), ArchetypeBuilder()};
    const std::size_t reason = GENERATE(range<std::size_t>(0, 5));
    CAPTURE(reason);
    Stage stage;
    declare_war(stage.sim.world());
    const Agent guard =
        stage.spawn(ArchetypeBuilder(reasons[reason]).sight({.range = 20}).memory({.tracks = 4}),
                    {.team = blue_team});
    stack_crates(stage, 40);
    stage.run(1);
    const EntityId enemy = *stage.sim.world().add(
        {.position = {15, 0, 0}, .tags = {"enemy"}, .team = reason == 4 ? red_team : 0});
    stage.tick();
    CHECK(has_in_sight(guard, enemy));

    stage.sim.world().remove(enemy).value();
    stage.run(10);
    CHECK(find_track(guard, enemy) != nullptr);
    CHECK(guard.tracks().size() == 4);
}

TEST_CASE("a crowded view does not churn, whether or not it fits", "[perception]") {
    const std::uint32_t tracks = GENERATE(Memory().tracks, 16U);
    Stage stage;
    const Agent guard =
        stage.spawn(ArchetypeBuilder().sight({.range = 20}).memory({.tracks = tracks}));
    const std::vector<EntityId> crowd = stack_crates(stage, 100);
    Random random(1);
    for (int tick = 0; tick < 200; ++tick) {
        for (const EntityId id : crowd) {
            stage.sim.world().move(id, {random.uniform(4, 7), random.uniform(-1, 1), 0}).value();
        }
        stage.tick();
    }
    CHECK(stage.count(events::seen) == std::min(tracks, 100U));
    CHECK(stage.count(events::forgotten) == 0);
    CHECK(guard.overflows().tracks == (tracks < 100 ? 84 : 0));
}

TEST_CASE("each loss is counted, and the explanation names the setting to raise", "[perception]") {
    Stage stage;
    const auto flood = action("flood", [](AgentContext& self) {
        for (int i = 0; i < 3; ++i) {
            self.emit({"tick"});
            self.emit_sound({"tock"});
        }
    });
    const Agent agent = stage.spawn(
        ArchetypeBuilder()
            .sight({.range = 20})
            .hearing({.radius = 20})
            .stimuli({.stimuli = 1})
            .probes({.radius = 8,
                     .remembers = {"crate"},
                     .interval = 0,
                     .probes = 1,
                     .objects = 3,
                     .changes = 1})
            .memory({.tracks = 2, .sounds = 1})
            .coordination({.messages = 1})
            .capacities({.events = 1, .requests = 1, .queued_events = 1, .sensed_events = 1})
            .behavior(bt::selector(bt::sequence(flood, happened("heard")))));
    const std::vector<EntityId> crates = stack_crates(stage, 5);
    for (const float x : {1.0F, 9.0F}) {
        stage.sim.world().emit_sound({.position = {x, 0, 0}}).value();
        agent.send({.kind = "order", .value = x}).value();
        agent.feel({.kind = "cold", .direction = {x - 5, 0, 0}}).value();
    }
    stage.run(2 * stage.dt);
    for (const EntityId id : crates) {
        stage.sim.world().remove(id).value();
    }
    stage.tick();
    stage.sim.world().move(agent.id(), {50, 0, 0}).value();
    stage.tick();

    const std::string why = to_string(agent.explain());
    for (const char* setting :
         {"Memory::tracks", "Memory::sounds", "Stimuli::stimuli", "Coordination::messages",
          "Probes::probes", "Probes::objects", "Probes::changes", "Capacities::events",
          "Capacities::requests", "Capacities::queued_events", "Capacities::sensed_events"}) {
        CAPTURE(why, setting);
        CHECK(has(why, std::string("; raise ") + setting + "\n"));
    }
    CHECK(has(why, "Dropped tracks: 3;"));
    CHECK(agent.overflows().requests == std::uint64_t{4} * 2);
    CHECK(stage.sim.overflows() == agent.overflows());
    CHECK(stage.spawn(ArchetypeBuilder()).explain().overflows.empty());
}

TEST_CASE("the repeats of one source merge, and erase nothing", "[perception]") {
    Stage stage;
    const Agent guard = stage.spawn(ArchetypeBuilder().hearing({.radius = 12}));
    const bool has_makers = GENERATE(true, false);
    const std::array mates{stage.add({}, {}), stage.add({}, {})};
    stage.sim.world().emit_sound({.position = {11, 0, 0}, .tags = {"shot"}}).value();
    for (int step = 0; step < 30; ++step) {
        const float x = 0.3F * static_cast<float>(step) - 4;
        stage.sim.world()
            .emit_sound({{x, 5, 0}, {"step"}, 1, has_makers ? mates[0] : EntityId{}})
            .value();
        stage.sim.world()
            .emit_sound({{x, -5, 0}, {"step"}, 1, has_makers ? mates[1] : EntityId{}})
            .value();
        stage.run(0.5F);
    }
    REQUIRE(guard.sounds().size() == 3);
    CHECK(has_sound(guard, "shot"));
    CHECK(guard.sounds()[2].repeats == 29);
    CHECK(guard.sounds()[2].position.x == Approx(4.7));
    CHECK_FALSE(guard.sounds()[2].maker);
    CHECK(stage.count(events::heard) == 61);
    CHECK(guard.overflows() == Overflows{});
}

TEST_CASE("of sounds that nothing asks about, the loud stay", "[perception]") {
    Stage stage;
    const Agent guard =
        stage.spawn(ArchetypeBuilder().hearing({.radius = 20}).memory({.sounds = 4}));
    stage.sim.world().emit_sound({.position = {5, 0, 0}, .tags = {"shot"}, .loudness = 10}).value();
    Random random(2);
    for (int tick = 0; tick < 200; ++tick) {
        stage.sim.world()
            .emit_sound({from_heading(random.uniform(0, 7), UpAxis::z) * 15.0F, {"step"}})
            .value();
        stage.tick();
    }
    CHECK(has_sound(guard, "shot"));
    CHECK(guard.overflows().sounds > 0);
}

TEST_CASE("steady fire is heard in full, however slow the listener and small its memory",
          "[perception]") {
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .hearing({.radius = 20})
                    .reaction_time(0.5F)
                    .memory({.sounds = GENERATE(1U, 256U)}));
    for (int tick = 0; tick < 100; ++tick) {
        for (const float y : {-5.0F, 0.0F, 5.0F}) {
            stage.sim.world().emit_sound({{5, y, 0}, {"shot"}}).value();
        }
        stage.tick();
    }
    stage.run(1);
    CHECK(stage.count(events::heard) == 300);
}

TEST_CASE("chatter hides no call for help", "[perception]") {
    Stage stage;
    const std::uint32_t room = GENERATE(2U, Coordination().messages);
    const Agent medic = stage.spawn(ArchetypeBuilder()
                                        .coordination({.messages = room})
                                        .decision_interval(1)
                                        .behavior(bt::sequence(received("help"), emit("coming"))));
    stage.spawn(ArchetypeBuilder().behavior(bt::sequence(broadcast("help", 20), bt::wait(99))));
    for (int i = 0; i < 30; ++i) {
        spawn_speaker(stage, "chatter");
    }
    stage.run(3);
    CHECK(stage.count("coming") >= 2);
    CHECK(medic.messages().size() == std::min(room, 31U));
    CHECK((medic.overflows().messages > 0) == (room == 2));
}

TEST_CASE("messages that carry an amount, and the host's, never merge", "[perception]") {
    Stage stage;
    const Agent clerk = stage.spawn(ArchetypeBuilder().coordination());
    stage.spawn(ArchetypeBuilder().behavior(action("pay", [&](AgentContext& self) {
        self.send(clerk.id(), {.kind = "pay", .value = 5}).value();
        self.send(clerk.id(), {.kind = "hello"}).value();
    })));
    clerk.send({"ring"}).value();
    clerk.send({"ring"}).value();
    stage.run(4 * stage.dt);
    CHECK(clerk.messages().size() == 2 + 3 + 1);
    CHECK(clerk.messages()[3].repeats == 2);
}

TEST_CASE("at the ceiling, the first event or request of a kind displaces a repeat",
          "[perception]") {
    Stage stage;
    const Agent listener = stage.spawn(ArchetypeBuilder().hearing({.radius = 9}));
    const auto babble = action("babble", [](AgentContext& self) {
        for (int i = 0; i < 9; ++i) {
            CHECK(static_cast<bool>(self.emit({"bark"})) == (i < 3));
            CHECK(static_cast<bool>(self.emit_sound({"step"})) == (i < 3));
        }
        CHECK(self.emit({"alarm"}));
        CHECK(self.emit_sound({"shout"}));
    });
    stage.spawn(ArchetypeBuilder().capacities({.events = 3, .requests = 3}).behavior(babble));
    stage.tick();
    CHECK(stage.count("alarm") == 1);
    CHECK(stage.count("bark") == 2);
    stage.tick();
    CHECK(has_sound(listener, "shout"));
}

TEST_CASE("a decider is offered the sighting that matters among hundreds", "[perception]") {
    struct CountsSightings {
        static Result<void> setup(TaskSetup& setup) { return setup.listen("seen"); }
        static TaskStatus tick(AgentContext& self, Step& step) {
            for (const Event& event : step.events()) {
                self.host<std::vector<EntityId>>()->push_back(event.subject);
            }
            return TaskStatus::failure;
        }
    };
    const std::uint32_t room = GENERATE(4U, Capacities().queued_events);
    std::vector<EntityId> offered;
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 20})
                    .capacities({.queued_events = room})
                    .behavior(bt::selector(make_task("count", CountsSightings{}), sees("enemy"))),
                {}, &offered);
    stack_crates(stage, 500);
    const EntityId enemy = stage.add({19, 0, 0}, {"enemy"});
    stage.tick();
    CHECK(offered.size() == std::min(room, 501U));
    CHECK(std::count(offered.begin(), offered.end(), enemy) == 1);
}

TEST_CASE("a squad of eight can all talk and shoot in one tick", "[perception]") {
    Stage stage;
    const auto talk_and_shoot = action("all", [](AgentContext& self) {
        for (const Track& track : self.tracks()) {
            CHECK(self.talk_to(track.id));
        }
        CHECK(self.emit_sound({"shot"}, 3));
        CHECK(self.broadcast({"contact", self.id()}, 50));
    });
    const auto soldier = ArchetypeBuilder()
                             .sight({.range = 9, .field_of_view = degrees(360)})
                             .hearing({.radius = 9})
                             .talk({.range = 9})
                             .coordination()
                             .behavior(talk_and_shoot);
    for (int i = 0; i < 8; ++i) {
        stage.spawn(soldier, {.position = {i, 0, 0}, .team = blue_team});
    }
    stage.run(2 * stage.dt);
    CHECK(stage.count(events::heard) == 8L * 7);
    CHECK(stage.sim.agents()[0].messages().size() == 7);
    CHECK(stage.sim.overflows() == Overflows{});
}

TEST_CASE("every theft from a full warehouse is noticed", "[perception]") {
    Stage stage;
    const Agent guard = stage.spawn(
        ArchetypeBuilder().sight({.range = 12}).probes({.radius = 8, .remembers = {"crate"}}));
    const std::vector<EntityId> crates = stack_crates(stage, 500);
    stage.run(2);
    for (std::size_t i = 0; i < crates.size(); i += 5) {
        stage.sim.world().remove(crates[i]).value();
    }
    stage.run(2);
    CHECK(stage.count(events::removed) == 100);
    CHECK(guard.changes().size() == 100);
}

TEST_CASE("an agent that clears a warehouse is not alarmed by its own work", "[perception]") {
    Stage stage;
    const Agent porter = stage.spawn(
        ArchetypeBuilder().sight({.range = 12}).probes({.radius = 8, .remembers = {"crate"}}));
    const std::vector<EntityId> crates = stack_crates(stage, 60);
    stage.run(2);
    for (const EntityId crate : std::span(crates).first(50)) {
        porter.expect_change(crate).value();
        stage.sim.world().remove(crate).value();
    }
    stage.sim.world().remove(crates.back()).value();
    stage.run(3);
    REQUIRE(porter.changes().size() == 1);
    CHECK(porter.changes()[0].object == crates.back());
}

TEST_CASE("the faintest scents make room, and are counted", "[perception]") {
    Stage stage({.world = {.max_scents = 5}});
    World& world = stage.sim.world();
    world.leave_scent({.tags = {"blood"}, .strength = 9}).value();
    for (int i = 0; i < 20; ++i) {
        world.leave_scent({.tags = {"boot"}}).value();
        world.leave_scent({.tags = {"boot"}}).value();
        stage.tick();
    }
    int all = 0;
    int blood = 0;
    world.view().for_each_scent({0, 0, 0}, 1, [&](const Scent& scent) {
        ++all;
        blood += scent.tags.contains("blood") ? 1 : 0;
    });
    CHECK(all == 5);
    CHECK(blood == 1);
    CHECK(stage.sim.overflows().scents == 41 - 5);
}

TEST_CASE("a full probe makes room for what the agent cares about", "[perception]") {
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 12})
                    .feelings({{Emotion::positive, "jewel"}})
                    .probes({.radius = 8, .remembers = {"crate", "jewel"}, .objects = 8}));
    stack_crates(stage, 30);
    const EntityId jewel = stage.add({7, 0, 0}, {"jewel"});
    stage.run(3);
    stage.sim.world().remove(jewel).value();
    stage.run(2);
    CHECK(stage.count(events::removed) == 1);
    CHECK(stage.count(events::added) == 0);
}

TEST_CASE("an agent pays for what it holds, and not for its ceilings", "[perception]") {
    const auto bytes_each = [](int crates) {
        constexpr int agents = 400;
        CountingMemory memory;
        Stage stage({.host = {.memory = &memory}});
        const Archetype kind = *ArchetypeBuilder()
                                    .sight({.range = 9, .notices = {"crate"}})
                                    .hearing({.radius = 9})
                                    .probes({.radius = 8, .remembers = {"crate"}})
                                    .coordination()
                                    .behavior(sees())
                                    .build();
        stack_crates(stage, crates);
        const std::size_t before = memory.bytes_held;
        for (int i = 0; i < agents; ++i) {
            stage.sim.spawn(kind, {}).value();
        }
        stage.dt = 1;
        stage.run(2);
        return (memory.bytes_held - before) / agents;
    };
    CHECK(bytes_each(0) < 7000);
    CHECK(bytes_each(50) > 50 * sizeof(Track));
}

TEST_CASE("stores that grow on other threads leave the host's allocator alone", "[perception]") {
    CountingMemory memory;
    const auto guarded = [&](std::size_t count, const RangeJob& job) {
        const std::size_t before = memory.allocations;
        on_threads(2)(count, job);
        CHECK(memory.allocations == before);
    };
    Stage stage({.host = {.memory = &memory, .parallel_for = guarded}});
    for (int i = 0; i < 20; ++i) {
        stage.spawn(ArchetypeBuilder().sight({.range = 9, .notices = {"crate"}}));
    }
    stack_crates(stage, 500);
    stage.tick();
    CHECK(stage.count(events::seen) == 20L * 500);
}

TEST_CASE("the host may tell an agent things while it loops over that agent's events",
          "[perception]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder().sight({.range = 9}));
    const std::vector<EntityId> crates = stack_crates(stage, 40);
    stage.tick();
    std::vector<EntityId> subjects;
    for (const Event& event : agent.events()) {
        agent.tell(stage.add({-5, 0, 0}, {})).value();
        subjects.push_back(event.subject);
    }
    std::sort(subjects.begin(), subjects.end());
    CHECK(subjects == crates);
}
