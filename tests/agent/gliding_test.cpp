// Agents that keep their velocity for several updates, at full detail and at a low one.

#include "support/floors.hpp"
#include "support/threads.hpp"

using namespace wits;
using namespace testing;

namespace {

constexpr float rambling_speed = 3;

Grid blocks_from(Random& random) {
    Grid grid = open_grid(40, 40);
    for (int i = 0; i < 25; ++i) {
        const Cell corner{2 + static_cast<int>(random.below(33)),
                          4 + static_cast<int>(random.below(31))};
        wall_in(grid, corner, {corner.x + i % 4, corner.y + 3 - i % 4});
    }
    return grid;
}

ArchetypeBuilder rambler() {
    return ArchetypeBuilder("rambler")
        .movement({.speed = rambling_speed})
        .avoidance()
        .behavior(bt::repeat(bt::sequence(tasks::move_to({1, 38.5F, 0}, {.reach = 2}),
                                          tasks::move_to({38.5F, 1, 0}, {.reach = 2}))));
}

} // namespace

TEST_CASE("an agent whose detail changes never jumps or enters a wall", "[agent]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Random random(GENERATE(1U, 2U));
    const Grid grid = blocks_from(random);
    Arena arena(ground, grid);
    arena.dt = 1.0F / 60;
    std::vector<Agent> agents;
    agents.reserve(8);
    for (int i = 0; i < 8; ++i) {
        agents.push_back(arena.place(rambler(), {3 + 4 * i, 1.5F, 0}));
    }
    float longest_step = 0;
    int in_walls = 0;
    std::vector<glm::vec3> before(agents.size());
    for (int tick = 0; tick < 2400; ++tick) {
        for (std::size_t i = 0; i < agents.size(); ++i) {
            if (random.chance(0.01F)) {
                agents[i].set_detail({random.chance(0.5F) ? 1.0F : 0.0F}).value();
            }
            before[i] = arena.position_of(agents[i]);
        }
        arena.tick();
        for (std::size_t i = 0; i < agents.size(); ++i) {
            longest_step = std::max(longest_step, arena.distance(agents[i], before[i]));
            in_walls += grid.is_walkable(grid.cell_at(arena.position_of(agents[i]))) ? 0 : 1;
        }
    }
    CHECK(longest_step <= 1.01F * rambling_speed * arena.dt);
    CHECK(in_walls == 0);
    CHECK(arena.count(events::arrived) >= 8);
}

TEST_CASE("a far agent goes up the stairs in about the time that a near one takes", "[agent]") {
    const auto ticks_at = [](float interval) {
        Arena arena(two_storeys().mesh());
        arena.dt = 1.0F / 60;
        const Agent agent = arena.place(walker(errand({2, 3, 3})).avoidance(), {2, 3, 0});
        agent.set_detail({interval}).value();
        const std::vector<glm::vec3> trail = arena.trail_of(agent, 60);
        CHECK(math::distance(trail.back(), {2, 3, 3}) < 0.3F);
        return static_cast<float>(trail.size());
    };
    CHECK(ticks_at(1) == Approx(ticks_at(0)).epsilon(0.05));
}

TEST_CASE("each walk of a far agent that often decides ends in an arrival", "[agent]") {
    Stage stage;
    stage.dt = 1.0F / 60;
    const auto leg = [](glm::vec3 goal) {
        return bt::sequence(tasks::move_to(goal), tasks::emit("there"));
    };
    const auto walks =
        bt::repeat(bt::sequence(leg({3.3F, 0, 0}), leg({3.3F, 2.1F, 0}), leg({0, 0, 0})));
    stage.spawn(walker(bt::parallel(walks, bt::repeat(bt::wait(0.07F))))).set_detail({1}).value();
    stage.run(60);
    CHECK(stage.count("there") > 25);
    CHECK(stage.count(events::arrived) == stage.count("there"));
}

TEST_CASE("a gliding agent notices a new wall, and being moved by the game", "[agent]") {
    const float interval = GENERATE(0.0F, 1.0F);
    const int delay = GENERATE(range(60, 76, 3));
    Arena arena(Ground::grid, open_grid(30, 30));
    arena.dt = 1.0F / 60;
    const Agent agent = arena.place(walker(errand({25, 10.5F, 0})), {2, 10.5F, 0});
    agent.set_detail({interval}).value();
    arena.run(static_cast<float>(delay) * arena.dt);
    const Cell ahead{static_cast<int>(arena.position_of(agent).x + 1.5F), 10};
    arena.sim.world().set_cell(ahead, Terrain::wall()).value();
    const glm::vec3 wall(static_cast<float>(ahead.x) + 0.5F, 10.5F, 0);
    CHECK(least_distance(arena.trail_of(agent, 3), wall, wall) > 0.85F);

    arena.sim.world().move(agent.id(), {25, 25, 0}).value();
    arena.run(0.1F);
    CHECK(agent.intent().velocity.y < -1.9F);
}

TEST_CASE("far agents that come back to full detail in a heap part gently", "[agent]") {
    Arena stage(GENERATE(from_range(both_grounds)), open_grid(30, 30));
    stage.dt = 1.0F / 60;
    const int count = GENERATE(6, 12, 40);
    const glm::vec3 goal =
        GENERATE(glm::vec3(8, 8, 0), glm::vec3(8, 0.5F, 0), glm::vec3(0.5F, 0.5F, 0));
    CAPTURE(count, goal);
    std::vector<Agent> agents;
    for (int i = 0; i < count; ++i) {
        agents.push_back(stage.spawn(walker(errand(goal)).avoidance(),
                                     {.position = goal + glm::vec3(5, i % 6, 0), .radius = 0.4F}));
        agents.back().set_detail({1}).value();
    }
    stage.run(6);
    CHECK(stage.count("done") == count);
    for (const Agent& agent : agents) {
        agent.set_detail({}).value();
    }
    for (int tick = 0; tick < 240 + 30 * (count - 6); ++tick) {
        stage.tick();
        for (const Agent& agent : agents) {
            REQUIRE(math::length(agent.intent().velocity) <= 2.01F);
        }
    }
    CHECK(least_spacing(stage) > 0.79F);
}

TEST_CASE("mixed detail gives the same bits on threads, one by one, and after a restore",
          "[agent]") {
    enum class Way : std::uint8_t { plain, threads, one_by_one, restoring };
    const auto hash_by = [](Way way) {
        Random random(3);
        Simulation sim({.host = {.parallel_for = on_threads(way == Way::threads ? 3 : 1)}});
        sim.world().set_grid(blocks_from(random));
        const Archetype kind = rambler().sight({.range = 3, .interval = 0.1F}).build().value();
        for (int i = 0; i < 300; ++i) {
            const glm::vec3 rank(i % 75, i / 75, 0);
            const Entity body{.position = {1 + 0.5F * rank.x, 0.5F + 0.6F * rank.y, 0},
                              .radius = 0.2F};
            sim.spawn(kind, body).value().set_detail({i % 3 == 0 ? 0.0F : 1.0F}).value();
        }
        for (int tick = 0; tick < 90; ++tick) {
            if (way == Way::restoring && tick % 13 == 5) {
                const Snapshot snapshot = sim.snapshot();
                sim.update(0.3F).value();
                sim.restore(snapshot).value();
            }
            if (way == Way::one_by_one) {
                sim.publish(1.0F / 60).value();
                std::for_each(sim.agents().rbegin(), sim.agents().rend(),
                              [](const Agent& agent) { agent.update(1.0F / 60).value(); });
            } else {
                sim.update(1.0F / 60).value();
            }
            move_bodies(sim);
        }
        return sim.state_hash();
    };
    const std::uint64_t plain = hash_by(Way::plain);
    CHECK(hash_by(Way::threads) == plain);
    CHECK(hash_by(Way::one_by_one) == plain);
    CHECK(hash_by(Way::restoring) == plain);
}

TEST_CASE("a task that asks about another goal in mid-glide is answered for where the body is",
          "[agent]") {
    const float interval = GENERATE(0.0F, 1.0F);
    const glm::vec3 marker(GENERATE(range(6.0F, 7.0F, 0.11F)), 0, 0);
    Stage stage;
    stage.dt = 1.0F / 60;
    std::optional<MoveStatus> answer;
    const auto walk = [&](AgentContext& self) {
        if (!answer && math::distance(self.body().position, marker) < 0.99F) {
            answer = self.move_to(marker, {.reach = 1});
        }
        self.move_to({20, 0, 0});
        return TaskStatus::running;
    };
    stage.spawn(walker(bt::parallel(action("walk", walk), bt::repeat(bt::wait(0.03F)))))
        .set_detail({interval})
        .value();
    stage.run(5);
    CHECK(answer == MoveStatus::arrived);
}

TEST_CASE("an agent stops at its goal whenever its detail changes on the way", "[agent]") {
    const bool starts_far = GENERATE(false, true);
    const int change_at = GENERATE(range(70, 125, 2));
    Arena arena(Ground::grid, open_grid(12, 4));
    arena.dt = 1.0F / 60;
    const glm::vec3 goal(6, 2, 0);
    const Agent agent = arena.place(walker(errand(goal)).avoidance(), {2.5F, 2, 0});
    float farthest = 0;
    for (int tick = 0; tick < 240; ++tick) {
        agent.set_detail({starts_far == (tick < change_at) ? 1.0F : 0.0F}).value();
        arena.tick();
        farthest = std::max(farthest, arena.position_of(agent).x);
    }
    CAPTURE(starts_far, change_at);
    CHECK(arena.count("done") == 1);
    CHECK(farthest < goal.x + 0.1F);
}

TEST_CASE("a far agent keeps to a road about as well as a near one", "[agent]") {
    Random random(GENERATE(range(0U, 12U)));
    const float speed = GENERATE(2.0F, 6.0F);
    Grid grid = open_grid(40, 40);
    for (int i = 0; i < 40 * 40; ++i) {
        grid.set({i % 40, i / 40}, {.cost = 6}).value();
    }
    Cell cell{1, 1};
    for (bool is_along_x = true; std::max(cell.x, cell.y) < 28; is_along_x = !is_along_x) {
        for (std::uint32_t left = 5 + random.below(6); left > 0; --left) {
            grid.set(cell, {}).value();
            (is_along_x ? cell.x : cell.y) += 1;
        }
    }
    const auto cost_at = [&](float interval) {
        Arena arena(Ground::grid, grid);
        arena.dt = 1.0F / 60;
        const Agent agent = arena.place(
            walker(errand(grid.center_of(cell))).movement({.speed = speed}), {1.5F, 1.5F, 0});
        agent.set_detail({interval}).value();
        const std::vector<glm::vec3> trail = arena.trail_of(agent, 60);
        float cost = 0;
        for (std::size_t i = 1; i < trail.size(); ++i) {
            cost += math::distance(trail[i - 1], trail[i]) * grid.at(grid.cell_at(trail[i])).cost;
        }
        return cost;
    };
    CHECK(cost_at(1) < 1.2F * cost_at(0));
}

TEST_CASE("an agent that becomes far while it makes way goes on to its goal", "[agent]") {
    const int change_at = GENERATE(range(60, 240, 20));
    Grid grid = open_grid(20, 5);
    wall_in(grid, {6, 0}, {14, 1});
    wall_in(grid, {6, 3}, {14, 4});
    Arena arena(Ground::grid, grid);
    const std::array agents{arena.place(walker(errand({18, 2.5F, 0})).avoidance(), {4, 2.5F, 0}),
                            arena.place(walker(errand({2, 2.5F, 0})).avoidance(), {16, 2.5F, 0})};
    arena.run(static_cast<float>(change_at) / 30);
    for (const Agent& agent : agents) {
        agent.set_detail({1}).value();
    }
    arena.run(9);
    CHECK(arena.count("done") == 2);
}
