#pragma once

#include <wits/sense/detail/concerns.hpp>
#include <wits/sense/emotion.hpp>
#include <wits/sense/hearing.hpp>
#include <wits/sense/noise.hpp>
#include <wits/sense/percept.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace wits {

/// One observer at one moment, with all that colors what it senses. The settings must be valid.
struct Observer {
    const World& world;
    EntityId id{};
    double now = 0; ///< Seconds, on its own clock.
    const Sight* sight = nullptr;
    const Hearing* hearing = nullptr;
    const Noise* noise = nullptr;
    std::uint64_t seed = 0; ///< Of its errors.
    std::span<const Feeling> feelings{};
    std::span<const Feeling> changed_feelings{};
    std::size_t* rays = nullptr; ///< If given, each ray that is cast for it adds one.
    std::optional<glm::vec3>
        gaze{}; ///< Of length 1. Without it, the observer looks where it faces.
    detail::Concerns concerns{};

    /// With the observer's errors and its feeling.
    Percept perceive(const Sighting& sighting) const;

    /// What is hostile is negative, unless a rule says otherwise.
    Emotion feeling_for(EntityId thing, const Entity& entity) const;

    Attitude attitude_to(std::uint32_t team) const;
};

} // namespace wits
