#pragma once

// What an agent asks the game to do over time, such as playing an animation.

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <string>

namespace wits {

/// Lets an agent's tasks ask the game for actions. See tasks::perform.
struct Actions {
    std::uint32_t actions = 8; ///< The most that it has under way at once, from 1 to 256.

    Result<void> validate() const;
};

/// How far an ActionRequest has come.
enum class ActionStage : std::uint8_t {
    running,  ///< The game should carry it out, and then call Agent::finish_action.
    stopping, ///< The game should bring it to an end, and then call Agent::finish_action.
    dropped,  ///< The agent waits no longer, so the game should cut it off.
};
/// A save with a later value is refused.
constexpr ActionStage last_enumerator(ActionStage /*any*/) { return ActionStage::dropped; }

/// One action that an agent has asked of the game.
struct ActionRequest {
    std::uint32_t id = 0; ///< No two actions of one agent share it.
    Tag name{};
    EntityId subject{};    ///< What it is aimed at, if anything.
    glm::vec3 position{0}; ///< Where the agent now believes the subject to be, or else its own.
    ActionStage stage = ActionStage::running;
    /// Whether it reached this stage in the latest update. That is true once for each stage.
    bool is_new = false;

    void fields(Archive& archive) { archive(id, name, subject, position, stage, is_new); }
};

/// For tasks::perform().
struct PerformOptions {
    /// The text of a Filter. The nearest such thing in sight is the subject, or else the one seen
    /// last. Without it, the subject is the Target of a utility option or a mind, if there is one.
    std::string at{};
    float commit = 0; ///< Seconds from its start, in which an interruption has to wait.
    /// The most seconds that the game gets to end it after an interruption. With 0 it is dropped.
    float stop_time = 0;
};

} // namespace wits
