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

/// Sends two groups to each other's places. Returns the least spacing on the way.
float swap_rooms(Arena& arena, int eastward, int westward, Random& random, float seconds) {
    const auto far_wall = static_cast<float>(arena.sim.world().grid().width());
    for (int i = 0; i < eastward + westward; ++i) {
        const int member = i < eastward ? i : i - eastward;
        const glm::vec3 rank(member / 6, member % 6, 0);
        const glm::vec3 west =
            glm::vec3(7, 2, 0) + rank * glm::vec3(-2, 2, 0) +
            glm::vec3(random.uniform(-0.3F, 0.3F), random.uniform(-0.3F, 0.3F), 0);
        const glm::vec3 east(far_wall - west.x, west.y, 0);
        arena.place(walker(errand(i < eastward ? east : west)).avoidance(),
                    i < eastward ? west : east);
    }
    float spacing = infinity;
    while (arena.count("done") + arena.count("failed") < eastward + westward &&
           arena.sim.world().view().now() < seconds) {
        arena.tick();
        spacing = std::min(spacing, least_spacing(arena));
    }
    return spacing;
}

} // namespace

TEST_CASE("groups that meet in a narrow passage all get through", "[walking]") {
    struct Meeting {
        int eastward, westward, width, length;
    };
    Random random(2);
    for (const Ground ground : both_grounds) {
        for (const Meeting meeting : {Meeting{1, 1, 1, 1},
                                      {1, 1, 1, 10},
                                      {4, 0, 2, 1},
                                      {3, 3, 1, 5},
                                      {8, 8, 2, 4},
                                      {12, 1, 1, 2}}) {
            CAPTURE(ground, meeting.eastward, meeting.westward, meeting.width, meeting.length);
            Arena arena(ground, rooms_joined_by(meeting.width, meeting.length));
            const int count = meeting.eastward + meeting.westward;
            const float spacing = swap_rooms(arena, meeting.eastward, meeting.westward, random,
                                             static_cast<float>(25 + 5 * count));
            CHECK(arena.count("done") == count);
            CHECK(spacing > 0.6F);
        }
    }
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
