#pragma once

// What an agent feels because the game says so: damage, touch, and stimuli of the game's own.

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/world/attitude.hpp>

#include <glm/vec3.hpp>

#include <cstdint>

namespace wits {

/// Lets an agent feel stimuli, and remember them for a while.
struct Stimuli {
    float duration = 10;        ///< Seconds after it was felt, and at least until a decision.
    std::uint32_t stimuli = 64; ///< The most that it remembers, from 1 to 4,096.

    Result<void> validate() const;
};

/// Something that the game makes one agent feel.
struct Stimulus {
    Tag kind{};         ///< Such as events::damaged. The agent reports an event of this kind.
    float strength = 1; ///< In the game's own unit, such as hit points.
    EntityId source{};  ///< Who caused it, if anybody did.
    /// From the agent toward the cause, at any length. If it is zero, the source's place gives it.
    glm::vec3 direction{0};
    /// Whether the agent learns who the source is and where, even if it cannot see that.
    bool reveals_source = false;
};

/// What an agent remembers of a Stimulus, or of a series of them from one source.
struct FeltStimulus {
    Tag kind{};
    float strength = 0;     ///< The sum over the series.
    glm::vec3 direction{0}; ///< Toward the cause, of length 1. It is zero if there was none.
    glm::vec3 felt_at{0};   ///< Where the agent itself stood.
    EntityId source{};      ///< Only if the agent saw it, or the stimulus revealed it.
    Attitude attitude = Attitude::neutral; ///< Toward a source that it knows.
    bool answered = false;                 ///< Whether it has turned to look since.
    std::uint32_t repeats = 0;             ///< How many came before the latest.
    double time = 0;                       ///< Of the latest, on the agent's clock.

    void fields(Archive& archive) {
        archive(kind, strength, direction, felt_at, source, attitude, answered, repeats, time);
    }
};

} // namespace wits
