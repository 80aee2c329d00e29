#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/random.hpp>
#include <wits/nav/grid.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace scenes {

/// Finds connected stretches of floor, so that a scene can set itself up on any map.
class Places {
public:
    explicit Places(const wits::Grid& grid);

    /// Up to `count` cells that can be walked to from `center`, nearest first.
    std::vector<wits::Cell> around(wits::Cell center, std::size_t count);

    /// `count` connected cells somewhere on the map, or else its largest region, or nothing.
    std::vector<wits::Cell> anywhere(std::size_t count, wits::Random& random);

private:
    std::vector<wits::Cell> flood(wits::Cell center, std::size_t count);
    std::size_t index_of(wits::Cell cell) const;

    const wits::Grid& grid_;
    std::vector<bool> visited_;
};

/// An open floor with a wall all round.
wits::Grid walled_yard(int width, int height);

template <class T>
const T& pick(const std::vector<T>& items, wits::Random& random) {
    return items[random.below(static_cast<std::uint32_t>(items.size()))];
}

/// Walks to one of the spots, picked at random and kept under the key.
wits::AgentTask roam(const std::shared_ptr<const std::vector<glm::vec3>>& spots,
                     wits::Key<glm::vec3> goal, float pace = 1);

} // namespace scenes
