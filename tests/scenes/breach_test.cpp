#include "scenes/scene.hpp"
#include "scenes/skirmish.hpp"
#include "support/testing.hpp"

#include <set>

using namespace wits;
using namespace testing;

TEST_CASE("the breach squad takes cover, flanks and searches on any seed", "[scenes]") {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        const auto scene = scenes::create_breach({.seed = seed}).value();
        std::set<Tag> missing{"patrol", "cover", "flank", "search"};
        while (!missing.empty() && scene->simulation().now() < 90) {
            scene->tick();
            for (const Agent& agent : scene->simulation().agents().subspan(1)) {
                for (const Event& event : agent.events()) {
                    missing.erase(event.kind);
                }
            }
        }
        CHECK(missing.empty());
    }
}

TEST_CASE("a player who is the intruder walks, ducks, and draws the squad with shots", "[scenes]") {
    const auto scene = scenes::create_breach({.seed = 1}).value();
    const World& world = scene->simulation().world();
    const auto play = [&](const scenes::Controls& controls, int ticks) {
        for (int i = 0; i < ticks; ++i) {
            scene->play(controls);
            scene->tick();
        }
        return *world.find(scene->player());
    };
    const Entity start = play({.walk = {0, 1, 0}}, 1);
    CHECK(play({.walk = {0, 1, 0}}, 10).position.y > start.position.y + 0.3F);
    CHECK(play({.takes = true}, 1).height < 0.6F * start.height);
    for (int second = 0; second < 90 && has(scene->progress_of_play(), "Health: 400"); ++second) {
        play({.click = start.position}, 1);
        play({}, 59);
    }
    CHECK_FALSE(has(scene->progress_of_play(), "Health: 400"));
}

// The benchmarks take a hundred seeds of these two.

TEST_CASE("soldiers with tactics beat those who only chase and shoot", "[scenes]") {
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        wins += scenes::fight_skirmish(seed) == scenes::Winner::soldiers ? 1 : 0;
    }
    CHECK(wins >= 15);
}

TEST_CASE("a squad finds a hidden target sooner than those who search apart", "[scenes]") {
    double shared = 0;
    double separate = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        shared += scenes::time_to_find(seed, true);
        separate += scenes::time_to_find(seed, false);
    }
    CHECK(shared < 0.8 * separate);
}
