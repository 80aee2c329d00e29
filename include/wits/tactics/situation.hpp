#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/world/entity.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits {

/// Somebody to hide from or to aim at, as the asker believes it to be.
struct Threat {
    EntityId id{};         ///< The default id, for the unknown maker of a sound or a hit.
    glm::vec3 position{0}; ///< Of its feet.
    glm::vec3 facing{1, 0, 0};
    float eye_height = 0; ///< Above its position.
    std::uint64_t host_id = 0;

    void fields(Archive& archive) {
        archive(id, position, facing, eye_height);
        archive.host_id(host_id);
    }
};

/// A piece of floor that somebody else has.
struct TakenSpot {
    glm::vec3 position{0};
    float radius = 0;
    bool is_an_allys = false; ///< Whether an ally has chosen it.

    void fields(Archive& archive) { archive(position, radius, is_an_allys); }
};

/// All that a position query knows beside the level. An agent fills it from its own memory.
struct Situation {
    Entity body{};        ///< The asker's, as it is when it stands.
    float eye_height = 0; ///< With 0, the eyes are just below the top of the body.
    float crouch = 0.55F; ///< Its height when it crouches, as a share of its full height.
    std::optional<glm::vec3> place{};   ///< A point of the asker's own choosing.
    std::pmr::vector<Threat> threats{}; ///< The first is the target.
    std::pmr::vector<glm::vec3> allies{};
    std::pmr::vector<TakenSpot> taken{};
    std::pmr::vector<glm::vec3> dangers{}; ///< Where it was hurt, or remembers something bad.

    void fields(Archive& archive) {
        archive(body, eye_height, crouch, place, threats, allies, taken, dangers);
    }
};

/// One position that a query weighs.
struct Candidate {
    glm::vec3 position{0}; ///< On the floor.
    /// Toward its cover, or the way that a marked spot faces. Otherwise it is zero.
    glm::vec3 facing{0};
    EntityId thing{}; ///< What it stands for, if it came from a remembered thing.

    void fields(Archive& archive) { archive(position, facing, thing); }
};

} // namespace wits
