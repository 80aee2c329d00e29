#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wits::detail {

/// Where one agent stands in the jams that it is part of. Its updates keep the times, and Traffic
/// decides ten times a second who goes first and who makes way.
struct RightOfWay {
    /// An order to stand aside, or to back out, for another.
    struct Yield {
        EntityId to{};
        glm::vec3 refuge{0};
        float seconds_left = 0; ///< Traffic renews it while the other has yet to pass.

        void fields(Archive& archive) { archive(to, refuge, seconds_left); }
    };

    /// Seconds for which a body is held up before it counts as jammed.
    static constexpr float jam_time = 0.3F;

    bool is_jammed() const { return held_time >= jam_time || leading_time > 0; }

    /// Whether it is in a jam that is being sorted out.
    bool is_queueing() const { return yield || leading_time > 0; }

    /// Whether it keeps straight on, and gives way only at the last moment.
    bool is_pressing() const { return is_queueing() || pressing_time > 0; }

    /// `dt` is the seconds since the last call, and `next_step` those that its velocity is for.
    void note_step(bool is_held, float dt, float next_step) {
        is_held_up = is_held;
        step_time = next_step;
        held_time = std::clamp(held_time + (is_held ? dt : -dt), 0.0F, 2 * jam_time);
        pressing_time = std::max(pressing_time - dt, 0.0F);
        waiting_time = std::max(waiting_time - dt, 0.0F);
        leading_time = std::max(leading_time - dt, 0.0F);
        blocked_time = is_held && blockage > 0 ? blocked_time + blockage * dt : 0;
        blockage = is_jammed() ? blockage : 0;
        if (yield) {
            yield->seconds_left -= dt;
            yield = yield->seconds_left > 0 ? yield : std::nullopt;
        }
    }

    void fields(Archive& archive) {
        archive(step_time, held_time, pressing_time, waiting_time, leading_time, blocked_time,
                blockage, is_held_up, set_out_at, gave_up_at, yield);
    }

    float step_time = 0; ///< Of its latest update.
    float held_time = 0;
    float pressing_time = 0; ///< Seconds for which it walks right up to what has held it up.
    float waiting_time = 0; ///< Seconds for which it counts as held up by others who are under way.
    float leading_time = 0; ///< Seconds for which it still goes first, though it is not held up.
    float blocked_time = 0; ///< Seconds for which its side has got nowhere, each times `blockage`.
    float blockage = 0;     ///< 1 if nobody moves at all, and less while others still make way.
    bool is_held_up = false;
    std::uint64_t set_out_at = 0; ///< The publish at which its trip began.
    std::uint64_t gave_up_at = 0; ///< The publish at which it last gave up going first on it, or 0.
    std::optional<Yield> yield{};
};

} // namespace wits::detail
