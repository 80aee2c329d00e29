// 10,000 agents with every faculty among 2,000 props, at 60 ticks a second. Every capacity and
// budget is the default.

#include "harness.hpp"
#include "scenes/scene.hpp"
#include "sight_scene.hpp"

#include <wits/adapters/tbb.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <memory_resource>
#include <numeric>

namespace bench {
namespace {

constexpr int walkers = 10'000;
constexpr int seconds_of_run = 20;
constexpr int ticks_a_second = 60;

std::unique_ptr<scenes::Scene> make_crowd(int agents, const wits::HostHooks& host = {}) {
    return scenes::create_default_crowd({.agents = agents, .host = host}).value();
}

/// A tick is the publish, every agent's update, and the moving of the bodies.
double time_tick(scenes::Scene& scene) {
    return seconds_of([&] { scene.tick(); });
}

double mean_tick(scenes::Scene& scene, int ticks) {
    double seconds = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        seconds += time_tick(scene);
    }
    return seconds / ticks;
}

class MeteredMemory final : public std::pmr::memory_resource {
public:
    std::size_t held = 0; ///< Bytes.

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        held += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }

    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        held -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }

    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

/// What a Simulation holds for the crowd's level and its searches, which one agent needs too.
std::size_t bytes_for_level_of(const wits::Simulation& crowd) {
    MeteredMemory memory;
    const wits::World& world = crowd.world();
    const wits::Agent first = crowd.agents().front();
    wits::Simulation lonely({.host = {.memory = &memory}});
    lonely.world().set_grid(world.grid());
    lonely.world().set_walls(world.walls()).value();
    lonely.spawn(*first.archetype(), *world.find(first.id())).value();
    lonely.update(scenes::Scene::dt).value();
    return memory.held;
}

bool has_body_in_wall(const wits::Simulation& simulation) {
    const wits::Grid& grid = simulation.world().grid();
    const auto is_in_wall = [&](const wits::Agent& agent) {
        return !grid.is_walkable(grid.cell_at(agent.body()->position));
    };
    return std::any_of(simulation.agents().begin(), simulation.agents().end(), is_in_wall);
}

/// Between two walkers at the last publish, as a share of their radius.
float deepest_overlap(const wits::Simulation& simulation) {
    const wits::WorldView& view = simulation.world().view();
    float deepest = 0;
    for (const wits::Agent& agent : simulation.agents()) {
        const wits::Entity& body = *view.find(agent.id());
        const auto measure = [&](wits::EntityId id, const wits::Entity& other) {
            if (id != agent.id() && other.tags.contains("walker")) {
                deepest = std::max(
                    deepest, 2 - wits::math::distance(body.position, other.position) / body.radius);
            }
        };
        view.for_each_within(body.position, 2 * body.radius, measure);
    }
    return deepest;
}

/// The median of three.
double time_pass(SightBaseline& baseline) {
    const auto once = [&] {
        std::size_t pairs = 0;
        const double seconds = seconds_of([&] { pairs = baseline.pass(); });
        expect(pairs + 10 > visible_pairs && pairs < visible_pairs + 10, "the visible pairs");
        return seconds;
    };
    return median({once(), once(), once()});
}

struct Run {
    std::vector<double> ticks;  ///< Seconds each.
    std::vector<double> passes; ///< Of the sight baseline: one figure after each second of the run.
    wits::Counters work;
    float deepest_overlap =
        0;                 ///< In radii, once the bodies that spawned on each other have parted.
    std::size_t bytes = 0; ///< Held at the end, `level_bytes` included.
    std::size_t level_bytes = 0;
};

/// The workload itself, which four rows share.
const Run& whole_run() {
    static const Run run = [] {
        MeteredMemory memory;
        const auto scene = make_crowd(walkers, {.memory = &memory});
        const wits::Simulation& simulation = scene->simulation();
        const scenes::Plaza plaza = make_sight_scene();
        SightBaseline baseline(plaza);
        Run timed;
        for (int second = 0; second < seconds_of_run; ++second) {
            for (int tick = 0; tick < ticks_a_second; ++tick) {
                timed.ticks.push_back(time_tick(*scene));
                expect(!has_body_in_wall(simulation), "no body is in a wall");
                if (second >= 2) {
                    timed.deepest_overlap =
                        std::max(timed.deepest_overlap, deepest_overlap(simulation));
                }
            }
            timed.passes.push_back(time_pass(baseline));
        }
        timed.work = simulation.counters();
        timed.bytes = memory.held;
        timed.level_bytes = bytes_for_level_of(simulation);
        expect(timed.work.sightings >= 100'000 && timed.work.paths >= 10'000 &&
                   timed.work.arrivals >= 11'000,
               fmt::format("the crowd made {} sightings, {} paths and {} arrivals",
                           timed.work.sightings, timed.work.paths, timed.work.arrivals));
        expect(timed.deepest_overlap <= 0.2F,
               fmt::format("two bodies overlap by {} of a radius", timed.deepest_overlap));
        return timed;
    }();
    return run;
}

std::uint64_t arrivals_in_tick(std::span<const wits::Agent> agents) {
    std::uint64_t count = 0;
    for (const wits::Agent& agent : agents) {
        for (const wits::Event& event : agent.events()) {
            count += event.kind == wits::events::arrived ? 1U : 0U;
        }
    }
    return count;
}

/// All but the 5,000 that are nearest to the center.
std::vector<wits::Agent> far_agents_of(const wits::Simulation& simulation) {
    const wits::Grid& grid = simulation.world().grid();
    const glm::vec3 center = grid.center_of({grid.width() / 2, grid.height() / 2});
    const auto rank = [&](const wits::Agent& agent) {
        return std::pair(wits::math::distance(agent.body()->position, center), agent.id().index);
    };
    std::vector<wits::Agent> agents(simulation.agents().begin(), simulation.agents().end());
    std::sort(agents.begin(), agents.end(),
              [&](const wits::Agent& a, const wits::Agent& b) { return rank(a) < rank(b); });
    agents.erase(agents.begin(), agents.begin() + 5000);
    std::sort(agents.begin(), agents.end(), [](const wits::Agent& a, const wits::Agent& b) {
        return a.id().index < b.id().index;
    });
    return agents;
}

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

std::optional<Measurement> measure_crowd() {
    const Run& run = whole_run();
    return Measurement{mean(run.ticks) / mean(run.passes),
                       fmt::format("{:.2f} ms a tick, the pass {:.1f} ms; {} sightings, {} paths, "
                                   "{} arrivals, overlap {:.3f} radii",
                                   mean(run.ticks) * 1e3, mean(run.passes) * 1e3,
                                   run.work.sightings, run.work.paths, run.work.arrivals,
                                   run.deepest_overlap)};
}

std::optional<Measurement> measure_crowd_spike() {
    std::vector<double> ticks = whole_run().ticks;
    std::sort(ticks.begin(), ticks.end());
    const double slow = ticks[ticks.size() * 99 / 100];
    const double usual = median(ticks);
    return Measurement{slow / usual,
                       fmt::format("{:.2f} ms against {:.2f} ms", slow * 1e3, usual * 1e3)};
}

std::optional<Measurement> measure_crowd_threads() {
    const auto alone = make_crowd(walkers);
    const auto paired = make_crowd(walkers, {.parallel_for = wits::tbb_parallel_for(2)});
    const Comparison times = compare(
        seconds_of_run, [&] { return mean_tick(*paired, ticks_a_second); },
        [&] { return mean_tick(*alone, ticks_a_second); });
    expect(paired->state_hash() == alone->state_hash(), "two threads give the hash of one");
    return Measurement{1 / times.ratio, fmt::format("{:.2f} ms a tick, on one {:.2f} ms",
                                                    times.ours * 1e3, times.baseline * 1e3)};
}

std::optional<Measurement> measure_crowd_growth() {
    const auto usual = make_crowd(walkers);
    const auto large = make_crowd(10 * walkers);
    const Comparison times = compare(
        7, [&] { return mean_tick(*large, ticks_a_second); },
        [&] { return mean_tick(*usual, ticks_a_second); });
    return Measurement{times.ratio, fmt::format("{:.1f} ms against {:.2f} ms", times.ours * 1e3,
                                                times.baseline * 1e3)};
}

/// At full detail these 20 s would take five minutes, so the arrivals are held against those of the
/// usual crowd. That is the stricter test, since trips are shorter near the edge of a map.
std::optional<Measurement> measure_crowd_far() {
    const scenes::Plaza plaza = make_sight_scene();
    SightBaseline baseline(plaza);
    const auto scene = make_crowd(10 * walkers);
    scene->tick();
    const std::vector<wits::Agent> far_agents = far_agents_of(scene->simulation());
    for (const wits::Agent& agent : far_agents) {
        agent.set_detail({.interval = 1}).value();
    }
    std::vector<double> ticks;
    std::vector<double> passes;
    std::uint64_t arrivals = 0;
    for (int second = 0; second < seconds_of_run; ++second) {
        for (int tick = 0; tick < ticks_a_second; ++tick) {
            ticks.push_back(time_tick(*scene));
            arrivals += arrivals_in_tick(far_agents);
            expect(!has_body_in_wall(scene->simulation()), "no body is in a wall");
        }
        passes.push_back(time_pass(baseline));
    }
    const std::uint64_t at_full_detail = whole_run().work.arrivals * far_agents.size() / walkers;
    const std::string note =
        fmt::format("{:.1f} ms a tick, the pass {:.1f} ms; {} far arrivals, at full detail {}",
                    mean(ticks) * 1e3, mean(passes) * 1e3, arrivals, at_full_detail);
    expect(10 * arrivals >= 9 * at_full_detail, note);
    return Measurement{mean(ticks) / mean(passes), note};
}

/// What the level and its searches take is there for one agent too, and so is left out.
std::optional<Measurement> measure_crowd_bytes() {
    const Run& run = whole_run();
    const auto level = static_cast<double>(run.level_bytes);
    return Measurement{(static_cast<double>(run.bytes) - level) / (walkers - 1),
                       fmt::format("and {:.1f} MB for the level and its searches", level / 1e6)};
}

std::optional<Measurement> measure_snapshot() {
    const auto scene = make_crowd(walkers);
    wits::Simulation& simulation = scene->simulation();
    wits::Snapshot snapshot;
    // As in a game with rollback, it overwrites the snapshot of the tick before.
    const auto time_snapshot = [&] {
        simulation.snapshot_into(snapshot);
        scene->tick();
        return seconds_of([&] { simulation.snapshot_into(snapshot); });
    };
    const Comparison times =
        compare(11, time_snapshot, [&] { return mean_tick(*scene, ticks_a_second); });

    simulation.snapshot_into(snapshot);
    const std::uint64_t hash = simulation.state_hash();
    scene->tick();
    const double restore = seconds_of([&] { simulation.restore(snapshot).value(); });
    expect(simulation.state_hash() == hash, "a restore gives the snapshot's hash");
    return Measurement{
        times.ratio,
        fmt::format("{:.1f} ms for {:.0f} MB; a restore takes {:.1f} ms", times.ours * 1e3,
                    static_cast<double>(snapshot.size_bytes()) / 1e6, restore * 1e3)};
}

} // namespace bench
