#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <cstdint>
#include <string>

namespace wits {

/// How a mind learns what its behaviors do.
struct Learning {
    std::uint32_t examples = 128; ///< Kinds of experience that it has room for, from 1 to 4,096.
    std::uint32_t rules = 48;     ///< Those that reflection may keep, up to 4,096.
    float settle_time = 0;        ///< Seconds after a behavior in which changes are put down to it.

    /// The motive that trying something new relieves, if the species has it.
    std::string curiosity = "curiosity";
    float novelty = 0.25F;   ///< How far something wholly new lowers that motive.
    std::uint32_t tries = 1; ///< How often a thing is tried before it is no longer new.
    /// Seconds after its last try from which a thing slowly becomes new again. 0 is never.
    float doubt_time = 0;

    float trust = 0.5F; ///< In what other agents tell it, from 0 to 1.

    /// Seconds after a behavior in which it looks for effects whose cause the game does not name.
    /// With 0 it does not look.
    float longest_delay = 90;

    Result<void> validate() const {
        if (examples < 1 || examples > 4096 || rules > 4096 || tries < 1) {
            return detail::invalid(
                "examples must be from 1 to 4096, rules at most 4096, and tries at least 1");
        }
        if (!math::is_non_negative(settle_time) || !math::is_non_negative(doubt_time) ||
            !math::is_non_negative(longest_delay)) {
            return detail::invalid(
                "settle_time, doubt_time and longest_delay cannot be negative or NaN");
        }
        if (!math::is_share(novelty) || !math::is_share(trust)) {
            return detail::invalid("novelty and trust must be from 0 to 1");
        }
        return {};
    }
};

} // namespace wits
