// Floors above floors, points in the air, and how far an agent reaches.

#include "support/floors.hpp"

using namespace wits;
using namespace testing;

namespace {

ArchetypeBuilder fighter(const MoveOptions& options) {
    return walker(bt::sequence(tasks::chase("foe", options), tasks::emit("strike")))
        .sight({.range = 30, .field_of_view = degrees(360)});
}

/// A barrier across x = 8, with a way round at its far end.
Grid field_with(Terrain barrier) {
    Grid grid = open_grid(16, 12);
    for (int y = 0; y < 9; ++y) {
        grid.set({8, y}, barrier).value();
    }
    return grid;
}

} // namespace

TEST_CASE("a point in the air belongs to the floor beneath it", "[walking]") {
    for (const float height : {0.0F, 0.9F, 1.5F, 1.9F, 2.6F, 3.0F, 4.5F, 9.0F}) {
        CAPTURE(height);
        Arena arena(two_storeys().mesh());
        const Agent agent = arena.place(walker(errand({4, 3, height})), {15, 1, 0});
        arena.run(30);
        CHECK(arena.count(events::arrived) == 1);
        CHECK(arena.count("done") == 1);
        CHECK(arena.distance(agent, {4, 3, height < 3 ? 0 : 3}) < 0.11F);
    }
}

TEST_CASE("a goal with no floor fails once, with its reason", "[walking]") {
    for (const glm::vec3 goal : {glm::vec3(4, 3, -5), {4, 3, 500}, {4, 40, 0}, {-30, 3, 3}}) {
        CAPTURE(goal);
        Arena arena(two_storeys().mesh());
        const Agent agent = arena.place(walker(tasks::move_to(goal)), {4, 3, 0});
        arena.run(5);
        CHECK(arena.count(events::arrived) == 0);
        CHECK(arena.count(events::unreachable) == 1);
        CHECK(agent.walk_failure() == WalkFailure::no_floor_at_goal);
    }
}

TEST_CASE("a body that spawns high up or drops a floor goes on from where it lands", "[walking]") {
    for (const float start : {2.5F, 8.0F, 40.0F}) {
        CAPTURE(start);
        Arena arena(two_storeys().mesh());
        const Agent agent = arena.place(walker(errand({2, 3, 3})), {10, 3, start});
        const auto fall_to = [&](float floor) {
            glm::vec3 at = arena.position_of(agent);
            for (float speed = 0; at.z > floor; speed += 10 * arena.dt) {
                at.z = std::max(at.z - speed * arena.dt, floor);
                arena.sim.world().move(agent.id(), at).value();
                arena.sim.update(arena.dt).value();
            }
        };
        fall_to(start > 3 ? 3 : 0);
        arena.run(1);
        fall_to(0);
        arena.trail_of(agent, 40);
        CHECK(arena.count("done") == 1);
        CHECK(arena.distance(agent, {2, 3, 3}) < 0.11F);
    }
}

TEST_CASE("reach is a straight line in 3D", "[walking]") {
    for (const float reach : {9.0F, 11.0F}) {
        Polygons tower;
        Arena arena(tower.add({0, 0, 8}, {1, 1, 8}).add({3, -5, 0}, {20, 5, 0}).mesh());
        arena.add({7, 0.5F, 0}, {"foe"}); // It is 10 from the tower's edge.
        arena.place(fighter({.reach = reach}), {0.5F, 0.5F, 8});
        CHECK(arena.run_until("strike", 3) == (reach > 10));
    }
}

TEST_CASE("reach passes no floor and no wall, and a fence only if the blow may", "[walking]") {
    Arena house(two_storeys().mesh());
    const Agent climber = house.place(walker(errand({4, 3, 3}, {.reach = 3.5F})), {4, 3, 0});
    house.trail_of(climber, 40);
    CHECK(house.count("done") == 1);
    CHECK(house.position_of(climber).z > 2.9F);

    const Terrain fence{.walkable = false, .opaque = false};
    for (const Ground ground : both_grounds) {
        const auto goes_round = [&](Terrain barrier, bool needs_clear_way) {
            Arena arena(ground, field_with(barrier));
            const MoveOptions options{.reach = 3, .needs_clear_way = needs_clear_way};
            const Agent agent =
                arena.place(walker(errand({9.5F, 2.5F, 0}, options)), {7.2F, 2.5F, 0});
            arena.trail_of(agent, 20);
            CHECK(arena.count("done") == 1);
            return arena.position_of(agent).x > 9;
        };
        CAPTURE(ground);
        CHECK(goes_round(Terrain::wall(), false));
        CHECK(!goes_round(fence, false));
        CHECK(goes_round(fence, true));
    }
}

TEST_CASE("reach starts at the eyes, so it passes over what is lower", "[walking]") {
    for (const float barrier : {0.9F, 3.0F}) {
        CAPTURE(barrier);
        Arena arena(Ground::grid, open_grid(16, 12));
        arena.sim.world().set_walls(std::array{Wall{{8, 0, 0}, {8, 9, 0}, barrier}}).value();
        const Archetype kind = walker(errand({9, 2, 0.9F}, {.reach = 3})).build().value();
        const Agent agent =
            arena.sim.spawn(kind, {.position = {7, 2, 0}, .radius = 0.35F, .height = 1.8F}).value();
        CHECK(arena.run_until("done", 20));
        CHECK((arena.position_of(agent).x > 8) == (barrier > 2));
    }
}

TEST_CASE("a chaser that touches its target is within reach, however large that is", "[walking]") {
    for (const Ground ground : both_grounds) {
        for (const float radius : {0.3F, 1.5F, 4.0F}) {
            CAPTURE(ground, radius);
            Arena arena(ground, open_grid(30, 30));
            const glm::vec3 center(20, 15, 0);
            arena.sim.world()
                .add({.position = center, .radius = radius, .tags = {"foe"}, .solid = true})
                .value();
            const Agent agent = arena.place(fighter({.reach = 0.5F}).avoidance(), {4, 12, 0});
            CHECK(arena.run_until("strike", 10));
            CHECK(arena.distance(agent, center) > radius + 0.35F);
            CHECK(arena.distance(agent, center) < radius + 1);
        }
    }
}

TEST_CASE("a chaser reaches a solid target whose place it had set out for", "[walking]") {
    for (const Ground ground : both_grounds) {
        // It makes the target out on the way, or only after it has found the place taken.
        for (const float seconds : {1.0F, 8.0F}) {
            for (const float reach : {0.0F, 1.0F}) {
                CAPTURE(ground, seconds, reach);
                Arena arena(ground, open_grid(30, 30));
                const glm::vec3 place(20, 15, 0);
                arena.sim.world()
                    .add({.position = place, .radius = 0.5F, .tags = {"foe"}, .solid = true})
                    .value();
                const auto go_and_look =
                    bt::repeat(bt::force_success(tasks::move_to(place, {.get_close = true})));
                const auto strike =
                    bt::sequence(tasks::chase("foe", {.reach = reach}), tasks::emit("strike"));
                const auto is_sure = condition(
                    "sure", [seconds](const AgentContext& self) { return self.now() > seconds; });
                const Agent agent =
                    arena.place(walker(bt::reactive_selector(bt::reactive_sequence(is_sure, strike),
                                                             go_and_look))
                                    .sight({.range = 30, .field_of_view = degrees(360)})
                                    .avoidance(),
                                {8, 15, 0});
                CHECK(arena.run_until("strike", 12));
                CHECK(arena.distance(agent, place) < 1.2F);
            }
        }
    }
}

TEST_CASE("bodies on different floors or on two sides of a wall do not avoid each other",
          "[walking]") {
    const auto trail_with = [](bool has_floors, Ground ground, std::optional<glm::vec3> other) {
        std::optional<Arena> arena;
        if (has_floors) {
            arena.emplace(two_storeys().mesh());
        } else {
            arena.emplace(ground, open_grid(20, 8));
            arena->sim.world().set_walls(std::vector<Wall>{{{0, 3.5F, 0}, {20, 3.5F, 0}}}).value();
        }
        const Agent agent = arena->place(walker(errand({18, 3, 0})).avoidance(), {2, 3, 0});
        if (other) {
            // Alone on the other side, it has room to come straight at the agent.
            const glm::vec3 goal = has_floors ? glm::vec3(2, 3, 3) : glm::vec3(10, 4, 0);
            arena->place(walker(errand(goal)).avoidance(), *other);
        }
        return arena->trail_of(agent, 15);
    };
    CHECK(trail_with(true, Ground::navmesh, glm::vec3(18, 3, 3)) ==
          trail_with(true, Ground::navmesh, std::nullopt));
    for (const Ground ground : both_grounds) {
        CHECK(trail_with(false, ground, glm::vec3(17, 7.5F, 0)) ==
              trail_with(false, ground, std::nullopt));
    }
}
