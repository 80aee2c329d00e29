#include "scenes/skirmish.hpp"

#include "scenes/breach_house.hpp"
#include "scenes/gunfight.hpp"
#include "scenes/places.hpp"

#include <algorithm>
#include <array>

namespace scenes {
namespace {

using namespace wits;

constexpr int trial_ticks = 120 * 60;
constexpr float yard_length = 44;
constexpr float yard_width = 26;

/// Crates of both heights and some short walls, with room to pass between any two.
FloorPlan yard_of_crates(Random& random) {
    FloorPlan plan{.floors = {{{0, 0, -0.2F}, {yard_length, yard_width, 0}}}};
    for (int column = 0; column < 7; ++column) {
        for (int row = 0; row < 5; ++row) {
            const float x = 6.5F + 5 * static_cast<float>(column) + random.uniform(-1, 1);
            const float y = 3 + 5 * static_cast<float>(row) + random.uniform(-1, 1);
            const float kind = random.uniform();
            if (kind < 0.45F) {
                plan.crates.push_back({{x - 0.7F, y - 0.7F, 0}, {x + 0.7F, y + 0.7F, 1.15F}});
            } else if (kind < 0.7F) {
                plan.walls.push_back({{x - 0.3F, y - 1.1F, 0}, {x + 0.3F, y + 1.1F, 2.4F}});
            }
        }
    }
    return plan;
}

Archetype make_searcher(bool is_in_squad) {
    ArchetypeBuilder builder("searcher");
    builder.sight({.range = 12, .interval = 0.1F})
        .belief({.about = "@hostile", .speed = 3})
        .movement({.speed = 3})
        .avoidance()
        .behavior(tasks::search_by_belief({.patience = 120}));
    return (is_in_squad ? builder.squad() : builder).build().value();
}

} // namespace

Winner fight_skirmish(std::uint64_t seed) {
    Random random(seed / 2);
    const std::shared_ptr<Building> building = Building::build(yard_of_crates(random)).value();
    Simulation simulation({.seed = seed, .host = Building::added_to({}, building)});
    building->furnish(simulation.world()).value();
    simulation.world().set_attitude(1, 2, Attitude::hostile).value();
    Gunfight gunfight(*building, seed);
    Cast cast("");
    for (const std::uint32_t team : {1U, 2U}) {
        const Archetype kind = cast.load(team == 1 ? "soldier" : "rusher").value();
        const bool is_west = (team + seed) % 2 == 0;
        const float x = is_west ? 2 : yard_length - 2;
        Route route;
        route.add({yard_length - x, yard_width / 2, 0});
        route.add({x, yard_width / 2, 0});
        for (int i = 0; i < 4; ++i) {
            Entity body =
                Gunfight::body_at({x, 10 + 2 * static_cast<float>(i), 0}, team, "fighter", 0);
            body.facing.x = is_west ? 1 : -1;
            const Agent agent = simulation.spawn(kind, body).value();
            agent.set(kind.blackboard().find<Route>("route").value(), route);
            gunfight.add(agent.id());
        }
    }
    std::array standing{4, 4};
    for (int tick = 0; tick < trial_ticks && standing[0] > 0 && standing[1] > 0; ++tick) {
        simulation.update(Scene::dt).value();
        gunfight.play(simulation);
        for (const Gunfight::Fighter& fighter : gunfight.fighters()) {
            if (const Entity* body = simulation.world().find(fighter.id);
                body != nullptr && fighter.health <= 0) {
                --standing.at(body->team - 1);
                simulation.world().remove(fighter.id).value();
            }
        }
    }
    if ((standing[0] > 0) == (standing[1] > 0)) {
        return Winner::nobody;
    }
    return standing[0] > 0 ? Winner::soldiers : Winner::rushers;
}

/// All are told that the target went in at the west door, some seconds before they set out.
double time_to_find(std::uint64_t seed, bool are_one_squad) {
    Random random(seed);
    const std::shared_ptr<Building> building = Building::build(breach::house()).value();
    Simulation simulation({.seed = seed, .host = Building::added_to({}, building)});
    World& world = simulation.world();
    building->furnish(world).value();
    world.set_attitude(1, 2, Attitude::hostile).value();
    const glm::vec3 room = pick(breach::rooms(), random);
    const glm::vec3 aside{random.uniform(-0.6F, 0.6F), random.uniform(-1.5F, 1.5F), 0};
    const glm::vec3 hideout = building->level()->navmesh.nearest_point(room + aside).value();
    const EntityId target = world.add(Gunfight::body_at(hideout, 2, "intruder", 0)).value();
    Entity running = Gunfight::body_at({18, 12.3F, 0}, 2, "intruder", 0);
    running.velocity.x = 3;

    const Archetype kind = make_searcher(are_one_squad);
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 start{2 + random.uniform(0, 1.5F),
                              10 + 3 * static_cast<float>(i) + random.uniform(0, 2), 0};
        simulation.spawn(kind, Gunfight::body_at(start, 1, "searcher", 0))
            .value()
            .tell(target, running)
            .value();
    }
    for (int tick = 0; tick < trial_ticks; ++tick) {
        simulation.update(Scene::dt).value();
        move_bodies(simulation);
        for (const Agent& agent : simulation.agents()) {
            building->open_doors_near(world, agent.body()->position);
            const auto is_found = [&](const Track& track) {
                return track.id == target && track.visible;
            };
            if (std::any_of(agent.tracks().begin(), agent.tracks().end(), is_found)) {
                return simulation.now();
            }
        }
    }
    return simulation.now();
}

} // namespace scenes
