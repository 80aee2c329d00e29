#include <wits/sense/hearing.hpp>

#include <wits/core/math.hpp>

namespace wits {

Result<void> Hearing::validate() const {
    if (!math::is_positive(radius)) {
        return detail::invalid("radius must be a number above zero");
    }
    return {};
}

bool can_hear(glm::vec3 listener, const Hearing& hearing, const Sound& sound) {
    const float reach = hearing.radius * sound.loudness;
    return reach > 0 && math::length_squared(sound.position - listener) <= reach * reach &&
           (hearing.notices.empty() || sound.tags.contains_any(hearing.notices));
}

} // namespace wits
