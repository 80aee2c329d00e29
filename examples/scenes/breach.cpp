// A squad and an intruder with guns, in a house of two storeys. The tactics are all in the
// characters' files. The host moves bodies, opens doors, carries out shots, and replaces whoever
// falls.

#include "scenes/breach_house.hpp"
#include "scenes/gunfight.hpp"
#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace scenes {
namespace {

using namespace wits;

constexpr std::uint32_t soldiers = 1;
constexpr std::uint32_t intruders = 2;
constexpr float intruder_health = 4 * Gunfight::full_health; ///< It wears armor.

/// The places of the story.
struct BreachPlaces {
    std::vector<glm::vec3> gate{};   ///< Where the soldiers come in.
    std::vector<glm::vec3> route{};  ///< Of their patrol.
    std::vector<glm::vec3> rooms{};  ///< Each has a safe.
    std::vector<glm::vec3> starts{}; ///< The rooms that cannot be seen into from the gate.
    std::vector<Link> ladders{};
};

BreachPlaces places_in_house() {
    BreachPlaces places{.route = {{3, 25.8F, 0}, {37.5F, 25.8F, 0}, {37.5F, 2.3F, 0}, {3, 2.3F, 0}},
                        .rooms = breach::rooms(),
                        .starts = breach::rooms(),
                        .ladders = breach::house().ladders};
    std::erase_if(places.starts, [](glm::vec3 room) { return room.x < 23; });
    for (int row = 0; row < 28; ++row) {
        const float y = 1.5F + 0.9F * static_cast<float>(row);
        places.gate.insert(places.gate.end(), {{1.2F, y, 0}, {2.4F, y, 0}});
    }
    return places;
}

/// The gate is at one end of a stretch of floor, and the safes are in its far half.
Result<BreachPlaces> places_on_map(const Grid& map, Random random) {
    Places finder(map);
    const std::vector<Cell> stretch = finder.anywhere(900, random);
    if (stretch.empty()) {
        return Error(ErrorCode::invalid_value, "the map has no walkable cell");
    }
    const std::vector<Cell> area = finder.around(stretch.back(), 900);
    const std::vector<Cell> far_half(area.begin() + std::ssize(area) / 2, area.end());
    BreachPlaces places;
    for (std::size_t i = 0; i < 56; ++i) {
        places.gate.push_back(map.center_of(area[i % area.size()]));
    }
    for (int i = 0; i < 6; ++i) {
        places.route.push_back(map.center_of(pick(area, random)));
        places.rooms.push_back(map.center_of(pick(far_half, random)));
    }
    places.starts = places.rooms;
    return places;
}

class BreachScene final : public Scene {
public:
    BreachScene(const Options& options, std::shared_ptr<Building> building, BreachPlaces places)
        : Scene(options), building_(std::move(building)), gunfight_(*building_, options.seed),
          random_(options.seed), places_(std::move(places)) {}

    Result<void> populate(const Options& options) {
        World& world = simulation().world();
        if (options.map != nullptr) {
            world.set_grid(*options.map);
        }
        const Result<void> furnished = building_->furnish(world);
        const Result<Archetype> soldier = furnished ? cast().load("soldier") : furnished.error();
        const Result<Archetype> intruder = soldier ? cast().load("gunman") : soldier;
        const Result<Key<Route>> route_key =
            intruder ? soldier->blackboard().find<Route>("route") : intruder.error();
        if (!route_key) {
            return route_key.error();
        }
        world.set_attitude(soldiers, intruders, Attitude::hostile).value();
        std::vector<MarkedSpot> safes;
        safes.reserve(places_.rooms.size());
        for (const glm::vec3 room : places_.rooms) {
            safes.push_back({room, {"safe"}});
        }
        world.set_spots(safes).value();

        const Entity body =
            Gunfight::body_at(pick(places_.starts, random_), intruders, "intruder", 100);
        gunfight_.add(simulation().spawn(*intruder, body).value().id(), intruder_health);
        Route route;
        for (const glm::vec3 corner : places_.route) {
            route.add(corner);
        }
        for (int i = 0; i < options.agents.value_or(4); ++i) {
            const glm::vec3 start = place_at_gate(static_cast<std::size_t>(i));
            const Agent agent =
                simulation()
                    .spawn(*soldier, Gunfight::body_at(start, soldiers, "soldier", i + 1))
                    .value();
            agent.set(*route_key, route);
            gunfight_.add(agent.id());
        }
        return {};
    }

    void respond() override {
        gunfight_.play(simulation());
        for (std::size_t i = 0; i < gunfight_.fighters().size(); ++i) {
            Gunfight::Fighter& fighter = gunfight_.fighters()[i];
            if (fighter.health <= 0) {
                replace(fighter, i);
            } else if (i > 0) {
                simulation().find(fighter.id).join_squad({});
            }
        }
    }

    void fields(Archive& archive) override {
        archive(*building_, gunfight_, random_, player_, falls_, is_crouching_);
    }

    const MeshLevel* mesh_level() const override { return building_->level(); }
    bool tells_of_everyone() const override { return true; }
    bool shows_senses() const override { return false; }

    std::string_view how_to_play() const override {
        return "Be the intruder: walk with WASD or the arrows, click to shoot, and press E to duck "
               "or stand up, or to climb the ladder.";
    }

    void play(const Controls& controls) override {
        Gunfight::Fighter& own = gunfight_.fighters().front();
        if (!player_.id() && controls.walk == glm::vec3(0) && !controls.takes) {
            return;
        }
        if (!player_.id()) {
            player_.take_over(simulation(), own.id);
            own.id = player_.id();
        }
        World& world = simulation().world();
        if (controls.takes && !climb_ladder()) {
            is_crouching_ = !is_crouching_;
        }
        world.set_height(own.id, (is_crouching_ ? 0.55F : 1) * MeshLevel::body_height);
        walk_round_crates(controls.walk * (is_crouching_ ? 1.5F : 4));
        if (controls.click && simulation().now() - own.fired_at > 0.2) {
            gunfight_.fire(simulation(), own, aim_at(*controls.click));
        }
    }

    EntityId player() const override { return player_.id(); }

    std::string progress_of_play() const override {
        return !player_.id() ? ""
                             : fmt::format("Health: {:.0f}. {}",
                                           gunfight_.fighters().front().health, epilogue());
    }

    std::string epilogue() const override {
        return fmt::format("Soldiers down: {}. Intruders down: {}.", falls_[1], falls_[0]);
    }

    void draw_props(DebugDraw& draw) const override {
        building_->draw(draw);
        gunfight_.draw(simulation().world(), draw);
        player_.draw(simulation().world(), draw, palette::ink);
    }

    std::string_view name_of_thing(EntityId id) const override {
        return id == player_.id() ? "you" : "";
    }

    std::span<const Beat> beats() const override {
        static constexpr Color gray = palette::ink.with_alpha(70);
        static constexpr std::array beats{
            Beat{"burgle", "", "intruder", gray},
            Beat{"shoot_lock", "shoots the lock off a safe"},
            Beat{"resist", "fights from cover", "intruder", gray},
            Beat{"escape", "slips away and hides", "intruder", gray},
            Beat{"patrol", "patrols in formation", "patrol", palette::sky},
            Beat{"advance", "moves in on the noise", "advance", palette::orange},
            Beat{"search", "searches room by room", "search", palette::purple},
            Beat{"cover", "takes cover", "cover", palette::blue},
            Beat{"flank", "goes round the flank", "flank", palette::red},
            Beat{"promoted", "takes the lead"},
        };
        return beats;
    }

    std::string name_of(const Agent& agent) const override {
        const Entity& body = *simulation().world().find(agent.id());
        return body.team == intruders ? "intruder" : fmt::format("soldier {}", body.host_id);
    }

    Color color_of(const Agent& agent) const override {
        return agent.archetype()->name() == "soldier" ? palette::blue : palette::ink;
    }

private:
    glm::vec3 place_at_gate(std::size_t number) const {
        return places_.gate[number % places_.gate.size()];
    }

    /// Another takes the fallen one's place: a soldier at the gate, or an intruder in the room that
    /// is farthest from the soldiers. A soldier is out of the squad for a tick, so it loses the
    /// lead.
    void replace(Gunfight::Fighter& fighter, std::size_t number) {
        const auto distance_to_soldiers = [&](glm::vec3 room) {
            float least = math::largest_input;
            for (const Gunfight::Fighter& other : gunfight_.fighters().subspan(1)) {
                least = std::min(
                    least, math::distance(simulation().world().find(other.id)->position, room));
            }
            return least;
        };
        const glm::vec3 quiet_room = *std::max_element(
            places_.rooms.begin(), places_.rooms.end(), [&](glm::vec3 a, glm::vec3 b) {
                return distance_to_soldiers(a) < distance_to_soldiers(b);
            });
        simulation().world().move(fighter.id, number == 0 ? quiet_room : place_at_gate(number - 1));
        fighter.health = number == 0 ? intruder_health : Gunfight::full_health;
        ++falls_[number == 0 ? 0 : 1];
        simulation().find(fighter.id).stop();
        simulation().find(fighter.id).leave_squad();
    }

    /// The navmesh alone knows nothing of the crates.
    void walk_round_crates(glm::vec3 velocity) {
        World& world = simulation().world();
        const glm::vec3 knees = player_.position(world) + glm::vec3(0, 0, 0.5F);
        for (int axis = 0; axis < 2; ++axis) {
            glm::vec3 ahead = knees;
            ahead[axis] += velocity[axis] > 0 ? 0.3F : -0.3F;
            velocity[axis] = building_->blocks(knees, ahead) ? 0 : velocity[axis];
        }
        player_.walk(world, velocity, dt);
    }

    bool climb_ladder() {
        const glm::vec3 here = player_.position(simulation().world());
        for (const Link& ladder : places_.ladders) {
            for (const auto& [from, to] :
                 {std::pair(ladder.from, ladder.to), {ladder.to, ladder.from}}) {
                if (math::distance(here, from) < 1) {
                    return static_cast<bool>(simulation().world().move(player_.id(), to));
                }
            }
        }
        return false;
    }

    /// A click has no height, so it means the soldier there, or else the player's own floor.
    glm::vec3 aim_at(glm::vec3 click) const {
        for (const Gunfight::Fighter& soldier : gunfight_.fighters().subspan(1)) {
            const glm::vec3 position = simulation().world().find(soldier.id)->position;
            if (math::length(flatten(position - click, UpAxis::z)) < 1) {
                return position;
            }
        }
        return {click.x, click.y, player_.position(simulation().world()).z};
    }

    std::shared_ptr<Building> building_;
    Gunfight gunfight_; ///< Its first fighter is the intruder.
    Random random_;
    BreachPlaces places_;
    Player player_;
    std::array<int, 2> falls_{}; ///< Of intruders, and of soldiers.
    bool is_crouching_ = false;
};

} // namespace

Result<std::unique_ptr<Scene>> create_breach(const Options& options) {
    const bool is_on_map = options.map != nullptr;
    const Result<BreachPlaces> places =
        is_on_map ? places_on_map(*options.map, Random(options.seed)) : places_in_house();
    const Result<std::shared_ptr<Building>> building =
        is_on_map ? std::make_shared<Building>() : Building::build(breach::house());
    if (!places || !building) {
        return places ? building.error() : places.error();
    }
    Options hosted = options;
    hosted.host = Building::added_to(options.host, *building);
    auto scene = std::make_unique<BreachScene>(hosted, *building, *places);
    if (auto ready = scene->populate(hosted); !ready) {
        return ready.error();
    }
    return std::unique_ptr<Scene>(std::move(scene));
}

} // namespace scenes
