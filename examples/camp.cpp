// Four campers haul logs until the pile reaches a quota, and eat and sleep at stations. Half way
// through, the game adds a hammock, which no character has been told of.

#include <wits/agent/stations.hpp>
#include <wits/decide/goap.hpp>
#include <wits/mind/decider.hpp>
#include <wits/wits.hpp>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

using namespace wits::tasks;
namespace bt = wits::bt;
namespace goap = wits::goap;
namespace inputs = wits::inputs;
namespace mind = wits::mind;

wits::AgentTask hauling(wits::Key<int> stock, wits::Key<int> quota) {
    auto pick_up = claiming_target(bt::sequence(approach_target({.reach = 1}), emit("pick_up")));
    // Another may fill the pile while this one is on its way there.
    const auto has_room = [=](const wits::AgentContext& self) {
        return self.get(stock) < self.get(quota);
    };
    auto put_down = bt::sequence(approach_target({.reach = 2}),
                                 wits::condition("has room", has_room), emit("put_down"));

    return goap::planner(
        goap::fact("stock", inputs::value("stock", stock)),
        goap::fact("quota", inputs::value("quota", quota)),
        // The planner keeps this fact itself, from what its actions give.
        goap::kept_fact("has_log"),
        goap::action("fetch", pick_up)
            .for_each(inputs::each_unclaimed("log"))
            .needs(goap::is_not("has_log"))
            .gives(goap::set("has_log")),
        goap::action("stack", put_down)
            .for_each(inputs::each_remembered("pile"))
            .needs(goap::is("has_log"))
            .gives(goap::clear("has_log"), goap::add("stock", 1)),
        goap::goal("fill the pile", goap::at_least("stock", goap::value_of("quota"))));
}

wits::Archetype make_camper(const wits::BlackboardLayout& layout, const wits::AgentTask& work) {
    // Work is worth 1, so a camper breaks off only for a need that is worth more.
    auto look_after_itself = mind::decider({.idle = 1}, mind::stations(use_station()));

    return wits::ArchetypeBuilder("camper")
        .sight({.range = 30, .field_of_view = wits::degrees(360)})
        .movement({.speed = 2})
        .avoidance()
        .coordination()
        .blackboard(layout)
        .motives({{.name = "hunger", .drift = 0.006F, .toward = 1},
                  {.name = "fatigue", .drift = 0.004F, .toward = 1}})
        .behavior(bt::reactive_selector(look_after_itself, work))
        .build()
        .value();
}

} // namespace

int main() {
    std::vector<wits::Station> stations{
        {.tags = {"stove"},
         .offers = {{.behavior = "cook", .seconds = 6, .changes = {{"hunger", -0.5F}}}},
         .places = {{.ahead = 1, .right = -0.5F}, {.ahead = 1, .right = 0.5F}}},
        {.tags = {"bed"},
         .offers = {{.behavior = "sleep", .seconds = 20, .changes = {{"fatigue", -0.5F}}}}},
    };
    wits::Simulation sim;
    wits::World& world = sim.world();
    world.set_stations(stations).value();

    world.add({.position = {-4, 4, 0}, .radius = 0.5F, .tags = {"stove"}}).value();
    world.add({.position = {-4, -4, 0}, .radius = 0.5F, .tags = {"bed"}}).value();
    world.add({.tags = {"pile"}}).value();
    wits::Random random(1);
    for (int i = 0; i < 100; ++i) {
        const float x = random.uniform(8, 20);
        world.add({.position = {x, random.uniform(-10, 10), 0}, .tags = {"log"}}).value();
    }

    wits::BlackboardLayout layout;
    const wits::Key<int> stock = layout.add("stock", 0);
    const wits::Key<int> quota = layout.add("quota", 80);
    const wits::Archetype camper = make_camper(layout, hauling(stock, quota));
    for (const float y : {-3.0F, -1.0F, 1.0F, 3.0F}) {
        sim.spawn(camper, {.position = {3, y, 0}, .radius = 0.3F}).value();
    }

    int logs = 0;
    std::map<std::string, int> uses;
    for (int frame = 0; frame < 600 * 20; ++frame) {
        if (frame == 300 * 20) {
            stations.push_back({{"hammock"}, {{"doze", 10, {{"fatigue", -0.5F}}}}});
            world.set_stations(stations).value();
            world.add({.position = {-1, -6, 0}, .radius = 0.5F, .tags = {"hammock"}}).value();
        }
        sim.update(0.05F).value();
        wits::move_bodies(sim);
        for (const wits::Agent& agent : sim.agents()) {
            for (const wits::Event& event : agent.events()) {
                if (event.kind == wits::Tag("pick_up")) {
                    world.remove(event.subject).value();
                } else if (event.kind == wits::Tag("put_down")) {
                    ++logs;
                } else if (event.kind == wits::events::used) {
                    const wits::Tag kind = *world.find(event.subject)->tags.begin();
                    ++uses[std::string(world.tag_names().name_of(kind))];
                }
            }
        }
        for (const wits::Agent& agent : sim.agents()) {
            agent.set(stock, logs).value();
        }
    }
    std::printf("%d logs are on the pile\n", logs);
    for (const auto& [station, count] : uses) {
        std::printf("the %s was used %d times\n", station.c_str(), count);
    }
}
