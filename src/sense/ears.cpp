#include "sense/ears.hpp"

#include <wits/sense/filter.hpp>

#include "sense/eye.hpp"
#include "sense/obstruction.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// No level is higher than this, however near its source is.
constexpr float loudest_level = 100;

/// It is 0 where it would be below 1.
float level_at_end_of(const SoundWay& way, float reach_in_the_open) {
    const float reach = reach_in_the_open * way.transmission;
    if (const bool carries = reach > 0 && way.length <= reach; !carries) {
        return 0;
    }
    return way.length * loudest_level > reach ? reach / way.length : loudest_level;
}

bool is_usable_way(const SoundWay& way) {
    return math::is_non_negative(way.length) && math::is_share(way.transmission) &&
           math::is_valid(way.heard_from) && math::is_non_negative(way.bend);
}

} // namespace

std::uint32_t team_of(const Sound& sound, const WorldView& view) {
    const Entity* maker = sound.team == 0 ? view.find(sound.maker) : nullptr;
    return maker != nullptr ? maker->team : sound.team;
}

Ears::Ears(const World& world, const Entity& body, const Hearing& hearing, glm::vec3 feet)
    : world_(world), body_(body), hearing_(hearing), feet_(feet),
      position_(lifted(feet, head_height(hearing.ear_height, body), world.settings().up)) {}

bool Ears::may_hear(const Sound& sound) const {
    return math::distance(position_, sound.position) <= reach_of(sound) &&
           (hearing_.notices.empty() ||
            is_noticed(hearing_.notices, sound.tags,
                       world_.attitude(body_.team, team_of(sound, world_.view()))));
}

bool Ears::needs_ray() const {
    return hearing_.muffling > 0 || inside(world_).host_sound_way() != nullptr;
}

/// Footsteps sound from the very floor, where a kerb or the ground itself would block a ray. So the
/// line ends at about knee height, unless that could lift it through a ceiling.
Ray Ears::line_to(glm::vec3 source, const Entity* maker) const {
    const UpAxis up = world_.settings().up;
    const float knee = std::max(height_of(position_ - feet_, up), 0.0F) / 4;
    float lift = std::clamp(height_of(position_ - source, up), knee / 5, knee);
    if (maker != nullptr) {
        const float to_its_knee = height_of(maker->position - source, up) + maker->height / 4;
        lift = std::max(lift, std::min(to_its_knee, maker->height / 4));
    }
    return {position_, lifted(source, lift, up), body_.host_id,
            maker != nullptr ? maker->host_id : 0};
}

SoundWay Ears::straight_way(glm::vec3 source, const Entity* maker, float reach,
                            std::size_t& rays) const {
    SoundWay way{.length = math::distance(position_, source), .heard_from = source};
    if (way.length > reach) {
        return way;
    }
    const Ray line = line_to(source, maker);
    const float door = door_transmission();
    for (std::size_t doors = door < 1 ? count_shut_doors(world_, line.from, line.to) : 0; doors > 0;
         --doors) {
        way.transmission *= door;
    }
    if (hearing_.muffling == 0) {
        return way;
    }
    // There is no need to count beyond the wall that silences it.
    constexpr std::size_t most_walls = 16;
    const float wall = 1 - hearing_.muffling;
    std::size_t silencing = 1;
    float left = reach * way.transmission * wall;
    while (silencing < most_walls && left > 0 && left >= way.length) {
        left *= wall;
        ++silencing;
    }
    for (std::size_t walls = count_walls_and_floors(world_, line, silencing, rays); walls > 0;
         --walls) {
        way.transmission *= wall;
    }
    return way;
}

/// An answer of the host's that is not valid gives way to the straight line.
SoundWay Ears::direct_way(const Sound& sound, std::size_t& rays) const {
    const Entity* maker = world_.view().find(sound.maker);
    if (const SoundWayHook& ask_host = inside(world_).host_sound_way()) {
        ++rays;
        const Ray line{position_, sound.position, body_.host_id,
                       maker != nullptr ? maker->host_id : 0};
        const SoundWay way = ask_host(line, reach_of(sound)).value_or(SoundWay{.transmission = 0});
        if (is_usable_way(way)) {
            return way;
        }
    }
    return straight_way(sound.position, maker, reach_of(sound), rays);
}

float Ears::longest_detour(const Sound& sound, const SoundWay& direct) const {
    if (!hearing_.round_corners || direct.transmission == 1 ||
        inside(world_).host_sound_way() != nullptr || inside(world_).space_for(1) == nullptr) {
        return 0;
    }
    const float reach = reach_of(sound);
    return reach * direct.transmission > direct.length ? direct.length / direct.transmission
                                                       : reach;
}

float Ears::level_by(const SoundWay& way, const Sound& sound) const {
    const float level = level_at_end_of(way, reach_of(sound));
    const bool is_masked =
        level > 0 && hearing_.masking > 0 && level < hearing_.masking * ambient_level();
    return is_masked ? 0 : level;
}

float Ears::hum_level(const Entity& source) const {
    const float reach = hearing_.radius * source.hum;
    std::size_t rays = 0;
    return level_at_end_of(straight_way(source.position, &source, reach, rays), reach);
}

bool Ears::has_open_line_to(glm::vec3 point, std::size_t& rays) const {
    const UpAxis up = world_.settings().up;
    const Ray line{position_, lifted(point, height_of(position_ - feet_, up), up), body_.host_id};
    return count_shut_doors(world_, line.from, line.to) == 0 &&
           count_walls_and_floors(world_, line, 1, rays) == 0;
}

/// That of the place, plus each published hum that it can hear but its own.
float Ears::ambient_level() const {
    float level = world_.ambience_at(feet_).sound;
    for (const EntityId id : inside(world_.view()).humming()) {
        const Entity* source = world_.view().find(id);
        level += source != &body_ ? hum_level(*source) : 0;
    }
    return level;
}

} // namespace wits::detail
