// Bodies that meet where there is no room to pass.

#include "support/floors.hpp"

using namespace wits;
using namespace testing;

namespace {

/// Two rooms of 12 by 14, and a passage between them from y = 6 on.
Grid rooms_joined_by(int width, int length) {
    Grid grid = open_grid(24 + length, 14);
    wall_in(grid, {12, 0}, {11 + length, 5});
    wall_in(grid, {12, 6 + width}, {11 + length, 13});
    return grid;
}

/// Two groups of up to 18 swap rooms, through a passage that is from one to three bodies wide.
void check_meeting(int seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const auto below = [&](std::uint32_t end) { return static_cast<int>(random.below(end)); };
    const int width = 1 + below(3);
    const int length = 1 + below(10);
    const int eastward = 1 + below(18);
    const int count = eastward + below(18);
    Arena arena(both_grounds[seed % 2 == 0 ? 0 : 1], rooms_joined_by(width, length));
    arena.dt = std::array{1 / 60.0F, 1 / 30.0F, 0.05F, 0.1F, 0.25F}[random.below(5)];
    const float speed = std::array{1.5F, 2.0F, 4.0F}[random.below(3)];
    CAPTURE(seed, width, length, eastward, count, arena.dt, speed);
    for (int i = 0; i < count; ++i) {
        const int member = i < eastward ? i : i - eastward;
        const glm::ivec2 rank(member / 6, member % 6);
        glm::vec3 west(7 - 2 * rank.x, 2 + 2 * rank.y, 0);
        west.x += random.uniform(-0.3F, 0.3F);
        west.y += random.uniform(-0.3F, 0.3F);
        const glm::vec3 east(static_cast<float>(24 + length) - west.x, west.y, 0);
        arena.place(
            walker(errand(i < eastward ? east : west)).movement({.speed = speed}).avoidance(),
            i < eastward ? west : east);
    }
    if (seed >= 500 && width > 1) {
        // Then the passage has any width, such as a little less than two bodies.
        const auto far_end = static_cast<float>(12 + length);
        const Footprint shelf = Footprint::box({12, 5, 0}, {far_end, random.uniform(6, 6.9F), 2});
        arena.sim.world().add_obstacle(shelf).value();
    }
    // The walk itself, and a few steps for each body at a door for one.
    const auto bodies = static_cast<float>(count);
    const float deadline = (100 + 10 * bodies) / speed + 10 * bodies * arena.dt;
    float spacing = infinity;
    while (arena.count("done") < count && arena.sim.now() < deadline) {
        arena.tick();
        spacing = std::min(spacing, least_spacing(arena));
    }
    CHECK(arena.count("done") == count);
    CHECK(spacing > 0.6F);
}

} // namespace

TEST_CASE("groups that meet in a narrow passage all get through", "[walking]") {
    // In the later ones, two wedge each other in the doorway, or one is pressed against its jamb.
    for (const int seed : {0, 1, 2, 3, 4, 5, 20, 223, 247, 261, 275, 314, 363, 477, 479}) {
        check_meeting(seed);
    }
}

TEST_CASE("a thousand meetings in narrow passages all end well", "[.][many_jams]") {
    for (int seed = 0; seed < 1000; ++seed) {
        check_meeting(seed);
    }
}

TEST_CASE("two pass each other whatever the width of a passage", "[walking]") {
    for (int step = 0; step < 16; ++step) {
        const float width = 1.5F + 0.015F * static_cast<float>(step);
        CAPTURE(width);
        Arena arena(both_grounds[step % 2 == 0 ? 0 : 1], rooms_joined_by(2, 12));
        arena.sim.world().add_obstacle(Footprint::box({12, 5, 0}, {24, 8 - width, 2})).value();
        arena.place(walker(errand({28, 7.2F, 0})).avoidance(), {8, 7.2F, 0});
        arena.place(walker(errand({8, 7.2F, 0})).avoidance(), {28, 7.2F, 0});
        arena.run(25);
        CHECK(arena.count("done") == 2);
    }
}

TEST_CASE("those who do not fit within reach of one goal wait quietly, and move up later",
          "[walking]") {
    Arena arena(Ground::grid, open_grid(24, 24));
    const glm::vec3 well(16, 16, 0);
    std::vector<Agent> crowd;
    for (int i = 0; i < 16; ++i) {
        const glm::ivec2 rank(i % 4, i / 4);
        crowd.push_back(arena.place(walker(tasks::move_to(well, {.reach = 1})).avoidance(),
                                    glm::vec3(3 + 2 * rank.x, 3 + 2 * rank.y, 0)));
    }
    arena.run(30);
    arena.events.clear();
    arena.run(10);
    CHECK(arena.events.empty());
    for (const Agent& agent : crowd) {
        CHECK(math::length(agent.intent().velocity) < 0.05F);
        if (arena.distance(agent, well) < 1.2F) {
            arena.sim.remove(agent).value();
        }
    }
    CHECK(arena.run_until(events::arrived, 3));
}

TEST_CASE("one in a dead end is let out, and one that stands in a passage makes way", "[walking]") {
    Grid grid = open_grid(20, 7);
    wall_in(grid, {10, 0}, {19, 2});
    wall_in(grid, {10, 4}, {19, 6});
    const glm::vec3 room(3, 3.5F, 0);
    const glm::vec3 far_end(19.5F, 3.5F, 0);
    for (const Ground ground : both_grounds) {
        for (const bool is_idle : {false, true}) {
            CAPTURE(ground, is_idle);
            Arena arena(ground, grid);
            const auto leaves = walker(errand(room)).avoidance();
            const Agent first = arena.place(is_idle ? walker(bt::wait(1e6F)).avoidance()
                                                    : walker(errand(far_end)).avoidance(),
                                            {13, 3.5F, 0});
            const Agent second = arena.place(leaves, far_end);
            arena.run(45);
            CHECK(arena.count("failed") == 0);
            CHECK(arena.distance(second, room) < 0.5F);
            CHECK((is_idle || arena.distance(first, far_end) < 0.5F));
        }
    }
}

TEST_CASE("an agent takes another way round a body that will not move", "[walking]") {
    Grid grid = rooms_joined_by(1, 4);
    for (int x = 12; x < 16; ++x) {
        grid.set({x, 12}, {}).value();
    }
    for (const Ground ground : both_grounds) {
        CAPTURE(ground);
        Arena arena(ground, grid);
        arena.spawn(walker(bt::wait(1e6F)),
                    {.position = {14, 6.5F, 0}, .radius = 0.4F, .solid = true});
        arena.place(walker(errand({22, 6.5F, 0})).avoidance(), {6, 6.5F, 0});
        CHECK(arena.run_until("done", 30));
    }
}
