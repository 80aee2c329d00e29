#include "scenes/scene.hpp"

#include <array>

namespace scenes {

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
    };
    return scenes;
}

} // namespace scenes
