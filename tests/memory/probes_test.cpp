#include "support/room.hpp"

#include <numbers>

using namespace wits;
using namespace testing;

TEST_CASE("a probe reports each kind of change once, on the return", "[memory]") {
    Room room;
    const EntityId vase = room.put({3, 1, 0}, "vase");
    const EntityId radio = *room.world().add({.position = {-3, 0, 0}, .hum = 1});
    room.come_back();
    room.leave();
    Change expected;
    Tag event;
    SECTION("added") {
        expected = {.kind = ChangeKind::added,
                    .object = room.put({4, 0, 0}, "knife"),
                    .position = {4, 0, 0}};
        event = events::added;
        CHECK(expected.object);
    }
    SECTION("removed") {
        CHECK(room.world().remove(vase));
        expected = {.kind = ChangeKind::removed, .object = vase, .position = {3, 1, 0}};
        event = events::removed;
    }
    SECTION("moved") {
        CHECK(room.world().move(vase, {3, -1, 0}));
        expected = {.kind = ChangeKind::moved, .object = vase, .position = {3, -1, 0}};
        event = events::moved;
    }
    SECTION("emotion changed") {
        CHECK(room.guard.set_feeling({.emotion = Emotion::negative, .object = vase}));
        expected = {.kind = ChangeKind::emotion_changed, .object = vase, .position = {3, 1, 0}};
        event = events::emotion_changed;
    }
    SECTION("sound changed") {
        CHECK(room.world().set_hum(radio, 0));
        expected = {.kind = ChangeKind::sound_changed, .position = {-3, 0, 0}};
        event = events::sound_changed;
    }
    room.run(5);
    CHECK(room.reports() == 0);
    room.come_back();
    room.leave();
    room.come_back();
    CHECK(room.reports() == 1);
    CHECK(room.count(event) == 1);
    const Change change = room.guard.changes()[0];
    CHECK((change.kind == expected.kind && change.object == expected.object && !change.cause));
    CHECK(change.position == expected.position);
    const bool is_mild =
        change.kind == ChangeKind::moved || change.kind == ChangeKind::sound_changed;
    CHECK(change.response() == (is_mild ? Response::curious : Response::alarmed));
}

TEST_CASE("probes can be told to ignore how a place sounds", "[memory]") {
    Probes probes = room_probes();
    probes.compares_sound = GENERATE(true, false);
    Room room(watchman(probes));
    const EntityId radio = *room.world().add({.position = {-3, 0, 0}, .hum = 1});
    room.come_back();
    room.leave();
    REQUIRE(room.world().set_hum(radio, 0));
    room.come_back();
    CHECK(room.reports() == (probes.compares_sound ? 1 : 0));
}

TEST_CASE("probes overlap but never coincide, and report a shared change once", "[memory]") {
    Room room;
    const EntityId chair = room.put({4, 1, 0});
    const EntityId radio = *room.world().add({.position = {4, 0, 0}});
    const auto make_round = [&] {
        for (const float x : {0.0F, 1.0F, 7.0F, 5.0F}) {
            room.stay({x, 0, 0}, 2, {x < 4 ? 1 : -1, 0, 0});
        }
    };
    make_round();
    REQUIRE(room.guard.probes().size() == 2);
    CHECK(room.guard.remembered_objects().size() == 1);
    for (const float hum : {1.0F, 0.0F, 1.0F}) {
        room.leave();
        room.world().remove(chair);
        room.world().set_hum(radio, hum);
        make_round();
    }
    CHECK(room.count(events::removed) == 1);
    CHECK(room.count(events::sound_changed) == 3);
}

TEST_CASE("spheres and cylinders cover their shares of a cube", "[memory]") {
    Random random(2);
    int in_sphere = 0;
    int in_cylinder = 0;
    for (int i = 0; i < 40'000; ++i) {
        const glm::vec3 point{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        in_sphere += Probes{.radius = 1}.contains({0, 0, 0}, point, UpAxis::y) ? 1 : 0;
        in_cylinder +=
            Probes{.radius = 1, .height = 2}.contains({0, -0.8F, 0}, point, UpAxis::y) ? 1 : 0;
    }
    CHECK(in_sphere / 40'000.0 == Approx(std::numbers::pi / 6).margin(0.008));
    CHECK(in_cylinder / 40'000.0 == Approx(std::numbers::pi / 4).margin(0.008));
}

TEST_CASE("an item dropped behind a guard is of unknown cause, once it is seen", "[memory]") {
    Room room;
    room.stay({0, 0, 0}, 1, {-1, 0, 0});
    room.come_back();
    const EntityId dropper = *room.world().add({.position = {-3, 0, 0}, .team = 1});
    const EntityId knife = room.put({-3, 0, 0}, "knife");
    room.world().set_holder(knife, dropper);
    const bool is_watched = GENERATE(false, true);
    room.stay({0, 0, 0}, 1, {is_watched ? -1 : 1, 0, 0});
    room.world().set_holder(knife, {});
    room.world().move(dropper, {3, 0, 0});
    room.come_back();
    CHECK(room.reports() == 0);
    room.stay({0, 0, 0}, 2, {-1, 0, 0});
    REQUIRE(room.count(events::added) == 1);
    CHECK(room.guard.changes()[0].cause == (is_watched ? dropper : EntityId{}));
}

TEST_CASE("a change counts only once its spot can be perceived", "[memory]") {
    Room room;
    const EntityId coin = room.put({3, 0, 0}, "coin", 0.05F);
    const EntityId crate = room.put({3, 2, 0}, "crate", 1);
    const EntityId barrel = room.put({3, -2, 0}, "barrel", 1);
    room.come_back();
    room.leave();
    room.world().remove(coin);
    room.world().move(crate, {4, 2, 0});
    room.world().remove(barrel);
    SECTION("not through a wall") {
        room.world().set_walls(std::array{Wall{{1, -9, 0}, {1, 9, 0}}});
        room.come_back();
        CHECK(room.reports() == 0);
        room.world().set_walls({});
    }
    SECTION("in the dark, only the large") {
        room.world().set_ambience({.light = 0});
        room.come_back();
        CHECK(room.reports() == 1);
        CHECK(room.guard.changes()[0].object == barrel);
        CHECK(room.guard.probes()[0].light == 0);
        room.world().set_ambience({});
    }
    room.come_back();
    CHECK(room.count(events::removed) == 2);
    CHECK(room.count(events::moved) == 1);
}

TEST_CASE("what was hidden is not new when a door opens or a lamp is lit", "[memory]") {
    Room room;
    const EntityId coin = room.put({3, 0, 0}, "coin", 0.05F);
    if (GENERATE(false, true)) {
        room.world().set_walls(std::array{Wall{{1, -9, 0}, {1, 9, 0}}});
    } else {
        room.world().set_zones(std::array{Zone{{2, -9, -9}, {9, 9, 9}, {.light = 0}}});
    }
    room.come_back();
    CHECK(room.guard.remembered_objects().empty());
    room.world().move(coin, {GENERATE(3.0F, 3.01F), 0, 0});
    room.world().set_walls({});
    room.world().set_zones({});
    room.come_back();
    CHECK(room.guard.remembered_objects().size() == 1);
    CHECK(room.reports() == 0);
}

TEST_CASE("a walker remembers what it passes between two probes", "[memory]") {
    Room room;
    const EntityId vase = room.put({6, 2.5F, 0});
    const auto walk = [&] {
        for (int step = 0; step < 24; ++step) {
            room.stay({static_cast<float>(step) / 2, 0, 0}, 0.25F);
        }
        room.leave();
    };
    walk();
    room.world().remove(vase);
    walk();
    CHECK(room.count(events::removed) == 1);
}

TEST_CASE("whatever was seen within the radius is missed there, wherever the probes lie",
          "[memory]") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Room room;
        room.come_back();
        const glm::vec3 stop = from_heading(random.uniform(-3, 3), UpAxis::z) * 5.5F;
        const glm::vec3 facing = from_heading(random.uniform(-3, 3), UpAxis::z);
        const EntityId vase = room.put(stop + facing * random.uniform(1, 5.5F), "vase");
        room.stay(stop, 2, facing);
        room.stay({0, 100, 0}, 30);
        room.world().remove(vase);
        room.stay(stop, 2, facing);
        CAPTURE(seed);
        CHECK(room.count(events::removed) == 1);
    }
}

TEST_CASE("a thing that is missed and then found elsewhere is one change", "[memory]") {
    Room room;
    const EntityId chair = room.put({3, 0, 0});
    room.come_back();
    room.world().move(chair, {-3, 0, 0});
    room.come_back();
    room.stay({0, 0, 0}, 2, {-1, 0, 0});
    CHECK(room.reports() == 2);
    CHECK(room.count(events::removed) == 1);
    CHECK(room.count(events::moved) == 1);
    REQUIRE(room.guard.changes().size() == 1);
    CHECK(room.guard.changes()[0].kind == ChangeKind::moved);
    CHECK(room.guard.changes()[0].from == glm::vec3(3, 0, 0));
}

TEST_CASE("a thing that turns up after its loss is forgotten is still reported", "[memory]") {
    Probes probes = room_probes();
    probes.change_duration = 3;
    Room room(watchman(probes));
    const EntityId chair = room.put({3, 0, 0});
    room.come_back();
    const bool is_own_doing = GENERATE(false, true);
    if (is_own_doing) {
        room.guard.expect_change(chair);
    }
    room.world().move(chair, {-3, 0, 0});
    room.run(8);
    REQUIRE(room.guard.changes().empty());
    room.stay({0, 0, 0}, 4, {-1, 0, 0});
    CHECK(room.count(events::removed) == (is_own_doing ? 0 : 1));
    CHECK(room.count(events::moved) == (is_own_doing ? 0 : 1));
}

TEST_CASE("passing things, own doings and a full probe raise no alarm", "[memory]") {
    Probes small = room_probes();
    small.objects = 3;
    Room room(watchman(small));
    const EntityId chair = room.put({3, 1, 0});
    room.come_back();
    SECTION("a ball rolls through, and pauses") {
        const EntityId ball = room.put({2, -7, 0});
        for (int step = -70; step <= 70; ++step) {
            room.world().move(ball, {2, static_cast<float>(step) / 10, 0});
            room.run(step == 0 ? 0.4F : room.dt);
        }
        CHECK(room.reports() == 0);
    }
    SECTION("it carries the chair away") {
        room.world().set_holder(chair, room.guard.id());
        room.tick();
        room.world().set_holder(chair, {});
        CHECK(room.world().move(chair, {4, -1, 0}));
    }
    SECTION("it kicks the chair") {
        room.guard.expect_change(chair);
        CHECK(room.world().move(chair, {4, -1, 0}));
    }
    SECTION("there is more than it can hold") {
        room.stay({0, 0, 0}, 2, {0, 1, 0});
        room.leave();
        room.sim.remove(room.guard);
        for (int i = 0; i < 9; ++i) {
            room.put({2 + i % 3, -1 - i / 3, 0});
        }
        room.guard = room.spawn(watchman(small));
        room.come_back();
        CHECK(room.guard.remembered_objects().size() == 3);
    }
    room.run(5);
    room.leave();
    room.come_back();
    CHECK(room.reports() == 0);

    room.world().move(room.guard.remembered_objects()[0].id, {5, 3, 0});
    room.come_back();
    CHECK(room.count(events::moved) == 1);
}

TEST_CASE("probes expire: negative ones last longest, and a visit prolongs them", "[memory]") {
    const auto [tag, mood, seconds] =
        GENERATE(table<const char*, Emotion, float>({{"chair", Emotion::neutral, 10},
                                                     {"vase", Emotion::positive, 20},
                                                     {"knife", Emotion::negative, 40}}));
    Probes brief = room_probes();
    brief.duration = 10;
    Emotion felt = Emotion::neutral;
    std::optional<LastSeen> seen;
    const auto think = [&, name = Tag(tag)](AgentContext& self) {
        felt = self.mood_at({1, 1, 0});
        seen = self.last_seen(name);
    };
    Room room(watchman(brief).memory({.track_duration = 1}).behavior(action("think", think)));
    room.put({3, 0, 0}, tag);
    for (int visit = 0; visit < 2; ++visit) {
        room.come_back();
        room.stay({0, 100, 0}, seconds - 1);
        CHECK(room.guard.probes().size() == 2);
        CHECK(felt == mood);
        CHECK(seen->position == glm::vec3(3, 0, 0));
    }
    room.run(2);
    CHECK(room.guard.probes().size() == 1);
    CHECK(!seen);
}

TEST_CASE("a guard attends to an alarming change before a curious one", "[memory]") {
    Room room(watchman().movement({.speed = 2}).behavior(tasks::inspect_change()));
    room.come_back();
    room.put({4, 3, 0});
    REQUIRE(room.run_until(events::curious, 2));
    room.run(0.2F);
    const EntityId knife = room.put({5, 1, 0}, "knife");
    REQUIRE(room.run_until(events::alarmed, 2));
    CHECK(room.events.back().subject == knife);
    room.run(12);
    CHECK(room.count(events::curious) == 2);
    CHECK((room.guard.changes()[0].explained && room.guard.changes()[1].explained));
    CHECK(room.distance(room.guard, {4, 3, 0}) < 1.3F);
}

TEST_CASE("an own doing excuses no later deed", "[memory]") {
    Room room;
    const EntityId radio = room.put({3, 0, 0});
    room.come_back();
    room.guard.expect_change(radio);
    room.world().move(radio, {3, 1, 0});
    room.world().set_hum(radio, 1);
    room.run(10);
    CHECK(room.reports() == 0);
    room.world().remove(radio);
    room.run(1);
    CHECK(room.count(events::removed) == 1);
    CHECK(room.count(events::sound_changed) == 1);
}

TEST_CASE("a round that is too long for the probes still keeps some", "[memory]") {
    Probes few = room_probes();
    few.probes = 4;
    Room room(watchman(few));
    std::vector<EntityId> chairs(6);
    for (std::size_t post = 0; post < chairs.size(); ++post) {
        chairs[post] = room.put({3, 20 * post, 0});
    }
    for (int lap = 0; lap < 2; ++lap) {
        for (std::size_t post = 0; post < chairs.size(); ++post) {
            room.stay({0, 20 * post, 0});
            room.stay({0, 20 * post, 0}, 0.5F, {-1, 0, 0});
            room.world().remove(chairs[post]);
        }
    }
    CHECK(room.count(events::removed) >= 3);
}

TEST_CASE("a cause is one who was lately seen to hold the thing", "[memory]") {
    Room room;
    const EntityId vase = room.put({3, 0, 0}, "vase");
    const EntityId holder = room.add({3, 0, 0}, {"person"});
    room.come_back();
    room.world().set_holder(vase, holder);
    const auto carry_off = [&] {
        room.world().move(vase, {3, 2, 0});
        room.run(1);
        REQUIRE(room.guard.changes().size() == 1);
        return room.guard.changes()[0];
    };
    SECTION("a stranger, with no teams") {
        const Change change = carry_off();
        CHECK((change.cause == holder && !change.explained));
        room.world().set_holder(vase, {});
        room.run(2);
        CHECK(room.reports() == 2);
        CHECK((room.count(events::removed) == 1 && room.count(events::moved) == 1));
        REQUIRE(room.guard.changes().size() == 1);
        CHECK(room.guard.changes()[0].kind == ChangeKind::moved);
    }
    SECTION("an ally") {
        room.world().set_team(holder, 1);
        room.world().set_team(room.guard.id(), 1);
        CHECK(carry_off().explained);
    }
    SECTION("not one who is invisible") {
        room.world().set_camouflage(holder, 1);
        CHECK(!carry_off().cause);
    }
    SECTION("nor one who held it long ago") {
        room.run(1);
        room.stay({0, 100, 0}, 30);
        room.world().remove(vase);
        room.come_back();
        CHECK(!room.guard.changes()[0].cause);
    }
}

TEST_CASE("a change of sound is placed at the hum that changed", "[memory]") {
    Room room;
    const EntityId near_radio = *room.world().add({.position = {3, 0, 0}, .hum = 1});
    const EntityId far_radio = *room.world().add({.position = {0, 3.2F, 0}, .hum = 1});
    room.come_back();
    room.world().set_holder(near_radio, room.add({3, 0, 0}, {"person"}));
    room.run(1);
    room.world().set_hum(far_radio, 0);
    room.run(1);
    REQUIRE(room.reports() == 1);
    CHECK(room.guard.changes()[0].position == glm::vec3(0, 3.2F, 0));
}

TEST_CASE("tasks and inputs tell a curious change from an alarming one", "[memory]") {
    const auto when = [](const AgentTask& test, const char* event) {
        return bt::force_success(bt::sequence(test, tasks::emit(event)));
    };
    Room room(watchman().behavior(bt::sequence(
        when(tasks::noticed_change(), "any"), when(tasks::noticed_change(Response::curious), "odd"),
        when(tasks::noticed_change(Response::alarmed), "bad"),
        when(tasks::beyond(inputs::mood(), {.on = -0.5F, .off = -0.25F}), "uneasy"))));
    room.put({3, 1, 0});
    room.come_back();
    room.leave();
    CHECK(room.count("any") == 0);
    const bool is_knife = GENERATE(false, true);
    room.put({4, 0, 0}, is_knife ? "knife" : "chair");
    room.come_back();
    CHECK(room.count("any") > 0);
    CHECK((room.count("odd") > 0) == !is_knife);
    CHECK((room.count("bad") > 0) == is_knife);
    CHECK((room.count("uneasy") > 0) == is_knife);
}

TEST_CASE("a thing that jitters is at rest, whatever its radius, and one that creeps is not",
          "[memory]") {
    Room room;
    room.put({3, 1, 0});
    room.come_back();
    room.leave();
    const glm::vec3 place(4, 0, 0);
    const EntityId crate = room.put(place, "crate", GENERATE(0.0F, 0.5F));
    room.world().move(room.guard.id(), {0, 0, 0}).value();
    const float jitter = GENERATE(0.0001F, 0.003F);
    const bool creeps = GENERATE(false, true);
    Random random(7);
    for (int tick = 0; tick < 60; ++tick) {
        const float along = creeps ? 0.02F * static_cast<float>(tick) : 0;
        room.world().move(crate, place + glm::vec3(jitter * random.uniform(), along, 0)).value();
        room.tick();
    }
    CHECK(room.count(events::added) == (creeps ? 0 : 1));
}
