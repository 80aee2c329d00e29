#pragma once

#include "support/stage.hpp"

namespace testing {

inline const std::string version1 = WITS_SOURCE_DIR "/tests/data/version1/";

/// The level for ranger.json in that folder.
struct Forest : Stage {
    explicit Forest(const wits::Archetype& kind) : Stage({.seed = 5}) {
        sim.world().set_grid(grid_from({"............", "....@@......", ".....@......",
                                        ".....@......", "............", "............"}));
        for (std::uint64_t i = 0; i < 2; ++i) {
            const glm::vec3 place{1.5F, 2.5F + static_cast<float>(i), 0};
            rangers.push_back(*sim.spawn(
                kind, {.position = place, .radius = 0.3F, .tags = {"ranger"}, .host_id = i + 1}));
        }
        sim.world().add({.position = {8.5F, 4.5F, 0}, .tags = {"berry"}, .host_id = 7}).value();
        sim.world().add({.position = {11.5F, 5.5F, 0}, .tags = {"wolf"}, .host_id = 8}).value();
    }

    std::vector<wits::Agent> rangers;
};

} // namespace testing
