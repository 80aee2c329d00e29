// Guards and intruders on any map. Nothing here is scripted: both sides are agents, and the host
// only moves their bodies, sounds the intruders' footsteps and throws out those who are caught.

#include "scenes/guard.hpp"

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
        guard::add_words(cast().registry, spots_);
        const Result<Archetype> guard = cast().load("guard");
        const Result<Archetype> intruder = guard ? cast().load("intruder") : guard;
        const Result<Key<Route>> route =
            intruder ? guard->blackboard().find<Route>("route") : intruder.error();
        if (!route) {
            return route.error();
        }
        spawn_guards(*guard, *route, guard_count, places, area);
        const int most_with_room = std::min(guard_count, static_cast<int>(area.size() / 50));
        spawn_intruders(*intruder, 1 + most_with_room / guards_per_intruder, area);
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

    void spawn_guards(const Archetype& guard, Key<Route> route_key, int count, Places& places,
                      const std::vector<Cell>& area) {
        for (int number = 1; number <= count; ++number) {
            const std::vector<Cell> beat = places.around(pick(area, random_), cells_per_guard);
            Route route;
            for (int i = 0; i < 4; ++i) {
                route.add(grid().center_of(pick(beat, random_)));
            }
            spawn(guard, route.points().back(), number).set(route_key, route);
        }
    }

    void spawn_intruders(const Archetype& intruder, int count, const std::vector<Cell>& area) {
        for (int i = 0; i < 20 * count; ++i) {
            spots_->push_back(grid().center_of(pick(area, random_)));
        }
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
    std::shared_ptr<guard::Spots> spots_ = std::make_shared<guard::Spots>();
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
