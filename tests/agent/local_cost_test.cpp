// What an agent costs does not follow the size of the level, and uneven scenes get right answers.

#include "support/counting_memory.hpp"
#include "support/floors.hpp"

#include <set>

using namespace wits;
using namespace testing;

namespace {

/// Mostly in a throng or two, some spread out, and a few very far away.
glm::vec3 uneven_point(Random& random) {
    const float wide = random.chance(0.9F) ? 60.0F : 1e5F;
    const float spread = random.chance(0.6F) ? 1.0F : wide;
    return {random.uniform(-spread, spread) + (random.chance(0.3F) ? 9.0F : 0.0F),
            random.uniform(-spread, spread), 0};
}

/// From a tenth to a thousand, and mostly small.
float uneven_length(Random& random) {
    const float large = random.chance(0.7F) ? 50 : 1000;
    const float scale = random.chance(0.9F) ? 3.0F : large;
    return random.uniform(0.1F, 1) * scale;
}

double side_of(glm::vec3 from, glm::vec3 to, glm::vec3 point) {
    const glm::dvec3 along = glm::dvec3(to) - glm::dvec3(from);
    const glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(from);
    return (along.x * offset.y - along.y * offset.x) / std::hypot(along.x, along.y);
}

} // namespace

TEST_CASE("the entities near a point are found in throngs and far outside them", "[world]") {
    Random random(GENERATE(1U, 2U, 3U));
    Stage stage;
    std::vector<std::pair<EntityId, glm::vec3>> all;
    for (int i = 0; i < 1500; ++i) {
        const glm::vec3 position = uneven_point(random);
        const Entity entity{.position = position, .radius = uneven_length(random)};
        all.emplace_back(stage.sim.world().add(entity).value(), position);
    }
    stage.tick();
    for (int i = 0; i < 60; ++i) {
        const glm::vec3 middle = uneven_point(random);
        const float radius = uneven_length(random);
        std::multiset<EntityId> found;
        stage.sim.world().view().for_each_within(
            middle, radius, [&](EntityId id, const Entity& /*entity*/) { found.insert(id); });
        std::multiset<EntityId> expected;
        for (const auto& [id, position] : all) {
            if (math::length_squared(position - middle) <= radius * radius) {
                expected.insert(id);
            }
        }
        CHECK(found == expected);
    }
}

TEST_CASE("walls of any length and at any distance block the lines that cross them", "[world]") {
    Random random(GENERATE(1U, 2U, 3U));
    const auto segment = [&] {
        const glm::vec3 from = 20.0F * uneven_point(random);
        const float length = uneven_length(random);
        return Wall{from,
                    from + length * glm::vec3(random.uniform(-1, 1), random.uniform(-1, 1), 0)};
    };
    std::vector<Wall> walls(300);
    std::generate(walls.begin(), walls.end(), segment);
    World world;
    world.set_walls(walls).value();
    int blocked = 0;
    for (int i = 0; i < 1000; ++i) {
        const auto [from, to] =
            std::pair(20.0F * uneven_point(random), 20.0F * uneven_point(random));
        // How far the two are from not crossing, which is below 0 if they do not cross.
        double deepest = -1e9;
        for (const Wall& wall : walls) {
            const auto straddle = [](double a, double b) {
                return (a * b < 0 ? 1 : -1) * std::min(std::abs(a), std::abs(b));
            };
            deepest = std::max(deepest, std::min(straddle(side_of(from, to, wall.from),
                                                          side_of(from, to, wall.to)),
                                                 straddle(side_of(wall.from, wall.to, from),
                                                          side_of(wall.from, wall.to, to))));
        }
        if (std::abs(deepest) > 0.01 + 1e-6 * math::distance(from, to)) {
            CAPTURE(i, deepest);
            CHECK(world.is_blocked({from, to}) == (deepest > 0));
            blocked += deepest > 0 ? 1 : 0;
        }
    }
    CHECK(blocked > 100);
}

TEST_CASE("listeners of very different ranges each hear what is within their own", "[agent]") {
    Random random(GENERATE(1U, 2U));
    Stage stage;
    std::vector<std::pair<Agent, float>> listeners;
    for (int i = 0; i < 300; ++i) {
        const float radius = uneven_length(random);
        listeners.emplace_back(stage.spawn(ArchetypeBuilder().hearing({.radius = radius}),
                                           {.position = uneven_point(random)}),
                               radius);
    }
    for (int i = 0; i < 10; ++i) {
        const glm::vec3 place = uneven_point(random);
        stage.sim.world().emit_sound({.position = place}).value();
        stage.tick();
        for (const auto& [agent, radius] : listeners) {
            CHECK(agent.events().size() == (stage.distance(agent, place) <= radius ? 1U : 0U));
        }
    }
}

TEST_CASE("in a throng an agent sees the nearest and the odd one out, and looks no further",
          "[agent]") {
    Random random(4);
    Stage stage;
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .sight({.range = 20, .field_of_view = 6.28F})
                                        .behavior(tasks::sees("beetle")));
    std::vector<std::pair<float, EntityId>> by_distance;
    for (int i = 0; i < 5000; ++i) {
        const glm::vec3 position(random.uniform(1, 4), random.uniform(-2, 2), 0);
        by_distance.emplace_back(math::length(position), stage.add(position, {"ant"}));
    }
    std::sort(by_distance.begin(), by_distance.end());
    const EntityId beetle = stage.add({3.9F, 1.9F, 0}, {"beetle"});
    stage.tick();
    REQUIRE(agent.tracks().size() >= 50);
    std::set<EntityId> seen;
    for (const Track& track : agent.tracks()) {
        seen.insert(track.id);
    }
    const auto seen_among_nearest = [&](std::size_t count) {
        const std::span nearest = std::span(by_distance).first(count);
        return static_cast<std::size_t>(
            std::count_if(nearest.begin(), nearest.end(),
                          [&](const auto& each) { return seen.contains(each.second); }));
    };
    CHECK(seen_among_nearest(seen.size() / 2) == seen.size() / 2);
    CHECK(seen.contains(beetle));
    CHECK(seen_among_nearest(2 * seen.size()) == seen.size() - 1);
    CHECK(stage.sim.counters().rays < 4 * seen.size());
}

TEST_CASE("large bodies and learned maps take memory only for where they go", "[agent]") {
    const bool learns = GENERATE(false, true);
    const auto cost_on = [&](int side) {
        CountingMemory memory;
        Stage stage({.host = {.memory = &memory}});
        Grid grid = open_grid(side, side);
        wall_in(grid, {20, 0}, {20, 25});
        stage.sim.world().set_grid(grid);
        stage.tick();
        const std::size_t level_bytes = memory.bytes_held;
        const std::size_t level_save = stage.sim.save().value().size();
        auto kind = walker(errand({30, 10, 0})).movement({.speed = 10}).sight({.range = 10});
        if (learns) {
            kind.learned_map();
        }
        const Archetype built = kind.build().value();
        for (int i = 0; i < 10; ++i) {
            stage.sim.spawn(built, {.position = {10, 10, 0}, .radius = learns ? 0.4F : 1.2F})
                .value();
        }
        stage.run(10);
        CHECK(stage.count("done") == 10);
        return std::pair(memory.bytes_held - level_bytes,
                         stage.sim.save().value().size() - level_save);
    };
    const auto [bytes, save] = cost_on(600);
    const auto [bytes_on_huge, save_on_huge] = cost_on(2400);
    CAPTURE(learns);
    CHECK(bytes_on_huge < 2 * bytes);
    CHECK(save_on_huge < 2 * save);
}

TEST_CASE("snapshots share the level, and each keeps it as it was", "[agent]") {
    CountingMemory memory;
    Stage stage({.host = {.memory = &memory}});
    stage.sim.world().set_grid(open_grid(1024, 1024));
    stage.spawn(walker(errand({90, 90, 0})), {.position = {5, 5, 0}, .radius = 1});
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    const auto take = [&] {
        stage.tick();
        snapshots.push_back(stage.sim.snapshot());
        hashes.push_back(stage.sim.state_hash());
    };
    take();
    const std::size_t bytes = memory.bytes_held;
    for (int i = 1; i < 8; ++i) {
        stage.sim.world().set_cell({100 * i, 500}, Terrain::wall()).value();
        take();
    }
    CHECK(snapshots.back().size_bytes() < 100'000);
    CHECK(memory.bytes_held - bytes < 1'000'000);
    for (const int back : {3, 0, 7, 5}) {
        stage.sim.restore(snapshots[static_cast<std::size_t>(back)]).value();
        CHECK(stage.sim.state_hash() == hashes[static_cast<std::size_t>(back)]);
        for (int i = 1; i < 8; ++i) {
            CHECK(stage.sim.world().grid().is_walkable({100 * i, 500}) == (i > back));
        }
    }
}
