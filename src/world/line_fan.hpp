#pragma once

#include <wits/core/detail/lanes.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// Lines from one point, with their ends in groups of four. Spare lanes hold valid ends too.
struct LineFan {
    static constexpr std::size_t most_lines = 64;
    using Column = std::array<Lanes, most_lines / lane_count>;

    glm::vec3 from;
    std::size_t groups;
    Column x;
    Column y;
    Column z;

    glm::vec3 end(std::size_t line) const {
        const std::size_t group = line / lane_count;
        const std::size_t lane = line % lane_count;
        return {x[group][lane], y[group][lane], z[group][lane]};
    }
};

} // namespace wits::detail
