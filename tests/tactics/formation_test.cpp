#include "support/battlefield.hpp"

using namespace wits;
using namespace testing;

namespace {

/// A leader and four followers, who start in a row behind it.
struct Patrol : Battlefield {
    Patrol(Ground ground, const Grid& grid, const Formation& formation)
        : Battlefield(ground, grid) {
        const auto kind =
            walker(bt::reactive_selector(tasks::follow_leader(formation), tasks::move_to(goal)))
                .avoidance()
                .blackboard(layout)
                .squad();
        leader = enlist(kind, {6.5F, 10.5F, 0});
        for (int i = 1; i < 5; ++i) {
            enlist(kind, {6.5F - static_cast<float>(i), 10.5F, 0});
        }
    }

    /// How far the emptiest place is from any member, while the leader heads along x.
    float disorder(const Formation& formation, float heading = 1) const {
        float worst = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            const glm::vec2 offset = formation.offset(i) * heading;
            const glm::vec3 place = position_of(leader) - glm::vec3(offset.y, offset.x, 0);
            float least = infinity;
            for (const Agent& agent : sim.agents()) {
                least = std::min(least, distance(agent, place));
            }
            worst = std::max(worst, least);
        }
        return worst;
    }

    BlackboardLayout layout;
    Key<glm::vec3> goal = layout.add("goal", glm::vec3(45.5F, 10.5F, 0));
    Agent leader;
};

} // namespace

TEST_CASE("a formation narrows for a door, and forms again", "[tactics]") {
    const std::array own{glm::vec2(2, 0), glm::vec2(2, 2), glm::vec2(0, 2)};
    const Ground ground = GENERATE(from_range(both_grounds));
    int shape = 0;
    for (const Formation& formation : {Formation::line(2), Formation::column(1.5F),
                                       Formation::wedge(2), Formation::of(own, 1.5F)}) {
        CAPTURE(ground, shape++);
        Grid grid = open_grid(60, 21);
        wall_in(grid, {24, 0}, {24, 9});
        wall_in(grid, {24, 11}, {24, 20});
        Patrol patrol(ground, grid, formation);
        patrol.leader.set(patrol.goal, glm::vec3(55.5F, 10.5F, 0)).value();
        patrol.run(6);
        CHECK(patrol.disorder(formation) < 1);
        for (int tick = 0; tick < 340; ++tick) {
            patrol.tick();
            REQUIRE(least_spacing(patrol) > 0.6F);
            for (const Agent& agent : patrol.sim.agents()) {
                REQUIRE((tick < 170 || patrol.position_of(agent).x > 24.5F));
            }
        }
        CHECK(patrol.disorder(formation) < 1);
        patrol.run(4);
        CHECK(patrol.disorder(formation) < 0.6F);
        CHECK(patrol.count(events::stuck) + patrol.count(events::unreachable) == 0);
    }
}

TEST_CASE("followers stay put when their leader turns on the spot", "[tactics]") {
    Patrol patrol(GENERATE(from_range(both_grounds)), open_grid(50, 21), Formation::wedge(2));
    patrol.leader.set(patrol.goal, glm::vec3(20.5F, 10.5F, 0)).value();
    patrol.run(12);
    const Agent follower = patrol.sim.agents()[4];
    const glm::vec3 place = patrol.position_of(follower);
    for (int tick = 0; tick < 100; ++tick) {
        const glm::vec3 facing = from_heading(0.1F * static_cast<float>(tick), UpAxis::z);
        patrol.sim.world().set_facing(patrol.leader.id(), facing).value();
        patrol.tick();
        REQUIRE(patrol.distance(follower, place) < 0.05F);
    }
}

TEST_CASE("followers keep to their own sides when the leader turns back", "[tactics]") {
    const Formation wedge = Formation::wedge(2);
    Patrol patrol(GENERATE(from_range(both_grounds)), open_grid(50, 21), wedge);
    patrol.run(12);
    std::vector<float> sides;
    for (const Agent& agent : patrol.sim.agents().subspan(1)) {
        sides.push_back(patrol.position_of(agent).y - 10.5F);
    }
    patrol.leader.set(patrol.goal, glm::vec3(5.5F, 10.5F, 0)).value();
    for (int tick = 0; tick < 200; ++tick) {
        patrol.tick();
        for (std::size_t i = 0; i < sides.size(); ++i) {
            REQUIRE((patrol.position_of(patrol.sim.agents()[i + 1]).y - 10.5F) * sides[i] > -1);
        }
    }
    CHECK(patrol.disorder(wedge, -1) < 1);
}

TEST_CASE("a squad goes on behind its new leader", "[tactics]") {
    Patrol patrol(GENERATE(from_range(both_grounds)), open_grid(50, 21), Formation::column(1.5F));
    patrol.run(5);
    patrol.sim.remove(patrol.leader).value();
    patrol.run(22);
    for (const Agent& agent : patrol.sim.agents()) {
        CHECK(patrol.distance(agent, {45.5F, 10.5F, 0}) < 5.5F);
    }
    CHECK_ERROR(walker(tasks::follow_leader(Formation::line(0))).squad().build(), "spacing");
}

TEST_CASE("a formation comes to rest wherever its leader stops", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(ground, seed);
        Random random(seed);
        Grid grid = yard_of_blocks(random);
        for (int x = 0; x < 8; ++x) {
            grid.set({x, 10}, {}).value();
        }
        Patrol patrol(ground, grid, seed % 3 == 0 ? Formation::wedge(1.5F) : Formation::line(1.5F));
        patrol.dt = 0.1F;
        patrol.leader.set(patrol.goal, open_point(grid, random)).value();
        patrol.run(30);
        for (int tick = 0; tick < 20; ++tick) {
            patrol.tick();
            for (const Agent& agent : patrol.sim.agents()) {
                REQUIRE(math::length(agent.intent().velocity) < 0.05F);
                REQUIRE(patrol.distance(agent, patrol.position_of(patrol.leader)) < 7);
            }
        }
    }
}
