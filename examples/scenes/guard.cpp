// Guards and intruders on any grid or navmesh. Nothing here is scripted: both sides are agents, and
// the host only moves their bodies, sounds the intruders' footsteps and throws out those who are
// caught.

#include "scenes/guard.hpp"

#include "scenes/guard_ground.hpp"
#include "scenes/mesh_level.hpp"
#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/io/moving_ai.hpp>

#include <fmt/format.h>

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

std::vector<Decor> manor_decor() {
    return {
        {Decor::Kind::floor, {1, 1}, {9, 7}, paint::boards, "library"},
        {Decor::Kind::floor, {11, 1}, {22, 7}, paint::carpet, "ballroom"},
        {Decor::Kind::floor, {24, 1}, {32, 7}, paint::boards, "dining room"},
        {Decor::Kind::floor, {34, 1}, {42, 7}, paint::carpet, "study"},
        {Decor::Kind::floor, {1, 12}, {10, 17}, paint::stone, "kitchen"},
        {Decor::Kind::floor, {12, 11}, {31, 17}, paint::grass, "garden"},
        {Decor::Kind::floor, {33, 12}, {42, 18}, paint::boards, "gallery"},
        {Decor::Kind::floor, {1, 19}, {8, 23}, paint::stone, "cellar"},
        {Decor::Kind::floor, {10, 19}, {31, 23}, paint::carpet, "great hall"},
        {Decor::Kind::floor, {33, 20}, {42, 23}, paint::stone, "stable"},
        {Decor::Kind::tree, {16, 11}, {16, 11}, paint::hedge},
        {Decor::Kind::tree, {27, 11}, {27, 11}, paint::hedge},
        {Decor::Kind::tree, {16, 16}, {16, 16}, paint::hedge},
        {Decor::Kind::tree, {27, 16}, {27, 16}, paint::hedge},
    };
}

constexpr std::size_t chest_count = 20; ///< The first spots have one each.
constexpr int default_guards = 3;
constexpr int guards_per_intruder = 6;
constexpr float body_radius = 0.35F; ///< On a grid.
constexpr float stride = 1.6F;       ///< The distance between two footsteps.

class GuardScene final : public Scene {
public:
    explicit GuardScene(const Options& options)
        : Scene(options), mesh_(options.mesh), random_(options.seed) {}

    Result<void> populate(const Options& options) {
        const int guard_count = options.agents.value_or(default_guards);
        Result<guard::Ground> ground = set_level(options, std::max(guard_count, default_guards));
        if (!ground) {
            return ground.error();
        }
        guard::add_words(cast().registry, spots_);
        const std::string variant = mesh_ != nullptr ? "_3d" : "";
        const Result<Archetype> guard = cast().load("guard", variant);
        const Result<Archetype> intruder = guard ? cast().load("intruder", variant) : guard;
        const Result<Key<Route>> route =
            intruder ? guard->blackboard().find<Route>("route") : intruder.error();
        if (!route) {
            return route.error();
        }
        spawn_guards(*guard, *route, guard_count, *ground);
        const int most_with_room =
            std::min(guard_count, static_cast<int>(ground->spots.size() / 50));
        spawn_intruders(*intruder, 1 + most_with_room / guards_per_intruder, ground->spots);
        return {};
    }

    void respond() override {
        move_bodies(simulation());
        for (Walker& intruder : intruders_) {
            sound_footsteps(intruder);
        }
        for (const Agent& agent : simulation().agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("caught")) {
                    throw_out(event.subject);
                }
            }
        }
    }

    void fields(Archive& archive) override {
        archive(random_, intruders_, player_, emptied_, times_caught_);
    }

    const MeshLevel* mesh_level() const override { return mesh_; }

    std::string_view how_to_play() const override {
        return "Be the intruder: walk with WASD or the arrows, empty a chest with E, and click to "
               "throw a noise. Your steps can be heard.";
    }

    void play(const Controls& controls) override {
        if (!player_.id() && controls.walk == glm::vec3(0) && !controls.takes) {
            return;
        }
        if (!player_.id()) {
            player_.take_over(simulation(), intruders_.front().id);
            intruders_.front().id = player_.id();
        }
        World& world = simulation().world();
        player_.walk(world, controls.walk * 4.0F, dt);
        if (controls.click) {
            player_.throw_noise(world, *controls.click);
        }
        for (std::size_t chest = 0; chest < chest_count && controls.takes; ++chest) {
            if (!emptied_[chest] &&
                math::distance((*spots_)[chest], player_.position(world)) < 1.2F) {
                emptied_[chest] = true;
                world.emit_sound({(*spots_)[chest], {"noise"}, 2, player_.id()});
            }
        }
    }

    EntityId player() const override { return player_.id(); }

    std::string progress_of_play() const override {
        return !player_.id() ? ""
                             : fmt::format("Chests emptied: {} of {}. Times caught: {}.",
                                           std::count(emptied_.begin(), emptied_.end(), true),
                                           chest_count, times_caught_);
    }

    void draw_props(DebugDraw& draw) const override {
        for (std::size_t chest = 0; chest < chest_count; ++chest) {
            const glm::vec3 at = (*spots_)[chest];
            draw.polygon(std::array{at + glm::vec3(-0.3F, -0.2F, 0), at + glm::vec3(0.3F, -0.2F, 0),
                                    at + glm::vec3(0.3F, 0.2F, 0), at + glm::vec3(-0.3F, 0.2F, 0)},
                         paint::timber.with_alpha(emptied_[chest] ? 50 : 200));
        }
        draw.text(spots_->front(), "a chest", palette::wall.with_alpha(170));
        player_.draw(simulation().world(), draw, palette::ink);
    }

    std::string_view name_of_thing(EntityId id) const override {
        return id == player_.id() ? "you" : "";
    }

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

    std::string name_of(const Agent& agent) const override {
        const Entity* body = simulation().world().find(agent.id());
        return agent.archetype()->name() + " " + std::to_string(body->host_id);
    }

    Color color_of(const Agent& agent) const override {
        return agent.archetype()->name() == "guard" ? palette::blue : palette::ink;
    }

private:
    struct Walker {
        EntityId id;
        glm::vec3 last_footstep{0};
        void fields(Archive& archive) { archive(id, last_footstep); }
    };

    Result<guard::Ground> set_level(const Options& options, int guard_count) {
        World& world = simulation().world();
        if (mesh_ != nullptr) {
            const Result<void> added = mesh_->add_markers(world);
            if (!added) {
                return added.error();
            }
            return guard::ground_on_mesh(mesh_->spots, guard_count, random_);
        }
        decorate(manor_decor());
        world.set_grid(options.map != nullptr ? *options.map : parse_map(manor).value());
        return guard::ground_on_grid(world.grid(), guard_count, random_);
    }

    Agent spawn(const Archetype& kind, glm::vec3 position, int number) {
        const Entity body{.position = position,
                          .radius = mesh_ != nullptr ? mesh_->body_radius : body_radius,
                          .tags = {kind.name()},
                          .host_id = static_cast<std::uint64_t>(number),
                          .height = mesh_ != nullptr ? MeshLevel::body_height : 0};
        return simulation().spawn(kind, body).value();
    }

    void spawn_guards(const Archetype& guard, Key<Route> route_key, int count,
                      const guard::Ground& ground) {
        for (int number = 1; number <= count; ++number) {
            const guard::Spots beat = ground.beat_around(pick(ground.spots, random_));
            Route route;
            for (int i = 0; i < 4; ++i) {
                route.add(pick(beat, random_));
            }
            spawn(guard, route.points().back(), number).set(route_key, route);
        }
    }

    void spawn_intruders(const Archetype& intruder, int count, const guard::Spots& area) {
        for (int i = 0; i < 20 * count; ++i) {
            spots_->push_back(pick(area, random_));
        }
        simulation().publish(0); // So that quiet_spot() finds the guards.
        for (int number = 1; number <= count; ++number) {
            const glm::vec3 entrance = quiet_spot();
            intruders_.push_back({spawn(intruder, entrance, number).id(), entrance});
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
            simulation().world().emit_sound({position, {"noise"}, 0.7F, intruder.id});
        }
    }

    void throw_out(EntityId intruder) {
        simulation().world().move(intruder, quiet_spot());
        simulation().find(intruder).stop();
        times_caught_ += intruder == player_.id() ? 1 : 0;
    }

    const MeshLevel* mesh_; ///< Null on a grid.
    Random random_;
    std::vector<Walker> intruders_;
    Player player_;
    std::array<bool, chest_count> emptied_{};
    int times_caught_ = 0;
    std::shared_ptr<guard::Spots> spots_ = std::make_shared<guard::Spots>();
};

} // namespace

Result<std::unique_ptr<Scene>> create_guard(const Options& options) {
    Options hosted = options;
    hosted.host = options.mesh != nullptr ? options.mesh->added_to(options.host) : options.host;
    return populated<GuardScene>(hosted);
}

} // namespace scenes
