#include "support/stage.hpp"

using namespace wits;
using namespace testing;

namespace {

ArchetypeBuilder wary_sentry() {
    return ArchetypeBuilder("sentry")
        .sight({.range = 10,
                .field_of_view = degrees(60),
                .periphery = {.field_of_view = degrees(200), .range = 1},
                .dark_range = 0.5F})
        .awareness({.rise_time = 2, .fade_time = 4})
        .feelings({{Emotion::negative, "wolf"}});
}

/// Seconds until the sentry is alert to the target.
double time_to_notice(const Entity& target, float light = 1, bool with_wolf = false) {
    Stage stage;
    stage.dt = 0.02F;
    stage.sim.world().set_ambience({.light = light});
    const Agent agent = stage.spawn(wary_sentry());
    if (with_wolf) {
        agent.tell(stage.add({2, 0, 0}, {"wolf"})).value();
    }
    stage.tick();
    stage.events.clear();
    const EntityId id = *stage.sim.world().add(target);
    REQUIRE(stage.run_until(events::alert, 60));
    REQUIRE(stage.events.back().subject == id);
    return stage.sim.now() - 2 * stage.dt; // The first look at it is in the second tick.
}

} // namespace

TEST_CASE("awareness builds through suspicion, and fades again", "[sense]") {
    Stage stage;
    const Agent agent = stage.spawn(wary_sentry());
    const EntityId thief = stage.add({5, 0, 0}, {"thief"});
    stage.run(0.9F);
    CHECK(agent.tracks().empty());
    CHECK(agent.foci()[0].awareness == Approx(0.85 * 0.6 / 2));
    stage.run(2);
    CHECK(stage.count(events::suspicious) == 1);
    CHECK(!agent.tracks()[0].visible);
    stage.run(1);
    CHECK(stage.count(events::alert) == 1);
    CHECK(stage.count(events::seen) == 1);

    stage.sim.world().move(thief, {-5, 0, 0});
    stage.run(2);
    CHECK(stage.count(events::lost) == 1);
    SECTION("it is known at once while the agent is alert") {
        stage.sim.world().move(thief, {9, 0, 0});
        stage.tick();
        CHECK(stage.count(events::seen) == 2);
    }
    SECTION("until it has faded") {
        stage.run(1);
        CHECK(agent.foci()[0].alertness == Alertness::suspicious);
        stage.run(1.1F);
        CHECK(stage.count(events::calm) == 1);
        CHECK(agent.foci().empty());
    }
}

TEST_CASE("clarity and salience set how fast awareness builds", "[sense]") {
    const glm::vec3 ahead(5, 0, 0);
    const auto about = [](double rate) { return Approx(2 / rate).margin(0.03); };
    CHECK(time_to_notice({.position = ahead}) == about(0.6));
    CHECK(time_to_notice({.position = {9, 0, 0}}) == about(0.28));
    CHECK(time_to_notice({.position = {0, 5, 0}}) == about(0.6 * 0.4));
    CHECK(time_to_notice({.position = ahead}, 0.5F) == about(0.35));
    CHECK(time_to_notice({.position = ahead, .velocity = {0, 1.25F, 0}}) == about(0.6 * 2));
    CHECK(time_to_notice({.position = ahead, .velocity = {-9, 0, 0}}) == about(0.6 * 3));
    CHECK(time_to_notice({.position = ahead, .velocity = {9, 0, 0}}) == about(0.6));
    CHECK(time_to_notice({.position = ahead, .color = {255, 0, 0}}) == about(0.6 * 1.5));
    CHECK(time_to_notice({.position = ahead, .tags = {"wolf"}}) == about(0.6 * 3));
    CHECK(time_to_notice({.position = ahead}, 1, true) == about(0.6 / 4));
}

TEST_CASE("a newcomer in a removed intruder's slot inherits no awareness", "[sense]") {
    Stage stage;
    const Agent agent = stage.spawn(wary_sentry());
    const EntityId intruder = stage.add({5, 0, 0}, {"thief"});
    stage.run(5);
    stage.sim.world().remove(intruder);
    REQUIRE(stage.add({5, 0, 0}, {"cat"}).index == intruder.index);
    stage.run(0.5F);
    CHECK(stage.count(events::lost) == 1);
    CHECK(stage.events.back().subject == intruder);
    CHECK(agent.foci()[1].alertness == Alertness::unaware);
}

TEST_CASE("a suspicious guard goes to look", "[sense]") {
    using namespace tasks;
    Stage stage;
    stage.spawn(wary_sentry()
                    .movement({.speed = 2})
                    .behavior(bt::sequence(suspects("thief"), emit("hm"), search_for("thief"),
                                           emit("found"), bt::wait(9))));
    stage.add({9.5F, 0, 0}, {"thief"});
    REQUIRE(stage.run_until("hm", 3));
    CHECK(stage.run_until("found", 4));
}

TEST_CASE("what is gone within the reaction time is never noticed", "[sense]") {
    Stage stage;
    stage.spawn(ArchetypeBuilder().sight({.range = 9}).reaction_time(0.3F));
    const EntityId bird = stage.add({5, 0, 0}, {"bird"});
    stage.run(0.25F);
    stage.sim.world().move(bird, {-5, 0, 0});
    stage.tick();
    stage.sim.world().move(bird, {5, 0, 0});
    stage.run(0.3F);
    CHECK(stage.events.empty());
    stage.tick();
    CHECK(stage.count(events::seen) == 1);
}

TEST_CASE("an alert agent looks more often", "[sense]") {
    int rays = 0;
    bool is_hidden = true;
    Stage stage(
        {.host = {.is_blocked = [&](const Ray& /*ray*/) { return ++rays > 0 && is_hidden; }}});
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 9, .interval = 1, .alert_interval = 0.1F})
                    .hearing({.radius = 9}));
    stage.add({5, 0, 0}, {"thief"});
    const auto looks_in_ten_seconds = [&] {
        stage.run(1);
        rays = 0;
        stage.run(10);
        return rays;
    };
    CHECK(looks_in_ten_seconds() == 10);
    stage.sim.world().emit_sound({.position = {1, 0, 0}});
    CHECK(looks_in_ten_seconds() == Approx(10 / 0.55).margin(1));
    is_hidden = false;
    CHECK(looks_in_ten_seconds() == 100);
}

TEST_CASE("a feeling depends on the observer and on who holds the thing", "[sense]") {
    Stage stage;
    const auto cook =
        ArchetypeBuilder()
            .sight({.range = 9})
            .feelings({
                {.emotion = Emotion::negative, .tag = "knife", .held_by = Holder::stranger},
                {.emotion = Emotion::positive, .host_id = 7},
            });
    const Agent agent = stage.spawn(cook, {.team = 2});
    const Agent other = stage.spawn(cook, {.position = {-1, 0, 0}, .team = 2});
    const EntityId knife = stage.add({2, 0, 0}, {"knife"});
    const auto feeling_in = [&](EntityId hand, const Agent& observer) {
        stage.sim.world().set_holder(knife, hand).value();
        stage.tick();
        const auto is_knife = [&](const Track& track) { return track.id == knife; };
        return std::find_if(observer.tracks().begin(), observer.tracks().end(), is_knife)->emotion;
    };
    const EntityId stranger =
        *stage.sim.world().add({.position = {2, 0, 0}, .team = 1, .host_id = 7});
    CHECK(feeling_in({}, agent) == Emotion::neutral);
    CHECK(agent.tracks()[1].emotion == Emotion::positive);
    CHECK(feeling_in(stranger, agent) == Emotion::negative);
    CHECK(feeling_in(agent.id(), agent) == Emotion::neutral);
    CHECK(feeling_in(other.id(), agent) == Emotion::neutral);

    REQUIRE(agent.set_feeling(
        {.emotion = Emotion::neutral, .tag = "knife", .held_by = Holder::stranger}));
    CHECK(feeling_in(stranger, agent) == Emotion::neutral);
    CHECK(feeling_in(stranger, other) == Emotion::negative);
    REQUIRE(other.set_feeling({.emotion = Emotion::positive, .object = knife}));
    CHECK(feeling_in(stranger, other) == Emotion::positive);
    CHECK_ERROR(stage.spawn(ArchetypeBuilder()).set_feeling({Emotion::negative, "knife"}),
                "needs feelings");
}

TEST_CASE("one glimpse builds no awareness, however rarely the agent looks", "[sense]") {
    Stage stage;
    const Agent agent = stage.spawn(wary_sentry().sight({.range = 10, .interval = 1}));
    stage.run(2.9F);
    stage.add({2, 0, 0}, {"thief"});
    stage.run(0.5F);
    CHECK(agent.foci()[0].awareness == 0);
}
