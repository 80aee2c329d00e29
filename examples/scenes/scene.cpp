#include "scenes/scene.hpp"

#include "scenes/mesh_level.hpp"

#include <array>

namespace scenes {

void Scene::draw_scenery(wits::DebugDraw& draw) const {
    for (const Decor& each : decor_) {
        draw_decor(each, simulation_.world().grid(), draw);
    }
}

Bounds Scene::bounds() const {
    if (mesh_level() != nullptr) {
        return mesh_level()->bounds();
    }
    const wits::Grid& grid = simulation_.world().grid();
    return {.high = glm::vec3(grid.width(), grid.height(), 0)};
}

std::string Scene::name_of_entity(wits::EntityId id) const {
    const wits::Agent agent = simulation_.find(id);
    if (agent.is_alive()) {
        return name_of(agent);
    }
    return simulation_.world().contains(id) ? std::string(name_of_thing(id)) : "";
}

std::span<const SceneInfo> all_scenes() {
    static constexpr std::array scenes{
        SceneInfo{"guard", "guards patrol, hear an intruder, chase it, lose it and search",
                  create_guard},
        SceneInfo{"shop", "a clerk cleans and serves, and customers find, claim, queue and pay",
                  create_shop},
        SceneInfo{"heist", "a guard notices what a thief has changed, and tells a colleague",
                  create_heist},
        SceneInfo{"tag", "runners with noisy senses hide, and the chaser cuts them off",
                  create_tag},
        SceneInfo{"village", "humans, zombies, cows and termites learn what is good to eat",
                  create_village, 240},
        SceneInfo{"personalities",
                  "four kinds of wanderer meet a visitor, and vehicles circle a lamp",
                  create_personalities, 30},
        SceneInfo{"maze", "a runner learns a maze over repeated runs", create_maze, 90},
        SceneInfo{"squads", "squads share flow fields through a gate and round a turret",
                  create_squads, 40},
        SceneInfo{"breach", "a squad takes cover, flanks an intruder and searches a house",
                  create_breach, 90},
        SceneInfo{"crowd", "10,000 walkers see, hear, remember and find their ways", create_crowd,
                  20},
    };
    return scenes;
}

} // namespace scenes
