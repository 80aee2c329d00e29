// Walking on levels that are large, changing, dangerous, unknown or the host's.

#include "support/walks.hpp"

#include <wits/nav/flow_field.hpp>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

/// The y at which an agent first reaches an x.
float crossing_of(Stage& stage, const Agent& agent, float x) {
    for (int tick = 0; tick < 1000 && stage.position_of(agent).x < x; ++tick) {
        stage.tick();
    }
    return stage.position_of(agent).y;
}

constexpr Terrain fence{.walkable = false};

Grid divided(int width, int height, int wall, std::initializer_list<int> gaps,
             Terrain barrier = Terrain::wall()) {
    Grid grid = *Grid::build(width, height);
    for (int y = 0; y < height; ++y) {
        grid.set({wall, y}, std::count(gaps.begin(), gaps.end(), y) > 0 ? Terrain{} : barrier);
    }
    return grid;
}

/// Goes by way of one point, and takes its time to say so.
struct Guide final : Pathfinder {
    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override {
        if (++asked % 3 != 0) {
            return {.status = PathStatus::searching};
        }
        waypoints = {via, is_cut_short || status == PathStatus::out_of_nodes ? via : query.to};
        return {.status = status, .is_cut_short = is_cut_short};
    }
    std::uint64_t revision() const override { return hash_state(via); }

    glm::vec3 via{5, 5, 0};
    PathStatus status = PathStatus::found;
    bool is_cut_short = false;
    int asked = 0;
};

} // namespace

TEST_CASE("100 agents learn at once that a goal is walled in", "[agent]") {
    Stage stage({.budgets = {.paths = 1}});
    Grid grid = *Grid::build(256, 256);
    for (int i = 0; i < 9; ++i) {
        grid.set({199 + i % 3, 199 + i / 3}, {.walkable = i == 4});
    }
    stage.sim.world().set_grid(grid);
    const Archetype kind = *walker(errand(grid.center_of({200, 200}))).build();
    for (int i = 0; i < 100; ++i) {
        stage.sim.spawn(kind, {.position = grid.center_of({i, 0})}).value();
    }
    stage.run(2 * stage.dt);
    CHECK(stage.count(events::unreachable) == 100);
}

TEST_CASE("a goal behind a fence is reached if it is within reach", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(40, 3, 20, {}, fence));
    const float reach = GENERATE(2.5F, 12.0F);
    const float beyond = GENERATE(-0.5F, 1.5F);
    stage.spawn(walker(errand({19.5F + reach + beyond, 1.5F, 0}, {.reach = reach})),
                {.position = {0.5F, 1.5F, 0}});
    CHECK(stage.run_until(beyond < 0 ? "done" : "failed", beyond < 0 ? 12.0F : 0.5F));
}

TEST_CASE("each unit takes the nearest gap that fits it", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(13, 12, 6, {2, 8, 9}));
    const float radius = GENERATE(0.5F, 1.0F);
    auto kind = walker(errand({12.5F, 2.5F, 0}));
    const Agent agent = stage.spawn(GENERATE(false, true) ? kind.avoidance() : kind,
                                    {.position = {1.5F, 2.5F, 0}, .radius = radius});
    stage.tick();
    const Snapshot start = stage.sim.snapshot();
    CHECK(crossing_of(stage, agent, 6.5F) == Approx(radius < 1 ? 2.5 : 9).margin(0.11));
    CHECK(stage.run_until("done", 10));

    Stage narrowed;
    REQUIRE(narrowed.sim.restore(start));
    narrowed.sim.world().set_cell({6, 9}, Terrain::wall());
    CHECK(narrowed.run_until(radius < 1 ? "done" : "failed", 10));
}

TEST_CASE("a path is planned again when a cell on it gets dearer", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(13, 8, 8, {1, 6}));
    const Agent agent =
        stage.spawn(walker(errand({12.5F, 1.5F, 0})), {.position = {0.5F, 1.5F, 0}});
    stage.run(0.5F);
    stage.sim.world().set_cell({8, 1}, {.cost = 50});
    CHECK(crossing_of(stage, agent, 8.5F) > 6);
}

TEST_CASE("a group that shares a field sets out sooner than one that searches", "[agent]") {
    const auto ticks_until_all_walk = [](bool shares) {
        Stage stage({.budgets = {.paths = 400}});
        Grid grid = divided(40, 40, 20, {39});
        grid.set({0, 39}, {.cost = 2});
        stage.sim.world().set_grid(grid);
        const Archetype kind = *walker(errand({39.5F, 0.5F, 0}))
                                    .movement({.speed = 2, .shares_paths = shares})
                                    .build();
        for (int i = 0; i < 30; ++i) {
            stage.sim.spawn(kind, {.position = grid.center_of({i % 10, i / 10})}).value();
        }
        const auto waits = [](const Agent& agent) { return agent.path().empty(); };
        do {
            stage.tick();
        } while (std::any_of(stage.sim.agents().begin(), stage.sim.agents().end(), waits) &&
                 stage.sim.ticks() < 999);
        return stage.sim.ticks();
    };
    CHECK(ticks_until_all_walk(true) * 4 < ticks_until_all_walk(false));
}

TEST_CASE("more goals than shared fields all get their turn", "[agent]") {
    Stage stage({.paths = {.flow_fields = 1}, .budgets = {.paths = 30}});
    stage.sim.world().set_grid(divided(9, 9, 4, {8}));
    for (int i = 0; i < 12; ++i) {
        stage.spawn(walker(errand({8.5F, static_cast<float>(i % 4) + 0.5F, 0}))
                        .movement({.speed = 4, .shares_paths = true}),
                    {.position = {0.5F, 0.5F, 0}});
    }
    stage.run(8);
    CHECK(stage.count("done") == 12);
}

TEST_CASE("agents follow the host's field to the nearer of two goals", "[agent]") {
    Stage stage;
    const Grid grid = divided(12, 9, 5, {4});
    stage.sim.world().set_grid(grid);
    const auto field = std::make_shared<FlowField>();
    field->start(grid, std::array{Cell{11, 0}, Cell{7, 8}});
    const Agent agent =
        stage.spawn(walker(bt::sequence(follow_field(field), emit("done"), bt::wait(99))),
                    {.position = {0.5F, 0.5F, 0}, .radius = 0.4F});
    stage.run(1);
    CHECK(stage.position_of(agent) == glm::vec3(0.5F, 0.5F, 0));
    field->advance(grid);
    REQUIRE(stage.run_until("done", 10));
    CHECK(grid.cell_at(stage.position_of(agent)) == Cell{7, 8});
}

TEST_CASE("a cautious agent swerves round what it remembers badly", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(*Grid::build(40, 21));
    const glm::vec3 wolf(20, 10.5F, 0);
    stage.add(wolf, {"wolf"});
    auto kind = walker(errand({39.5F, 10.5F, 0}))
                    .sight({.range = 10})
                    .feelings({{.emotion = Emotion::negative, .tag = "wolf"}});
    const bool is_cautious = GENERATE(false, true);
    const Agent agent = stage.spawn(is_cautious ? kind.caution({.radius = 5}) : kind,
                                    {.position = {0.5F, 10.5F, 0}});
    CHECK(crossing_of(stage, agent, 9) == 10.5F); // It cannot know yet.
    CHECK((std::abs(crossing_of(stage, agent, 20) - wolf.y) > 4.4F) == is_cautious);
    CHECK(stage.run_until("done", 15));
}

TEST_CASE("a cautious agent goes round a place whose probe is negative", "[agent]") {
    const glm::vec3 place(20.5F, 10.5F, 0);
    const glm::vec3 start(0.5F, 10.5F, 0);
    const Emotion emotion = GENERATE(Emotion::neutral, Emotion::positive, Emotion::negative);
    Stage stage;
    stage.sim.world().set_grid(*Grid::build(40, 21));
    stage.add(place + glm::vec3(1, 0, 0), {"knife"});
    const Agent agent =
        stage.spawn(walker(bt::sequence(bt::wait(4), errand({39.5F, 10.5F, 0})))
                        .sight({.range = 2})
                        .memory({.track_duration = 0.5F})
                        .feelings({{emotion, "knife"}})
                        .probes({.radius = 5, .remembers = {"knife"}, .interval = 0.25F})
                        .caution({.radius = 0.5F}),
                    {.position = place});
    stage.run(2);
    stage.sim.world().move(agent.id(), start).value();
    stage.run(1.5F);
    REQUIRE(agent.tracks().empty());
    const float berth = std::abs(crossing_of(stage, agent, place.x) - place.y);
    CHECK(berth == Approx(emotion == Emotion::negative ? 5 : 0).margin(0.6));
}

TEST_CASE("a cautious agent does not go round a threat that it has searched for", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(*Grid::build(40, 21));
    const glm::vec3 place(20.5F, 10.5F, 0);
    const EntityId wolf = stage.add(place, {"wolf"});
    const bool has_searched = GENERATE(false, true);
    const auto search = [&](AgentContext& self) {
        self.mark_searched(has_searched ? wolf : EntityId{});
    };
    const Agent agent = stage.spawn(walker(bt::sequence(search, errand({39.5F, 10.5F, 0})))
                                        .sight({.range = 1})
                                        .memory({.track_duration = 100})
                                        .feelings({{Emotion::negative, "wolf"}})
                                        .caution({.radius = 5}),
                                    {.position = {0.5F, 10.5F, 0}});
    agent.tell(wolf).value();
    stage.sim.world().remove(wolf).value();
    const float berth = std::abs(crossing_of(stage, agent, place.x) - place.y);
    CHECK(berth == Approx(has_searched ? 0 : 5).margin(0.6));
}

TEST_CASE("a goal that was unreachable is tried again with a longer reach", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(12, 5, 8, {}, fence));
    const glm::vec3 goal(9.5F, 2.5F, 0);
    const Agent agent = stage.spawn(walker(bt::selector(move_to(goal), errand(goal, {.reach = 3}))),
                                    {.position = {0.5F, 2.5F, 0}});
    CHECK(stage.run_until("done", 10));
    CHECK(stage.count(events::unreachable) == 1);
    CHECK(stage.distance(agent, goal) <= 3);
}

TEST_CASE("a learner always gets there, and its runs converge on the shortest way", "[agent]") {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Grid grid = random_grid(14, 14, 0.3F, random);
        const PathQuery ends{{0, 0}, {13, 13}};
        grid.set(ends.from, {});
        grid.set(ends.to, {});
        const GridPath best = find_path(grid, ends);
        Stage stage;
        stage.sim.world().set_grid(grid);
        auto kind = walker(errand(grid.center_of(ends.to))).movement({.speed = 6}).learned_map();
        const Agent agent = stage.spawn(seed % 2 == 0 ? kind.sight({.range = 4}) : kind);
        float walked = 0;
        for (int run = 0; run < (best.status == PathStatus::found ? 25 : 1); ++run) {
            stage.sim.world().move(agent.id(), grid.center_of(ends.from));
            agent.stop();
            stage.events.clear();
            for (walked = 0;
                 stage.count("done") + stage.count("failed") == 0 && stage.sim.now() < 999;) {
                stage.tick();
                walked += math::length(agent.intent().velocity) * stage.dt;
            }
            REQUIRE(stage.count("done") == (best.status == PathStatus::found ? 1 : 0));
        }
        if (best.status == PathStatus::found) {
            CHECK(find_path(*agent.known_map(), ends).cost == Approx(best.cost));
            CHECK(walked <= static_cast<float>(best.cost) + 0.01F);
        }
    }
}

TEST_CASE("a learner knows only what it saw, and finds a door that has opened since", "[agent]") {
    Stage stage;
    Grid grid = divided(20, 5, 8, {});
    grid.set({12, 0}, Terrain::wall());
    stage.sim.world().set_grid(grid);
    const Agent agent = stage.spawn(
        walker(errand({19.5F, 2.5F, 0})).sight({.range = 5}).learned_map({.retry_interval = 1}),
        {.position = {0.5F, 2.5F, 0}});
    stage.run(0.5F);
    CHECK(agent.known_map()->is_walkable({8, 2}));
    REQUIRE(stage.run_until("failed", 15));
    CHECK(agent.known_map()->is_walkable({12, 0}));

    stage.sim.world().move(agent.id(), {0.5F, 2.5F, 0});
    stage.run(2);
    stage.sim.world().set_cell({8, 4}, {});
    stage.run(1);
    CHECK_FALSE(agent.known_map()->is_walkable({8, 4}));
    agent.stop();
    CHECK(stage.run_until("done", 30));
    CHECK_FALSE(agent.known_map()->is_walkable({8, 0}));
}

TEST_CASE("an agent goes the way that the host's pathfinder gives", "[agent]") {
    Guide guide;
    Stage stage({.host = {.pathfinder = &guide}});
    const Agent agent = stage.spawn(walker(errand({10, 0, 0})));
    SECTION("as it is") { CHECK(crossing_of(stage, agent, 5) == Approx(5).margin(0.15)); }
    SECTION("after a change") {
        stage.run(0.5F);
        guide.via.y = -5;
        CHECK(crossing_of(stage, agent, 5) == Approx(-5).margin(0.15));
    }
    SECTION("or gives up on a part that leads no further") {
        guide.is_cut_short = true;
        CHECK(stage.run_until("failed", 6));
        return;
    }
    SECTION("or does not call a goal unreachable when the search gave up") {
        guide.status = PathStatus::out_of_nodes;
        CHECK(stage.run_until("failed", 12));
        CHECK(agent.walk_failure() == WalkFailure::search_gave_up);
        CHECK(stage.count(events::unreachable) == 0);
        return;
    }
    SECTION("or fails") {
        guide.status = GENERATE(PathStatus::unreachable, PathStatus::partial, PathStatus::found);
        guide.via.x = guide.status == PathStatus::found ? not_a_number : 5;
        CHECK(stage.run_until("failed", 1));
        return;
    }
    CHECK(stage.run_until("done", 5));
}

TEST_CASE("wanderers keep moving, and out of the walls", "[agent]") {
    Stage stage({.seed = GENERATE(1U, 2U, 3U)});
    stage.dt = GENERATE(1.0F / 30, 0.25F);
    stage.sim.world().set_grid(
        grid_from({"........", "..@@@...", "..@.....", "..@@@...", "........"}));
    const Agent agent =
        stage.spawn(walker(wander({.pace = 1})), {.position = {3.5F, 2.5F, 0}, .radius = 0.3F});
    float walked = 0;
    for (long tick = std::lround(60 / stage.dt); tick > 0; --tick) {
        stage.tick();
        walked += math::length(agent.intent().velocity) * stage.dt;
        REQUIRE(stage.sim.world().grid().can_walk(stage.position_of(agent),
                                                  stage.position_of(agent), 0.2F));
    }
    CHECK(walked > 60);
}

TEST_CASE("an agent flees until it is safe, and a flock falls into line", "[agent]") {
    Stage stage;
    stage.add({100, 1, 0}, {"wolf"});
    const Sight all_round{.range = 10, .field_of_view = degrees(360)};
    const Agent sheep =
        stage.spawn(walker(bt::sequence(flee("wolf", {.distance = 6, .fright = 5}), emit("safe")))
                        .sight({.range = 10}),
                    {.position = {100, 0, 0}, .facing = {0, 1, 0}});
    const Archetype bird = *walker(flock("bird", {.spacing = 1.5F})).sight(all_round).build();
    for (int i = 0; i < 10; ++i) {
        const glm::vec3 outward = from_heading(static_cast<float>(i), UpAxis::z);
        stage.sim.spawn(bird, {.position = outward * 3.0F, .facing = outward, .tags = {"bird"}})
            .value();
    }
    stage.run(20);
    CHECK(stage.count("safe") == 1);
    CHECK(stage.position_of(sheep).y == Approx(-5.3).margin(0.3));
    glm::vec3 heading(0);
    for (const Agent& agent : stage.sim.agents().subspan(1)) {
        heading += agent.intent().facing / 10.0F;
        CHECK(stage.distance(agent, stage.position_of(stage.sim.agents()[1])) < 6);
    }
    CHECK(math::length(heading) > 0.8F);
    CHECK(least_spacing(stage) > 0.4F);
}

TEST_CASE("a wanderer does not freeze in a corner", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(*Grid::build(6, 6));
    const Archetype kind = *walker(wander()).build();
    for (int i = 0; i < 12; ++i) {
        stage.sim
            .spawn(kind, {.position = {5.6F, 5.6F, 0},
                          .facing = {1, 1 + static_cast<float>(i), 0},
                          .radius = 0.4F})
            .value();
    }
    std::array<int, 12> idle_ticks{};
    for (int tick = 0; tick < 1200; ++tick) {
        stage.tick();
        for (std::size_t i = 0; i < idle_ticks.size(); ++i) {
            idle_ticks[i] = math::length(stage.sim.agents()[i].intent().velocity) < 0.2F
                                ? idle_ticks[i] + 1
                                : 0;
        }
        REQUIRE(*std::max_element(idle_ticks.begin(), idle_ticks.end()) < 20);
    }
}

TEST_CASE("a group that follows a field settles, and one that cannot pass gives up", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(30, 12, 8, {5, 6}));
    const auto field = std::make_shared<FlowField>();
    field->start(stage.sim.world().grid(), std::array{Cell{24, 6}});
    field->advance(stage.sim.world().grid());
    const bool is_shut = GENERATE(false, true);
    for (const int y : {5, 6}) {
        stage.sim.world().set_cell({8, y}, {.walkable = !is_shut});
    }
    const auto once = bt::selector(bt::sequence(follow_field(field), emit("done")), emit("failed"));
    const Archetype kind = *walker(bt::sequence(once, bt::wait(999))).avoidance().build();
    for (int i = 0; i < 12; ++i) {
        stage.sim
            .spawn(kind, {.position = stage.sim.world().grid().center_of({i % 3, 4 + i / 3}),
                          .radius = 0.35F})
            .value();
    }
    stage.run(60);
    CHECK(stage.count(is_shut ? "failed" : "done") == 12);
}

TEST_CASE("a forgetful agent does not shuttle between two dangers", "[agent]") {
    Stage stage;
    Grid grid = *Grid::build(30, 31);
    for (int i = 0; i < 24 * 25; ++i) {
        grid.set({3 + i % 24, 3 + i / 24}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    stage.add({15, 1.5F, 0}, {"turret"});
    stage.add({15, 29.5F, 0}, {"turret"});
    stage.spawn(walker(errand({28.5F, 15.5F, 0}))
                    .sight({.range = 14})
                    .memory({.track_duration = 3})
                    .feelings({{.emotion = Emotion::negative, .tag = "turret"}})
                    .caution({.radius = 6}),
                {.position = {1.5F, 15.5F, 0}});
    CHECK(stage.run_until("done", 90));
}

TEST_CASE("a short trip does not wait behind long ones", "[agent]") {
    Stage stage({.budgets = {.paths = 1024}});
    Grid grid = divided(150, 150, 4, {149});
    grid.set({1, 1}, {.cost = 2});
    stage.sim.world().set_grid(grid);
    const Movement movement{.speed = 2, .shares_paths = GENERATE(false, true)};
    for (const float y : {0.5F, 9.5F, 19.5F}) {
        stage.spawn(walker(errand({0.5F, y, 0})).movement(movement),
                    {.position = {99.5F, 0.5F, 0}});
    }
    const Agent agent = stage.spawn(walker(errand({3.5F, 0.5F, 0})).movement(movement),
                                    {.position = {0.5F, 0.5F, 0}});
    stage.run(2 * stage.dt);
    CHECK(stage.sim.agents()[0].path().empty());
    CHECK_FALSE(agent.path().empty());
}

TEST_CASE("a large unit that is wedged in starts on its own side of the wall", "[agent]") {
    Stage stage;
    Grid grid = *Grid::build(30, 22);
    for (int i = 0; i < 30 * 22; ++i) {
        grid.set({i % 30, i / 30}, {.walkable = i / 30 != 10 && (i % 30 >= 20 || i / 30 < 13)});
    }
    stage.sim.world().set_grid(grid);
    const bool is_own_side = GENERATE(false, true);
    stage.spawn(walker(errand({25, is_own_side ? 18.0F : 5.0F, 0})),
                {.position = {16, 12, 0}, .radius = 1.4F});
    CHECK(stage.run_until(is_own_side ? events::arrived : events::unreachable, 9));
}

TEST_CASE("a body that is thrown behind a wall plans again at once", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(divided(12, 6, 4, {5}));
    const Agent agent =
        stage.spawn(walker(errand({11.5F, 0.5F, 0})), {.position = {6.5F, 0.5F, 0}});
    stage.run(0.5F);
    stage.sim.world().move(agent.id(), {3.5F, 0.5F, 0});
    stage.run(1);
    CHECK(stage.position_of(agent).y > 1.5F);
}
