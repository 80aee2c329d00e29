// The blocks that are about agents and simulations.

#include "game.hpp"

namespace manual::agents {

using namespace game;

// determinism.md, block 5
struct Game {
    std::int32_t score = 0;
    std::vector<wits::EntityId> loot;

    void fields(wits::Archive& archive) { archive(score, loot); }
};

void apply_inputs(std::uint64_t tick);

void agents(const wits::Agent& agent, wits::EntityId player, glm::vec3 player_position, Body& body,
            float dt) {
    // agents.md, block 1
    namespace bt = wits::bt;
    using namespace wits::tasks;

    wits::Simulation sim({.seed = 42});
    // agents.md, block 2
    sim.world().move(player, player_position); // 1. Report what changed.
    sim.world().move(agent.id(), body.position());
    sim.publish(dt);                            // 2. Freeze it for the senses.
    agent.update(dt);                           // 3. Sense, remember, feel, decide, steer.
    body.set_velocity(agent.intent().velocity); // 4. Carry out the intent.
    // agents.md, block 3
    auto shoot = wits::action("shoot", [](wits::AgentContext& self) {
        const wits::Track* target = self.nearest_visible("intruder");
        if (target == nullptr) {
            return wits::TaskStatus::failure;
        }
        self.face(target->entity.position - self.body().position);
        self.host<Soldier>()->fire_at(target->entity.host_id);
        return wits::TaskStatus::running;
    });
    {
        // agents.md, block 4
        wits::BlackboardLayout layout;
        const wits::Key<float> health = layout.add("health", 1.0F);
        const wits::Key<wits::Route> route = layout.add<wits::Route>("route");

        auto hurt = wits::condition(
            "hurt", [health](const wits::AgentContext& self) { return self.get(health) < 0.3F; });
        auto guard = wits::ArchetypeBuilder("guard")
                         .movement({.speed = 2})
                         .blackboard(layout)
                         .behavior(bt::reactive_selector(hurt, patrol(route)))
                         .build();

        wits::Agent agent = *sim.spawn(*guard, {});
        wits::Route beat;
        beat.add({0, 0, 0});
        beat.add({8, 0, 0});
        agent.set(route, beat);
    }
}

void archetype_file(wits::Simulation& sim, glm::vec3 post) {
    // archetype-files.md, block 1
    const wits::Result<wits::ArchetypeFile> file = wits::load_archetype("sentry.json");
    if (!file) {
        std::puts(file.error().message());
        return;
    }
    const wits::Agent agent = sim.spawn(file->archetype, {.position = post}).value();
    agent.set(file->archetype.blackboard().find<float>("health").value(), 0.5F);
}

struct Pack {
    std::string read(const std::string& path) const;
};

void archetype_reader(const wits::Registry& registry, const Pack& pack) {
    // archetype-files.md, block 2
    auto file = wits::load_archetype(
        "res://ai/guard.json", registry,
        [&](const std::string& path) -> wits::Result<std::string> { return pack.read(path); });
}

void claims(glm::vec3 bench_position) {
    // coordination.md, block 1
    using namespace wits::tasks;
    auto work = claiming({.name = "workbench"},
                         wits::bt::sequence(move_to(bench_position), wits::bt::wait(5)));
}

void debug_drawing(wits::Simulation& sim, const wits::Agent& agent) {
    // debug-drawing.md, block 1
    wits::SvgCanvas canvas({.low = {0, 0, 0}, .high = {64, 64, 0}, .title = "Night shift"});
    wits::draw_level(sim.world(), canvas);
    wits::draw_agent(sim.world(), agent, canvas);
    canvas.save("shift.svg").value();
}

void divergence(wits::Simulation& sim, Game& game, const wits::HashLog& other_log,
                std::uint64_t late_tick, float dt) {
    // determinism.md, block 1
    wits::HashLog log; // Keeps the latest 600 ticks.
    sim.update(dt);
    log.record(sim); // Or log.record(sim, game), with your own state.

    // `other_log` is that of the other run.
    if (auto found = wits::first_divergence(log, other_log).value()) {
        std::puts(to_string(*found).c_str()); // tick 10, entity 2: events, sounds; shared: world
    }
    // determinism.md, block 2
    const auto play = [&] {
        sim.update(dt);
        wits::move_bodies(sim);
    };
    if (auto found = wits::find_hidden_state(sim, /*ticks*/ 600, play, game).value()) {
        std::puts(to_string(*found).c_str());
    }
    // determinism.md, block 3
    wits::Snapshot snapshot = sim.snapshot();
    // ... any number of ticks ...
    sim.restore(snapshot).value();
    std::uint64_t hash = sim.state_hash();
    // determinism.md, block 4
    std::array<wits::Snapshot, 8> history;
    const auto play_tick = [&] {
        sim.snapshot_into(history[sim.ticks() % history.size()], game);
        apply_inputs(sim.ticks());
        sim.update(dt);
        wits::move_bodies(sim);
    };

    // An input for `late_tick` has come, at most eight ticks ago.
    const std::uint64_t present = sim.ticks();
    sim.restore(history[late_tick % history.size()], game).value();
    while (sim.ticks() < present) {
        play_tick();
    }
}

void move_everything();
void play_bark(Body& body, const char* words);
void fire_at(glm::vec3 point);

void recording(wits::Simulation& sim, const wits::Agent& guard, const volatile bool& playing,
               float dt) {
    // inspector.md, block 1
    wits::Recorder recorder(sim, {.title = "Night shift"});
    recorder.follow(guard, "Bert");

    while (playing) {
        sim.update(dt);
        move_everything();
        recorder.capture();
    }
    const wits::Recording bytes = recorder.recording();
    std::ofstream("bug.html", std::ios::binary) << wits::make_inspector_page(bytes).value().html;
}

void streaming(wits::Simulation& sim) {
    // inspector.md, block 2
    std::FILE* file = std::fopen("run.rec", "wb");
    wits::Recorder recorder(sim, {.stream = [file](std::span<const std::byte> bytes) {
                                std::fwrite(bytes.data(), 1, bytes.size(), file);
                                std::fflush(file);
                            }});
}

void integration(Physics& physics, Body& guard_body, Body& player_body, bool player_stepped,
                 float dt) {
    // integration.md, block 1
    using namespace wits::tasks;
    const wits::Archetype kind =
        wits::ArchetypeBuilder("guard")
            .sight({.range = 15,
                    .field_of_view = wits::degrees(110),
                    .interval = 0.1F,
                    .eye_height = 1.7F})
            .hearing({.radius = 12})
            .movement({.speed = 1.5F})
            .behavior(wits::bt::reactive_selector(chase("player", {.pace = 2, .reach = 1}),
                                                  search_for("player"), investigate(),
                                                  patrol({{0, 0, 0}, {10, 0, 0}})))
            .build()
            .value();

    wits::SimulationSettings settings{.world = {.up = wits::UpAxis::y}};
    settings.host.is_blocked = [&](const wits::Ray& ray) {
        return physics.hits_anything(ray.from, ray.to, /*ignoring*/ ray.from_host_id,
                                     ray.to_host_id);
    };
    wits::Simulation sim(settings);

    const wits::Agent guard =
        sim.spawn(kind,
                  {.position = guard_body.position(), .radius = 0.4F, .host_id = guard_body.id()})
            .value();
    const wits::EntityId player = sim.world()
                                      .add({.position = player_body.position(),
                                            .radius = 0.4F,
                                            .tags = {"player"},
                                            .host_id = player_body.id(),
                                            .height = 1.8F})
                                      .value();
    // integration.md, block 2
    // Report.
    sim.world().move(player, player_body.position());
    sim.world().set_velocity(player, player_body.velocity());
    sim.world().move(guard.id(), guard_body.position());
    sim.world().set_velocity(guard.id(), guard_body.velocity());
    if (player_stepped) {
        sim.world().emit_sound(
            {.position = player_body.position(), .tags = {"footstep"}, .maker = player});
    }

    sim.update(dt);

    // Apply.
    guard_body.steer_toward(guard.intent().velocity);
    guard_body.face(guard.intent().facing);
    for (const wits::Event& event : guard.events()) {
        if (event.kind == wits::events::seen) {
            play_bark(guard_body, "who goes there");
        }
    }
    physics.step(dt);
}

void memory(wits::ArchetypeBuilder& builder, const wits::Agent& agent, wits::EntityId thief,
            const Points& route) {
    // memory.md, block 1
    builder.feelings({
        {.emotion = wits::Emotion::positive, .tag = "vase"},
        {.emotion = wits::Emotion::negative, .tag = "knife", .held_by = wits::Holder::stranger},
        {.emotion = wits::Emotion::positive, .host_id = 17},
    });
    agent.set_feeling({.emotion = wits::Emotion::negative, .object = thief}); // At run time.
    // memory.md, block 2
    using namespace wits::tasks;
    auto guard = wits::ArchetypeBuilder("guard")
                     .sight({.range = 10})
                     .hearing({.radius = 8})
                     .probes({.radius = 5, .remembers = {"prop"}})
                     .movement({.speed = 2})
                     .behavior(wits::bt::reactive_selector(inspect_change(), patrol(route)));
}

void minds(wits::Simulation& sim, const wits::Agent& agent, wits::ArchetypeBuilder& builder) {
    namespace bt = wits::bt;
    namespace goap = wits::goap;
    namespace inputs = wits::inputs;
    namespace utility = wits::utility;
    // mind.md, block 1
    using namespace wits::tasks;
    namespace mind = wits::mind;

    auto forager = wits::ArchetypeBuilder("forager")
                       .sight({.range = 20, .field_of_view = wits::degrees(360)})
                       .movement({.speed = 2})
                       .motives(wits::starter_motives())
                       .learning()
                       .tag_names({"door", "fire", "candle", "campfire", "berry", "red", "blue"})
                       .behavior(mind::decider(mind::behavior("eat", emit("eat")),
                                               mind::approach(approach_target({.reach = 1}))))
                       .build();

    // After each update:
    for (const wits::Event& event : agent.events()) {
        if (event.kind == wits::Tag("eat")) {
            const wits::TagSet& tags = sim.world().find(event.subject)->tags;
            agent.mind()->change("hunger", tags.contains("berry") ? -0.2F : 0).value();
            agent.mind()->change("pain", tags.contains("fire") ? 0.5F : 0).value();
        }
    }
    // mind.md, block 2
    auto eat = utility::option(
                   "eat", bt::sequence(move_to_target({.reach = 1}), trying("eat", emit("eat"))))
                   .for_each(inputs::each_in_sight("bread"))
                   .consider(inputs::motive("hunger"));

    auto be_fed = goap::goal("fed", goap::is("fed")).priority(inputs::urgency("hunger"));
    // mind.md, block 3
    builder.instincts(
        {{"eat", {"meat", "human"}, "morality", 2}, {"eat", {"meat"}, "morality", 0}});
    // mind.md, block 4
    auto is_indoors = [](const wits::AgentContext& self, wits::Target thing) {
        return self.find_track(thing.entity())->entity.position.x > 6;
    };
    auto live = mind::decider(
        goap::fact("open",
                   [](const wits::AgentContext& self) {
                       return self.nearest_known({"door", "open"}) != nullptr;
                   }),
        goap::kept_fact("planted"), mind::behavior("eat", emit("eat")),
        mind::behavior("open", emit("open")).on({"door"}).cost(0.05F).gives(goap::set("open")),
        mind::barrier("wall", is_indoors, goap::is("open")),
        mind::behavior("plant", emit("plant")).on({"field"}).cost(0.1F).gives(goap::set("planted")),
        mind::behavior("harvest", emit("harvest"))
            .on({"field"})
            .needs(goap::is("planted"))
            .gives(goap::clear("planted"))
            .yields({"grain"}),
        mind::approach(approach_target({.reach = 1})));
}

void saves(wits::Simulation& sim, Game& game, const wits::Archetype& guard,
           const wits::Archetype& villager) {
    // saves.md, block 1
    const wits::SaveData save =
        sim.save(game).value(); // `game` has fields(). Pass it to both calls, or to neither.
    wits::write_save(save, "slot1.sav").value();

    // In a later run:
    const std::array archetypes{guard, villager};
    const wits::Result<wits::SaveData> bytes = wits::read_save("slot1.sav");
    const wits::Result<wits::LoadReport> report =
        bytes ? sim.load(*bytes, {.archetypes = archetypes}, game) : bytes.error();
    if (!report) {
        std::puts(report.error().message());
    }
}

void reloading(wits::Simulation& sim, const wits::Archetype& patched_guard) {
    // saves.md, block 2
    wits::LoadReport report = sim.reload(patched_guard).value();
}

struct Jobs {
    void for_ranges(std::size_t count, const wits::RangeJob& job);
};

void own_threads(Jobs& jobs) {
    // scale.md, block 1
    wits::Simulation sim(
        {.host = {.parallel_for = [&](std::size_t count, const wits::RangeJob& job) {
             jobs.for_ranges(
                 count, job); // Calls job(begin, end) on ranges that cover [0, count), and waits.
         }}});
}

#ifdef WITS_HAS_TBB
void tbb_threads() {
    // scale.md, block 2
    wits::Simulation sim(
        {.host = {.parallel_for = wits::tbb_parallel_for(4)}}); // At most 4 threads.
}
#endif

void level_of_detail(const wits::Agent& agent, float distance_to_camera) {
    // scale.md, block 3
    agent.set_detail({.interval = distance_to_camera > 50 ? 1.0F : 0.0F});
}

namespace engine {
std::uint64_t open_zone(const char* name);
void close_zone(std::uint64_t zone);
} // namespace engine

// scale.md, block 4
class EngineProfiler final : public wits::Profiler {
    std::uint64_t begin(wits::TickStage stage) override {
        return engine::open_zone(to_string(stage));
    }
    void end(wits::TickStage, std::uint64_t zone) override { engine::close_zone(zone); }
};

void senses(wits::World& world, glm::vec3 fox_position, wits::AgentContext& self,
            const wits::Track* track) {
    // senses.md, block 1
    auto guard = wits::ArchetypeBuilder("guard")
                     .sight({.range = 20,
                             .field_of_view = wits::degrees(70),
                             .interval = 0.3F,
                             .alert_interval = 0.05F,
                             .eye_height = 1.7F,
                             .periphery = {.field_of_view = wits::degrees(190)},
                             .dark_range = 0.2F,
                             .samples = 3})
                     .hearing({.radius = 12, .muffling = 0.6F, .masking = 1})
                     .awareness({.rise_time = 1.5F})
                     .noise({.position = {.growth = 0.02F}})
                     .reaction_time(0.25F)
                     .build();
    // senses.md, block 2
    world.leave_scent(
        {.position = fox_position, .tags = {"fox"}, .duration = 30}); // A few times a second.

    auto hound = wits::ArchetypeBuilder("hound")
                     .sense(wits::smell({.radius = 2, .notices = {"fox"}}))
                     .movement({.speed = 3})
                     .behavior(wits::tasks::follow_clues("smell"));
    // senses.md, block 3
    struct Tremor {
        void sense(wits::Sensing& sensing) const {
            sensing.world().view().for_each_within(
                sensing.body().position, 9, [&](wits::EntityId id, const wits::Entity& thing) {
                    if (thing.velocity != glm::vec3(0)) {
                        sensing.detect(id, {.position = thing.position, .tags = {"tremor"}});
                    }
                });
        }
    };
    auto worm = wits::ArchetypeBuilder("worm").sense(
        wits::make_sense("tremor", Tremor{}, /*interval*/ 0.5F));
    // senses.md, block 4
    wits::Forecast ahead = self.predict(*track, /*seconds*/ 2);
    float chance = ahead.along({1, 0, 0}).chance_between(
        4, 6); // Also most_likely, sample() and chance_within().
    if (std::optional<wits::Interception> hit = self.aim(*track, /*speed*/ 30)) {
        fire_at(hit->point);
    }
}

void spreadsheets(const wits::Agent& agent) {
    // spreadsheets.md, block 1
    const wits::MotiveTable motive_table = wits::load_motives("motives.csv").value();
    const wits::KnowledgeTable knowledge_table = wits::load_knowledge("knowledge.csv").value();

    wits::ArchetypeBuilder builder("human");
    builder.motives(*motive_table.of("human")).instincts(knowledge_table.of("human")).learning();
    // spreadsheets.md, block 2
    wits::KnowledgeTable table;
    table.add("human", agent.mind()->lessons());
    wits::save_knowledge(table, "learned.csv").value();
}

void walking(wits::Simulation& sim, const wits::Grid& grid) {
    // walking.md, block 1
    auto soldier = wits::ArchetypeBuilder("soldier")
                       .sight({.range = 15})
                       .movement({.speed = 3, .shares_paths = true})
                       .avoidance()
                       .feelings({{.emotion = wits::Emotion::negative, .tag = "turret"}})
                       .caution({.radius = 9})
                       .behavior(wits::tasks::move_to({55, 15, 0}))
                       .build();

    sim.world().set_grid(grid);
    sim.spawn(*soldier, {.position = {5, 5, 0}, .radius = 0.35F}).value();
}

void world(wits::SimulationSettings& settings, Physics& physics) {
    // world.md, block 1
    wits::Simulation sim({.world = {.up = wits::UpAxis::y}});
    wits::World& world = sim.world();

    const wits::EntityId thief =
        *world.add({.position = {4, 0, 2}, .tags = {"intruder"}, .host_id = 17});
    world.move(thief, {5, 0, 2});
    world.emit_sound(
        {.position = {5, 0, 2}, .tags = {"footstep"}, .loudness = 0.5F, .maker = thief});
    // world.md, block 2
    settings.host.is_blocked = [&](const wits::Ray& ray) {
        return physics.hits_anything(ray.from, ray.to, /*ignoring*/ ray.from_host_id,
                                     ray.to_host_id);
    };
    // world.md, block 3
    world.set_ambience({.light = 0.3F});
    const std::array zones{wits::Zone{{0, 0, 0}, {8, 3, 8}, {.light = 1, .sound = 2}}};
    world.set_zones(zones);
}

} // namespace manual::agents
