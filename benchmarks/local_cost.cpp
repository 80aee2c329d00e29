// What a tick costs must depend neither on the largest thing in the level nor on the level's size.

#include "harness.hpp"

#include <wits/wits.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace bench {
namespace {

void step(wits::Simulation& simulation) {
    simulation.update(1.0F / 60).value();
    wits::move_bodies(simulation);
}

enum class Oddity : std::uint8_t { listener, solid, wall, watcher };

struct OutlierCase {
    const char* name;
    Oddity oddity;
    float size;
    int agents = 0;
    int props = 0;
    int sounds = 0; ///< In each tick.
    int walls = 0;
};

constexpr std::array<OutlierCase, 7> outlier_cases{{
    {"listener", Oddity::listener, 200, 1000, 10'000, 100},
    {"listener", Oddity::listener, 500, 1000, 100'000, 1000},
    {"solid", Oddity::solid, 30, 10'000},
    {"solid", Oddity::solid, 300, 10'000},
    {"wall", Oddity::wall, 5000, 1000, 0, 0, 10'000},
    {"wall", Oddity::wall, 50'000, 1000, 0, 0, 10'000},
    {"watcher", Oddity::watcher, 500, 10'000},
}};

/// Wanderers that see, hear and avoid, with or without one unusual thing far from all of them.
class Meadow {
public:
    Meadow(const OutlierCase& given, bool has_oddity)
        : sounds_(given.sounds),
          side_(4 * std::sqrt(static_cast<float>(given.agents + given.props + given.walls))) {
        const wits::Archetype wanderer = wits::ArchetypeBuilder("wanderer")
                                             .sight({.range = 10})
                                             .hearing({.radius = 10})
                                             .movement({.speed = 2})
                                             .avoidance()
                                             .behavior(wits::tasks::wander())
                                             .build()
                                             .value();
        for (int i = 0; i < given.agents; ++i) {
            simulation_.spawn(wanderer, {.position = anywhere(), .radius = 0.4F}).value();
        }
        for (int i = 0; i < given.props; ++i) {
            simulation_.world().add({.position = anywhere()}).value();
        }
        std::vector<wits::Wall> walls;
        for (int i = 0; i < given.walls; ++i) {
            const glm::vec3 start = anywhere();
            walls.push_back({start, start + glm::vec3(2, 1, 0)});
        }
        if (has_oddity) {
            add_oddity(given, walls);
        }
        simulation_.world().set_walls(walls).value();
        time_ticks();
    }

    double time_ticks() {
        return seconds_of([&] {
            for (int tick = 0; tick < 3; ++tick) {
                for (int i = 0; i < sounds_; ++i) {
                    simulation_.world().emit_sound({.position = anywhere()}).value();
                }
                step(simulation_);
            }
        });
    }

private:
    glm::vec3 anywhere() { return {random_.uniform(0, side_), random_.uniform(0, side_), 0}; }

    void add_oddity(const OutlierCase& given, std::vector<wits::Wall>& walls) {
        const float size = given.size;
        const glm::vec3 away(-2 * size, -2 * size, 0);
        wits::ArchetypeBuilder odd("odd");
        switch (given.oddity) {
        case Oddity::listener:
            simulation_.spawn(odd.hearing({.radius = size}).build().value(), {.position = away})
                .value();
            break;
        case Oddity::watcher:
            simulation_.spawn(odd.sight({.range = size}).build().value(), {.position = away})
                .value();
            break;
        case Oddity::solid:
            simulation_.world().add({.position = away, .radius = size, .solid = true}).value();
            break;
        case Oddity::wall: walls.push_back({{-size, -size, 0}, {size, -size, 0}}); break;
        }
    }

    int sounds_;
    float side_;
    wits::Random random_{1};
    wits::Simulation simulation_;
};

/// Ten agents of radius 1 patrol round a wall, in a game that goes back eight ticks in each frame.
class RollbackGame {
public:
    explicit RollbackGame(int side) {
        wits::Grid grid = wits::Grid::build(side, side).value();
        for (int y = 0; y < 20; ++y) {
            grid.set({15, y}, wits::Terrain::wall()).value();
        }
        simulation_.world().set_grid(grid);
        const wits::Archetype guard = wits::ArchetypeBuilder("guard")
                                          .movement({.speed = 4})
                                          .behavior(wits::tasks::patrol({{5, 5, 0}, {25, 5, 0}}))
                                          .build()
                                          .value();
        for (int i = 0; i < 10; ++i) {
            simulation_.spawn(guard, {.position = {5, 5 + i, 0}, .radius = 1}).value();
        }
        while (simulation_.ticks() < 2 * history_.size()) {
            play();
        }
    }

    double time_frames(int frames) {
        return seconds_of([&] {
            for (int frame = 0; frame < frames; ++frame) {
                const std::uint64_t present = simulation_.ticks();
                simulation_.restore(history_[present % history_.size()]).value();
                while (simulation_.ticks() <= present) {
                    play();
                }
            }
        });
    }

    std::uint64_t arrivals() const { return simulation_.counters().arrivals; }

private:
    void play() {
        simulation_.snapshot_into(history_[simulation_.ticks() % history_.size()]);
        step(simulation_);
    }

    wits::Simulation simulation_;
    std::array<wits::Snapshot, 8> history_;
};

} // namespace

std::optional<Measurement> measure_outlier() {
    Measurement worst;
    for (const OutlierCase& each : outlier_cases) {
        Meadow odd(each, true);
        Meadow plain(each, false);
        const Comparison times =
            compare(7, [&] { return odd.time_ticks(); }, [&] { return plain.time_ticks(); });
        worst.value = std::max(worst.value, times.ratio);
        worst.note += fmt::format("{}{} {} {:.2f}", worst.note.empty() ? "" : ", ", each.name,
                                  each.size, times.ratio);
    }
    return worst;
}

std::optional<Measurement> measure_rollback() {
    constexpr int frames = 120;
    RollbackGame large(4096);
    RollbackGame little(64);
    const Comparison times = compare(
        11, [&] { return large.time_frames(frames); }, [&] { return little.time_frames(frames); });
    expect(large.arrivals() > 0 && little.arrivals() > 0, "the guards go round");
    return Measurement{times.ratio,
                       fmt::format("{:.0f} us a frame, against {:.0f} us",
                                   times.ours * 1e6 / frames, times.baseline * 1e6 / frames)};
}

} // namespace bench
