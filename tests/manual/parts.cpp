// The blocks that are about paths, steering and other parts with no agent.

#include "game.hpp"
#include "scenes/scene.hpp"

namespace manual::parts {

using namespace game;

#include "CONTRIBUTING/4.inc"

#include "CONTRIBUTING/5.inc"

wits::Task<void> delayed_wait() { return delay(1, wits::bt::wait(1)); }

#include "CONTRIBUTING/6.inc"

void errors(const std::string& path) {
#include "conventions/1.inc"
}

void navmesh() {
#include "navmesh/1.inc"
#include "navmesh/2.inc"
#include "navmesh/3.inc"
}

void features(wits::Simulation& sim) {
#include "features/1.inc"
#include "features/2.inc"
}

struct Engine {
    Points path(glm::vec3 from, glm::vec3 to) const;
};
extern Engine engine;

#include "navmesh/4.inc"

void paths(wits::GridSearch& search, glm::vec3 position, glm::vec3& velocity, float speed) {
#include "paths/1.inc"
#include "paths/2.inc"
#include "paths/3.inc"
#include "paths/4.inc"
}

void behaviors(glm::vec3 position, glm::vec3& velocity, glm::vec3 target, const Points& waypoints,
               std::span<const wits::steer::Obstacle> rocks,
               std::span<const wits::Motion> neighbors, float dt) {
#include "steering/1.inc"
#include "steering/2.inc"
}

struct Unit {
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec3 wish;
};

void crowds(wits::Crowd& crowd, std::vector<Unit>& units, std::span<const wits::Edge> walls,
            float dt) {
#include "steering/3.inc"
}

void fields(glm::vec3& position, glm::vec3& velocity, glm::vec3& facing, glm::vec3 goal,
            glm::vec3 fire, float speed, float dt) {
#include "steering/4.inc"
#include "steering/5.inc"
}

void lone_world(float dt, double now) {
#include "world/4.inc"
}

} // namespace manual::parts
