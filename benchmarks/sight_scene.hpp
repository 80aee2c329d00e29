#pragma once

#include "scenes/crowd.hpp"

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench {

inline constexpr float sight_range = 20;
inline constexpr std::size_t visible_pairs = 109'744;

inline scenes::Plaza make_sight_scene() { return scenes::make_plaza(10'000, 1); }

/// A grid of 10-unit cells: a cone test, and then segment tests against the walls in the cells
/// between the two. The scene must outlive it.
class SightBaseline {
public:
    explicit SightBaseline(const scenes::Plaza& scene);

    /// Sorts the watchers into the grid, and counts the visible pairs.
    std::size_t pass();

private:
    void sort_watchers();
    std::size_t count_seen_by(const scenes::Plaza::Person& watcher) const;
    bool is_blocked(glm::vec2 from, glm::vec2 to) const;

    const scenes::Plaza& scene_;
    std::vector<std::vector<scenes::Plaza::Segment>> walls_; ///< By cell.
    std::vector<std::uint32_t> starts_;                      ///< By cell, into sorted_.
    std::vector<glm::vec2> sorted_;
};

} // namespace bench
