#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/color.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

#include <cstdint>

namespace wits {

/// What the host reports about one thing in the game. Lengths are in the host's unit.
struct Entity {
    glm::vec3 position{0};
    glm::vec3 velocity{0};     ///< Per second. It is reported to observers, never integrated.
    glm::vec3 facing{1, 0, 0}; ///< Any length but zero. It is stored with length 1.
    float radius = 0;
    TagSet tags{};
    std::uint32_t team = 0;    ///< Those of one team are allies, unless it is 0.
    bool solid = false;        ///< Avoidance goes round it, and so do paths while it stays put.
    std::uint64_t host_id = 0; ///< The host's own name for it.
    float height = 0;          ///< From its position up.
    float camouflage = 0; ///< From 0 to 1: the share of an observer's range that it takes away.
    Color color{128, 128, 128};
    EntityId holder{}; ///< Who carries it. The host still moves it.
    float hum = 0;     ///< The loudness of a sound that it makes all the time, as a radio does.

    void fields(Archive& archive) {
        archive(position, velocity, facing, radius, tags, team);
        archive.host_id(host_id);
        archive(height, camouflage, color, holder, hum, solid);
    }
};

/// A noise that lasts for one tick.
struct Sound {
    glm::vec3 position{0};
    TagSet tags{};
    float loudness = 1;         ///< It carries this many times a listener's hearing radius.
    EntityId maker{};           ///< Does not hear it.
    bool reveals_maker = false; ///< Whether listeners learn who it was, as from a voice.

    void fields(Archive& archive) { archive(position, tags, loudness, maker, reveals_maker); }
};

namespace detail {

inline bool are_allies(const Entity& a, const Entity& b) { return a.team != 0 && a.team == b.team; }

Result<void> validate(const Entity& entity);
Result<void> validate(const Sound& sound);

/// Whether it has length 1, give or take rounding.
bool is_unit(glm::vec3 direction);

/// Whether a World could hold it as it is, which takes a facing of length 1.
bool is_storable_body(const Entity& entity);

} // namespace detail
} // namespace wits
