// How sound gets from its source to the ears: through walls and floors, and round corners.

#include "support/soldiers.hpp"

#include <wits/decide/explanation.hpp>

#include <glm/geometric.hpp>

using namespace wits;
using namespace testing;
using namespace wits::tasks;

namespace {

constexpr Hearing indoor_ears{.radius = 40, .muffling = 0.8F};
const glm::vec3 in_first_room{1.5F, 1.5F, 0};
const glm::vec3 in_third_room{18.5F, 5.5F, 0};

/// The length of the shortest line round the walls' corners, by relaxing all pairs of them.
double shortest_round_corners(const Grid& grid, glm::vec3 from, glm::vec3 to) {
    std::vector<glm::vec3> points{from, to};
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            for (const glm::vec3 side : {glm::vec3(-1, -1, 0), {-1, 1, 0}, {1, -1, 0}, {1, 1, 0}}) {
                const glm::vec3 corner = grid.center_of({x, y}) + 0.501F * side;
                if (!grid.is_walkable({x, y}) && grid.is_walkable(grid.cell_at(corner))) {
                    points.push_back(corner);
                }
            }
        }
    }
    std::vector<double> lengths(points.size(), 1e9);
    lengths[0] = 0;
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < points.size(); ++b) {
                const double length =
                    lengths[a] + static_cast<double>(glm::distance(points[a], points[b]));
                if (length < lengths[b] - 1e-6 && grid.can_walk(points[a], points[b])) {
                    lengths[b] = length;
                    has_changed = true;
                }
            }
        }
    }
    return lengths[1];
}

Grid random_partitions(Random& random) {
    Grid grid = open_grid(16, 16);
    for (int wall = 0; wall < 5; ++wall) {
        const Cell start = random_cell(grid, random);
        const bool is_across = random.chance(0.5F);
        wall_in(grid, start,
                {std::min(start.x + (is_across ? 7 : 0), 15),
                 std::min(start.y + (is_across ? 0 : 7), 15)});
    }
    return grid;
}

glm::vec3 random_floor(const Grid& grid, Random& random) {
    Cell cell = random_cell(grid, random);
    while (!grid.is_walkable(cell)) {
        cell = random_cell(grid, random);
    }
    return grid.center_of(cell);
}

FeatureId hang_door(World& world, glm::vec3 doorway) {
    const glm::vec3 half(0, 0.5F, 0);
    return world.add_door(Footprint::panel(doorway - half, doorway + half, 2)).value();
}

} // namespace

TEST_CASE("a guard goes to the right doorway for a sound two rooms away", "[perception]") {
    Arena arena(GENERATE(from_range(both_grounds)), three_rooms());
    const Agent guard = arena.place(
        walker(bt::sequence(investigate(), emit("done"))).hearing(indoor_ears), in_first_room);
    arena.sim.world().emit_sound({in_third_room, {"crash"}}).value();
    arena.tick();
    REQUIRE(guard.sounds().size() == 1);
    const HeardSound sound = guard.sounds()[0];
    CHECK(glm::distance(sound.position, first_doorway) < 1.1F);
    CHECK(guard.events()[0].position == sound.position);
    CHECK(sound.level == Approx(40 / 21.0).epsilon(0.07));
    REQUIRE(sound.source);
    CHECK(sound.source->position != in_third_room);
    CHECK(glm::distance(sound.source->position, in_third_room) <= sound.source->error);

    const std::vector<glm::vec3> trail = arena.trail_of(guard, 20);
    CHECK(least_distance(trail, first_doorway, first_doorway) < 0.5F);
    CHECK(least_distance(trail, second_doorway, second_doorway) < 0.5F);
    CHECK(glm::distance(trail.back(), sound.source->position) < 1);
    CHECK(arena.count("done") == 1);
    CHECK(guard.sounds()[0].investigated);
}

TEST_CASE("a sound's way is as long as the shortest line round the walls", "[perception]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Random random(5);
    int bent = 0;
    for (int level = 0; level < 12; ++level) {
        const Grid grid = random_partitions(random);
        Arena arena(ground, grid);
        arena.tick();
        for (int pair = 0; pair < 6; ++pair) {
            const glm::vec3 source = random_floor(grid, random);
            const glm::vec3 ears = random_floor(grid, random);
            CAPTURE(level, source, ears);
            const double shortest = shortest_round_corners(grid, source, ears);
            const auto way = find_sound_way(arena.sim.world(), {.position = ears},
                                            {.radius = 99, .muffling = 1}, {source});
            REQUIRE(way.has_value() == (shortest < 1e9));
            if (way) {
                // It keeps half a cell from each corner.
                CHECK(static_cast<double>(way->length) > shortest - 0.01);
                CHECK(static_cast<double>(way->length) < 1.15 * shortest + 2);
                CHECK_FALSE(grid.blocks_sight(ears, way->heard_from));
                bent += way->heard_from != source ? 1 : 0;
            }
        }
    }
    CHECK(bent > 20);
}

TEST_CASE("the more a sound has bent, the less sure the listener is of its source",
          "[perception]") {
    const auto error_for = [](glm::vec3 source) {
        Arena arena(Ground::grid, three_rooms());
        const Agent guard =
            arena.place(ArchetypeBuilder().hearing({.radius = 40, .muffling = 1}), in_first_room);
        arena.sim.world().emit_sound({source}).value();
        arena.tick();
        REQUIRE(guard.sounds().size() == 1);
        return guard.sounds()[0].source.value_or(SourceGuess{}).error;
    };
    CHECK(error_for({5.5F, 4.5F, 0}) == 0);
    CHECK(error_for({12.5F, 5.5F, 0}) > 0);
    CHECK(error_for({8.5F, 0.5F, 0}) > error_for({12.5F, 5.5F, 0}));
    CHECK(error_for(in_third_room) > error_for({8.5F, 0.5F, 0}));
}

TEST_CASE("each shut door on the way takes its share", "[perception]") {
    Arena arena(GENERATE(from_range(both_grounds)), three_rooms());
    World& world = arena.sim.world();
    const std::array doors{hang_door(world, first_doorway), hang_door(world, second_doorway)};
    const auto transmission_to = [&](glm::vec3 ears, glm::vec3 source) {
        arena.tick();
        return find_sound_way(world, {.position = ears}, {.radius = 200, .muffling = 1}, {source})
            .value()
            .transmission;
    };
    CHECK(transmission_to(in_first_room, in_third_room) == 1);
    world.set_access(doors[0], {.only = {"staff"}}).value();
    CHECK(transmission_to(in_first_room, in_third_room) == 1);
    world.set_access(doors[0], {.is_shut = true}).value();
    CHECK(transmission_to(in_first_room, in_third_room) == 0.5F);
    CHECK(transmission_to({5.5F, 5.5F, 0}, {9.5F, 5.5F, 0}) == 0.5F);
    world.set_access(doors[1], {.is_locked = true}).value();
    CHECK(transmission_to(in_first_room, in_third_room) == 0.25F);
}

TEST_CASE("a sound prefers an open doorway nearby to a shut door straight ahead", "[perception]") {
    Grid grid = three_rooms();
    grid.set({7, 3}, {}).value();
    Arena arena(GENERATE(from_range(both_grounds)), grid);
    World& world = arena.sim.world();
    world.set_access(hang_door(world, first_doorway), {.is_shut = true}).value();
    arena.tick();
    const auto way =
        find_sound_way(world, {.position = {3.5F, 5.5F, 0}}, indoor_ears, {{11.5F, 5.5F, 0}});
    REQUIRE(way);
    CHECK(way->transmission == 1);
    CHECK(glm::distance(way->heard_from, {7.5F, 3.5F, 0}) < 1.1F);
}

TEST_CASE("sound comes up a stairwell, and a floor muffles the straight line", "[perception]") {
    Arena arena(two_storeys().mesh());
    const Hearing ears{.radius = 60, .muffling = 0.95F};
    const Agent guard = arena.place(ArchetypeBuilder().hearing(ears), {17, 3, 3});
    const Sound beneath{{17, 3, 0}};
    arena.sim.world().emit_sound(beneath).value();
    arena.tick();
    REQUIRE(guard.sounds().size() == 1);
    CHECK(guard.sounds()[0].position.x >= 19.5F);
    CHECK(guard.sounds()[0].position.z > 1.4F);
    CHECK(guard.sounds()[0].source->position.z < 1.6F);
    CHECK(heard_level(arena.sim.world(), *guard.body(), ears, beneath) == 0);
}

TEST_CASE("muffling adds up by wall and by floor", "[perception]") {
    const auto share_left = [](Stage& stage, glm::vec3 from, glm::vec3 to) {
        stage.tick();
        const auto level_with = [&](float muffling) {
            return heard_level(stage.sim.world(), person(from),
                               {.radius = 200, .muffling = muffling}, {to});
        };
        return level_with(0.5F) / level_with(0);
    };
    SECTION("cells") {
        Arena arena(Ground::grid, grid_from({"....@@@...@.....@...."}));
        CHECK(share_left(arena, {0.5F, 0.5F, 0}, {8.5F, 0.5F, 0}) == Approx(0.5));
        CHECK(share_left(arena, {0.5F, 0.5F, 0}, {18.5F, 0.5F, 0}) == Approx(0.125));
    }
    SECTION("segments, of which two meet on the line") {
        Stage stage;
        stage.sim.world()
            .set_walls(std::array{Wall{{3, -5, 0}, {3, 0, 0}}, Wall{{3, 0, 0}, {3, 5, 0}},
                                  Wall{{6, -5, 0}, {6, 5, 0}}, Wall{{8, -5, 0}, {8, 5, 0}, 0.2F}})
            .value();
        CHECK(share_left(stage, {}, {5, 0, 0}) == Approx(0.5));
        CHECK(share_left(stage, {}, {9, 0, 0}) == Approx(0.25));
    }
    SECTION("floors") {
        Arena arena(two_storeys().add({0, 0, 6}, {20, 6, 6}).mesh());
        CHECK(share_left(arena, {2, 3, 3}, {9, 3, 3}) == 1);
        CHECK(share_left(arena, {2, 3, 3}, {9, 3, 6}) == Approx(0.5));
        CHECK(share_left(arena, {2, 3, 6}, {9, 3, 0}) == Approx(0.25));
    }
    SECTION("the host's rays") {
        const auto hits_a_wall = [](const Ray& ray) {
            return std::floor(ray.from.x / 5) != std::floor(ray.to.x / 5);
        };
        Stage stage({.host = {.is_blocked = hits_a_wall}});
        CHECK(share_left(stage, {1, 0, 0}, {9, 0, 0}) == Approx(0.5));
        CHECK(share_left(stage, {1, 0, 0}, {18, 0, 0}) == Approx(0.125));
    }
}

TEST_CASE("hearing starts at the ears, so a kerb muffles nothing", "[perception]") {
    Stage stage;
    stage.sim.world()
        .set_walls(
            std::array{Wall{{1, -9, 0}, {1, 9, 0}, 0.2F}, Wall{{7.5F, -9, 0}, {7.5F, 9, 0}, 0.2F}})
        .value();
    const auto listener = ArchetypeBuilder().hearing({.radius = 12, .muffling = 1});
    const Agent by_body = stage.spawn(listener, person({}));
    const Agent by_eyes =
        stage.spawn(ArchetypeBuilder(listener).sight({.range = 9, .eye_height = 1.7F}));
    const Agent flat = stage.spawn(listener);
    stage.sim.world().emit_sound({{8, 0, 0}, {"step"}}).value();
    stage.tick();
    CHECK(by_body.sounds().size() == 1);
    CHECK(by_eyes.sounds().size() == 1);
    CHECK(flat.sounds().empty());
}

TEST_CASE("listeners share the work of a sound", "[perception]") {
    const auto work_for = [](int listeners) {
        Arena arena(Ground::grid, three_rooms());
        for (int i = 0; i < listeners; ++i) {
            arena.place(ArchetypeBuilder().hearing(indoor_ears),
                        in_first_room + glm::vec3(i % 5, i / 5, 0));
        }
        arena.sim.world().emit_sound({in_third_room}).value();
        arena.tick();
        CHECK(arena.count(events::heard) == listeners);
        return arena.sim.counters().sound_work;
    };
    CHECK(work_for(20) < 8 * work_for(1));
}

TEST_CASE("under a budget the sound that matters comes first, and what waits too long is counted",
          "[perception]") {
    Arena arena(Ground::grid, three_rooms());
    const bool is_starved = GENERATE(false, true);
    arena.sim
        .set_budgets({.rays = GENERATE(std::size_t{unlimited}, std::size_t{99}),
                      .sound = is_starved ? 1U : 100U})
        .value();
    const Agent guard = arena.place(
        ArchetypeBuilder().hearing({.radius = 99, .muffling = 0.5F}).behavior(heard("scream")),
        in_first_room);
    for (int i = 0; i < 6; ++i) {
        arena.sim.world()
            .emit_sound({{15.5F + static_cast<float>(i), 3.5F, 0}, {i == 5 ? "scream" : "thud"}})
            .value();
    }
    arena.tick();
    REQUIRE(guard.sounds().size() == 1);
    CHECK(guard.sounds()[0].tags.contains("scream"));
    arena.run(2);
    CHECK(arena.count(events::heard) == 6);
    CHECK(arena.sim.counters().waits_for_sound > 0);
    CHECK(guard.overflows().sound_ways == (is_starved ? 5 : 0));
    CHECK(has(to_string(guard.explain()), "raise Budgets::sound") == is_starved);
}

TEST_CASE("a host can give its own answer for the way of a sound", "[perception]") {
    const auto by_portal = [](const Ray& line, float most_length) -> std::optional<SoundWay> {
        CHECK(line.from.z == Approx(0.93 * 1.8));
        CHECK(most_length == 40);
        if (line.to.x < 0) {
            return std::nullopt;
        }
        return SoundWay{.length = line.to.y == 0 ? 10 : not_a_number,
                        .transmission = 0.5F,
                        .heard_from = {0, 4, 0},
                        .bend = 1};
    };
    Stage stage({.host = {.sound_way = by_portal}});
    const Agent guard = stage.spawn(ArchetypeBuilder().hearing({.radius = 40}), person({}));
    for (const glm::vec3 source : {glm::vec3(-3, 0, 0), {3, 0, 0}, {3, 9, 0}}) {
        stage.sim.world().emit_sound({source}).value();
    }
    stage.tick();
    REQUIRE(guard.sounds().size() == 2);
    CHECK(guard.sounds()[0].level == 2);
    CHECK(guard.sounds()[0].position == glm::vec3(0, 4, 0));
    CHECK(guard.sounds()[0].source);
    CHECK(guard.sounds()[1].position == glm::vec3(3, 9, 0));
}
