#include "scenes/gunfight.hpp"

#include <wits/debug/draw.hpp>

#include <algorithm>
#include <array>

namespace scenes {
namespace {

using namespace wits;

// In ticks.
constexpr int aiming_time = 15;
constexpr int time_between_bullets = 9;
constexpr int burst_time = 48;
constexpr int bullets_a_burst = 3;

constexpr float bullet_damage = 15;
constexpr float longest_shot = 30;
constexpr float spread = 1; ///< A bullet can hit somebody this far from where it is aimed.

glm::vec3 raised(const Entity& body, float share) {
    return math::advance(body.position, {0, 0, body.height}, share);
}

bool is_moving(const Entity& body) { return math::length(body.velocity) > 0.8F; }

} // namespace

Entity Gunfight::body_at(glm::vec3 position, std::uint32_t team, Tag kind, int number) {
    return {.position = position,
            .radius = Building::body_radius,
            .tags = {kind},
            .team = team,
            .host_id = static_cast<std::uint64_t>(number),
            .height = MeshLevel::body_height};
}

void Gunfight::play(Simulation& simulation) {
    move_bodies(simulation);
    for (Fighter& fighter : fighters_) {
        if (const Entity* body = simulation.world().find(fighter.id)) {
            building_.open_doors_near(simulation.world(), body->position);
        }
        for (const ActionRequest& action : simulation.find(fighter.id).actions()) {
            if (action.stage != ActionStage::dropped) {
                carry_out(simulation, fighter, action);
            }
        }
    }
}

void Gunfight::carry_out(Simulation& simulation, Fighter& fighter, const ActionRequest& action) {
    fighter.ticks = std::exchange(fighter.action, action.id) == action.id ? fighter.ticks + 1 : 0;
    const int firing = fighter.ticks - aiming_time;
    if (firing >= 0 && firing % time_between_bullets == 0 &&
        firing / time_between_bullets < bullets_a_burst) {
        fire(simulation, fighter, action.position);
    }
    if (fighter.ticks >= burst_time || action.stage == ActionStage::stopping) {
        simulation.find(fighter.id).finish_action(action.id);
    }
}

float Gunfight::chance_to_hit(const Entity& shooter, const Entity& target, glm::vec3 muzzle) const {
    float showing = 0;
    for (const float share : {0.2F, 0.45F, 0.7F, 0.93F}) {
        showing += building_.blocks(muzzle, raised(target, share)) ? 0 : 0.25F;
    }
    const float nearness =
        std::max(1 - math::distance(shooter.position, target.position) / longest_shot, 0.0F);
    return 0.7F * showing * nearness * (is_moving(shooter) ? 0.5F : 1) *
           (is_moving(target) ? 0.75F : 1);
}

void Gunfight::fire(Simulation& simulation, Fighter& shooter, glm::vec3 aim) {
    World& world = simulation.world();
    const Entity body = *world.find(shooter.id);
    shooter.fired_from = raised(body, 0.93F);
    shooter.fired_to = aim + glm::vec3(0, 0, 0.9F);
    shooter.fired_at = simulation.now();
    world.emit_sound({body.position, {"gunshot"}, 3, shooter.id});
    for (Fighter& other : fighters_) {
        const Entity* target = world.find(other.id);
        if (target != nullptr && target->team != body.team &&
            math::distance(target->position, aim) <= spread &&
            random_.uniform() < chance_to_hit(body, *target, shooter.fired_from)) {
            other.health -= bullet_damage;
            simulation.find(other.id).damage(bullet_damage, shooter.id);
            return;
        }
    }
    building_.wear_down(world, shooter.fired_from, shooter.fired_to);
}

void Gunfight::draw(const World& world, DebugDraw& draw) const {
    for (const Fighter& fighter : fighters_) {
        if (fighter.fired_at >= 0 && world.view().now() - fighter.fired_at < 0.12) {
            draw.polyline(std::array{fighter.fired_from, fighter.fired_to}, palette::orange);
        }
    }
}

} // namespace scenes
