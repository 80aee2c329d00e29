#pragma once

// What the manual's blocks take for granted: a game. It is declared and never linked.

#include "../headers.hpp"

#ifdef WITS_HAS_TBB
#include <wits/adapters/tbb.hpp>
#endif

#include <cstdio>
#include <fstream>

namespace game {

struct Body {
    std::uint64_t id() const;
    glm::vec3 position() const;
    glm::vec3 velocity() const;
    void set_velocity(glm::vec3 velocity);
    void steer_toward(glm::vec3 velocity);
    void face(glm::vec3 direction);
};

struct Physics {
    bool hits_anything(glm::vec3 from, glm::vec3 to, std::uint64_t a, std::uint64_t b) const;
    void step(float dt);
};

struct Soldier {
    float health = 1;
    bool is_armed = false;

    void fire_at(std::uint64_t target);
};

using Points = std::vector<glm::vec3>;

} // namespace game
