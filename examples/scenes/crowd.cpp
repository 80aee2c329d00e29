// Thousands of walkers, each with senses, memory of places, motives and nested deciders. They go
// from one random goal to the next, and the host only moves their bodies.

#include "scenes/crowd.hpp"

#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>

#include <cmath>

namespace scenes {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr int usual_crowd = 10'000;
constexpr int cells_a_walker = 25;
constexpr int walkers_a_prop = 5;
constexpr float errand_range = 50;

/// A wall blocks sight as the line that it is, and feet in every cell that it crosses.
Grid floor_of(const Plaza& plaza) {
    Grid grid = Grid::build(plaza.side, plaza.side).value();
    for (const Plaza::Segment& wall : plaza.walls) {
        const glm::vec3 from(wall.from, 0);
        const glm::vec3 along(wall.to - wall.from, 0);
        constexpr int steps = 256;
        for (int step = 0; step <= steps; ++step) {
            const Cell cell =
                grid.cell_at(math::advance(from, along, static_cast<float>(step) / steps));
            if (grid.contains(cell)) {
                grid.set(cell, {.walkable = false}).value();
            }
        }
    }
    return grid;
}

/// A walkable point within range, or the center itself if a few tries find none.
glm::vec3 spot_near(const Grid& grid, glm::vec3 center, float range, Random& random) {
    for (int tries = 0; tries < 16; ++tries) {
        const glm::vec3 offset{random.uniform(-range, range), random.uniform(-range, range), 0};
        const Cell cell = grid.cell_at(center + offset);
        if (math::length(offset) <= range && grid.is_walkable(cell)) {
            return grid.center_of(cell);
        }
    }
    return center;
}

/// What it has on its mind while it walks.
AgentTask pastime() {
    const auto indulge = [](const char* motive) {
        const auto relieve = [tag = Tag(motive)](AgentContext& self) {
            self.mind().change(tag, -0.3F);
        };
        return bt::sequence(bt::wait(2), action("relieve", relieve));
    };
    return utility::choose(
        utility::option("watch people", indulge("loneliness"))
            .consider(inputs::motive("loneliness"))
            .consider(inputs::count_in_sight(), Curve::linear().over(0, 8))
            .hold_score(),
        utility::option("snack", indulge("hunger")).consider(inputs::motive("hunger")).hold_score(),
        utility::option("daydream", indulge("boredom"))
            .consider(inputs::motive("boredom"))
            .hold_score(),
        utility::option("nothing", bt::wait(1)).weight(0.2F));
}

AgentTask temper() {
    const auto turn_to_sound = [](AgentContext& self) {
        if (const HeardSound* sound = self.latest_sound()) {
            self.face(sound->position - self.body().position);
        }
    };
    const auto shrug = [](AgentContext& self) { self.mark_investigated(); };
    const auto shout_now_and_then = [](AgentContext& self, Step& step) {
        if (step.random().chance(step.dt() / 100)) {
            self.emit_sound({"shout"});
            self.emit({"shout", self.id(), self.body().position});
        }
    };
    const auto calm = fsm::state("calm").run(bt::repeat(pastime())).when(heard(), "startled");
    const auto startled = fsm::state("startled")
                              .on_enter(emit("startled"))
                              .on_update(action("turn", turn_to_sound))
                              .on_exit(action("shrug", shrug))
                              .after(1, "calm");
    return fsm::machine(
        fsm::state("temper", calm, startled).on_update(action("shout", shout_now_and_then)));
}

/// Every capacity is the default.
ArchetypeBuilder describe_walker(const std::shared_ptr<const Grid>& map) {
    BlackboardLayout layout;
    const auto goal = layout.add<glm::vec3>("goal");
    const auto choose_goal = [=](AgentContext& self, Step& step) {
        self.set(goal, spot_near(*map, self.body().position, errand_range, step.random()));
    };
    const auto errand = bt::sequence(action("choose goal", choose_goal), move_to(goal));
    const auto rising = [](const char* name, float drift) {
        return Motive{.name = name, .drift = drift, .toward = 1, .variation = 0.3F};
    };
    return ArchetypeBuilder("walker")
        .sight({.range = 20, .field_of_view = degrees(120), .interval = 0.1F})
        .hearing({.radius = 10})
        .probes({.radius = 8, .remembers = {"prop"}})
        .motives({rising("hunger", 0.02F), rising("loneliness", 0.05F), rising("boredom", 0.03F)})
        .movement({.speed = 3})
        .avoidance()
        .blackboard(layout)
        .behavior(bt::parallel(bt::repeat(bt::retry(errand)), temper()))
        .decision_interval(0.1F);
}

/// Cuts the capacities to what the demo needs. It has no props, so the probes hold other walkers.
void trim_capacities(ArchetypeBuilder& walker) {
    walker.memory({.tracks = 16, .sounds = 1})
        .probes({.radius = 8,
                 .remembers = {"walker"},
                 .probes = 8,
                 .objects = 1,
                 .changes = 1,
                 .views = 1,
                 .compares_sound = false})
        .movement({.speed = 3, .max_waypoints = 8})
        .capacities({.events = 2, .requests = 1});
}

/// On a map it keeps its usual density.
std::size_t walkers_for(const Options& options) {
    if (options.agents || options.map == nullptr) {
        return static_cast<std::size_t>(options.agents.value_or(usual_crowd));
    }
    const int cells = options.map->width() * options.map->height();
    return static_cast<std::size_t>(std::clamp(cells / cells_a_walker, 1, usual_crowd));
}

/// The demo trims its capacities to the scene. The benchmarks measure the defaults.
enum class Tuning : std::uint8_t { trimmed, defaults };

class CrowdScene final : public Scene {
public:
    explicit CrowdScene(const Options& options) : Scene(options) {}

    Result<void> populate(const Options& options, Tuning tuning) {
        const std::size_t count = walkers_for(options);
        const Plaza plaza = make_plaza(count, options.seed);
        const auto map =
            std::make_shared<const Grid>(options.map != nullptr ? *options.map : floor_of(plaza));
        simulation().world().set_grid(*map);
        if (options.map == nullptr) {
            add_walls(plaza);
        }

        Random random(options.seed, 1);
        const std::vector<Cell> area = options.map != nullptr
                                           ? Places(*map).anywhere(cells_a_walker * count, random)
                                           : std::vector<Cell>();
        if (options.map != nullptr && area.empty()) {
            return Error(ErrorCode::invalid_value, "the map has no walkable cell");
        }
        ArchetypeBuilder described = describe_walker(map);
        if (tuning == Tuning::trimmed) {
            trim_capacities(described);
        }
        const Archetype walker = described.build().value();
        const std::size_t props = tuning == Tuning::trimmed ? 0 : count / walkers_a_prop;
        simulation().reserve(count + props);
        for (const Plaza::Person& person : plaza.people) {
            glm::vec3 position =
                area.empty() ? glm::vec3(person.position, 0) : map->center_of(pick(area, random));
            if (!map->is_walkable(map->cell_at(position))) {
                position = spot_near(*map, position, 3, random);
            }
            const Entity body{.position = position,
                              .facing = {person.facing, 0},
                              .radius = 0.4F,
                              .tags = {"walker"}};
            simulation().spawn(walker, body).value();
        }
        add_props(*map, props, random);
        return {};
    }

    void respond() override { move_bodies(simulation()); }

    void fields(Archive& /*archive*/) override {}

    std::span<const Beat> beats() const override {
        static constexpr std::array beats{
            Beat{"arrived", "reaches a goal, and picks the next"},
            Beat{"startled", "hears a shout, and turns to look"},
            Beat{"shout", "shouts"},
            Beat{"unreachable", "finds no way to a goal"},
        };
        return beats;
    }

    std::string name_of(const Agent& agent) const override {
        return fmt::format("walker {}", agent.id().index + 1);
    }

    std::string epilogue() const override {
        const Counters done = simulation().counters();
        return fmt::format("{} sightings, {} rays, {} decisions, {} paths and {} arrivals\n",
                           done.sightings, done.rays, done.decisions, done.paths, done.arrivals);
    }

    Color color_of(const Agent& /*agent*/) const override { return palette::blue; }

private:
    void add_props(const Grid& map, std::size_t count, Random& random) {
        const auto any_below = [&](int limit) {
            return static_cast<int>(random.below(static_cast<std::uint32_t>(limit)));
        };
        for (std::size_t i = 0; i < count; ++i) {
            const Cell cell{any_below(map.width()), any_below(map.height())};
            const glm::vec3 position = spot_near(map, map.center_of(cell), 3, random);
            simulation()
                .world()
                .add({.position = position, .radius = 0.3F, .tags = {"prop"}})
                .value();
        }
    }

    void add_walls(const Plaza& plaza) {
        std::vector<Wall> walls;
        walls.reserve(plaza.walls.size());
        for (const Plaza::Segment& wall : plaza.walls) {
            walls.push_back({{wall.from, 0}, {wall.to, 0}});
        }
        simulation().world().set_walls(walls).value();
    }
};

Result<std::unique_ptr<Scene>> create_tuned_crowd(const Options& options, Tuning tuning) {
    auto scene = std::make_unique<CrowdScene>(options);
    if (auto ready = scene->populate(options, tuning); !ready) {
        return ready.error();
    }
    return std::unique_ptr<Scene>(std::move(scene));
}

} // namespace

Plaza make_plaza(std::size_t people, std::uint64_t seed) {
    Plaza plaza;
    plaza.side = std::max(static_cast<int>(5 * std::sqrt(static_cast<double>(people))), 20);
    Random random(seed);
    const auto point = [&] {
        const auto side = static_cast<float>(plaza.side);
        return glm::vec3{random.uniform(0, side), random.uniform(0, side), 0};
    };
    const auto direction = [&] { return from_heading(random.uniform(0, 2 * math::pi), UpAxis::z); };
    plaza.people.reserve(people);
    for (std::size_t i = 0; i < people; ++i) {
        plaza.people.push_back({point(), direction()});
    }
    plaza.walls.reserve(people / 5);
    for (std::size_t i = 0; i < people / 5; ++i) {
        const glm::vec3 start = point();
        const glm::vec3 along = direction();
        plaza.walls.push_back({start, math::advance(start, along, random.uniform(2, 10))});
    }
    return plaza;
}

Result<std::unique_ptr<Scene>> create_crowd(const Options& options) {
    return create_tuned_crowd(options, Tuning::trimmed);
}

Result<std::unique_ptr<Scene>> create_default_crowd(const Options& options) {
    return create_tuned_crowd(options, Tuning::defaults);
}

} // namespace scenes
