#pragma once

#include <wits/io/registry.hpp>
#include <wits/wits.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

// The village's data. Only the host reads what things do: the villagers must find that out.

namespace scenes::village {

inline constexpr std::array<std::string_view, 4> species{"human", "zombie", "cow", "termite"};

enum class Supply : std::uint8_t {
    steady,
    fails, ///< It is gone during the lean time.
    comes_late,
};

struct Kind {
    std::string_view name;
    std::vector<std::string> tags;
    int places = 0; ///< For every twelve villagers.
    std::array<bool, species.size()> feeds{};
    Supply supply = Supply::steady;
    float pain = 0;
    float guilt = 0;
};

const std::vector<Kind>& kinds();

/// What villager.json uses. `spots` are the places to roam to.
void add_words(wits::Registry& registry,
               const std::shared_ptr<const std::vector<glm::vec3>>& spots);

} // namespace scenes::village
