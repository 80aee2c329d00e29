// Null and stale handles, bad values, and structs of another size.

#include "support/c_calls.hpp"

#include <cstring>
#include <set>
#include <thread>

using namespace testing;

namespace {

constexpr const char* holder_of_values =
    R"("blackboard": {"health": 1, "round": "route"}, "behavior": {"happened": "hello"})";

} // namespace

TEST_CASE("each C function refuses a null, stale or made-up simulation", "[c]") {
    CPlayground stage;
    CArguments arguments = stage.arguments();
    const WitsSimulation destroyed = stage.game.sim;
    REQUIRE_OK(wits_destroy(destroyed));

    const CGame heir; // It takes the destroyed one's place.
    const std::uint64_t before = heir.hash();
    REQUIRE(c_functions().size() > 140);
    for (const std::uint64_t bits : {std::uint64_t{0}, destroyed.bits, ~std::uint64_t{0}}) {
        arguments.sim = {bits};
        for (const CFunction& function : c_functions()) {
            CAPTURE(function.name);
            CHECK_STATUS(function.call(arguments), WITS_NOT_FOUND, "simulation's handle");
        }
    }
    CHECK(heir.hash() == before);
}

TEST_CASE("each C function refuses a null or stale agent", "[c]") {
    CPlayground stage;
    const WitsEntity removed = stage.game.spawn();
    REQUIRE_OK(wits_remove(stage.game.sim, removed));
    stage.game.run(1);
    stage.game.spawn();
    const std::uint64_t before = stage.game.hash();
    CArguments arguments = stage.arguments();
    int tried = 0;
    for (const std::uint64_t bits : {std::uint64_t{0}, removed.bits, ~std::uint64_t{0}}) {
        arguments.agent = arguments.thing = {bits};
        for (const CFunction& function : c_functions()) {
            const bool takes_entity =
                function.name == "wits_remove" || has(function.name, "et_body") ||
                function.name == "wits_set_poses" || function.name == "wits_send_event";
            if (takes_entity || has(function.parameters, "WitsEntity agent")) {
                CAPTURE(function.name);
                CHECK_STATUS(function.call(arguments), WITS_NOT_FOUND, "stale");
                ++tried;
            }
        }
    }
    CHECK(tried > 150);
    CHECK(stage.game.hash() == before);
}

TEST_CASE("each C function refuses a null or stale feature or snapshot", "[c]") {
    CPlayground stage;
    CPlayground other;
    CArguments arguments = stage.arguments();
    REQUIRE_OK(wits_remove_feature(stage.game.sim, stage.door));
    REQUIRE_OK(wits_free_snapshot(stage.game.sim, stage.snapshot));
    for (const auto& [feature, snapshot] : {std::pair(stage.door, stage.snapshot),
                                            {WitsFeature{}, WitsSnapshot{}},
                                            {WitsFeature{99}, other.snapshot}}) {
        arguments.feature = feature;
        arguments.snapshot = snapshot;
        for (const CFunction& function : c_functions()) {
            if (has(function.parameters, "WitsFeature ") ||
                has(function.parameters, "WitsSnapshot ")) {
                CAPTURE(function.name);
                CHECK(function.call(arguments) == WITS_NOT_FOUND);
            }
        }
    }
    CHECK_STATUS(wits_take_snapshot(stage.game.sim, &stage.snapshot), WITS_NOT_FOUND, "stale");
}

TEST_CASE("each C function works somewhere, and refuses a null pointer that it needs", "[c]") {
    const std::set<std::string> optional{"items",   "contents",  "settings",
                                         "options", "described", "result"};
    for (const CFunction& function : c_functions()) {
        CAPTURE(function.name);
        CPlayground stage(function.name);
        bool has_worked = false;
        stage.everywhere([&](CArguments arguments) {
            for (const auto& [index, name] : function.pointers()) {
                if (!optional.contains(name) && function.name != "wits_follow") {
                    CAPTURE(name);
                    arguments.null_index = index;
                    CHECK(function.call(arguments) != WITS_OK);
                }
            }
            arguments.null_index = -1;
            // An array has room for one item.
            const WitsStatus status = has_worked ? WITS_OK : function.call(arguments);
            has_worked =
                status == WITS_OK || (status == WITS_OVER_LIMIT && has(function.name, "_read_"));
        });
        CHECK(has_worked);
    }
    CHECK(wits_create(nullptr, 0, nullptr) == WITS_INVALID_VALUE);
}

TEST_CASE("no run of C calls with senseless values ends the process or spoils a save", "[c]") {
    const auto seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{12}));
    CAPTURE(seed);
    wits::Random random(seed);
    CPlayground stage(seed % 2 == 0 ? "wits_find_floor" : "");
    const auto count = static_cast<std::uint32_t>(c_functions().size());
    for (int round = 0; round < 12; ++round) {
        stage.everywhere([&](CArguments arguments) {
            arguments.spoiler = &random;
            for (int call = 0; call < 20; ++call) {
                const CFunction& function = c_functions()[random.below(count)];
                if (function.name != "wits_destroy" && function.name != "wits_remove") {
                    function.call(arguments);
                }
            }
        });
    }
    const std::uint64_t before = stage.game.hash();
    stage.game.load(stage.game.save());
    CHECK(stage.game.hash() == before);
}

TEST_CASE("a path or a name that is not UTF-8 does not end the process", "[c]") {
    CPlayground stage;
    const WitsSimulation sim = stage.game.sim;
    const char* const broken = "caf\xE9\xFF\xED\xA0\x80";
    WitsArchetype kind{};
    CHECK_STATUS(wits_load_archetype(sim, broken, nullptr, 0, &kind), WITS_BAD_DATA, "caf");
    CHECK_STATUS(wits_load_stations(sim, broken, nullptr, 0), WITS_BAD_DATA, "caf");

    const WitsTask task =
        c_task(broken, [](void* /*user*/, const WitsCall* /*call*/) { return 1; });
    REQUIRE_OK(wits_add_action(sim, &task, sizeof task));
    REQUIRE_OK(wits_add_tag_name(sim, broken));
    REQUIRE_OK(stage.game.try_load(holder_of_values, broken));
    REQUIRE_OK(wits_follow(sim, stage.game.spawn(c_body({}, broken)), broken));
    stage.game.run(2);
    const char* text = nullptr;
    CHECK(wits_get_schema(sim, &text) == WITS_OK);
    CHECK(wits_get_inspector_page(sim, &text) == WITS_OK);
}

TEST_CASE("an archetype's handle fits only its own simulation", "[c]") {
    CGame first;
    CGame second;
    first.spawn(holder_of_values);
    second.spawn(holder_of_values);
    const WitsBody body{};
    WitsEntity made{};
    for (const WitsArchetype kind : {WitsArchetype{}, first.kind, {second.kind.bits + 1}}) {
        CHECK_STATUS(wits_spawn(second.sim, kind, &body, sizeof body, &made), WITS_NOT_FOUND,
                     "archetype's handle");
    }
}

TEST_CASE("a C call that fails changes nothing", "[c]") {
    CGame game;
    const WitsEntity agent = game.spawn(holder_of_values);
    const std::uint64_t before = game.hash();

    const std::array<WitsPose, 2> poses{
        {{agent, {1, 2, 0}, {}, {}, 0}, {agent, {not_a_number, 0, 0}, {}, {}, 0}}};
    CHECK_STATUS(wits_set_poses(game.sim, poses.data(), sizeof poses[0], 2), WITS_INVALID_VALUE,
                 "poses[1]");
    WitsBody body = c_body({1, 2, 0});
    body.radius = -1;
    CHECK_STATUS(wits_set_body(game.sim, agent, &body, sizeof body), WITS_INVALID_VALUE, "radius");
    const WitsBody renamed = c_body({1, 2, 0}, nullptr, 5);
    CHECK_STATUS(wits_set_body(game.sim, agent, &renamed, sizeof renamed), WITS_INVALID_VALUE,
                 "host_id");
    const WitsPose reserved{agent, {1, 2, 0}, {}, {}, 1};
    CHECK_STATUS(wits_set_poses(game.sim, &reserved, sizeof reserved, 1), WITS_INVALID_VALUE,
                 "reserved");
    const std::array<std::uint8_t, 2> cells{0, 9};
    const WitsGrid grid{2, 1, 1, {}, cells.data(), nullptr, 0};
    CHECK_STATUS(wits_set_grid(game.sim, &grid, sizeof grid), WITS_INVALID_VALUE, "cells[1]");
    const WitsSound silence{};
    CHECK_STATUS(wits_emit_sound(game.sim, &silence, sizeof silence), WITS_INVALID_VALUE,
                 "loudness");
    CHECK_STATUS(wits_update(game.sim, -1), WITS_INVALID_VALUE, "dt");
    CHECK_STATUS(game.try_load(R"("behavior": "wiat")"), WITS_NOT_FOUND, "a.json:1");
    CHECK_STATUS(wits_load(game.sim, "no save", 7), WITS_BAD_DATA, "save");
    CHECK(game.hash() == before);
}

TEST_CASE("a host may be built against longer structs", "[c]") {
    struct LongerBody {
        WitsBody known;
        std::uint64_t added;
    };
    struct LongerIntent {
        WitsIntent known;
        std::uint64_t added;
    };
    CGame game;
    REQUIRE_OK(game.try_load(holder_of_values));
    WitsEntity made{};
    for (const std::uint64_t id : {7U, 8U}) {
        const LongerBody body{c_body({}, nullptr, id), 0};
        REQUIRE_OK(wits_spawn(game.sim, game.kind, &body.known, sizeof body, &made));
    }
    game.run(1);

    std::array<LongerIntent, 2> intents{{{{}, 99}, {{}, 99}}};
    std::size_t count = 0;
    REQUIRE_OK(wits_read_intents(game.sim, &intents[0].known, sizeof intents[0], 2, &count));
    CHECK(intents[0].known.host_id == 7);
    CHECK(intents[1].known.host_id == 8);
    CHECK(intents[1].added == 0);

    const LongerBody newer{{}, 1};
    CHECK_STATUS(wits_add_entity(game.sim, &newer.known, sizeof newer, &made), WITS_INVALID_VALUE,
                 "newer wits_c");
    CHECK_STATUS(wits_add_entity(game.sim, &newer.known, sizeof(void*), &made), WITS_INVALID_VALUE,
                 "sizeof");
}

TEST_CASE("a short array is filled, and no more", "[c]") {
    CGame game;
    const WitsEntity first = game.spawn(holder_of_values);
    game.spawn();
    game.run(1);
    std::array<WitsIntent, 2> intents{};
    std::size_t count = 0;
    CHECK_STATUS(wits_read_intents(game.sim, intents.data(), sizeof intents[0], 1, &count),
                 WITS_OVER_LIMIT, "too short");
    CHECK(count == 2);
    CHECK(intents[0].agent.bits == first.bits);
    CHECK(intents[1].agent.bits == 0);
}

// A binding in another language has these sizes built in, so a struct can gain fields only after
// them.
TEST_CASE("the C structs keep the layout of release 0.1", "[c]") {
    if (sizeof(void*) != 8) {
        SUCCEED("the sizes are those of 64-bit targets");
        return;
    }
#define CHECK_LAYOUT(Struct, last, size) \
    CHECK(offsetof(Struct, last) + sizeof(Struct::last) == (size))
    // NOLINTBEGIN(bugprone-sizeof-expression)
    CHECK_LAYOUT(WitsValue, type, 40);
    CHECK_LAYOUT(WitsSettings, read_file, 56);
    CHECK_LAYOUT(WitsParameter, fallback, 56);
    CHECK_LAYOUT(WitsTask, parameter_count, 48);
    CHECK_LAYOUT(WitsBody, is_solid, 144);
    CHECK_LAYOUT(WitsPose, reserved, 48);
    CHECK_LAYOUT(WitsSound, reveals_maker, 96);
    CHECK_LAYOUT(WitsWall, height, 28);
    CHECK_LAYOUT(WitsGrid, cells, 32);
    CHECK_LAYOUT(WitsIntent, facing, 40);
    CHECK_LAYOUT(WitsEvent, value, 56);
    CHECK_LAYOUT(WitsTrack, is_visible, 120);
    CHECK_LAYOUT(WitsLine, alpha, 28);
    // NOLINTEND(bugprone-sizeof-expression)
#undef CHECK_LAYOUT
    CHECK(sizeof(WitsValue) == 40); // These two are passed with no size.
    CHECK(sizeof(WitsParameter) == 56);
    CHECK(wits_version() == WITS_VERSION);
}

TEST_CASE("the table of simulations fills, and empties again", "[c]") {
    std::vector<WitsSimulation> all(1024);
    for (WitsSimulation& sim : all) {
        REQUIRE_OK(wits_create(nullptr, 0, &sim));
    }
    WitsSimulation extra{};
    CHECK_STATUS(wits_create(nullptr, 0, &extra), WITS_OVER_LIMIT, "wits_destroy");
    for (const WitsSimulation sim : all) {
        REQUIRE_OK(wits_destroy(sim));
    }
    CHECK(CGame().sim.bits != 0);
}

TEST_CASE("a second thread is turned away, and has its own message", "[c]") {
    CGame game;
    std::string message;
    const WitsTask task = c_task(
        "meddle",
        [](void* user, const WitsCall* call) -> std::int32_t {
            std::thread([&] {
                wits_destroy(call->simulation);
                *static_cast<std::string*>(user) = wits_last_error();
            }).join();
            return WITS_RUNNING;
        },
        &message);
    REQUIRE_OK(wits_add_action(game.sim, &task, sizeof task));
    game.spawn(R"("behavior": "meddle")");
    CHECK_STATUS(wits_update({}, 0), WITS_NOT_FOUND, "null");
    game.run(1);
    CHECK(has(message, "another thread"));
    CHECK(has(wits_last_error(), "null"));
}
