// Navmeshes, the host's pathfinder and its parallel-for, from C.

#include "support/c_game.hpp"

#include <wits/nav/navmesh.hpp>

#include <thread>

using namespace testing;

namespace {

constexpr const char* c_far_walker =
    R"("movement": {"speed": 5, "max_waypoints": 4}, "behavior": {"move_to": [20, 1]})";
constexpr std::array<WitsVec3, 3> small_floor{{{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}};
constexpr std::array<WitsVec3, 3> large_floor{{{0, 0, 0}, {40, 0, 0}, {0, 40, 0}}};

WitsStatus set_floor(const CGame& game, const std::array<WitsVec3, 3>& corners) {
    const WitsNavMesh mesh = c_triangle(corners);
    return wits_set_navmesh(game.sim, &mesh, sizeof mesh);
}

/// Of a crowd whose members each follow the nearest other, through an action of the host's.
std::uint64_t crowd_hash(WitsParallelFor parallel_for) {
    WitsSettings settings{};
    settings.parallel_for = parallel_for;
    const WitsTask follow = c_task("follow", [](void* /*user*/, const WitsCall* call) {
        WitsTrack other{};
        std::int32_t result = WITS_FAILURE;
        wits_find_track(call->simulation, WITS_WHICH_NEAREST_VISIBLE, "", &other, sizeof other);
        wits_give_reason(call->simulation, other.is_visible != 0 ? "follows" : "is alone");
        wits_move_to(call->simulation, &other.position, 1, 0, &result);
        return result;
    });
    CGame game(settings);
    REQUIRE_OK(wits_add_action(game.sim, &follow, sizeof follow));
    REQUIRE_OK(game.try_load(
        R"("sight": {"range": 6}, "movement": {"speed": 1}, "avoidance": {}, "behavior": "follow")"));
    wits::Random random(1);
    for (int i = 0; i < 300; ++i) {
        const float x = random.uniform(0, 60);
        game.spawn(c_body({x, random.uniform(0, 60), 0}));
    }
    game.run(5);
    return game.hash();
}

} // namespace

TEST_CASE("any parallel-for of the host's gives the same bits, however wrong it is", "[c]") {
    const std::uint64_t alone = crowd_hash(nullptr);
    CHECK(alone == crowd_hash([](void* /*user*/, WitsSimulation sim, std::size_t count) {
              std::thread helper([=] { wits_run_jobs(sim, count / 2, count); });
              wits_run_jobs(sim, 0, count / 2);
              helper.join();
          }));
    CHECK(alone == crowd_hash([](void* /*user*/, WitsSimulation sim, std::size_t count) {
              std::thread rival([=] { wits_run_jobs(sim, 0, count); });
              wits_run_jobs(sim, 0, count);
              rival.join();
          }));
    CHECK(alone == crowd_hash([](void* /*user*/, WitsSimulation sim, std::size_t count) {
              CHECK_STATUS(wits_run_jobs(sim, 0, count + 1), WITS_INVALID_VALUE, "`count`");
              wits_run_jobs(sim, count / 3, count / 2);
          }));
    CHECK_STATUS(wits_run_jobs(CGame().sim, 0, 1), WITS_WRONG_TIME, "parallel-for");
}

TEST_CASE("the first navmesh keeps all that the host has reported before it", "[c]") {
    CGame game;
    const WitsEntity crate = game.add(c_body({1, 2, 0}, "crate", 5));
    REQUIRE_OK(wits_set_attitude(game.sim, 1, 2, WITS_ATTITUDE_HOSTILE, 0));
    REQUIRE_OK(wits_add_tag_name(game.sim, "crate"));
    REQUIRE_OK(game.try_load(c_far_walker));
    REQUIRE_OK(set_floor(game, large_floor));

    WitsAttitude attitude = WITS_ATTITUDE_NEUTRAL;
    const char* name = nullptr;
    REQUIRE_OK(wits_get_attitude(game.sim, 2, 1, &attitude));
    REQUIRE_OK(wits_get_tag_name(game.sim, wits_tag("crate"), &name));
    CHECK(attitude == WITS_ATTITUDE_HOSTILE);
    CHECK(std::string(name) == "crate");
    CHECK(game.body_of(crate).host_id == 5);

    CGame late;
    late.spawn(c_far_walker);
    CHECK_STATUS(set_floor(late, large_floor), WITS_WRONG_TIME, "before any agent");
}

TEST_CASE("a new navmesh replaces the old one under walking agents, and under a load", "[c]") {
    CGame game;
    REQUIRE_OK(set_floor(game, small_floor));
    const WitsEntity walker = game.spawn(c_far_walker, c_body({1, 1, 0}));
    game.run(30);
    CHECK(game.body_of(walker).position.x < 9);
    REQUIRE_OK(set_floor(game, large_floor));
    game.run(20);
    const std::string save = game.save();
    game.run(40);
    CHECK(game.body_of(walker).position.x == Approx(20).margin(0.3));

    CGame forgetful;
    REQUIRE_OK(forgetful.try_load(c_far_walker));
    CHECK_STATUS(wits_load(forgetful.sim, save.data(), save.size()), WITS_INVALID_VALUE,
                 "made on a navmesh");
    const WitsLoadOptions keeps_level{1, nullptr, 0};
    REQUIRE_OK(
        wits_load_with(forgetful.sim, save.data(), save.size(), &keeps_level, sizeof keeps_level));
    forgetful.load(forgetful.save());

    CGame other;
    REQUIRE_OK(set_floor(other, small_floor));
    other.spawn(c_far_walker, c_body({1, 1, 0}));
    other.run(1);
    REQUIRE_OK(set_floor(other, large_floor));
    other.load(save);
    other.run(40);
    CHECK(other.hash() == game.hash());
}

TEST_CASE("a navmesh that C++ has stored loads in C, if its up axis fits", "[c]") {
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {40, 0, 0}, {0, 0, 40}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const std::vector<std::byte> stored =
        wits::NavMesh::from_polygons({corners, indices}, {0.3F, 2, 0.3F}, {.up = wits::UpAxis::y})
            ->store();
    WitsSettings settings{};
    CHECK_STATUS(wits_load_navmesh(CGame(settings).sim, stored.data(), stored.size()),
                 WITS_INVALID_VALUE, "up axis");
    settings.up = WITS_UP_Y;
    const CGame game(settings);
    REQUIRE_OK(wits_load_navmesh(game.sim, stored.data(), stored.size()));
    const WitsVec3 above{5, 1, 5};
    WitsVec3 floor{};
    WitsBool is_found = 0;
    REQUIRE_OK(wits_find_floor(game.sim, &above, &floor, &is_found));
    CHECK((is_found != 0 && floor.y == 0 && floor.z == 5));
}

TEST_CASE("an agent follows a way of the host's that is longer than its room for corners", "[c]") {
    WitsSettings settings{};
    // A zigzag with a corner at each whole x.
    settings.find_path = [](void* /*user*/, const WitsPathQuery* query, WitsVec3* corners,
                            WitsPathAnswer* answer) {
        answer->status = WITS_PATH_STATUS_FOUND;
        for (auto x = static_cast<int>(query->from.x + 1.5F); x <= 20; ++x, ++answer->count) {
            if (answer->count < query->capacity) {
                corners[answer->count] = {static_cast<float>(x), x % 2 == 0 ? 1.0F : 4.0F, 0};
            }
        }
    };
    CGame game(settings);
    const WitsEntity walker = game.spawn(c_far_walker);
    int ticks = 0;
    for (; ticks < 400 && game.body_of(walker).position.x < 19.7F; ++ticks) {
        game.run(1);
    }
    CHECK((ticks > 100 && ticks < 400)); // The straight way takes 40.
    CHECK_STATUS(set_floor(game, large_floor), WITS_INVALID_VALUE, "find_path");
}
