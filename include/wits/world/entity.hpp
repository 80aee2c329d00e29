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
    std::uint32_t team = 0;    ///< See World::attitude. Those of team 0 belong to none.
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
    std::uint32_t team = 0;     ///< Whose noise it is. With 0, it is that of the maker's team.

    void fields(Archive& archive) {
        archive(position, tags, loudness, maker, reveals_maker);
        archive.field("team", team);
    }
};

namespace detail {

Result<void> validate(const Entity& entity);
Result<void> validate(const Sound& sound);

/// Whether it has length 1, give or take rounding.
bool is_unit(glm::vec3 direction);

/// Whether a World could hold it as it is, which takes a facing of length 1.
bool is_storable_body(const Entity& entity);

} // namespace detail
} // namespace wits
