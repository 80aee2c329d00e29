#pragma once

#include <wits/sense/hearing.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <optional>

namespace wits::detail {

/// The rules of hearing for one listener in one place. The settings must be valid, and they and the
/// body must outlive it.
class Ears {
public:
    /// `feet` is where the body stood when the sound came.
    Ears(const World& world, const Entity& body, const Hearing& hearing, glm::vec3 feet);
    Ears(const World& world, const Entity& body, const Hearing& hearing)
        : Ears(world, body, hearing, body.position) {}

    const World& world() const { return world_; }
    const Hearing& hearing() const { return hearing_; }
    glm::vec3 feet() const { return feet_; }
    glm::vec3 position() const { return position_; }

    /// How far the sound carries in the open.
    float reach_of(const Sound& sound) const { return hearing_.radius * sound.loudness; }

    /// Whether it listens for such a sound, and would hear it with nothing in between.
    bool may_hear(const Sound& sound) const;

    /// Whether direct_way() has to test the level, and so counts as a ray.
    bool needs_ray() const;

    /// The straight line, or the host's answer. Each ray that it casts adds one to `rays`.
    SoundWay direct_way(const Sound& sound, std::size_t& rays) const;

    /// The length up to which a way round corners would be heard, and be louder than the direct
    /// one. It is 0 if there is no use in looking for one.
    float longest_detour(const Sound& sound, const SoundWay& direct) const;

    float door_transmission() const {
        return 1 - hearing_.door_muffling.value_or(hearing_.muffling / 2);
    }

    /// From 1 to 100, or 0 if the sound is too faint by that way or the ambient sound masks it.
    float level_by(const SoundWay& way, const Sound& sound) const;

    /// The level of one entity's hum, or 0 if it is too faint.
    float hum_level(const Entity& source) const;

    /// Whether nothing at all would muffle a sound from a point on the floor.
    bool has_open_line_to(glm::vec3 point, std::size_t& rays) const;

private:
    Ray line_to(glm::vec3 source, const Entity* maker) const;
    SoundWay straight_way(glm::vec3 source, const Entity* maker, float reach,
                          std::size_t& rays) const;
    float ambient_level() const;

    const World& world_;
    const Entity& body_;
    const Hearing& hearing_;
    glm::vec3 feet_;
    glm::vec3 position_;
};

/// Whether a sound is louder by the first way than by the second.
inline bool is_louder(const SoundWay& a, const SoundWay& b) {
    return a.transmission * b.length > b.transmission * a.length;
}

/// The team whose noise it is, or 0.
std::uint32_t team_of(const Sound& sound, const WorldView& view);

} // namespace wits::detail
