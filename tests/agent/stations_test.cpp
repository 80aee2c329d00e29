#include "support/floors.hpp"

#include <wits/agent/stations.hpp>
#include <wits/decide/utility.hpp>
#include <wits/mind/decider.hpp>

#include <glm/geometric.hpp>

#include <map>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

enum class Chooses : std::uint8_t { by_mind, by_utility, by_plan };

/// None of them names a kind of station or a behavior.
AgentTask station_user(Chooses how) {
    if (how == Chooses::by_mind) {
        return mind::decider(mind::stations(use_station()));
    }
    if (how == Chooses::by_utility) {
        return utility::choose(utility::option("use", use_station())
                                   .for_each(inputs::each_station())
                                   .consider(inputs::station_appeal())
                                   .consider(inputs::time_to_station(), Curve::falloff(10)));
    }
    return goap::planner(goap::fact("tired", inputs::reaches(inputs::motive("fatigue"), 0.3F)),
                         goap::action("rest", use_station("fatigue"))
                             .for_each(inputs::each_station("fatigue"))
                             .gives(goap::clear("tired")),
                         goap::goal("be rested", goap::is_not("tired")));
}

ArchetypeBuilder lodger(Chooses how) {
    return ArchetypeBuilder("lodger")
        .sight({.range = 30, .field_of_view = degrees(360)})
        .movement({.speed = 2})
        .avoidance()
        .coordination()
        .motives({{.name = "fatigue", .level = 0.6F}, {.name = "hunger"}})
        .behavior(station_user(how));
}

Station resting_place(std::string tag, std::string behavior,
                      std::vector<StationPlace> places = {}) {
    return {{std::move(tag)}, {{std::move(behavior), 4, {{"fatigue", -0.6F}}}}, std::move(places)};
}

/// Watches who uses what, and where they stand meanwhile.
struct Inn {
    explicit Inn(const std::vector<Station>& stations, UpAxis up = UpAxis::z,
                 NavMesh* floors = nullptr)
        : sim({.world = {.up = up}, .host = {.pathfinder = floors}}) {
        sim.world().set_stations(stations).value();
    }

    void tick() {
        sim.update(0.05F).value();
        move_bodies(sim);
        for (const Agent& agent : sim.agents()) {
            for (const Event& event : agent.events()) {
                note(agent, event);
            }
        }
        most_at_once = std::max(most_at_once, places.size());
    }

    void note(const Agent& agent, const Event& event) {
        if (event.kind == events::used || event.kind == events::abandoned) {
            places.erase(agent.id());
            (event.kind == events::used ? done : quitters).push_back(agent.id());
        } else if (event.kind == Tag("rest") || event.kind == Tag("soak")) {
            const glm::vec3 place = sim.world().find(agent.id())->position;
            for (const auto& other : places) {
                least_gap = std::min(least_gap, math::distance(other.second, place));
            }
            stood.push_back(places[agent.id()] = place);
            ++uses[event.subject];
        }
    }

    void run(int seconds) {
        for (int i = 0; i < 20 * seconds; ++i) {
            tick();
        }
    }

    Simulation sim;
    std::map<EntityId, glm::vec3> places{}; ///< Of those who are using one now.
    std::map<EntityId, int> uses{};         ///< By station.
    std::vector<glm::vec3> stood{};
    std::vector<EntityId> done{};
    std::vector<EntityId> quitters{};
    std::size_t most_at_once = 0;
    float least_gap = 1e9F;
};

Chooses any_way_to_choose() {
    return GENERATE(Chooses::by_mind, Chooses::by_utility, Chooses::by_plan);
}

} // namespace

TEST_CASE("every decider uses a new kind of station, and takes turns at its places", "[agent]") {
    const Chooses how = any_way_to_choose();
    const std::size_t place_count = GENERATE(0U, 1U, 3U);
    const UpAxis up = GENERATE(UpAxis::z, UpAxis::y);
    std::vector<StationPlace> places{{1.2F, 0}, {1.2F, 1}, {0, -1.5F}};
    places.resize(place_count);
    Inn inn({}, up);
    const Archetype kind = lodger(how).build().value();
    for (int i = 0; i < 7; ++i) {
        inn.sim
            .spawn(kind, {.position = from_ground({6 + 1.5F * static_cast<float>(i), 5}, up),
                          .radius = 0.3F})
            .value();
    }
    const glm::vec3 ahead = from_ground({0, 1}, up);
    inn.sim.world()
        .add({.facing = ahead, .radius = 0.6F, .tags = {"tub", "oak"}, .solid = true})
        .value();
    inn.run(1);
    inn.sim.world().set_stations(std::array{resting_place("tub", "soak", places)}).value();
    inn.run(75);

    CAPTURE(how, place_count, up);
    CHECK(inn.done.size() == 7);
    CHECK(inn.quitters.empty());
    CHECK(inn.most_at_once == std::max<std::size_t>(place_count, 1));
    CHECK(inn.least_gap > 0.6F);
    for (const Agent& agent : inn.sim.agents()) {
        CHECK(agent.mind()->level("fatigue") == Approx(0).margin(1e-6));
        CHECK(agent.claims().empty());
    }
    const glm::vec3 right = glm::cross(ahead, from_ground({0, 0}, up, 1));
    for (const glm::vec3 stood : inn.stood) {
        const auto is_there = [&](StationPlace place) {
            return math::distance(stood, ahead * place.ahead + right * place.right) < 0.35F;
        };
        CHECK((places.empty() ? math::length(stood) < 1.2F
                              : std::any_of(places.begin(), places.end(), is_there)));
    }
}

TEST_CASE("those who wait stand in a line, in the order in which they came", "[agent]") {
    Station bench = resting_place("bench", "rest", {{1, 0}});
    bench.offers[0].seconds = 20;
    bench.queue = {2.5F, 0};
    Inn inn({bench});
    inn.sim.world().add({.tags = {"bench"}}).value();
    const Archetype kind = lodger(Chooses::by_plan).build().value();
    std::vector<EntityId> by_distance;
    for (int i = 3; i >= 0; --i) {
        const Entity body{.position = {8 + 4 * i, 2, 0}, .radius = 0.3F};
        by_distance.insert(by_distance.begin(), inn.sim.spawn(kind, body).value().id());
    }
    inn.run(15);
    for (std::size_t i = 1; i < 4; ++i) {
        const glm::vec3 spot(2.5F + 0.9F * static_cast<float>(i - 1), 0, 0);
        CHECK(math::distance(inn.sim.world().find(by_distance[i])->position, spot) < 0.4F);
    }
    inn.run(85);
    CHECK(inn.done == by_distance);
}

TEST_CASE("agents spread over the stations, and do not queue beside a free one", "[agent]") {
    const Chooses how = any_way_to_choose();
    Station bed = resting_place("bed", "rest");
    bed.offers[0].seconds = 20;
    Inn inn({bed});
    const Archetype kind = lodger(how).build().value();
    for (int i = 0; i < 4; ++i) {
        inn.sim.world().add({.position = {10, 3 * i, 0}, .radius = 0.5F, .tags = {"bed"}}).value();
        inn.sim.spawn(kind, {.position = {0, -i, 0}, .radius = 0.3F}).value();
    }
    inn.run(16);
    CAPTURE(how);
    CHECK(inn.uses.size() == 4);
}

TEST_CASE("a crowd from two floors takes turns at a station upstairs", "[agent]") {
    const Chooses how = any_way_to_choose();
    const std::size_t place_count = GENERATE(0U, 2U);
    std::vector<StationPlace> places{{1, -0.6F}, {1, 0.6F}};
    places.resize(place_count);
    NavMesh floors = two_storeys().mesh();
    Inn inn({resting_place("tub", "soak", places)}, UpAxis::z, &floors);
    const EntityId tub =
        inn.sim.world().add({.position = {2, 3, 3}, .radius = 0.5F, .tags = {"tub"}}).value();
    const Archetype kind = lodger(how).build().value();
    for (int i = 0; i < 24; ++i) {
        const glm::vec3 start(2 + i / 2, 1 + 2 * (i % 3), 3 * (i % 2));
        inn.sim.spawn(kind, {.position = start, .radius = 0.3F})->tell(tub).value();
    }
    inn.run(200);

    CAPTURE(how, place_count);
    CHECK(inn.done.size() == 24);
    CHECK(inn.quitters.empty());
    CHECK(inn.most_at_once == std::max<std::size_t>(place_count, 1));
    for (const glm::vec3 stood : inn.stood) {
        CHECK(stood.z == Approx(3));
    }
}

TEST_CASE("one who is right under a station does not hold it while it takes the stairs",
          "[agent]") {
    const Chooses how = any_way_to_choose();
    NavMesh floors = two_storeys().mesh();
    Inn inn({resting_place("tub", "soak", {{1, 0}})}, UpAxis::z, &floors);
    const EntityId tub =
        inn.sim.world().add({.position = {2, 3, 3}, .radius = 0.5F, .tags = {"tub"}}).value();
    const Archetype kind = lodger(how).build().value();
    const Agent below = inn.sim.spawn(kind, {.position = {2, 3, 0}, .radius = 0.4F}).value();
    const Agent beside = inn.sim.spawn(kind, {.position = {12, 3, 3}, .radius = 0.4F}).value();
    below.tell(tub).value();
    beside.tell(tub).value();

    CAPTURE(how);
    inn.run(12); // The walk along the floor takes 5 s, and that by the stairs over 20 s.
    CHECK(inn.done == std::vector{beside.id()});
    inn.run(25);
    CHECK(inn.done == std::vector{beside.id(), below.id()});
}

TEST_CASE("one who is just behind a wall does not hold a station while it walks round", "[agent]") {
    const Chooses how = any_way_to_choose();
    Inn inn({resting_place("tub", "soak")});
    Grid grid = open_grid(30, 30);
    wall_in(grid, {12, 0}, {12, 26});
    inn.sim.world().set_grid(grid);
    const EntityId tub =
        inn.sim.world().add({.position = {11.3F, 3, 0}, .radius = 0.5F, .tags = {"tub"}}).value();
    const Archetype kind = lodger(how).build().value();
    const Agent behind = inn.sim.spawn(kind, {.position = {13.5F, 3, 0}, .radius = 0.4F}).value();
    const Agent inside = inn.sim.spawn(kind, {.position = {2, 3, 0}, .radius = 0.4F}).value();
    behind.tell(tub).value();

    CAPTURE(how);
    inn.run(12);
    CHECK(inn.done == std::vector{inside.id()});
    inn.run(25);
    CHECK(inn.done == std::vector{inside.id(), behind.id()});
}

TEST_CASE("an agent gives up a station that is gone or walled in, and remembers another",
          "[agent]") {
    const Chooses how = any_way_to_choose();
    const bool is_removed = GENERATE(false, true);
    Inn inn({resting_place("bed", "rest", {{1, 0}})});
    World& world = inn.sim.world();
    world.set_grid(Grid::build(40, 12).value());
    const EntityId near_bed = world.add({.position = {25.5F, 5.5F, 0}, .tags = {"bed"}}).value();
    const EntityId far_bed = world.add({.position = {2, 5, 0}, .tags = {"bed"}}).value();
    const Agent agent = inn.sim
                            .spawn(lodger(how).sight({.range = 19}).build().value(),
                                   {.position = {20, 5, 0}, .facing = {-1, 0, 0}, .radius = 0.3F})
                            .value();
    agent.mind()->set_level("fatigue", 0);
    inn.run(1);
    world.set_facing(agent.id(), {1, 0, 0}).value();
    inn.run(60);
    agent.mind()->set_level("fatigue", 0.6F);
    inn.run(1);
    for (int y = 0; y < 12 && !is_removed; ++y) {
        world.set_cell({24, y}, Terrain::wall()).value();
    }
    if (is_removed) {
        world.remove(near_bed).value();
    }
    inn.run(20);
    CAPTURE(how, is_removed);
    CHECK(inn.uses == std::map<EntityId, int>{{far_bed, 1}});
}

TEST_CASE("a user that is stopped leaves its place to the next, and gains nothing", "[agent]") {
    Inn inn({resting_place("bed", "rest")});
    inn.sim.world().add({.tags = {"bed"}}).value();
    const Archetype kind = lodger(Chooses::by_mind).build().value();
    const Agent first = inn.sim.spawn(kind, {.position = {1, 0, 0}, .radius = 0.3F}).value();
    const Agent second = inn.sim.spawn(kind, {.position = {5, 0, 0}, .radius = 0.3F}).value();
    inn.run(3);
    REQUIRE(inn.places.contains(first.id()));
    REQUIRE(first.stop());
    inn.run(7);
    CHECK(inn.quitters == std::vector{first.id()});
    CHECK(inn.done == std::vector{second.id()});
    CHECK(first.mind()->level("fatigue") == 0.6F);
}

TEST_CASE("a mind takes the offer that it needs, and learns what the game adds to one", "[agent]") {
    Stage stage;
    const std::array stations{Station{{"sofa"},
                                      {{"nap", 1, {{"fatigue", -0.3F}}},
                                       {"snack", 1, {{"hunger", -0.3F}, {"thirst", 1}}}}},
                              Station{{"sofa", "broken"}, {{"kick", 1}}}};
    stage.sim.world().set_stations(stations).value();
    stage.add({2, 0, 0}, {"sofa"});
    const Agent agent = stage.spawn(lodger(Chooses::by_mind).learning());
    agent.set_tracing(true);
    agent.mind()->set_level("hunger", 0.9F);
    REQUIRE(stage.run_until("snack", 3));
    CHECK(has(to_string(agent.explain()), "{sofa}: score"));
    CHECK(has(to_string(agent.explain()), "by offer"));
    agent.mind()->change("fatigue", 0.1F);
    REQUIRE(stage.run_until("nap", 3));
    CHECK(to_string(agent.mind()->lessons().at(0)) ==
          "snack sofa: fatigue +0.1 (count 1, confidence 0.5)");
}

TEST_CASE("a queue goes on the same from a save or a snapshot, and allocates nothing", "[agent]") {
    const Archetype kind = lodger(any_way_to_choose()).learning().build().value();
    Inn inn({resting_place("bench", "rest", {{1, 0}, {1, 1}})});
    inn.sim.world().add({.tags = {"bench"}}).value();
    for (int i = 0; i < 5; ++i) {
        inn.sim.spawn(kind, {.position = {5, i, 0}, .radius = 0.3F}).value();
    }
    std::uint64_t allocations = 0;
    for (int round = 0; round < 20; ++round) {
        Inn loaded({});
        Inn restored({});
        REQUIRE(loaded.sim.load(inn.sim.save().value(), {.archetypes = {&kind, 1}})
                    .value()
                    .losses.empty());
        REQUIRE(restored.sim.restore(inn.sim.snapshot()));
        CHECK(loaded.sim.world().tag_names().name_of("rest") == "rest");
        for (Inn* each : {&loaded, &restored, &inn}) {
            const std::uint64_t before = allocation_count();
            for (int tick = 0; tick < 23; ++tick) {
                each->sim.update(0.05F).value();
                move_bodies(each->sim);
            }
            allocations += each == &inn && round > 0 ? allocation_count() - before : 0;
        }
        REQUIRE(loaded.sim.state_hash() == inn.sim.state_hash());
        REQUIRE(restored.sim.state_hash() == inn.sim.state_hash());
    }
    CHECK(allocations == 0);
    CHECK(inn.sim.agents().back().mind()->level("fatigue") < 0.1F);
}

TEST_CASE("a mistake in a station or its use is named", "[agent]") {
    World world;
    const auto set = [&](const Station& station) {
        return world.set_stations(std::array{resting_place("bed", "rest"), station});
    };
    CHECK_ERROR(set(resting_place("bed", "nap")),
                "station 'bed': an earlier one has the same tags");
    CHECK_ERROR(set({{"stove"}}), "station 'stove': offers needs at least one");
    CHECK_ERROR(set({{}, {{"cook"}}}), "from 1 to 16 tags");
    CHECK_ERROR(set({{"stove"}, {{"cook", -1}}}), "offer 'cook': seconds");
    CHECK_ERROR(set({{"stove"}, {{"cook", 1, {{"hunger", 5}}}}}), "from -2 to 2");
    CHECK_ERROR(set(resting_place("cot", "nap", {{not_a_number, 0}})), "NaN");
    CHECK_ERROR(set(resting_place("cot", "nap", {{1, 0}, {1, 0}})), "the same point twice");
    CHECK_ERROR(set({{"cot"}, {{"nap"}}, {{1, 0}}, StationPlace{1, 0}}),
                "queue is one of the places");
    CHECK_ERROR(lodger(Chooses::by_mind).behavior(use_station()).build(), "needs a target");
    CHECK_ERROR(
        walker(station_user(Chooses::by_mind)).sight({.range = 5}).motives({{"fatigue"}}).build(),
        "needs coordination");
}
