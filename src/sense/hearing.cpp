#include <wits/sense/listen.hpp>

#include <wits/core/math.hpp>

#include "sense/ears.hpp"
#include "sense/sound_spread.hpp"

#include <array>

namespace wits {

Result<void> Hearing::validate() const {
    if (!math::is_positive(radius) || !math::is_valid(ear_height)) {
        return detail::invalid("radius must be a number above zero, and ear_height a number");
    }
    if (!math::is_share(muffling) || !math::is_share(door_muffling.value_or(0)) ||
        !math::is_non_negative(masking)) {
        return detail::invalid("muffling and door_muffling must be from 0 to 1, and masking cannot "
                               "be negative or NaN");
    }
    return {};
}

float heard_level(const World& world, const Entity& listener, const Hearing& hearing,
                  const Sound& sound) {
    const detail::Ears ears(world, listener, hearing);
    std::size_t rays = 0;
    return ears.may_hear(sound) ? ears.level_by(ears.direct_way(sound, rays), sound) : 0;
}

std::optional<SoundWay> find_sound_way(const World& world, const Entity& listener,
                                       const Hearing& hearing, const Sound& sound) {
    const detail::Ears ears(world, listener, hearing);
    if (!ears.may_hear(sound)) {
        return std::nullopt;
    }
    std::size_t rays = 0;
    SoundWay way = ears.direct_way(sound, rays);
    if (const float longest = ears.longest_detour(sound, way); longest > 0) {
        detail::SoundSpread spread(std::pmr::get_default_resource());
        spread.spread(world, sound.position, std::array{listener.position}, longest);
        way = spread.loudest_way(ears, way);
    }
    return ears.level_by(way, sound) > 0 ? std::optional(way) : std::nullopt;
}

} // namespace wits
