#include "scenes/scene.hpp"

#include <array>

namespace scenes {

std::span<const SceneInfo> all_scenes() {
    static constexpr std::array scenes{
        SceneInfo{"guard", "guards patrol, hear an intruder, chase it, lose it and search",
                  create_guard},
    };
    return scenes;
}

} // namespace scenes
