#pragma once

#include <wits/io/registry.hpp>

#include <memory>
#include <vector>

namespace scenes::guard {

using Spots = std::vector<glm::vec3>;

/// What guard.json and intruder.json use. `spots` are the places that an intruder knows.
void add_words(wits::Registry& registry, const std::shared_ptr<const Spots>& spots);

} // namespace scenes::guard
