#include <wits/sense/observer.hpp>

#include <wits/sense/detail/feeling_rules.hpp>
#include <wits/sense/detail/noise_errors.hpp>

namespace wits {

Percept Observer::perceive(const Sighting& sighting) const {
    Percept percept(sighting);
    percept.emotion = feeling_for(sighting.id, *sighting.entity);
    if (noise != nullptr) {
        const std::uint64_t stream = seed ^ hash_state(sighting.id);
        const UpAxis up = world.settings().up;
        percept.position += detail::position_error(*noise, stream, now, sighting.distance, up);
        percept.velocity += detail::velocity_error(*noise, stream, now, sighting.distance, up);
    }
    return percept;
}

Emotion Observer::feeling_for(EntityId thing, const Entity& entity) const {
    if (feelings.empty() && changed_feelings.empty()) {
        return Emotion::neutral;
    }
    Holder holder = entity.holder == id ? Holder::self : Holder::nobody;
    const Entity* self = world.view().find(id);
    if (const Entity* other = world.view().find(entity.holder); other != nullptr && other != self) {
        holder =
            self != nullptr && detail::are_allies(*other, *self) ? Holder::ally : Holder::stranger;
    }
    return detail::emotion_toward({thing, entity.host_id, &entity.tags, holder}, feelings,
                                  changed_feelings);
}

} // namespace wits
