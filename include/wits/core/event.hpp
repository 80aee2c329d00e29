#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

#include <memory_resource>
#include <vector>

namespace wits {

/// Something that happened to an agent, that one of its tasks announced, or that it was told.
struct Event {
    Tag kind{};
    EntityId subject{};    ///< Whom it concerns, where the agent knows.
    glm::vec3 position{0}; ///< Where the agent believes that it happened.
    float value = 0;       ///< The game's own, such as an amount.
    EntityId sender{};     ///< Of a message. wits fills it in.

    void fields(Archive& archive) { archive(kind, subject, position, value, sender); }
};

using EventList = std::pmr::vector<Event>;

/// The kinds that wits itself reports. A game's own kinds are any other tags.
namespace events {

inline constexpr Tag seen = "seen";           ///< The subject came into sight.
inline constexpr Tag lost = "lost";           ///< The subject went out of sight.
inline constexpr Tag forgotten = "forgotten"; ///< The subject's track is gone.
inline constexpr Tag heard = "heard";         ///< A sound. Its subject is a maker that it reveals.
inline constexpr Tag arrived = "arrived";     ///< A walk reached its goal.
inline constexpr Tag unreachable = "unreachable"; ///< No path leads to the goal.
inline constexpr Tag stuck = "stuck";             ///< The body does not follow the intent.

// With Awareness, when its alertness to the subject changes.
inline constexpr Tag suspicious = "suspicious";
inline constexpr Tag alert = "alert";
inline constexpr Tag calm = "calm"; ///< It has no position.

/// It has word of the subject, from the game, another agent or a custom sense.
inline constexpr Tag learned = "learned";

// The stimuli of Agent::damage and Agent::touch. The subject is the source, if the agent knows it.
inline constexpr Tag damaged = "damaged";
inline constexpr Tag touched = "touched";

/// It has become its squad's leader, in place of the subject.
inline constexpr Tag promoted = "promoted";

// What a Memory Probe finds.
inline constexpr Tag added = "added";
inline constexpr Tag removed = "removed";
inline constexpr Tag moved = "moved";
inline constexpr Tag emotion_changed = "emotion_changed";
inline constexpr Tag sound_changed = "sound_changed"; ///< It has no subject.

// When tasks::inspect_change sets out.
inline constexpr Tag curious = "curious";
inline constexpr Tag alarmed = "alarmed";

} // namespace events
} // namespace wits
