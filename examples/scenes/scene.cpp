#include "scenes/scene.hpp"

#include <array>

namespace scenes {

std::span<const SceneInfo> all_scenes() {
    static constexpr std::array scenes{
        SceneInfo{"guard", "guards patrol, hear an intruder, chase it, lose it and search",
                  create_guard},
        SceneInfo{"shop", "a clerk cleans and serves, and customers find, claim, queue and pay",
                  create_shop},
    };
    return scenes;
}

} // namespace scenes
