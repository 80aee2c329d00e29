#include <wits/sense/listen.hpp>

#include <wits/core/math.hpp>
#include <wits/sense/detail/ambient_sound.hpp>

#include "world/inside_world.hpp"

#include <algorithm>

namespace wits {
namespace {

/// No level is higher than this, however near its source is.
constexpr float loudest_level = 100;

/// After walls. It is 0 where it would be below 1.
float level_of(const World& world, const Entity& listener, const Hearing& hearing, const Ray& line,
               float loudness) {
    const float distance = math::distance(listener.position, line.to);
    float reach = hearing.radius * loudness;
    if (hearing.muffling > 0 && distance <= reach && world.is_blocked(line)) {
        reach *= 1 - hearing.muffling;
    }
    if (const bool carries = reach > 0 && distance <= reach; !carries) {
        return 0;
    }
    return distance * loudest_level > reach ? reach / distance : loudest_level;
}

} // namespace

Result<void> Hearing::validate() const {
    if (!math::is_positive(radius)) {
        return detail::invalid("radius must be a number above zero");
    }
    if (!math::is_share(muffling) || !math::is_non_negative(masking)) {
        return detail::invalid(
            "muffling must be from 0 to 1, and masking cannot be negative or NaN");
    }
    return {};
}

float detail::hum_level(const World& world, const Entity& listener, const Hearing& hearing,
                        const Entity& source) {
    const Ray line{listener.position, source.position, listener.host_id, source.host_id};
    return level_of(world, listener, hearing, line, source.hum);
}

float detail::ambient_level(const World& world, const Entity& listener, const Hearing& hearing) {
    float level = world.ambience_at(listener.position).sound;
    for (const EntityId id : inside(world.view()).humming()) {
        const Entity* source = world.view().find(id);
        level += source != &listener ? hum_level(world, listener, hearing, *source) : 0;
    }
    return level;
}

float heard_level(const World& world, const Entity& listener, const Hearing& hearing,
                  const Sound& sound) {
    if (!hearing.notices.empty() && !sound.tags.contains_any(hearing.notices)) {
        return 0;
    }
    const Entity* maker = world.view().find(sound.maker);
    const Ray line{listener.position, sound.position, listener.host_id,
                   maker != nullptr ? maker->host_id : 0};
    const float level = level_of(world, listener, hearing, line, sound.loudness);
    const bool is_masked =
        level > 0 && hearing.masking > 0 &&
        level < hearing.masking * detail::ambient_level(world, listener, hearing);
    return is_masked ? 0 : level;
}

} // namespace wits
