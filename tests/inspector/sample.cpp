#include "support/filmed_forest.hpp"
#include "support/storeys.hpp"

#include <wits/decide/goap.hpp>
#include <wits/io/save_file.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

using namespace wits;
using namespace testing;

namespace {

/// What the inspector must show of an agent now, straight from the API.
std::string expectations_of(const Simulation& sim, const Agent& agent, std::size_t number) {
    std::vector<std::string> running;
    std::vector<float> scores;
    std::vector<std::string> steps;
    for (const ExplainedTask& task : agent.explain().tasks) {
        running.insert(running.end(), task.running ? 1 : 0, '"' + task.name + '"');
        if (task.option && task.option->score) {
            scores.push_back(*task.option->score);
        }
        for (const ExplainedStep& step : task.plan) {
            steps.push_back('"' + step.name + '"');
        }
    }
    std::vector<std::string> tracks;
    for (const Track& track : agent.tracks()) {
        const glm::vec3 actual = sim.world().find(track.id)->position;
        tracks.push_back(fmt::format("[{}, {}, {}, {}]", track.entity.position.x,
                                     track.entity.position.y, actual.x, actual.y));
    }
    const glm::vec3 position = sim.world().find(agent.id())->position;
    return fmt::format(
        R"({{"tick": {}, "agent": {}, "position": [{}, {}], "running": [{}], "scores": [{}], "steps": [{}], )"
        R"("tracks": [{}], "hunger": {}, "logs": {}, "probes": {}, "lessons": {}}})",
        sim.ticks(), number, position.x, position.y, fmt::join(running, ", "),
        fmt::join(scores, ", "), fmt::join(steps, ", "), fmt::join(tracks, ", "),
        agent.mind()->level("hunger"),
        agent.get(*agent.archetype()->blackboard().find<int>("logs")), agent.probes().size(),
        agent.mind()->lessons().size());
}

} // namespace

// fixture.js runs these in a scratch folder.
TEST_CASE("write a recording, and what the inspector must show of it", "[.inspector_sample]") {
    FilmedForest forest({.title = "<i>Night</i> & day"});
    std::vector<std::string> moments;
    forest.film(1);
    for (int sample = 0; sample < 12; ++sample) {
        forest.film(38);
        moments.push_back(expectations_of(forest.sim, forest.rangers[0], 0));
        moments.push_back(expectations_of(forest.sim, forest.rangers[1], 1));
    }
    forest.sim.remove(forest.rangers[1]).value();
    forest.film(4);
    const std::string json = fmt::format("[{}]", fmt::join(moments, ",\n"));
    CHECK(write_save(std::as_bytes(std::span(json)), "expected.json"));
    CHECK(write_save(forest.recorder.recording(), "forest.rec"));
}

// A red walker climbs to the loft, and a green one stays in the hall. The loft's door is locked
// from the first second to the second.
TEST_CASE("write a recording of two floors", "[.inspector_sample]") {
    NavMesh hall = hall_with_loft();
    Simulation sim({.host = {.pathfinder = &hall}});
    Recorder recorder(sim);
    const auto add_walker = [&](glm::vec3 from, glm::vec3 to, Color color) {
        const auto kind =
            ArchetypeBuilder("walker").movement({.speed = 4}).behavior(tasks::move_to(to)).build();
        const Agent agent = sim.spawn(*kind, {.position = from, .radius = 0.3F}).value();
        recorder.follow(agent, {}, color).value();
    };
    add_walker({8, 1, 0}, {8, 3, 4}, {255, 0, 0});
    add_walker({2, 2, 0}, {2, 2, 0}, {0, 255, 0});
    const FeatureId door = sim.world().add_door(Footprint::box({2, 7, 4}, {4, 9, 6})).value();
    for (int tick = 0; tick < 200; ++tick) {
        sim.world().set_access(door, {.is_locked = tick / 20 == 1}).value();
        sim.update(0.05F).value();
        move_bodies(sim);
        recorder.capture();
    }
    CHECK(write_save(recorder.recording(), "loft.rec"));
}

// Three agents of three teams stand in a row, in a world whose y axis points up.
TEST_CASE("write a recording of teams with y up", "[.inspector_sample]") {
    Simulation sim({.world = {.up = UpAxis::y}});
    sim.world().set_grid(Grid::build(12, 6, {.up = UpAxis::y}).value());
    Recorder recorder(sim);
    const Archetype kind = ArchetypeBuilder("player").build().value();
    for (std::uint32_t team = 1; team <= 3; ++team) {
        const Entity body{.position = {3 * team, 0, 3}, .radius = 0.4F, .team = team};
        recorder.follow(sim.spawn(kind, body).value()).value();
    }
    sim.update(0.05F).value();
    recorder.capture();
    CHECK(write_save(recorder.recording(), "teams.rec"));
}

// Things come and go round a watcher, so that rows enter and leave the middle of its channels.
TEST_CASE("write a recording of a busy market", "[.inspector_sample]") {
    Simulation sim;
    Recorder recorder(sim);
    const auto kind = ArchetypeBuilder("watcher")
                          .sight({.range = 12, .field_of_view = degrees(300)})
                          .memory({.track_duration = 1})
                          .build();
    const Agent watcher = sim.spawn(*kind, {}).value();
    recorder.follow(watcher).value();
    Random random(3);
    const auto any_spot = [&] {
        return glm::vec3{random.uniform(-20, 20), random.uniform(-20, 20), 0};
    };
    std::vector<EntityId> things(150);
    std::generate(things.begin(), things.end(),
                  [&] { return sim.world().add({.position = any_spot()}).value(); });
    std::vector<std::string> frames;
    for (std::size_t frame = 0; frame < 120; ++frame) {
        for (std::size_t i = 0; i < frame % 9; ++i) {
            sim.world().move(things[random.next() % things.size()], any_spot()).value();
        }
        sim.update(0.125F).value();
        recorder.capture();
        std::vector<float> believed;
        for (const Track& track : watcher.tracks()) {
            believed.insert(believed.end(), {track.entity.position.x, track.entity.position.y});
        }
        frames.push_back(fmt::format("[{}]", fmt::join(believed, ", ")));
    }
    const std::string json = fmt::format("[{}]", fmt::join(frames, ",\n"));
    CHECK(write_save(std::as_bytes(std::span(json)), "market.json"));
    CHECK(write_save(recorder.recording(), "market.rec"));
}

// A hauler picks up three logs. The game removes each, and then no longer knows its name, although
// events, the blackboard and a task's reason go on to mention it. A wolf slips away and is searched
// for. After 12 seconds the game goes back to the 4th, and plays on to the 10th.
TEST_CASE("write a recording with a restore, and with things that go", "[.inspector_sample]") {
    Stage stage;
    World& world = stage.sim.world();
    Recorder recorder(stage.sim, {.names = [&](EntityId id) {
                          const Entity* entity = world.find(id);
                          const bool is_log = entity != nullptr && entity->tags.contains("log");
                          return is_log ? fmt::format("<b>log {}", entity->host_id) : "";
                      }});
    BlackboardLayout layout;
    const Key<EntityId> load = layout.add<EntityId>("load");
    const Key<Target> aim = layout.add<Target>("aim");
    const auto pick = [](AgentContext& self, Step& step) {
        self.emit({.kind = "<i>pick", .subject = step.target().entity()}).value();
    };
    const auto stow = [](AgentContext& self, Step& step) {
        self.emit({.kind = "stow", .subject = step.target().entity()}).value();
    };
    const auto idle = [](AgentContext& /*self*/, Step& step) {
        step.explain("it misses #0.1.");
        return TaskStatus::running;
    };
    const AgentTask hunt =
        bt::sequence(bt::wait(2), tasks::search_for("wolf"), action("idle", idle));
    const AgentTask fetch = bt::sequence(tasks::approach_target({.reach = 0.6F}),
                                         action("pick", pick), bt::wait(1), action("stow", stow));
    const AgentTask haul = goap::planner(goap::kept_fact("logs", 0),
                                         goap::action("fetch", fetch)
                                             .for_each(inputs::each_in_sight("log"))
                                             .gives(goap::add("logs", 1)),
                                         goap::goal("haul", goap::at_least("logs", 3)));
    for (std::uint64_t number = 1; number <= 3; ++number) {
        const glm::vec3 position(3 * number, number % 2, 0);
        world.add({.position = position, .tags = {"log"}, .host_id = number}).value();
    }
    const EntityId wolf = stage.add({2, 6, 0}, {"wolf"});
    const auto looker = [&](const AgentTask& behavior) {
        return walker(behavior)
            .sight({.range = 12, .field_of_view = degrees(360)})
            .blackboard(layout)
            .tag_names({"<i>pick", "stow", "wolf"});
    };
    const Agent hauler = stage.spawn(looker(haul));
    const Agent hunter = stage.spawn(looker(hunt), {.position = {0, 6, 0}});
    recorder.follow(hauler).value();
    recorder.follow(hunter).value();

    const auto film = [&](int seconds) {
        for (int tick = 0; tick < 20 * seconds; ++tick) {
            stage.tick();
            for (const Event& event : hauler.events()) {
                if (event.kind == Tag("<i>pick")) {
                    world.remove(event.subject).value();
                    hauler.set(load, event.subject).value();
                    hauler.set(aim, event.subject).value();
                }
            }
            recorder.capture();
        }
    };
    film(1);
    world.remove(wolf).value();
    film(3);
    const Snapshot snapshot = stage.sim.snapshot();
    film(8);
    stage.sim.restore(snapshot).value();
    film(6);
    CHECK(write_save(recorder.recording(), "depot.rec"));
}
