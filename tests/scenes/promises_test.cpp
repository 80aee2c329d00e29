// The library's promises, tested on every scene.

#include "scenes/scene.hpp"
#include "support/counting_memory.hpp"
#include "support/testing.hpp"
#include "support/threads.hpp"

using namespace wits;
using namespace testing;
using scenes::Scene;

namespace {

constexpr int ticks = 1200;

const scenes::SceneInfo& any_scene() {
    return scenes::all_scenes()[GENERATE(range<std::size_t>(0, scenes::all_scenes().size()))];
}

std::unique_ptr<Scene> make(const scenes::SceneInfo& info, const HostHooks& host = {}) {
    return info.create({.seed = 7, .agents = 12, .host = host}).value();
}

} // namespace

TEST_CASE("shuffling the update order changes nothing", "[promises]") {
    const scenes::SceneInfo& info = any_scene();
    const auto ordered = make(info);
    const auto shuffled = make(info);
    Random random(1);
    for (int tick = 0; tick < ticks; ++tick) {
        CAPTURE(info.name, tick);
        ordered->tick();

        update_shuffled(shuffled->simulation(), Scene::dt, random);
        shuffled->respond();
        REQUIRE(shuffled->state_hash() == ordered->state_hash());
    }
}

TEST_CASE("threads and tracing change nothing", "[promises]") {
    const scenes::SceneInfo& info = any_scene();
    int batches = 0;
    const auto on_two_threads = [&](std::size_t count, const RangeJob& job) {
        on_threads(2)(count, job);
        ++batches;
    };
    const auto plain = make(info);
    const auto threaded = make(info, {.parallel_for = on_two_threads});
    for (int tick = 0; tick < ticks; ++tick) {
        for (const Agent& agent : threaded->simulation().agents()) {
            agent.set_tracing(tick % 100 < 50);
        }
        plain->tick();
        threaded->tick();
    }
    CHECK(batches == ticks);
    CHECK(threaded->state_hash() == plain->state_hash());
}

TEST_CASE("a restore at any tick gives the same future", "[promises]") {
    const scenes::SceneInfo& info = any_scene();
    const auto original = make(info);
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
        snapshots.push_back(original->simulation().snapshot(*original));
        original->tick();
        hashes.push_back(original->state_hash());
    }

    // Backward, so that whatever a snapshot left out would come from the wrong time.
    const auto copy = make(info);
    for (std::size_t from = ticks; from-- > 0;) {
        CAPTURE(info.name, from);
        REQUIRE(copy->simulation().restore(snapshots[from], *copy));
        const std::size_t end = from % 300 == 0 ? ticks : std::min<std::size_t>(from + 8, ticks);
        for (std::size_t tick = from; tick < end; ++tick) {
            copy->tick();
        }
        REQUIRE(copy->state_hash() == hashes[end - 1]);
    }
}

TEST_CASE("a save at any tick gives the same future, and a reload goes on", "[promises]") {
    const scenes::SceneInfo& info = any_scene();
    const auto original = make(info);
    for (int tick = 0; tick < ticks; tick += 150) {
        CAPTURE(info.name, tick);
        const auto copy = make(info);
        const SaveData save = original->simulation().save(*original).value();
        REQUIRE(copy->simulation().load(save, {}, *copy).value().losses.empty());
        REQUIRE(copy->simulation().save(*copy).value() == save);
        for (int step = 0; step < 150; ++step) {
            original->tick();
            copy->tick();
        }
        REQUIRE(copy->state_hash() == original->state_hash());

        const Archetype same = *copy->simulation().agents().back().archetype();
        REQUIRE(copy->simulation().reload(same).value().losses.empty());
        copy->tick();
    }
}

TEST_CASE("a steady-state tick allocates nothing, and nor does a rollback", "[promises]") {
    const auto scene = make(any_scene());
    const std::uint64_t at_start = allocation_count();
    scene->tick();
    Snapshot snapshot = scene->simulation().snapshot(*scene);
    REQUIRE(scene->simulation().restore(snapshot, *scene));
    REQUIRE(allocation_count() > at_start);
    // A crate that is shot to pieces has the navmesh cut anew, which takes room the first time.
    const bool edits_its_navmesh = scene->mesh_level() != nullptr;
    if (edits_its_navmesh) {
        for (int tick = 0; tick < 3 * ticks; ++tick) {
            scene->tick();
        }
        REQUIRE(scene->simulation().restore(snapshot, *scene));
    }

    std::uint64_t before = allocation_count();
    for (int tick = 0; tick < 3 * ticks; ++tick) {
        scene->tick();
    }
    CHECK(allocation_count() == before);
    if (edits_its_navmesh) {
        // Bringing crates back is an edit too, so this one rolls back a few ticks only.
        snapshot = scene->simulation().snapshot(*scene);
        before = allocation_count();
        for (int tick = 0; tick < 8; ++tick) {
            scene->tick();
        }
    }
    scene->simulation().restore(snapshot, *scene).value();
    CHECK(allocation_count() == before);
}

TEST_CASE("a simulation uses the host's memory, and gives it all back", "[promises]") {
    CountingMemory memory;
    auto scene = make(any_scene(), {.memory = &memory});
    const std::size_t from_host = memory.allocations;
    const std::uint64_t in_all = allocation_count();
    scene->tick();
    scene->simulation().snapshot(*scene);
    const std::uint64_t since = allocation_count() - in_all;
    CHECK(since == memory.allocations - from_host);
    CHECK(memory.bytes_held > 0);
    scene.reset();
    CHECK(memory.bytes_held == 0);
}

TEST_CASE("another seed gives another run", "[promises]") {
    const scenes::SceneInfo& info = any_scene();
    CHECK(info.create({.seed = 1, .agents = 12}).value()->state_hash() !=
          info.create({.seed = 2, .agents = 12}).value()->state_hash());
}
