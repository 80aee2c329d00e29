#include "support/stage.hpp"

#include <wits/decide/goap.hpp>
#include <wits/mind/decider.hpp>
#include <wits/sense/custom.hpp>

#include <map>

using namespace wits;
using namespace testing;

namespace {

/// The tick of each agent's first event of a kind, from now on. It is 0 if none comes.
std::vector<std::uint64_t> first_ticks(Stage& stage, std::span<const Agent> agents, Tag kind,
                                       int ticks) {
    std::vector<std::uint64_t> first(agents.size());
    for (int tick = 0; tick < ticks; ++tick) {
        stage.sim.update(stage.dt).value();
        move_bodies(stage.sim);
        for (std::size_t i = 0; i < agents.size(); ++i) {
            for (const Event& event : agents[i].events()) {
                first[i] = first[i] == 0 && event.kind == kind ? stage.sim.ticks() : first[i];
            }
        }
    }
    return first;
}

} // namespace

TEST_CASE("a budget of rays is kept, and everyone gets a turn", "[agent]") {
    constexpr std::uint64_t budget = 150;
    std::uint64_t casts = 0;
    std::map<std::uint64_t, int> looks;
    const auto count = [&](const Ray& ray) {
        ++casts;
        looks[ray.from_host_id] += ray.to_host_id == 1000 ? 1 : 0;
        return false;
    };
    Stage stage({.budgets = {.rays = budget}, .host = {.is_blocked = count}});
    stage.sim.world().add({.tags = {"statue"}, .host_id = 1000}).value();
    const auto watcher = ArchetypeBuilder().sight(
        {.range = 50, .field_of_view = degrees(360), .notices = {"statue"}, .interval = 0});
    for (std::uint64_t i = 1; i <= 40; ++i) {
        stage.spawn(watcher, {.position = {1, 0, 0}, .host_id = i});
        stage.add({0, 2, 0}, {i % 4 == 0 ? "statue" : "bush"});
    }
    stage.run(20);
    CHECK(stage.sim.counters().rays == casts);
    CHECK(casts <= 400 * budget);
    CHECK(casts >= 360 * budget);
    CHECK(stage.sim.counters().waits_for_rays > 0);
    REQUIRE(looks.size() == 40);
    for (const auto& [host_id, times] : looks) {
        CHECK(times >= 99); // A round of 440 rays takes three ticks, so none waits for over four.
    }

    REQUIRE(stage.sim.set_budgets({}));
    casts = 0;
    stage.tick();
    CHECK(casts == 440);
    CHECK_ERROR(stage.sim.set_budgets({.rays = 0}), "at least 1");
}

TEST_CASE("an explosion's work spreads over ticks, and nobody starves", "[agent]") {
    const auto curious = walker(tasks::investigate()).hearing({.radius = 100, .muffling = 0.1F});
    Stage stage({.budgets = {.paths = 1000, .rays = 50}});
    Grid grid = *Grid::build(30, 24);
    for (int y = 0; y < 22; ++y) {
        grid.set({24, y}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    const std::vector<Agent> agents = fill_square(stage, curious, 20);
    stage.sim.world().emit_sound({.position = {27.5F, 1.5F, 0}});

    const std::vector<std::uint64_t> heard = first_ticks(stage, agents, events::heard, 8);
    for (std::size_t i = 0; i < agents.size(); ++i) {
        REQUIRE(heard[i] == 1 + i / 50);
    }
    CHECK(stage.sim.counters().waits_for_paths > 0);
    CHECK(stage.sim.counters().path_work <= 8800);
    first_ticks(stage, agents, events::heard, 100);
    CHECK(stage.sim.counters().paths == agents.size());
}

TEST_CASE("a budget for planning is kept, and the longest wait goes first", "[agent]") {
    const auto saver = ArchetypeBuilder().behavior(bt::sequence(
        goap::planner(goap::kept_fact("coins", 0),
                      goap::action("work", bt::sequence(tasks::emit("planned"), bt::wait(1000)))
                          .gives(goap::add("coins", 1)),
                      goap::goal("rich", goap::at_least("coins", 9)))));
    const auto plan_all = [&](std::size_t budget) {
        Stage stage({.budgets = {.planning = budget}});
        const std::vector<Agent> agents = fill_square(stage, saver, 6);
        const std::vector<std::uint64_t> planned = first_ticks(stage, agents, "planned", 200);
        return std::pair(planned, stage.sim.counters());
    };
    const auto [at_once, all_work] = plan_all(unlimited);
    CHECK(at_once == std::vector<std::uint64_t>(36, 1));

    const auto [spread, work] = plan_all(25);
    CHECK(work.planning == all_work.planning);
    CHECK(work.waits_for_planning > 0);
    CHECK(*std::min_element(spread.begin(), spread.end()) > 0);
    const std::uint64_t last = *std::max_element(spread.begin(), spread.end());
    CHECK(last >= work.planning / 25);
    CHECK(last <= 3 * work.planning / 25);
}

TEST_CASE("short plans use a good part of the budget for planning", "[agent]") {
    const auto doer = ArchetypeBuilder().behavior(goap::planner(
        goap::kept_fact("done"), goap::action("do", tasks::emit("did")).gives(goap::set("done")),
        goap::goal("finish", goap::is("done"))));
    Stage stage({.budgets = {.planning = 256}});
    const std::vector<Agent> agents = fill_square(stage, doer, 20);
    const std::vector<std::uint64_t> did = first_ticks(stage, agents, "did", 8);
    CHECK(*std::min_element(did.begin(), did.end()) > 0);
}

TEST_CASE("muffled sounds cannot crowd out one that waits for its ray", "[agent]") {
    Stage stage({.budgets = {.rays = GENERATE(1U, 1000U)}});
    stage.sim.world().set_walls(std::array{Wall{{-9, 1, 0}, {9, 1, 0}}});
    stage.spawn(ArchetypeBuilder().hearing({.radius = 10, .muffling = 1}));
    stage.sim.world().emit_sound({.position = {0, -3, 0}});
    for (int i = 0; i < 20; ++i) {
        stage.sim.world().emit_sound({.position = {0, 3, 0}});
    }
    stage.run(2);
    CHECK(stage.count(events::heard) == 1);
    CHECK(stage.sim.counters().rays == 21);
}

TEST_CASE("a sound that waits for its ray outlasts a reload", "[agent]") {
    const auto listener = [](std::uint32_t sounds) {
        return ArchetypeBuilder().hearing({.radius = 10, .muffling = 1}).memory({.sounds = sounds});
    };
    Stage stage({.budgets = {.rays = 1}});
    stage.spawn(listener(4));
    stage.spawn(listener(4), {.position = {1, 0, 0}});
    stage.sim.world().emit_sound({.position = {0, -3, 0}});
    stage.tick();
    REQUIRE(stage.count(events::heard) == 1);
    REQUIRE(stage.sim.reload(listener(2).build().value()));
    stage.run(1);
    CHECK(stage.count(events::heard) == 2);
}

TEST_CASE("one who shares paths gets a way to a goal that keeps moving", "[agent]") {
    const auto follow = [](AgentContext& self) {
        const auto swing = static_cast<float>(std::abs(std::lround(self.now() * 4) % 20 - 10));
        self.move_to({60.5F, 20.5F + swing, 0});
        return TaskStatus::running;
    };
    Stage stage({.budgets = {.paths = 10}});
    Grid grid = *Grid::build(64, 64);
    for (int y = 0; y < 60; ++y) {
        grid.set({30, y}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    stage.spawn(walker(action("follow", follow)).movement({.speed = 2, .shares_paths = true}),
                {.position = {1.5F, 1.5F, 0}});
    stage.run(30);
    CHECK(stage.sim.counters().paths > 0);
}

TEST_CASE("the rays of a game's own sense are under the budget", "[agent]") {
    struct Sonar {
        static void sense(Sensing& sensing) {
            for (int i = 0; i < 10; ++i) {
                const glm::vec3 from = sensing.body().position;
                if (!sensing.is_blocked({from, from + glm::vec3(i, 1, 0)})) {
                    sensing.report({.position = from}).value();
                }
            }
        }
    };
    std::uint64_t cast = 0;
    const auto count = [&](const Ray& /*ray*/) { return ++cast == 0; };
    Stage stage({.budgets = {.rays = 50}, .host = {.is_blocked = count}});
    const auto bat = ArchetypeBuilder()
                         .sense(make_sense("sonar", Sonar{}))
                         .behavior(bt::sequence(condition("has a clue",
                                                          [](const AgentContext& self) {
                                                              return self.clue("sonar") != nullptr;
                                                          }),
                                                tasks::emit("echo"), bt::wait(99)));
    fill_square(stage, bat, 6);
    stage.run(5);
    CHECK(stage.sim.counters().rays == cast);
    CHECK(cast <= 50 * stage.sim.ticks() + 360);
    CHECK(cast > 40 * stage.sim.ticks());
    CHECK(stage.count("echo") == 36);
}

TEST_CASE("the choices of minds are under the budget for planning, and all are made", "[agent]") {
    const auto grazer = ArchetypeBuilder()
                            .sight({.range = 50})
                            .motives({{.name = "hunger", .level = 0.9F}})
                            .learning()
                            .behavior(mind::decider(mind::behavior(
                                "eat", bt::sequence(tasks::emit("eat"), bt::wait(99)))));
    const auto choose_all = [&](std::size_t budget) {
        Stage stage({.budgets = {.planning = budget}});
        const std::vector<Agent> agents = fill_square(stage, grazer, 6);
        for (int i = 0; i < 10; ++i) {
            stage.add({20, i, 0}, {"berry"});
        }
        const std::vector<std::uint64_t> chosen = first_ticks(stage, agents, "eat", 100);
        CHECK(*std::min_element(chosen.begin(), chosen.end()) > 0);
        return std::pair(*std::max_element(chosen.begin(), chosen.end()), stage.sim.counters());
    };
    const auto [at_once, all_work] = choose_all(unlimited);
    CHECK(at_once <= 2);
    CHECK(all_work.planning >= 360);

    const auto [last, work] = choose_all(20);
    CHECK(work.waits_for_planning > 0);
    CHECK(last >= 10);
}
