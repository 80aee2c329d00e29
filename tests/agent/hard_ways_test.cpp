// Deciders that choose among things which are further than they look, or cannot be reached.

#include "support/stage.hpp"

#include <wits/agent/stations.hpp>
#include <wits/decide/goap.hpp>
#include <wits/decide/utility.hpp>
#include <wits/mind/decider.hpp>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

enum class Seeker : std::uint8_t { mind, planner, station_mind, station_utility, station_planner };

AgentTask pear_seeking(Seeker seeker, float metre) {
    const AgentTask approach = approach_target({.reach = 0.6F * metre});
    const auto plan = [](const auto& action) {
        return goap::planner(goap::kept_fact("fed"), action.gives(goap::set("fed")),
                             goap::goal("eat", goap::is("fed")));
    };
    switch (seeker) {
    case Seeker::mind:
        return mind::decider(mind::behavior("eat", emit("eat")), mind::approach(approach));
    case Seeker::planner:
        return plan(goap::action("fetch", bt::sequence(approach, emit("eat")))
                        .for_each(inputs::each_remembered("pear")));
    case Seeker::station_mind: return mind::decider(mind::stations(use_station()));
    case Seeker::station_utility:
        return utility::choose(utility::option("use", use_station())
                                   .for_each(inputs::each_station())
                                   .consider(inputs::time_to_station(), Curve::falloff(10)));
    default: return plan(goap::action("use", use_station()).for_each(inputs::each_station()));
    }
}

/// A hungry agent at (20.5, 10.5) metres, which is told of every pear. A pear is also a station.
struct PearGarden : Stage {
    explicit PearGarden(Seeker seeker, float unit = 1) : metre(unit) {
        sim.world().set_grid(Grid::build(60, 60, {.cell_size = metre}).value());
        sim.world()
            .set_stations(std::vector<Station>{{{"pear"}, {{"eat", 1, {{"hunger", -0.5F}}}}}})
            .value();
        agent = spawn(ArchetypeBuilder("seeker")
                          .sight({.range = 40 * metre, .field_of_view = degrees(360)})
                          .movement({.speed = 2 * metre})
                          .coordination()
                          .memory({.track_duration = 600})
                          .motives({{.name = "hunger", .level = 0.7F}})
                          .instincts({{"eat", {"pear"}, "hunger", -0.5F}})
                          .behavior(pear_seeking(seeker, metre)),
                      {.position = glm::vec3(20.5F, 10.5F, 0) * metre, .radius = 0.3F * metre});
    }

    EntityId add_pear(float x, float y) {
        const EntityId pear = add(glm::vec3(x, y, 0) * metre, {"pear"});
        agent.tell(pear).value();
        return pear;
    }

    void build_wall(int length) {
        for (int y = 0; y < length; ++y) {
            sim.world().set_cell({22, y}, Terrain::wall()).value();
        }
    }

    /// Empty if it eats nothing in that time.
    EntityId next_meal(float seconds) {
        const auto is_meal = [](const Event& event) { return event.kind == Tag("eat"); };
        return run_until("eat", seconds)
                   ? std::find_if(events.rbegin(), events.rend(), is_meal)->subject
                   : EntityId{};
    }

    float metre;
    Agent agent;
};

Seeker any_seeker() {
    return GENERATE(Seeker::mind, Seeker::planner, Seeker::station_mind, Seeker::station_utility,
                    Seeker::station_planner);
}

} // namespace

TEST_CASE("an orchard behind a fence does not keep an agent from what it can reach", "[agent]") {
    const Seeker seeker = any_seeker();
    const int fenced_off = GENERATE(5, 40);
    CAPTURE(seeker, fenced_off);
    PearGarden garden(seeker);
    garden.build_wall(60);
    for (int i = 0; i < fenced_off; ++i) {
        const int row = i / 4;
        garden.add_pear(static_cast<float>(24 + i % 4), static_cast<float>(6 + row));
    }
    SECTION("another pear is far off") {
        const EntityId reachable = garden.add_pear(2, 30);
        CHECK(garden.next_meal(40) == reachable);
    }
    SECTION("the fence gets a gate") {
        CHECK(!garden.next_meal(60));
        garden.sim.world().set_cell({22, 10}, Terrain{}).value();
        CHECK(garden.next_meal(65)); // A planner leaves a thing alone for up to a minute.
    }
}

TEST_CASE("a thing just behind a long wall loses to one that is a shorter walk away", "[agent]") {
    const Seeker seeker = any_seeker();
    const float metre = GENERATE(1.0F, 100.0F);
    CAPTURE(seeker, metre);
    PearGarden garden(seeker, metre);
    garden.build_wall(30);
    garden.add_pear(24, 10);
    const EntityId in_the_open = garden.add_pear(8, 10);
    CHECK(garden.next_meal(10) == in_the_open);
}

TEST_CASE("a starving mind explores, however good idling is", "[agent]") {
    const float idle = GENERATE(0.01F, 1.0F);
    Stage stage;
    stage.spawn(ArchetypeBuilder("idler")
                    .sight({.range = 5})
                    .motives({{.name = "hunger", .level = 0.95F}})
                    .behavior(mind::decider({.idle = idle}, mind::behavior("eat", emit("eat")),
                                            mind::explore(emit("explore")))));
    CHECK(stage.run_until("explore", 1));
}

TEST_CASE("a line that would run into a wall turns aside, and a pushed user steps back",
          "[agent]") {
    const bool has_places = GENERATE(false, true);
    Stage stage;
    Grid grid = Grid::build(30, 30).value();
    for (int y = 0; y < 29; ++y) {
        grid.set({12, y}, Terrain::wall());
    }
    stage.sim.world().set_grid(grid);
    Station stove{{"stove"}, {{"cook", 100, {{"hunger", -0.5F}}}}};
    stove.places.resize(has_places ? 1 : 0, {.ahead = 0.8F});
    stage.sim.world().set_stations({&stove, 1}).value();
    const EntityId id =
        stage.sim.world()
            .add({.position = {10.5F, 15, 0}, .facing = {1, 0, 0}, .tags = {"stove"}})
            .value();
    std::vector<Agent> cooks;
    cooks.reserve(5);
    for (int i = 0; i < 5; ++i) {
        cooks.push_back(stage.spawn(
            walker(utility::choose(
                       utility::option("use", use_station()).for_each(inputs::each_station())))
                .sight({.range = 30, .field_of_view = degrees(360)})
                .avoidance()
                .coordination(),
            {.position = {8 - i, 13 + i, 0}, .radius = 0.3F}));
        cooks.back().tell(id).value();
    }
    stage.run(30);
    REQUIRE(stage.count("cook") == 1);
    for (const Agent& cook : cooks) {
        CHECK(stage.position_of(cook).x < 12);
        CHECK(stage.distance(cook, {10.5F, 15, 0}) < 6);
        CHECK(cook.intent().velocity == glm::vec3(0));
    }
    const glm::vec3 place(has_places ? 11.3F : 10.5F, 15, 0);
    const Agent user =
        *std::min_element(cooks.begin(), cooks.end(), [&](const Agent& a, const Agent& b) {
            return stage.distance(a, place) < stage.distance(b, place);
        });
    stage.sim.world().move(user.id(), {7, 15, 0}).value();
    stage.run(5);
    CHECK(stage.distance(user, place) < 0.6F);
}
