#include "support/stage.hpp"

#include <wits/sense/custom.hpp>

using namespace wits;
using namespace testing;

namespace {

/// Feels whatever moves, through anything, from its third use on.
struct Tremor {
    struct State {
        std::int32_t uses = 0;
        void fields(Archive& archive) { archive(uses); }
    };

    static void sense(Sensing& sensing, State& state) {
        if (++state.uses < 3) {
            return;
        }
        sensing.world().view().for_each_within(
            sensing.body().position, 9, [&](EntityId id, const Entity& thing) {
                if (thing.velocity != glm::vec3(0)) {
                    sensing.detect(id, {.position = thing.position, .tags = {"tremor"}}).value();
                }
            });
    }
};

ArchetypeBuilder hound() {
    return walker(bt::sequence(tasks::follow_clues("smell"), tasks::emit("bark")))
        .sense(smell({.radius = 2, .notices = {"fox"}}));
}

} // namespace

TEST_CASE("a hound follows a trail to its fresh end, unless it has faded", "[sense]") {
    Stage stage;
    for (int i = 0; i <= 12; ++i) {
        stage.sim.world()
            .leave_scent({.position = {std::min(i, 6), std::max(i - 6, 0), 0}, .tags = {"fox"}})
            .value();
        stage.sim.world()
            .leave_scent({.position = {-i, 0, 0}, .tags = {"hare"}, .strength = 9})
            .value();
        stage.run(0.5F);
    }
    SECTION("fresh") {
        const Agent agent = stage.spawn(hound());
        stage.run(15);
        CHECK(stage.count("bark") == 1);
        CHECK(stage.distance(agent, {6, 6, 0}) < 0.2F);
    }
    SECTION("faded") {
        stage.run(26);
        const Agent agent = stage.spawn(hound());
        stage.run(5);
        CHECK(stage.distance(agent, {0, 0, 0}) == 0);
    }
    SECTION("behind a wall") {
        stage.sim.world().set_walls(std::array{Wall{{-9, -0.5F, 0}, {9, -0.5F, 0}}});
        const Agent agent = stage.spawn(hound(), {.position = {0, -1, 0}});
        stage.run(5);
        CHECK(stage.distance(agent, {0, -1, 0}) == 0);
    }
}

TEST_CASE("of scents that are alike, the oldest make room", "[sense]") {
    World world({.max_scents = 3});
    for (int i = 0; i < 5; ++i) {
        world.leave_scent({.position = {i, 0, 0}}).value();
        world.publish(1);
    }
    float sum = 0;
    world.view().for_each_scent({0, 0, 0}, 9, [&](const Scent& scent) { sum += scent.position.x; });
    CHECK(sum == 2 + 3 + 4);
}

TEST_CASE("a game's own sense gives tracks, and its state is in snapshots", "[sense]") {
    Stage stage;
    const Agent worm = stage.spawn(ArchetypeBuilder().sense(make_sense("tremor", Tremor{}, 1)));
    stage.sim.world().add({.position = {-5, 0, 0}, .velocity = {1, 0, 0}, .tags = {"spy"}}).value();
    stage.run(1.5F);
    const Snapshot early = stage.sim.snapshot();
    stage.run(5);
    CHECK(stage.count(events::learned) == 1);
    CHECK(worm.tracks()[0].entity.tags == TagSet{"tremor"});
    CHECK(!worm.tracks()[0].visible);

    stage.sim.restore(early).value();
    stage.run(0.4F);
    CHECK(worm.tracks().empty());
    CHECK_ERROR(ArchetypeBuilder().behavior(tasks::has_clue("smel")).build(),
                "needs the sense 'smel'");
    CHECK_ERROR(hound().sense(smell({.radius = 1})).build(), "a name of its own");
}

TEST_CASE("a cruder sense does not undo what sight knew", "[sense]") {
    Stage stage;
    const Agent agent =
        stage.spawn(ArchetypeBuilder().sight({.range = 9}).sense(make_sense("tremor", Tremor{})));
    const EntityId spy =
        *stage.sim.world().add({.position = {5, 0, 0}, .velocity = {1, 0, 0}, .tags = {"spy"}});
    stage.run(1);
    stage.sim.world().move(spy, {-5, 0, 0});
    stage.run(1);
    CHECK(agent.tracks()[0].entity.position.x == -5);
    CHECK(agent.tracks()[0].entity.tags == TagSet{"spy", "tremor"});
}
