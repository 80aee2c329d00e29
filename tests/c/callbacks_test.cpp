// The host's actions and conditions, in C.

#include "support/c_game.hpp"

using namespace testing;

TEST_CASE("each start of a C action gets one exit, with its reason", "[c]") {
    std::int32_t result = WITS_RUNNING;
    int starts = 0;
    float elapsed = 0;
    bool is_alarmed = false;
    CScript work{[&](const WitsCall& call) {
        starts += call.is_first;
        elapsed = call.elapsed;
        return result;
    }};
    CScript alarm{[&](const WitsCall& /*call*/) { return is_alarmed ? 1 : 0; }};
    {
        CGame game;
        work.add_action(game, "work");
        alarm.add_condition(game, "alarm");
        const WitsEntity first =
            game.spawn(R"("behavior": {"reactive_selector": [{"if": "alarm"}, "work"]})");
        game.run(4);
        CHECK(elapsed == Approx(0.3));
        for (const std::int32_t ending : {WITS_SUCCESS, WITS_FAILURE, WITS_RUNNING}) {
            result = ending;
            game.run(1);
        }
        is_alarmed = true;
        game.run(1);
        is_alarmed = false;
        game.spawn();
        game.run(1);
        REQUIRE_OK(wits_remove(game.sim, first));
    }
    CHECK(work.exits == std::vector<std::int32_t>{WITS_SUCCESS, WITS_FAILURE, WITS_INTERRUPTED,
                                                  WITS_STOPPED, WITS_STOPPED});
    CHECK(starts == 5);
}

TEST_CASE("a C action is given its parameters as the file has them", "[c]") {
    const std::array<WitsParameter, 4> declared{{{"at", 1, {0, {}, {}, 0, WITS_TYPE_TAG}},
                                                 {"damage", 0, c_number(10)},
                                                 {"loud", 0, {0, {}, {}, 0, WITS_TYPE_BOOL}},
                                                 {"from", 0, {0, {}, {}, 0, WITS_TYPE_VECTOR}}}};
    std::vector<std::vector<WitsValue>> given;
    CScript shoot{[&](const WitsCall& call) {
        given.emplace_back(call.parameters, call.parameters + call.parameter_count);
        return WITS_SUCCESS;
    }};
    CGame game;
    shoot.add_action(game, "shoot", declared);
    CHECK_STATUS(game.try_load(R"("behavior": "shoot")"), WITS_BAD_DATA, "'at'");
    game.spawn(R"("behavior": {"sequence": [{"shoot": "rat"},
        {"shoot": {"at": "ogre", "damage": 0.1, "loud": true, "from": [1, 2]}}]})");
    game.run(1);
    REQUIRE(given.size() == 2);
    CHECK(given[0].at(0).tag == wits_tag("rat"));
    CHECK(given[0].at(1).number == 10);
    CHECK(given[0].at(2).number == 0);
    CHECK(given[1].at(0).tag == wits_tag("ogre"));
    CHECK(given[1].at(1).number == 0.1);
    CHECK(given[1].at(2).number == 1);
    CHECK(given[1].at(3).vector.y == 2);
}

TEST_CASE("a C action walks to what its agent has seen, and notes it", "[c]") {
    CScript fetch{[](const WitsCall& call) {
        WitsTrack track{};
        std::size_t count = 0;
        std::int32_t result = WITS_FAILURE;
        wits_read_tracks(call.simulation, call.agent, &track, sizeof track, 1, &count);
        if (count > 0) {
            wits_move_to(call.simulation, &track.position, 1, 1, &result);
            const WitsVec3 south{0, -1, 0};
            wits_face(call.simulation, &south);
        }
        if (result == WITS_SUCCESS) {
            const WitsValue id = c_number(static_cast<double>(track.host_id));
            wits_set_value(call.simulation, call.agent, "fetched", &id);
        }
        return result;
    }};
    CGame game;
    fetch.add_action(game, "fetch");
    const WitsEntity dog = game.spawn(R"("sight": {"range": 9, "field_of_view": 360},
        "movement": {"speed": 2}, "blackboard": {"fetched": 0}, "behavior": "fetch")");
    game.add(c_body({6, 0, 0}, "ball", 77));
    game.run(20);
    CHECK(game.body_of(dog).facing.y == Approx(-1));
    game.run(40);
    WitsValue fetched{};
    REQUIRE_OK(wits_get_value(game.sim, dog, "fetched", &fetched));
    CHECK(fetched.number == 77);
    CHECK(game.body_of(dog).position.x == Approx(5).margin(0.6));
}

TEST_CASE("a callback cannot reach the world, another agent, or its simulation's life", "[c]") {
    WitsEntity other{};
    std::vector<WitsStatus> statuses;
    const WitsVec3 point{};
    WitsValue value{};
    CScript cheat{[&](const WitsCall& call) {
        WitsBody body{};
        std::size_t count = 0;
        const WitsSimulation sim = call.simulation;
        statuses.insert(statuses.end(),
                        {wits_get_body(sim, other, &body, sizeof body),
                         wits_get_value(sim, other, "x", &value),
                         wits_set_value(sim, other, "x", &value),
                         wits_read_tracks(sim, other, nullptr, 0, 0, &count),
                         wits_update(sim, 0.1F), wits_remove(sim, call.agent), wits_destroy(sim)});
        return WITS_SUCCESS;
    }};
    CScript peek{[&](const WitsCall& call) {
        statuses.insert(statuses.end(), {wits_set_value(call.simulation, call.agent, "x", &value),
                                         wits_move_to(call.simulation, &point, 1, 0, nullptr)});
        return wits_get_value(call.simulation, call.agent, "x", &value) == WITS_OK ? 1 : 0;
    }};
    CGame game;
    cheat.add_action(game, "cheat");
    peek.add_condition(game, "peek");
    other = game.spawn(R"("blackboard": {"x": 1})");
    REQUIRE_OK(game.try_load(R"("blackboard": {"x": 1}, "movement": {"speed": 1},
        "behavior": {"sequence": ["peek", "cheat"]})",
                             "cheat.json"));
    game.spawn();
    game.run(1);
    statuses.push_back(wits_face(game.sim, &point));
    CHECK(statuses == std::vector<WitsStatus>(10, WITS_WRONG_TIME));
}

TEST_CASE("a bad C task is refused, and spoils no later load", "[c]") {
    CScript script{[](const WitsCall& /*call*/) { return WITS_SUCCESS; }};
    CGame game;
    script.add_action(game, "wave");
    WitsTask task = script.as("wave");
    CHECK_STATUS(wits_add_action(game.sim, &task, sizeof task), WITS_INVALID_VALUE, "wave");
    task.name = "bow";
    task.tick = nullptr;
    CHECK_STATUS(wits_add_action(game.sim, &task, sizeof task), WITS_INVALID_VALUE, "`tick`");
    REQUIRE_OK(game.try_load(R"("behavior": "wave")"));
}
