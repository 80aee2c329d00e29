#include "support/testing.hpp"

using namespace wits;
using namespace testing;

TEST_CASE("arrive comes to rest without oscillating, at any dt and in any unit", "[steer]") {
    const float dt = GENERATE(1.0F / 240, 1.0F / 60, 0.25F, 3.0F);
    const float unit = GENERATE(1.0F, 100.0F, 0.01F);
    const SteeringLimits limits{5 * unit, GENERATE(2.0F, 50.0F) * unit};
    const glm::vec3 target = glm::vec3(6, 8, 0) * unit;
    CAPTURE(dt, unit, limits.acceleration);
    Motion body;
    for (int step = 0; step < std::lround(18 / dt); ++step) {
        const glm::vec3 velocity = steer::arrive(body, target, limits, dt);
        REQUIRE(math::dot(velocity, target) >= 0);
        REQUIRE(math::length(velocity) <= limits.speed * 1.0001F);
        REQUIRE(math::distance(velocity, body.velocity) <= limits.acceleration * dt * 1.001F);
        body = {math::advance(body.position, velocity, dt), velocity};
    }
    CHECK(body.velocity == glm::vec3(0));
    CHECK(math::distance(body.position, target) < 1e-3F * unit);
}

TEST_CASE("arrive does not orbit when it starts sideways", "[steer]") {
    const float dt = GENERATE(1.0F / 240, 1.0F / 60, 0.25F);
    Motion body{.velocity = {0, 5, 0}};
    for (int step = 0; step < std::lround(20 / dt); ++step) {
        body.velocity = steer::arrive(body, {2, 0, 0}, {5, 4}, dt);
        body.position = math::advance(body.position, body.velocity, dt);
    }
    CHECK(body.velocity == glm::vec3(0));
    CHECK(math::distance(body.position, {2, 0, 0}) < 1e-3F);
}

TEST_CASE("seek keeps to its limits, and never steps over the target", "[steer]") {
    CHECK(steer::seek({}, {10, 0, 0}, {4, 2}, 0.5F) == glm::vec3(1, 0, 0));
    CHECK(steer::seek({.velocity = {4, 0, 0}}, {10, 0, 0}, {4, 2}, 0.5F) == glm::vec3(4, 0, 0));
    CHECK(steer::seek({}, {10, 0, 0}, {4, infinity}, 10) == glm::vec3(1, 0, 0));
    CHECK(steer::seek({}, {0, 0, 0}, {4, 2}, 1) == glm::vec3(0));
    CHECK(steer::seek({.velocity = {0, 1, 0}}, {10, 0, 0}, {4, 2}, 0) == glm::vec3(0, 1, 0));
}

TEST_CASE("bad input steers nowhere", "[steer]") {
    const glm::vec3 bad(not_a_number);
    CHECK(steer::seek({}, bad, {1, 1}, 1) == glm::vec3(0));
    CHECK(steer::arrive({.position = bad}, {1, 0, 0}, {1, 1}, 1) == glm::vec3(0));
    CHECK(steer::arrive({}, {1, 0, 0}, {1, not_a_number}, 1) == glm::vec3(0));
    CHECK(steer::arrive({}, {1, 0, 0}, {1, 1}, -1) == glm::vec3(0));
    PathFollower follower;
    CHECK(follower.follow({}, {}, 0, {1, 1}, 1) == glm::vec3(0));
    CHECK(follower.follow(std::array{bad}, {}, 0, {1, 1}, 1) == glm::vec3(0));
    CHECK(follower.follow(std::array{glm::vec3(0.5F, 0, 0), bad}, {}, 0, {1, infinity}, 1) ==
          glm::vec3(0));
}

TEST_CASE("a fast follower never turns back, and stops at the last waypoint", "[steer]") {
    const float sideways = GENERATE(0.0F, 0.5F);
    std::vector<glm::vec3> waypoints;
    for (int i = 1; i <= 20; ++i) {
        waypoints.emplace_back(1.5F * static_cast<float>(i), i % 2 == 0 ? 0 : sideways, 0);
    }
    const SteeringLimits limits{20, GENERATE(40.0F, infinity)};
    PathFollower follower;
    glm::vec3 position(0);
    glm::vec3 velocity(0);
    float fastest = 0;
    for (int step = 0; step < 40; ++step) {
        velocity = follower.follow(waypoints, position, 0.2F, limits, 0.1F);
        REQUIRE(velocity.x >= 0);
        fastest = std::max(fastest, math::length(velocity));
        position = math::advance(position, velocity, 0.1F);
    }
    // On the zigzag it loses the part of a step that would cut a corner by more than the radius.
    CHECK(fastest > (sideways == 0 ? 19.99F : 15.0F));
    CHECK(velocity == glm::vec3(0));
    CHECK(math::distance(position, waypoints.back()) < 1e-4F);
}

TEST_CASE("a follower passes every waypoint of any path, hairpins included", "[steer]") {
    const float dt = GENERATE(1.0F / 240, 1.0F / 30, 0.5F, 10.0F);
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        CAPTURE(dt, seed);
        Random random(seed);
        std::vector<glm::vec3> waypoints{{3, 0, 0}, {0, 0, 0}, {0, 0, 0}};
        for (int i = 0; i < 6; ++i) {
            const float x = random.uniform(-4, 4);
            waypoints.emplace_back(x, random.uniform(-4, 4), 0);
        }
        PathFollower follower;
        glm::vec3 position(0);
        std::size_t passed = 0;
        for (int step = 0; step < 12 + std::lround(15 / dt); ++step) {
            const glm::vec3 velocity = follower.follow(waypoints, position, 0.1F, {8, 30}, dt);
            for (int part = 0; part <= (dt < 0.1F ? 8 : 400); ++part) {
                const glm::vec3 at =
                    math::advance(position, velocity,
                                  dt * static_cast<float>(part) / (dt < 0.1F ? 8.0F : 400.0F));
                while (passed < waypoints.size() && math::distance(at, waypoints[passed]) < 0.13F) {
                    ++passed;
                }
            }
            position = math::advance(position, velocity, dt);
        }
        REQUIRE(passed == waypoints.size());
        REQUIRE(math::distance(position, waypoints.back()) < 1e-3F);
    }
}
