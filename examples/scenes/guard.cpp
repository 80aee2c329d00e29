// Guards and intruders on any map. Nothing here is scripted: both sides are agents, and the host
// only moves their bodies, sounds the intruders' footsteps and throws out those who are caught.

#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/io/moving_ai.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace scenes {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr std::string_view manor = R"(type octile
height 25
width 44
map
@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
@.........@............@.........@.........@
@.........@............@.........@.........@
@..@@.....@...@....@...@...@@@.......@@@...@
@..@@................................@.....@
@................................@...@.....@
@.........@...@....@...@.........@.........@
@.........@............@.........@.........@
@@@@..@@@@@@@@@@..@@@@@@@@@..@@@@@@@@@..@@@@
@..........................................@
@..........................................@
@@@@@@..@@@@....T..........T....@@@..@@@@@@@
@..........@......WWWWWWWW......@..........@
@..........@.....WWWWWWWWWW.....@..........@
@...@@@..........WWWWWWWWWW.........@..@...@
@.....@...........WWWWWWWW.................@
@.....@....@....T..........T....@..........@
@..........@....................@...@..@...@
@@@..@@@@@@@@@@@@@@@@..@@@@@@@@@@..........@
@........@......................@@@@@..@@@@@
@........@....@@..........@@....@..........@
@.............@@..........@@...............@
@..........................................@
@........@......................@..........@
@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
)";

constexpr int default_guards = 3;
constexpr int guards_per_intruder = 6;
constexpr std::size_t cells_per_guard = 300;
constexpr float body_radius = 0.35F;
constexpr float stride = 1.6F; ///< The distance between two footsteps.

using Spots = std::vector<glm::vec3>;

Result<Archetype> make_guard(const BlackboardLayout& layout, Key<Route> route) {
    const auto arrest = action("arrest", [](AgentContext& self) {
        const Track* intruder = self.nearest_visible("intruder");
        self.emit({"caught", intruder->id, intruder->entity.position});
        self.mark_searched(intruder->id);
    });
    const auto pursue =
        bt::sequence(emit("chase"), chase("intruder", {.pace = 1.8F, .reach = 0.7F}), arrest);
    const auto search =
        bt::sequence(lost("intruder"), emit("search"), search_for("intruder", {.pace = 1.6F}));
    const auto listen =
        bt::sequence(heard("noise"), emit("investigate"), investigate("noise", {.pace = 1.3F}));
    const auto rounds = bt::sequence(emit("patrol"), patrol(route, {.pause = 1}));

    return ArchetypeBuilder("guard")
        .sight(
            {.range = 8, .field_of_view = degrees(100), .notices = {"intruder"}, .interval = 0.1F})
        .hearing({.radius = 9})
        .memory({.tracks = 4, .sounds = 4, .sound_duration = 3})
        .movement({.speed = 2})
        .blackboard(layout)
        .behavior(bt::reactive_selector(bt::reactive_sequence(sees("intruder"), pursue), search,
                                        listen, rounds))
        .decision_interval(0.1F)
        .build();
}

/// The spot that is most nearly straight away from the threat, and neither close by nor far off.
glm::vec3 best_hideout(const Spots& spots, glm::vec3 position, glm::vec3 threat) {
    const glm::vec3 away = math::direction_of(position - threat);
    const auto drawback = [&](glm::vec3 spot) {
        const float detour = std::abs(math::distance(position, spot) - 18) / 16;
        return math::unfused(detour) - math::dot(math::direction_of(spot - position), away);
    };
    return *std::min_element(spots.begin(), spots.end(),
                             [&](glm::vec3 a, glm::vec3 b) { return drawback(a) < drawback(b); });
}

/// An intruder has cased the place, and so knows its spots. It does not know where the guards are.
Result<Archetype> make_intruder(const std::shared_ptr<const Spots>& spots) {
    BlackboardLayout layout;
    const auto goal = layout.add<glm::vec3>("goal");

    const auto choose_hideout = action("choose_hideout", [=](AgentContext& self) {
        const glm::vec3 threat = self.nearest_visible("guard")->entity.position;
        self.set(goal, best_hideout(*spots, self.body().position, threat));
    });
    const auto choose_loot = action("choose_loot", [=](AgentContext& self, Step& step) {
        const glm::vec3 here = self.body().position;
        const glm::vec3 one = pick(*spots, step.random());
        const glm::vec3 other = pick(*spots, step.random());
        self.set(goal, math::distance(here, one) < math::distance(here, other) ? one : other);
    });
    const auto break_lock =
        action("break_lock", [](AgentContext& self) { self.make_sound({"noise"}, 2); });

    const auto lie_low = bt::race(bt::wait(6), bt::retry(sees("guard")));
    const auto flee = bt::sequence(sees("guard"), choose_hideout, emit("flee"),
                                   move_to(goal, {.pace = 2.6F}), lie_low);
    const auto burgle = bt::sequence(choose_loot, emit("sneak"), move_to(goal), break_lock,
                                     bt::wait(4), emit("steal"));

    return ArchetypeBuilder("intruder")
        .sight({.range = 6, .field_of_view = degrees(360), .notices = {"guard"}, .interval = 0.2F})
        .memory({.tracks = 4})
        .movement({.speed = 2})
        .blackboard(layout)
        .behavior(bt::reactive_selector(flee, burgle))
        .decision_interval(0.2F)
        .build();
}

class GuardScene final : public Scene {
public:
    explicit GuardScene(const Options& options) : Scene(options), random_(options.seed) {}

    Result<void> populate(const Grid& map, int guard_count) {
        simulation().world().set_grid(map);
        Places places(map);
        const auto wanted =
            static_cast<std::size_t>(std::max(guard_count, default_guards)) * cells_per_guard;
        const std::vector<Cell> area = places.anywhere(wanted, random_);
        if (area.empty()) {
            return Error(ErrorCode::invalid_value, "the map has no walkable cell");
        }
        spawn_guards(guard_count, places, area);
        const int most_with_room = std::min(guard_count, static_cast<int>(area.size() / 50));
        spawn_intruders(1 + most_with_room / guards_per_intruder, area);
        return {};
    }

    void respond() override {
        move_bodies(simulation());
        for (Walker& intruder : intruders_) {
            sound_footsteps(intruder);
        }
        for (const Agent agent : simulation().agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("caught")) {
                    throw_out(event.subject);
                }
            }
        }
    }

    void fields(Archive& archive) override { archive(random_, intruders_); }

    std::span<const Beat> beats() const override {
        static constexpr std::array beats{
            Beat{"sneak", "sneaks to a chest", "intruder sneaks", palette::ink.with_alpha(70)},
            Beat{"steal", "empties a chest"},
            Beat{"flee", "sees a guard and runs", "intruder flees", palette::green},
            Beat{"patrol", "takes up the patrol", "patrol", palette::sky},
            Beat{"investigate", "hears a noise and goes to look", "investigate", palette::orange},
            Beat{"chase", "sees the intruder and gives chase", "chase", palette::red},
            Beat{"search", "loses sight and searches where it last saw the intruder", "search",
                 palette::purple},
            Beat{"caught", "catches the intruder"},
        };
        return beats;
    }

    std::string name_of(Agent agent) const override {
        const Entity* body = simulation().world().find(agent.entity());
        return agent.archetype()->name() + " " + std::to_string(body->host_id);
    }

    Color color_of(Agent agent) const override {
        return agent.archetype()->name() == "guard" ? palette::blue : palette::ink;
    }

private:
    struct Walker {
        EntityId id;
        glm::vec3 last_footstep{0};
        void fields(Archive& archive) { archive(id, last_footstep); }
    };

    const Grid& grid() const { return simulation().world().grid(); }

    Agent spawn(const Archetype& kind, glm::vec3 position, int number) {
        const Entity body{.position = position,
                          .radius = body_radius,
                          .tags = {kind.name()},
                          .host_id = static_cast<std::uint64_t>(number)};
        return simulation().spawn(kind, body).value();
    }

    void spawn_guards(int count, Places& places, const std::vector<Cell>& area) {
        BlackboardLayout layout;
        const auto route_key = layout.add<Route>("route");
        const Archetype guard = make_guard(layout, route_key).value();
        for (int number = 1; number <= count; ++number) {
            const std::vector<Cell> beat = places.around(pick(area, random_), cells_per_guard);
            Route route;
            for (int i = 0; i < 4; ++i) {
                route.add(grid().center_of(pick(beat, random_)));
            }
            spawn(guard, route.points().back(), number).set(route_key, route);
        }
    }

    void spawn_intruders(int count, const std::vector<Cell>& area) {
        auto spots = std::make_shared<Spots>();
        for (int i = 0; i < 20 * count; ++i) {
            spots->push_back(grid().center_of(pick(area, random_)));
        }
        spots_ = spots;
        const Archetype intruder = make_intruder(spots_).value();
        simulation().publish(0); // So that quiet_spot() finds the guards.
        for (int number = 1; number <= count; ++number) {
            const glm::vec3 entrance = quiet_spot();
            intruders_.push_back({spawn(intruder, entrance, number).entity(), entrance});
        }
    }

    /// A spot with no guard near it, if a few tries find one.
    glm::vec3 quiet_spot() {
        World& world = simulation().world();
        glm::vec3 spot(0);
        bool is_watched = true;
        for (int tries = 0; tries < 8 && is_watched; ++tries) {
            spot = pick(*spots_, random_);
            is_watched = false;
            world.view().for_each_within(spot, 12, [&](EntityId /*id*/, const Entity& entity) {
                is_watched = is_watched || entity.tags.contains("guard");
            });
        }
        return spot;
    }

    void sound_footsteps(Walker& intruder) {
        const glm::vec3 position = simulation().world().find(intruder.id)->position;
        if (math::distance(position, intruder.last_footstep) >= stride) {
            intruder.last_footstep = position;
            simulation().world().emit({position, {"noise"}, 0.7F, intruder.id});
        }
    }

    void throw_out(EntityId intruder) {
        simulation().world().move(intruder, quiet_spot());
        simulation().find(intruder).stop();
    }

    Random random_;
    std::vector<Walker> intruders_;
    std::shared_ptr<const Spots> spots_;
};

} // namespace

Result<std::unique_ptr<Scene>> create_guard(const Options& options) {
    auto scene = std::make_unique<GuardScene>(options);
    const int guards = options.agents.value_or(default_guards);
    const auto ready = options.map != nullptr ? scene->populate(*options.map, guards)
                                              : scene->populate(parse_map(manor).value(), guards);
    if (!ready) {
        return ready.error();
    }
    return std::unique_ptr<Scene>(std::move(scene));
}

} // namespace scenes
