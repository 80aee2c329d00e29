// What a game does through the C API.

#include "support/c_game.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <cmath>

using namespace testing;

namespace {

constexpr const char* c_guard = R"(
    "sight": {"range": 10, "field_of_view": 110}, "hearing": {"radius": 12}, "movement": {"speed": 2},
    "behavior": {"reactive_selector": [
        {"chase": {"tag": "intruder", "reach": 1}},
        {"sequence": [{"heard": "footstep"}, "investigate"]},
        {"name": "stroll", "wander": {}}]})";

constexpr const char* c_watcher = R"("sight": {"range": 10, "dark_range": 0.1})";

void make_footstep(const CGame& game, WitsVec3 position) {
    const WitsSound step{{}, position, 1, {wits_tag("footstep")}, 0, 0, 0};
    REQUIRE_OK(wits_emit_sound(game.sim, &step, sizeof step));
}

} // namespace

TEST_CASE("C and C++ give the same bits", "[c]") {
    WitsSettings settings{};
    settings.seed = 5;
    CGame game(settings);
    const WitsEntity guard = game.spawn(c_guard, c_body({}, nullptr, 41));
    game.add(c_body({-3, 9, 0}, "intruder", 42));

    wits::Simulation sim({.seed = 5});
    const wits::Agent agent = *sim.spawn(load_members(c_guard)->archetype, {.host_id = 41});
    sim.world().add({.position = {-3, 9, 0}, .tags = {"intruder"}, .host_id = 42}).value();

    std::vector<std::string> story;
    for (int tick = 0; tick < 80; ++tick) {
        if (tick == 2) {
            make_footstep(game, {-3, 9, 0});
            sim.world().emit_sound({.position = {-3, 9, 0}, .tags = {"footstep"}}).value();
        }
        game.run(1);
        sim.update(0.1F).value();
        wits::move_bodies(sim);
        REQUIRE(game.hash() == sim.state_hash());

        const WitsIntent intent = game.read<WitsIntent>(wits_read_intents).at(0);
        CHECK(intent.agent.bits == guard.bits);
        CHECK(intent.host_id == 41);
        CHECK(intent.velocity.x == agent.intent().velocity.x);
        CHECK(intent.facing.y == agent.intent().facing.y);
        for (const WitsEvent& event : game.read<WitsEvent>(wits_read_events)) {
            const char* kind = nullptr;
            REQUIRE_OK(wits_get_tag_name(game.sim, event.kind, &kind));
            story.push_back(kind + (" " + std::to_string(event.subject_host_id)));
        }
    }
    CHECK(story == std::vector<std::string>{"heard 0", "seen 42", "arrived 0"});
}

TEST_CASE("a save made in C goes on the same in another simulation", "[c]") {
    CGame first;
    const WitsEntity guard = first.spawn(c_guard);
    first.run(20);
    make_footstep(first, {5, 5, 0});
    first.run(5);
    const void* bytes = nullptr;
    std::size_t length = 0;
    REQUIRE_OK(wits_save(first.sim, &bytes, &length));

    CGame second;
    CHECK_STATUS(wits_load(second.sim, bytes, length), WITS_NOT_FOUND, "'a'");
    REQUIRE_OK(second.try_load(c_guard));
    REQUIRE_OK(wits_load(second.sim, bytes, length));
    first.run(100);
    second.run(100);
    CHECK(second.hash() == first.hash());
    CHECK(second.body_of(guard).position.x == first.body_of(guard).position.x);
}

TEST_CASE("walls, cells, rays and light each hide a thing", "[c]") {
    struct Engine {
        bool blocks = false;
        float light = 1;
        WitsRay latest{};
    } engine;
    WitsSettings settings{};
    settings.user = &engine;
    const int way = GENERATE(range(0, 4));
    if (way == 2) {
        settings.is_blocked = [](void* user, const WitsRay* ray) -> std::int32_t {
            static_cast<Engine*>(user)->latest = *ray;
            return static_cast<Engine*>(user)->blocks ? 1 : 0;
        };
    } else if (way == 3) {
        settings.light_at = [](void* user, const WitsVec3* /*point*/) {
            return static_cast<Engine*>(user)->light;
        };
    }
    CGame game(settings);
    const WitsGrid grid{8, 1, 0, {-0.5F, -0.5F, 0}, nullptr, nullptr, 0};
    REQUIRE_OK(wits_set_grid(game.sim, &grid, sizeof grid));
    const WitsEntity watcher = game.spawn(c_watcher, c_body({}, nullptr, 1));
    game.add(c_body({5, 0, 0}, "cat", 2));
    game.run(3);
    CHECK(game.sees_anything(watcher));

    engine = {true, 0};
    if (way == 0) {
        const WitsWall wall{{2, -1, 0}, {2, 1, 0}, 0};
        REQUIRE_OK(wits_set_walls(game.sim, &wall, sizeof wall, 1));
    } else if (way == 1) {
        REQUIRE_OK(wits_set_cell(game.sim, 2, 0, WITS_BLOCKS_SIGHT));
    }
    game.run(3);
    CHECK_FALSE(game.sees_anything(watcher));
    if (way == 2) {
        CHECK(engine.latest.from_host_id == 1);
        CHECK(engine.latest.to_host_id == 2);
        CHECK(engine.latest.to.x == 5);
    }
}

TEST_CASE("an agent walks round the cells that C gives, with either axis up", "[c]") {
    const bool is_y_up = GENERATE(false, true);
    WitsSettings settings{};
    settings.up = is_y_up ? WITS_UP_Y : WITS_UP_Z;
    CGame game(settings);
    const std::array<std::uint8_t, 9> cells{0, 1, 0, 0, 1, 0, 0, 0, 0};
    const WitsGrid grid{
        3, 3, 2, {-1, is_y_up ? 0.0F : -1.0F, is_y_up ? -1.0F : 0.0F}, cells.data(), nullptr, 0};
    REQUIRE_OK(wits_set_grid(game.sim, &grid, sizeof grid));
    const WitsEntity walker =
        game.spawn(R"("movement": {"speed": 2}, "behavior": {"move_to": [4, 0, 0]})");
    float furthest = 0;
    for (int tick = 0; tick < 100; ++tick) {
        game.run(1);
        const WitsVec3 position = game.body_of(walker).position;
        furthest = std::max(furthest, is_y_up ? position.z : position.y);
    }
    CHECK(furthest >= 3);
    CHECK(game.body_of(walker).position.x == Approx(4).margin(0.1));
}

TEST_CASE("a body reads back as it was set", "[c]") {
    const CGame game;
    const WitsEntity holder = game.add({});
    const WitsEntity thing = game.add(c_body({}, "old", 9));
    const WitsBody body{9, holder, {1, 2, 3},         {4, 5, 6}, {0, 1, 0},          0.5F, 2, 0.25F,
                        3, 7,      {wits_tag("new")}, 1,         {200, 10, 20, 255}, 0};
    REQUIRE_OK(wits_set_body(game.sim, thing, &body, sizeof body));
    const WitsBody read = game.body_of(thing);
    const auto bytes_of = [](const WitsBody& any) {
        return std::bit_cast<std::array<char, sizeof(WitsBody)>>(any);
    };
    CHECK(bytes_of(read) == bytes_of(body));

    const WitsPose pose{thing, {7, 0, 0}, {8, 0, 0}, {}, 0};
    REQUIRE_OK(wits_set_poses(game.sim, &pose, sizeof pose, 1));
    CHECK(game.body_of(thing).position.x == 7);
    CHECK(game.body_of(thing).velocity.x == 8);
    CHECK(game.body_of(thing).facing.y == 1);
}

TEST_CASE("the blackboard keeps each type, and refuses what does not fit", "[c]") {
    CGame game;
    const WitsEntity agent = game.spawn(R"("blackboard": {"f": 0.5, "d": "double", "i": "int",
        "b": false, "v": "vec3", "t": "tag", "e": "entity"})");
    const std::vector<std::pair<const char*, WitsValue>> cases{
        {"f", c_number(0.25)},
        {"d", c_number(0.1)},
        {"i", c_number(-3)},
        {"b", {1, {}, {}, 0, WITS_TYPE_BOOL}},
        {"v", {0, {}, {1, 2, 3}, 0, WITS_TYPE_VECTOR}},
        {"t", {0, {}, {}, wits_tag("red"), WITS_TYPE_TAG}},
        {"e", {0, agent, {}, 0, WITS_TYPE_ENTITY}}};
    for (const auto& [key, value] : cases) {
        WitsValue read{};
        REQUIRE_OK(wits_set_value(game.sim, agent, key, &value));
        REQUIRE_OK(wits_get_value(game.sim, agent, key, &read));
        using Raw = std::array<char, sizeof(WitsValue)>;
        CHECK(std::bit_cast<Raw>(read) == std::bit_cast<Raw>(value));
    }

    const std::uint64_t before = game.hash();
    for (const auto& [key, number] : std::vector<std::pair<const char*, double>>{
             {"i", 0.5}, {"i", 1e10}, {"f", 1e300}, {"d", std::nan("")}, {"v", 1}, {"x", 1}}) {
        const WitsValue value = c_number(number);
        CAPTURE(key, number);
        CHECK(wits_set_value(game.sim, agent, key, &value) != WITS_OK);
    }
    CHECK(game.hash() == before);
}

TEST_CASE("a route and an event from the host steer an agent", "[c]") {
    CGame game;
    const WitsEntity agent =
        game.spawn(R"("movement": {"speed": 2}, "blackboard": {"round": "route"},
        "behavior": {"machine": [{"name": "idle", "transitions": [{"on": "go", "to": "walk"}]},
                                 {"name": "walk", "do": {"patrol": "round"}}]})");
    const WitsVec3 point{0, 3, 0};
    REQUIRE_OK(wits_set_route(game.sim, agent, "round", &point, 1));
    game.run(10);
    CHECK(game.body_of(agent).position.y == 0);
    const WitsEvent go{agent, {}, 0, 0, wits_tag("go"), {}, 0, {}};
    REQUIRE_OK(wits_send_event(game.sim, &go, sizeof go));
    game.run(40);
    CHECK(game.body_of(agent).position.y == Approx(3).margin(0.1));
}

TEST_CASE("files come through the host's reader, and a second load reloads", "[c]") {
    Files files{
        {{"base.json", file_with(R"("movement": {"speed": 1})")},
         {"a.json", file_with(R"("extends": "base.json", "behavior": {"move_to": [99, 0]})")}}};
    WitsSettings settings{};
    settings.user = &files;
    settings.read_file = [](void* user, const char* path, std::size_t* size) -> const char* {
        const auto& contents = static_cast<Files*>(user)->contents;
        const auto found = contents.find(path);
        *size = found != contents.end() ? found->second.size() : 0;
        return found != contents.end() ? found->second.data() : nullptr;
    };
    CGame game(settings);
    CHECK_STATUS(wits_load_archetype(game.sim, "b.json", nullptr, 0, &game.kind), WITS_NOT_FOUND,
                 "b.json");
    REQUIRE_OK(wits_load_archetype(game.sim, "a.json", nullptr, 0, &game.kind));
    const WitsEntity agent = game.spawn();
    game.run(30);
    CHECK(game.body_of(agent).velocity.x == Approx(1).margin(0.01));

    files.contents["base.json"] = file_with(R"("movement": {"speed": 3})");
    WitsArchetype again{};
    REQUIRE_OK(wits_load_archetype(game.sim, "a.json", nullptr, 0, &again));
    CHECK(again.bits == game.kind.bits);
    game.run(30);
    CHECK(game.body_of(agent).velocity.x == Approx(3).margin(0.01));

    CHECK_STATUS(game.try_load(R"("name": "a")", "b.json"), WITS_INVALID_VALUE, "has the name 'a'");
    REQUIRE_OK(game.try_load(R"("behavior": {"machine": [{"name": "x"}, {"name": "y"}]})", "c"));
    const char* warnings = nullptr;
    REQUIRE_OK(wits_get_warnings(game.sim, &warnings));
    CHECK(has(warnings, "'y'"));
}

TEST_CASE("explanations and debug lines reach C", "[c]") {
    CGame game;
    const WitsWall wall{{-2, -1, 0}, {-2, 1, 0}, 0};
    REQUIRE_OK(wits_set_walls(game.sim, &wall, sizeof wall, 1));
    const WitsEntity guard = game.spawn(c_guard);
    REQUIRE_OK(wits_set_tracing(game.sim, guard, 1));
    REQUIRE_OK(wits_update(game.sim, 0.1F));
    const char* text = nullptr;
    REQUIRE_OK(wits_explain(game.sim, guard, &text));
    CHECK(has(text, "stroll"));
    CHECK(has(text, "footstep"));

    const auto ring = game.read<WitsLine>(wits_read_agent_lines, guard, 1U * WITS_DRAW_HEARING);
    CHECK(ring.size() >= 16);
    for (const WitsLine& line : ring) {
        CHECK(std::hypot(line.from.x, line.from.y) == Approx(12));
    }
    const auto level = game.read<WitsLine>(wits_read_level_lines);
    REQUIRE(level.size() == 1);
    CHECK(level[0].from.y == -1);
    CHECK(level[0].to.y == 1);
}
