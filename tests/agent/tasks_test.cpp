#include "support/stage.hpp"

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

ArchetypeBuilder guard() {
    return walker(
               bt::reactive_selector(
                   bt::reactive_sequence(
                       sees("thief"), bt::sequence(chase("thief", {.reach = 1}), emit("caught"))),
                   bt::sequence(lost("thief"), search_for("thief"), emit("searched")),
                   bt::sequence(heard("noise"), investigate("noise"), emit("investigated")),
                   bt::wait(1)))
        .sight({.range = 4, .field_of_view = degrees(90)})
        .hearing({.radius = 12});
}

std::vector<glm::vec3> arrivals(const Stage& stage) {
    std::vector<glm::vec3> places;
    for (const Event& event : stage.events) {
        if (event.kind == events::arrived) {
            places.push_back(event.position);
        }
    }
    return places;
}

} // namespace

TEST_CASE("a guard goes to a noise, and knows nothing of where its maker went", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(guard());
    const EntityId thief = stage.add({5, 0, 0}, {"thief"});
    stage.sim.world().emit_sound({.position = {5, 0, 0}, .tags = {"noise"}, .maker = thief});
    stage.sim.world().move(thief, {0, 8, 0});

    REQUIRE(stage.run_until("investigated", 10));
    CHECK(stage.distance(agent, {5, 0, 0}) <= 0.1F);
    CHECK(agent.tracks().empty());
    CHECK_FALSE(stage.events.front().subject);
    stage.run(10);
    CHECK(stage.count("investigated") == 1);
}

TEST_CASE("an agent faces the direction that a task or its blackboard gives", "[agent]") {
    BlackboardLayout layout;
    const Key<glm::vec3> way = layout.add("way", glm::vec3(0));
    Stage stage;
    const Agent fixed = stage.spawn(walker(face({0, 3, 0})));
    const Agent told = stage.spawn(walker(face(way)).blackboard(layout));
    stage.run(1);
    CHECK(fixed.intent().facing == glm::vec3(0, 1, 0));
    CHECK(told.intent().facing == glm::vec3(1, 0, 0));
    told.set(way, {0, -1, 0}).value();
    stage.run(1);
    CHECK(told.intent().facing == glm::vec3(0, -1, 0));
    CHECK(told.intent().velocity == glm::vec3(0));
}

TEST_CASE("what an agent cannot sense does not change it", "[agent]") {
    const auto life = [](glm::vec3 hideout) {
        Stage stage;
        stage.sim.world().set_walls(std::array{Wall{{-9, 1, 0}, {9, 1, 0}}});
        const Agent agent = stage.spawn(guard());
        const EntityId thief = stage.add(hideout, {"thief"});
        stage.sim.world().emit_sound({.position = {5, 0, 0}, .tags = {"noise"}, .maker = thief});
        std::vector<std::uint64_t> hashes;
        for (int tick = 0; tick < 120; ++tick) {
            stage.tick();
            hashes.push_back(agent.state_hash());
        }
        return hashes;
    };
    CHECK(life({5, 2, 0}) == life({-30, -30, 0}));
    CHECK(life({5, 2, 0}) != life({5, -2, 0}));
}

TEST_CASE("looking around finds what is behind the spot, and a nearer noise redirects", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(guard());
    stage.add({-2, -6, 0}, {"thief"});
    stage.sim.world().emit_sound({.position = {9, 0, 0}, .tags = {"noise"}});
    stage.run(1);
    stage.sim.world().emit_sound({.position = {1, -6, 0}, .tags = {"noise"}});
    stage.sim.world().emit_sound({.position = {0, 5, 0}, .tags = {"birdsong"}});
    REQUIRE(stage.run_until(events::seen, 10));
    CHECK(stage.distance(agent, {1, -6, 0}) <= 0.1F);
}

TEST_CASE("a guard chases the nearest thief it sees, and follows it as it moves", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(*Grid::build(40, 40));
    const Agent agent = stage.spawn(guard(), {.position = {1, 5, 0}});
    stage.add({4.5F, 3, 0}, {"thief"});
    const EntityId runner = stage.add({3, 5.5F, 0}, {"thief"});
    glm::vec3 position(3, 5.5F, 0);
    for (int tick = 0; tick < 200 && stage.count("caught") == 0; ++tick) {
        position.y += 0.06F;
        stage.sim.world().move(runner, position);
        stage.tick();
    }
    CHECK(stage.count("caught") == 1);
    CHECK(stage.distance(agent, position) <= 1);
}

TEST_CASE("a guard searches once where it last saw the thief", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(guard());
    const EntityId thief = stage.add({3.5F, 1, 0}, {"thief"});
    stage.tick();
    stage.sim.world().move(thief, {-20, 0, 0});
    REQUIRE(stage.run_until("searched", 10));
    CHECK(stage.distance(agent, {3.5F, 1, 0}) <= 0.1F);
    CHECK(agent.tracks()[0].searched);
    stage.run(10);
    CHECK(stage.count("searched") == 1);
}

TEST_CASE("a guard keeps watching a thief across water", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(grid_from({"..WW."}));
    const Agent agent = stage.spawn(guard(), {.position = {0.7F, 0.5F, 0}});
    stage.add({4.5F, 0.5F, 0}, {"thief"});
    stage.run(5);
    CHECK(stage.distance(agent, {1.5F, 0.5F, 0}) <= 0.1F);
    CHECK(stage.count("caught") + stage.count(events::lost) == 0);
    CHECK(stage.count(events::unreachable) == 1);
}

TEST_CASE("a patrol goes round, pauses, and resumes after an interruption", "[agent]") {
    const std::vector<glm::vec3> route{{4, 0, 0}, {4, 4, 0}, {0, 4, 0}};
    Stage stage;
    const Agent agent =
        stage.spawn(walker(bt::reactive_selector(investigate(), patrol(route, {.pause = 1})))
                        .hearing({.radius = 9}));
    REQUIRE(stage.run_until(events::arrived, 5));
    stage.run(0.9F);
    CHECK(agent.intent().velocity == glm::vec3(0));
    stage.run(0.5F);
    stage.sim.world().emit_sound({.position = {7, 0, 0}});
    stage.run(18);

    std::vector<glm::vec3> visited = arrivals(stage);
    visited.resize(5);
    CHECK(visited == std::vector<glm::vec3>{route[0], {7, 0, 0}, route[1], route[2], route[0]});
}

TEST_CASE("each agent can have its own route and goal", "[agent]") {
    BlackboardLayout layout;
    const auto post = layout.add<glm::vec3>("post");
    const auto beat = layout.add<Route>("beat");
    const Archetype kind =
        *walker(bt::sequence(move_to(post), patrol(beat))).blackboard(layout).build();
    Stage stage;
    for (const float side : {1.0F, -1.0F}) {
        const Agent agent = *stage.sim.spawn(kind, {});
        Route route;
        route.add({side * 2, 3, 0});
        agent.set(post, {side * 2, 0, 0});
        agent.set(beat, route);
    }
    stage.run(5);
    CHECK(arrivals(stage) == std::vector<glm::vec3>{{2, 0, 0}, {-2, 0, 0}, {2, 3, 0}, {-2, 3, 0}});
}

TEST_CASE("a patrol skips what it cannot reach, and fails if that is everything", "[agent]") {
    Stage stage;
    stage.sim.world().set_grid(grid_from({"...@.."}));
    const Entity body{.position = {1.5F, 0.5F, 0}};
    SECTION("one point") {
        stage.spawn(walker(bt::selector(patrol({{5.5F, 0.5F, 0}, {0.5F, 0.5F, 0}, {1.5F, 0.5F, 0}}),
                                        emit("failed"))),
                    body);
        stage.run(10);
        CHECK(stage.count(events::arrived) >= 3);
        CHECK(stage.count(events::unreachable) == 1);
        CHECK(stage.count("failed") == 0);
    }
    SECTION("all points") {
        stage.spawn(
            walker(bt::selector(patrol({{5.5F, 0.5F, 0}, {4.5F, 0.5F, 0}}), emit("failed"))), body);
        CHECK(stage.run_until("failed", 10));
    }
}

TEST_CASE("an explanation gives each stock task's reason", "[agent]") {
    Stage stage;
    const Agent agent = stage.spawn(guard());
    agent.set_tracing(true);
    stage.sim.world().emit_sound({.position = {5, 0, 0}, .tags = {"noise"}});
    stage.tick();
    const std::string text = to_string(agent.explain());
    CHECK(has(text, "sees(thief): failure (none is in sight)"));
    CHECK(has(text, "investigate(noise): running (walking there)"));
}

TEST_CASE("two noises that take turns do not hold a guard between them", "[agent]") {
    Stage stage;
    stage.spawn(guard().hearing({.radius = 50}));
    for (int turn = 0; turn < 60; ++turn) {
        stage.sim.world().emit_sound(
            {.position = {turn % 2 == 0 ? 10 : -10, 0, 0}, .tags = {"noise"}});
        stage.run(0.5F);
    }
    CHECK(arrivals(stage).size() >= 2);
    CHECK(stage.count(events::stuck) == 0);
}

TEST_CASE("tasks reach the pointer that the host set last", "[agent]") {
    Stage stage;
    int first = 0;
    int second = 0;
    const auto count = [](AgentContext& self) { ++*self.host<int>(); };
    const Agent agent =
        stage.spawn(ArchetypeBuilder().behavior(action("count", count)), {}, &first);
    stage.tick();
    REQUIRE(agent.set_host(&second));
    stage.tick();
    stage.tick();
    CHECK(first == 1);
    CHECK(second == 2);
    CHECK(agent.host<int>() == &second);
    CHECK_ERROR(Agent().set_host(&first), "stale");
}

TEST_CASE("a task can change how its own agent feels", "[agent]") {
    const auto take_fright = [](AgentContext& self) {
        self.set_feeling({Emotion::negative, "dog"}).value();
    };
    const auto kind = ArchetypeBuilder()
                          .sight({.range = 10})
                          .feelings({{Emotion::positive, "dog"}})
                          .behavior(bt::sequence(bt::wait(1), take_fright));
    Stage stage;
    const Agent agent = stage.spawn(kind);
    stage.add({3, 0, 0}, {"dog"});
    stage.run(0.5F);
    REQUIRE(agent.tracks().size() == 1);
    CHECK(agent.tracks()[0].emotion == Emotion::positive);
    stage.run(1);
    CHECK(agent.tracks()[0].emotion == Emotion::negative);
}

TEST_CASE("a route refuses a bad point, and one too many", "[agent]") {
    Route route;
    CHECK_ERROR(route.add({not_a_number, 0, 0}), "NaN");
    for (std::size_t i = 0; i < Route::capacity; ++i) {
        REQUIRE(route.add({i, 0, 0}));
    }
    CHECK_ERROR(route.add({0, 0, 0}), "at most 16");
    CHECK(route.points().size() == Route::capacity);
}
