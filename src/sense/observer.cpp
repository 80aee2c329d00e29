#include <wits/sense/observer.hpp>

#include <wits/sense/detail/feeling_rules.hpp>
#include <wits/sense/detail/noise_errors.hpp>

#include "world/inside_world.hpp"

namespace wits {
namespace {

/// A host need not report velocities, so a change of place in the last few ticks counts too.
bool is_in_motion(const WorldView& view, const Sighting& seen) {
    if (seen.entity->velocity != glm::vec3(0) || view.find(seen.id) == nullptr) {
        return seen.entity->velocity != glm::vec3(0);
    }
    constexpr std::uint64_t recent_ticks = 8;
    const detail::EntitySlot& slot = detail::inside(view).slots()[seen.id.index];
    return slot.moved_at > slot.rested_at && slot.moved_at + recent_ticks > view.ticks();
}

} // namespace

Percept Observer::perceive(const Sighting& sighting) const {
    Percept percept(sighting);
    percept.emotion = feeling_for(sighting.id, *sighting.entity);
    percept.attitude = attitude_to(sighting.entity->team);
    percept.is_moving = is_in_motion(world.view(), sighting);
    if (noise != nullptr) {
        const std::uint64_t stream = seed ^ hash_state(sighting.id);
        const UpAxis up = world.settings().up;
        percept.position += detail::position_error(*noise, stream, now, sighting.distance, up);
        percept.velocity += detail::velocity_error(*noise, stream, now, sighting.distance, up);
    }
    return percept;
}

Attitude Observer::attitude_to(std::uint32_t team) const {
    const Entity* self = team != 0 ? world.view().find(id) : nullptr;
    return self != nullptr ? world.attitude(self->team, team) : Attitude::neutral;
}

Emotion Observer::feeling_for(EntityId thing, const Entity& entity) const {
    const Attitude attitude = attitude_to(entity.team);
    if (feelings.empty() && changed_feelings.empty()) {
        return detail::emotion_without_rule(attitude);
    }
    Holder holder = entity.holder == id ? Holder::self : Holder::nobody;
    if (const Entity* other = world.view().find(entity.holder);
        other != nullptr && entity.holder != id) {
        holder = attitude_to(other->team) == Attitude::ally ? Holder::ally : Holder::stranger;
    }
    return detail::emotion_toward({thing, entity.host_id, &entity.tags, holder, attitude}, feelings,
                                  changed_feelings);
}

} // namespace wits
