#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace scenes {

/// People and loose walls, scattered over a square. The benchmarks use it too.
struct Plaza {
    struct Person {
        glm::vec2 position;
        glm::vec2 facing;
    };

    struct Segment {
        glm::vec2 from;
        glm::vec2 to;
    };

    int side = 0;
    std::vector<Person> people;
    std::vector<Segment> walls;
};

/// Its density is the same at any size: 10,000 people and 2,000 walls take a side of 500.
Plaza make_plaza(std::size_t people, std::uint64_t seed);

} // namespace scenes
