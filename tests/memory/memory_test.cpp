#include "support/stage.hpp"

#include <wits/memory/sound_memory.hpp>
#include <wits/memory/track_memory.hpp>

using namespace wits;
using namespace testing;

TEST_CASE("a track outlives the sighting, and is then forgotten", "[memory]") {
    Stage stage;
    const Agent agent =
        stage.spawn(ArchetypeBuilder().sight({.range = 10}).memory({.track_duration = 3}));
    const EntityId thief = *stage.sim.world().add(
        {.position = {5, 0, 0}, .velocity = {0, 1, 0}, .team = 2, .host_id = 9});
    stage.run(5);
    CHECK(stage.count(events::seen) == 1);

    stage.sim.world().move(thief, {-5, 0, 0});
    stage.run(2.95F);
    CHECK(stage.count(events::lost) == 1);
    REQUIRE(agent.tracks().size() == 1);
    const Track track = agent.tracks()[0];
    CHECK_FALSE(track.visible);
    CHECK(track.entity.position == glm::vec3(5, 0, 0));
    CHECK(track.entity.velocity == glm::vec3(0, 1, 0));
    CHECK(track.entity.host_id == 9);
    CHECK(track.first_seen == Approx(0.05));
    CHECK(track.last_seen == Approx(5));

    stage.tick();
    CHECK(agent.tracks().empty());
    CHECK(stage.events.back().kind == events::forgotten);
    CHECK(stage.events.back().subject == thief);
}

TEST_CASE("a newcomer in a removed intruder's slot inherits nothing", "[memory]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder().sight({.range = 10}));
    const EntityId intruder = stage.add({5, 0, 0}, {"intruder"});
    stage.run(1);
    stage.sim.world().remove(intruder);
    const EntityId newcomer = stage.add({5, 0, 0}, {"cat"});
    REQUIRE(newcomer.index == intruder.index);
    stage.run(1);

    REQUIRE(stage.events.size() == 3);
    CHECK(stage.events[1].kind == events::lost);
    CHECK(stage.events[1].subject == intruder);
    CHECK(stage.events[2].kind == events::seen);
    CHECK(stage.events[2].subject == newcomer);
    CHECK(agent.tracks()[1].first_seen == Approx(1.05));
    CHECK(agent.tracks()[0].entity.tags == TagSet{"intruder"});
}

TEST_CASE("a full memory drops the track that has been out of sight longest", "[memory]") {
    TrackMemory memory(3, 100);
    EventList events;
    const Entity thing;
    const auto observe = [&](double now, std::initializer_list<std::uint32_t> indices) {
        std::vector<Sighting> sightings;
        for (const std::uint32_t index : indices) {
            sightings.push_back({{index, 1}, &thing});
        }
        events.clear();
        memory.observe(sightings, now, events);
    };
    observe(1, {0, 1, 2});
    observe(2, {0, 2});
    observe(3, {3, 0});
    CHECK(memory.find({1, 1}) == nullptr);
    CHECK(memory.find({2, 1}) != nullptr);
    REQUIRE(events.size() == 3);
    CHECK(events[1].kind == events::forgotten);

    observe(4, {4, 5, 6, 7});
    CHECK(memory.tracks().size() == 3);
    CHECK(memory.find({7, 1}) == nullptr);
}

TEST_CASE("the newest sounds are kept, until their time is up", "[memory]") {
    SoundMemory memory(2, 5);
    EventList events;
    for (int i = 1; i <= 3; ++i) {
        memory.receive({.position = {i, 0, 0}, .tags = {i == 3 ? "shot" : "step"}});
        memory.notice(i, events);
    }
    CHECK(events.size() == 3);
    memory.mark_investigated("step");
    REQUIRE(memory.sounds().size() == 2);
    CHECK(memory.sounds()[0].investigated);
    CHECK_FALSE(memory.sounds()[1].investigated);
    memory.forget(7);
    REQUIRE(memory.sounds().size() == 1);
    CHECK(memory.sounds()[0].position.x == 3);
}

TEST_CASE("a track lasts as long as its importance warrants", "[memory]") {
    const auto muse = [](AgentContext& self) {
        for (const Track& track : self.tracks()) {
            if (track.entity.tags.contains("tune") && std::abs(self.now() - 2) < 0.01) {
                self.recall(track.id);
            } else if (track.entity.tags.contains("bread")) {
                self.set_relevance(track.id, 3).value();
            }
        }
    };
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 10})
                    .memory({.track_duration = 4})
                    .feelings({{Emotion::negative, "wolf"}, {Emotion::positive, "friend"}})
                    .forgetting({.interests = {{"pebble", 0.5F}}})
                    .behavior(action("muse", muse)));
    const auto [tag, seconds] = GENERATE(table<const char*, double>(
        {{"stick", 4}, {"pebble", 1}, {"friend", 9}, {"wolf", 16}, {"bread", 36}, {"tune", 10}}));
    const EntityId thing = stage.add({5, 0, 0}, {tag});
    stage.tick();
    stage.sim.world().remove(thing);
    REQUIRE(stage.run_until(events::forgotten, 60));
    CHECK(stage.sim.now() == Approx(seconds).margin(0.11));
}

TEST_CASE("at capacity the least important track goes", "[memory]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .sight({.range = 10})
                                        .memory({.tracks = 2})
                                        .feelings({{Emotion::negative, "wolf"}})
                                        .forgetting());
    for (const float x : {1.0F, 2.0F, 3.0F}) {
        stage.add({x, 0, 0}, {"pebble"});
    }
    const EntityId wolf = stage.add({9, 0, 0}, {"wolf"});
    const auto knows_wolf = [&] {
        return agent.tracks()[0].id == wolf || agent.tracks()[1].id == wolf;
    };
    stage.tick();
    CHECK(knows_wolf());
    stage.sim.world().remove(wolf);
    stage.run(79); // Twice the importance lasts four times the usual 20 s.
    CHECK(knows_wolf());
    stage.run(2);
    CHECK(!knows_wolf());
}

TEST_CASE("a memory full of important things does not blind an agent", "[memory]") {
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .sight({.range = 10})
                                        .memory({.tracks = 2})
                                        .feelings({{Emotion::negative, "wolf"}})
                                        .forgetting());
    const std::array wolves{stage.add({1, 0, 0}, {"wolf"}), stage.add({2, 0, 0}, {"wolf"})};
    stage.tick();
    for (const EntityId wolf : wolves) {
        stage.sim.world().remove(wolf);
    }
    const EntityId pebble = stage.add({3, 0, 0}, {"pebble"});
    stage.tick();
    CHECK(agent.tracks()[1].id == pebble);
}

TEST_CASE("the game can tell an agent something outright", "[memory]") {
    Stage stage;
    const Agent blind = stage.spawn(walker(tasks::search_for("thief")).memory({}));
    const EntityId thief = stage.add({0, 9, 0}, {"thief"});
    REQUIRE(blind.tell(thief, {.position = {4, 0, 0}, .tags = {"thief"}}));
    CHECK(blind.events().empty());
    stage.run(3);
    CHECK(stage.count(events::learned) == 1);
    CHECK(blind.tracks()[0].source == Source::told);
    CHECK(stage.distance(blind, {4, 0, 0}) < 0.2F);
    REQUIRE(blind.tell(thief));
    CHECK(blind.tracks()[0].entity.position.y == 9);

    CHECK_ERROR(blind.tell(thief, {.position = {not_a_number, 0, 0}}), "NaN");
    CHECK_ERROR(blind.tell({}), "stale");
    CHECK_ERROR(stage.spawn(ArchetypeBuilder()).tell(thief), "needs memory");
}

TEST_CASE("a smaller memory that reads a larger one keeps the newest sounds", "[memory]") {
    SoundMemory larger(4, 5);
    EventList events;
    for (int i = 1; i <= 3; ++i) {
        larger.receive({.position = {i, 0, 0}});
    }
    larger.notice(0, events);
    larger.receive({.position = {4, 0, 0}});
    SoundMemory smaller(2, 5);
    copy_state(larger, smaller);
    REQUIRE(smaller.sounds().size() == 2);
    CHECK(smaller.sounds()[1].position.x == 3);
    smaller.notice(0, events);
    CHECK(smaller.sounds().size() == 2);
    CHECK(smaller.sounds().back().position.x == 4);
}

TEST_CASE("tracks are told apart, however their ids are spaced", "[memory]") {
    const std::uint32_t spacing = GENERATE(1U, 256U, 65'536U);
    const Entity thing;
    const std::vector<Sighting> sightings{
        {{0, 1}, &thing}, {{spacing, 1}, &thing}, {{2 * spacing, 1}, &thing}};
    TrackMemory memory(3, 100);
    EventList events;
    memory.observe(sightings, 1, events);
    events.clear();
    memory.observe(std::span(sightings).first(2), 2, events);
    REQUIRE(events.size() == 1);
    CHECK(events[0].kind == events::lost);
    CHECK(events[0].subject == sightings[2].id);
    CHECK(memory.find(sightings[0].id)->last_seen == 2);
    CHECK(memory.find(sightings[1].id)->last_seen == 2);
}
