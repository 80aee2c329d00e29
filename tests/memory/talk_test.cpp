#include "support/room.hpp"

using namespace wits;
using namespace testing;

namespace {

/// Talks to everyone in sight, on every tick.
ArchetypeBuilder gossip(const Talk& talk = {.range = 5}) {
    const auto chat = [](AgentContext& self) {
        for (const Track& track : self.tracks()) {
            if (track.visible && track.entity.tags.contains("gossip")) {
                self.talk_to(track.id).value();
            }
        }
    };
    return watchman()
        .memory({.tracks = 64, .track_duration = 10})
        .talk(talk)
        .behavior(action("chat", chat));
}

const Track* track_of(const Agent& agent, EntityId id) {
    const auto found = std::find_if(agent.tracks().begin(), agent.tracks().end(),
                                    [&](const Track& track) { return track.id == id; });
    return found != agent.tracks().end() ? &*found : nullptr;
}

/// The room's guard, and a colleague far away who faces the place where the guard leaves to.
struct Talkers : Room {
    explicit Talkers(const ArchetypeBuilder& builder = gossip())
        : Room(builder),
          colleague(
              spawn(builder, {.position = {3, 100, 0}, .facing = {-1, 0, 0}, .tags = {"gossip"}})) {
        world().set_tags(guard.id(), {"gossip"});
    }

    Agent colleague;
};

} // namespace

TEST_CASE("a colleague learns of places and changes, and checks them itself", "[memory]") {
    Talkers pair(gossip({.range = 5, .distortion = 1}));
    const EntityId vase = pair.put({3, 0, 0}, "vase");
    const EntityId chair = pair.put({3, 2, 0});
    pair.come_back();
    pair.world().remove(vase);
    pair.come_back();
    pair.leave();
    REQUIRE(pair.colleague.changes().size() == 1);
    CHECK(pair.colleague.changes()[0].source == Source::hearsay);
    CHECK(pair.colleague.changes()[0].response() == Response::alarmed);
    CHECK(pair.colleague.probes().size() == 2);
    CHECK(pair.guard.changes().size() == 1);

    pair.guard = pair.colleague;
    pair.come_back();
    CHECK(pair.reports() == 1); // Neither what it was told of, nor a distorted position, is news.
    pair.world().remove(chair);
    pair.come_back();
    CHECK(pair.count(events::removed) == 2);
}

TEST_CASE("talk loses and distorts by its settings, and has a range", "[memory]") {
    const float range = GENERATE(5.0F, 2.0F);
    Talkers pair(gossip({.range = range, .loss = 0.5F, .distortion = 1}));
    for (int i = 0; i < 60; ++i) {
        pair.add({9, 0, 0}, {"sheep"});
    }
    pair.come_back();
    pair.stay({0, 100, 0}, 2 * pair.dt);
    int told = 0;
    float largest_error = 0;
    for (const Track& track : pair.colleague.tracks()) {
        if (track.source == Source::hearsay) {
            ++told;
            largest_error = std::max(largest_error, std::abs(track.entity.position.x - 9));
        }
    }
    CHECK(told == Approx(range > 3 ? 30 : 0).margin(range > 3 ? 12 : 0));
    CHECK(largest_error == Approx(range > 3 ? 0.9 : 0).margin(0.1));
}

TEST_CASE("newer first-hand knowledge beats hearsay", "[memory]") {
    Talkers pair;
    const EntityId thief = pair.add({5, 0, 0}, {"thief"});
    pair.come_back();
    pair.stay({0, 50, 0}, 1);
    pair.world().move(thief, {-5, 100, 0});
    pair.run(1);
    pair.world().move(thief, {-50, 0, 0});
    pair.leave();
    CHECK(track_of(pair.colleague, thief)->source == Source::own_senses);
    CHECK(track_of(pair.guard, thief)->source == Source::hearsay);
    CHECK(track_of(pair.guard, thief)->entity.position == glm::vec3(-5, 100, 0));
}

TEST_CASE("a rumor cannot keep itself alive by going round", "[memory]") {
    Probes brief = room_probes();
    brief.duration = 5;
    brief.change_duration = 15;
    Talkers pair(gossip().probes(brief).forgetting());
    const EntityId thief = pair.add({5, 0, 0}, {"thief"});
    pair.come_back();
    pair.put({3, 0, 0}, "knife");
    pair.come_back();
    pair.stay({0, 100, 0}, 9);
    CHECK(track_of(pair.colleague, thief) != nullptr);
    CHECK(pair.colleague.changes().size() == 1);
    pair.run(40);
    for (const Agent& agent : {pair.guard, pair.colleague}) {
        CHECK(track_of(agent, thief) == nullptr);
        CHECK(agent.changes().empty());
        CHECK(agent.probes().size() == 1);
    }
    CHECK(pair.count(events::learned) == 3);
}

TEST_CASE("a colleague learns of a thing that lies in no probe, and misses it", "[memory]") {
    Talkers pair;
    const glm::vec3 rim{5.5F, 0, 0};
    pair.come_back();
    const EntityId vase = pair.put({9, 0, 0}, "vase");
    pair.stay(rim);
    REQUIRE(pair.guard.probes().size() == 1);
    pair.leave();
    pair.world().remove(vase);

    pair.guard = pair.colleague;
    pair.stay(rim);
    CHECK(pair.count(events::removed) == 1);
}

TEST_CASE("a team gains no sighting from a scout that is destroyed", "[memory]") {
    Talkers pair;
    pair.leave();
    pair.world().move(pair.guard.id(), {3, 96, 0});
    pair.run(1);
    pair.sim.remove(pair.guard).value();
    const EntityId enemy = pair.add({4, 96, 0}, {"enemy"});
    pair.run(2);
    CHECK(track_of(pair.colleague, enemy) == nullptr);
}

TEST_CASE("a listener gets each new change, with its own feelings", "[memory]") {
    Talkers pair;
    pair.colleague.set_feeling({Emotion::positive, "knife"}).value();
    const EntityId knife = pair.put({1, 0, 0}, "knife");
    pair.come_back();
    for (const float x : {3.0F, 5.0F}) {
        pair.world().move(knife, {x, 0, 0});
        pair.come_back();
        pair.leave();
    }
    REQUIRE(pair.colleague.changes().size() == 2);
    CHECK(pair.colleague.changes()[1].position.x == 5);
    CHECK(pair.colleague.changes()[1].response() == Response::curious);
    CHECK(pair.colleague.probes()[1].mood == Emotion::positive);
}
