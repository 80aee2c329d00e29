// GOAP actions that range over remembered things.

#include "support/floors.hpp"

#include <wits/decide/goap.hpp>

#include <set>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

auto fetch_log(const AgentTask& then = emit("pick")) {
    return goap::action("fetch",
                        claiming_target(bt::sequence(approach_target({.reach = 0.6F}), then)))
        .for_each(inputs::each_unclaimed("log"))
        .gives(goap::add("logs", 1));
}

template <class... Parts>
ArchetypeBuilder hauler(int logs, const Parts&... parts) {
    return ArchetypeBuilder("hauler")
        .sight({.range = 40, .field_of_view = degrees(360)})
        .movement({.speed = 2})
        .coordination()
        .behavior(goap::planner(goap::kept_fact("logs", 0), parts...,
                                goap::goal("haul", goap::at_least("logs", logs))));
}

EntityId first_picked(Stage& stage, float seconds = 40) {
    REQUIRE(stage.run_until("pick", seconds));
    const auto is_pick = [](const Event& event) { return event.kind == Tag("pick"); };
    return std::find_if(stage.events.begin(), stage.events.end(), is_pick)->subject;
}

} // namespace

TEST_CASE("an action takes the thing with the shortest walk, and the plan shows it", "[agent]") {
    int detours = 0;
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
        Random random(seed);
        Grid grid = Grid::build(30, 30).value();
        for (int y = 0; y < 26; ++y) {
            grid.set({14, y}, Terrain::wall());
        }
        Stage stage;
        stage.sim.world().set_grid(grid);
        const glm::vec3 start(12.5F, 5.5F, 0);
        const Agent agent = stage.spawn(hauler(1, fetch_log()), {.position = start});
        std::vector<std::tuple<float, float, EntityId>> logs;
        for (int i = 0; i < 6; ++i) {
            const float x = i % 2 == 0 ? random.uniform(16, 20) : random.uniform(1, 12);
            const glm::vec3 place(x, random.uniform(i % 2 == 0 ? 1 : 12, 24), 0);
            // The only way past the wall is round its end.
            const glm::vec3 corner(14.5F, 26, 0);
            const float straight = math::distance(start, place);
            const float walk =
                x > 14 ? math::distance(start, corner) + math::distance(corner, place) : straight;
            logs.emplace_back(walk, straight, stage.add(place, {"log"}));
            agent.tell(std::get<2>(logs.back())).value();
        }
        std::sort(logs.begin(), logs.end());
        stage.tick();
        const ExplainedStep step = agent.explain().tasks.at(0).plan.at(0);
        const auto chosen = std::find_if(logs.begin(), logs.end(), [&](const auto& log) {
            return step.target == Target(std::get<2>(log));
        });
        REQUIRE(chosen != logs.end());
        CHECK(std::get<0>(*chosen) <= 1.1F * std::get<0>(logs[0]));
        // A walk on a grid is measured in eight directions, and to the middle of a cell.
        CHECK(step.cost == Approx(1 + std::get<0>(*chosen) / 2).epsilon(0.15));
        CHECK(first_picked(stage) == std::get<2>(*chosen));
        detours +=
            std::any_of(logs.begin(), logs.end(),
                        [&](const auto& log) { return std::get<1>(log) < std::get<1>(*chosen); })
                ? 1
                : 0;
    }
    CHECK(detours > 5);
}

TEST_CASE("a thing overhead counts as far as the way by the stairs", "[agent]") {
    Arena arena(two_storeys().mesh());
    const Agent agent = arena.place(hauler(2, fetch_log()), {2, 3, 0});
    const EntityId overhead = arena.add({2, 3, 3}, {"log"});
    const EntityId along = arena.add({GENERATE(8, 14, 19), 3, 0}, {"log"});
    agent.tell(overhead).value();
    agent.tell(along).value();
    CHECK(first_picked(arena) == along);

    arena.sim.world().remove(along);
    arena.events.clear();
    CHECK(first_picked(arena) == overhead);
    CHECK(arena.position_of(agent).z == Approx(3));
}

TEST_CASE("the walk decides between fetching a thing and another way to the goal", "[agent]") {
    const float distance = GENERATE(16.0F, 20.0F);
    Stage stage;
    stage.spawn(hauler(1, fetch_log(),
                       goap::action("buy", emit("buy")).gives(goap::add("logs", 1)).cost(10)));
    stage.add({distance, 0, 0}, {"log"});
    CHECK(stage.run_until(distance < 18 ? "pick" : "buy", 12));
}

TEST_CASE("a step turns to another thing when its own is gone or out of reach", "[agent]") {
    enum class Mishap : std::uint8_t { removed, retagged, walled_in };
    const Mishap mishap = GENERATE(Mishap::removed, Mishap::retagged, Mishap::walled_in);
    Stage stage;
    stage.sim.world().set_grid(Grid::build(30, 30).value());
    const Agent agent = stage.spawn(hauler(1, fetch_log()), {.position = {15, 15, 0}});
    const EntityId first = stage.add({22.5F, 15.5F, 0}, {"log"});
    const EntityId second = stage.add({3, 15, 0}, {"log"});
    stage.run(0.5F);
    if (mishap == Mishap::walled_in) {
        for (int i = 0; i < 25; ++i) {
            stage.sim.world()
                .set_cell({20 + i % 5, 13 + i / 5}, i == 12 ? Terrain{} : Terrain::wall())
                .value();
        }
    } else {
        (mishap == Mishap::removed ? stage.sim.world().remove(first)
                                   : stage.sim.world().set_tags(first, {"ash"}))
            .value();
    }
    CHECK(first_picked(stage, 9) == second);
    CHECK(agent.claims().empty());
}

TEST_CASE("a step that uses up its thing is left to finish", "[agent]") {
    Stage stage;
    stage.spawn(
        hauler(1, fetch_log(bt::sequence(emit("pick"), move_to(glm::vec3(0)), emit("home")))));
    stage.add({5, 0, 0}, {"log"});
    stage.add({7, 0, 0}, {"log"});
    stage.sim.world().remove(first_picked(stage)).value();
    CHECK(stage.run_until("home", 4));
}

TEST_CASE("with nothing to do it on, an action is left out until something turns up", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(hauler(1, fetch_log()));
    stage.run(1);
    CHECK(has(to_string(agent.explain()), "left out fetch: it knows of nothing to do it on"));
    const EntityId log = stage.add({3, 0, 0}, {"log"});
    CHECK(first_picked(stage, 4) == log);
}

TEST_CASE("an action that fails on every thing gives way to another", "[agent]") {
    Stage stage;
    stage.spawn(hauler(1, fetch_log(bt::invert(emit("try"))),
                       goap::action("buy", emit("buy")).gives(goap::add("logs", 1)).cost(50)));
    for (int i = 0; i < 40; ++i) {
        stage.add({1, 0.01F * static_cast<float>(i), 0}, {"log"});
    }
    CHECK(stage.run_until("buy", 3));
}

TEST_CASE("haulers share out the logs, and remember those out of sight", "[agent]") {
    Simulation sim;
    const Archetype kind =
        hauler(1000, fetch_log(bt::sequence(emit("pick"), move_to(glm::vec3(-50, 0, 0)))))
            .sight({.range = 15})
            .build()
            .value();
    Random random(1);
    for (int i = 0; i < 12; ++i) {
        const float x = random.uniform(8, 12);
        sim.world().add({.position = {x, random.uniform(-3, 3), 0}, .tags = {"log"}}).value();
    }
    for (int i = 0; i < 4; ++i) {
        sim.spawn(kind, {}).value();
    }
    std::multiset<EntityId> picked;
    for (int tick = 0; tick < 2000; ++tick) {
        if (tick % 50 == 25) {
            Simulation copy;
            REQUIRE(
                copy.load(sim.save().value(), {.archetypes = {&kind, 1}}).value().losses.empty());
            REQUIRE(copy.state_hash() == sim.state_hash());
        }
        sim.update(0.1F).value();
        move_bodies(sim);
        for (const Agent& agent : sim.agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("pick")) {
                    picked.insert(event.subject);
                    CHECK(sim.world().remove(event.subject));
                }
            }
        }
    }
    CHECK(picked.size() == 12);
}

TEST_CASE("an action ranges over the game's own targets, with a cost for each", "[agent]") {
    struct Shopper {
        std::vector<double> prices{5, 2, 9};
        std::vector<std::size_t> visited{};
    };
    const auto each_shop = [](const Shopper& self, TargetList& targets) {
        for (std::size_t i = 0; i < self.prices.size(); ++i) {
            targets.add(i);
        }
    };
    const auto buy = [](Shopper& self, Step& step) {
        self.visited.push_back(step.target().index());
        self.prices[step.target().index()] = std::numeric_limits<double>::infinity();
    };
    const auto price = [](const Shopper& self, Target shop) { return self.prices[shop.index()]; };
    Shopper shopper;
    Runner<Shopper> runner(
        Decider<Shopper>::build(goap::planner(goap::kept_fact("loaves", 0),
                                              goap::action("buy", buy)
                                                  .for_each(each_shop)
                                                  .cost(price)
                                                  .gives(goap::add("loaves", 1)),
                                              goap::goal("stock", goap::at_least("loaves", 4))))
            .value(),
        shopper);
    TaskStatus status = TaskStatus::running;
    for (int tick = 0; tick < 9 && status == TaskStatus::running; ++tick) {
        status = runner.update(0.1F);
    }
    CHECK(shopper.visited == std::vector<std::size_t>{1, 0, 2});
    CHECK(status == TaskStatus::failure);
}
