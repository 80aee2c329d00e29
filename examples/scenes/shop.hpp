#pragma once

#include <wits/io/registry.hpp>
#include <wits/wits.hpp>

#include <array>
#include <memory>
#include <vector>

// What the host of the shop and the people in it have in common.

namespace scenes::shop {

/// What everyone knows of the shop. Nobody knows beforehand where goods or messes are.
struct Layout {
    glm::vec3 door{0};
    glm::vec3 cash_machine{0};
    glm::vec3 counter{0};             ///< Where the clerk stands.
    glm::vec3 closet{0};              ///< Where the mop is kept.
    std::vector<glm::vec3> queue{};   ///< The first spot is at the till.
    std::vector<glm::vec3> aisles{};  ///< Spots to browse from, in the order of the clerk's round.
    std::vector<glm::vec3> shelves{}; ///< Where the host puts goods.
};

using SharedLayout = std::shared_ptr<const Layout>;

inline constexpr std::array<wits::Tag, 3> goods{"bread", "milk", "apples"};

// What clerk.json and customer.json use.
void add_place_words(wits::Registry& registry, const SharedLayout& shop);
void add_clerk_words(wits::Registry& registry, const SharedLayout& shop);
void add_customer_words(wits::Registry& registry, const SharedLayout& shop, wits::EntityId clerk);

} // namespace scenes::shop
