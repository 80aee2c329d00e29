#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace wits {

inline constexpr std::size_t max_motives = 16;

enum class MotiveKind : std::uint8_t {
    satiable,     ///< It is best at 0. Below that is surfeit, as from overeating.
    signed_level, ///< The lower the better, down to -1.
};

/// An urgent motive mutes those of the later tiers. `none` neither mutes nor is muted.
enum class Tier : std::uint8_t { none, need, want, desire };

/// Something that a character cares about. Levels lie in [-1, 1], and higher means needier.
struct Motive {
    std::string name{};
    MotiveKind kind = MotiveKind::satiable;
    float level = 0; ///< At birth.
    float weight = 1;
    float drift = 0; ///< How far the level moves in a second, until it is at `toward`.
    float toward = 0;
    Tier tier = Tier::none;
    float urgent = 0.8F; ///< The level from which it mutes the later tiers.
    float variation = 0; ///< An individual's weight differs by up to this share, from 0 to 1.

    Result<void> validate() const {
        const auto is_level = [](float value) {
            return math::is_valid(value) && value >= -1 && value <= 1;
        };
        if (name.empty()) {
            return detail::invalid("a motive needs a name");
        }
        if (!is_level(level) || !is_level(toward) || !is_level(urgent)) {
            return detail::invalid("level, toward and urgent must be from -1 to 1");
        }
        if (!math::is_non_negative(weight) || !math::is_non_negative(drift)) {
            return detail::invalid("weight and drift cannot be negative, NaN or beyond 1e12");
        }
        return math::is_share(variation) ? Result<void>()
                                         : detail::invalid("variation must be from 0 to 1");
    }

    friend bool operator==(const Motive&, const Motive&) = default;
};

/// weight * (10 * before^3 - 10 * after^3): what a change of level is worth.
inline float reward(float before, float after, float weight) {
    const auto strain = [](float level) {
        const auto x = static_cast<double>(level);
        return math::unfused(10 * x * x * x);
    };
    return static_cast<float>(static_cast<double>(weight) * (strain(before) - strain(after)));
}

/// Twelve motives of a human to start from, with drifts for a game whose day lasts minutes.
inline std::vector<Motive> starter_motives() {
    constexpr MotiveKind satiable = MotiveKind::satiable;
    constexpr MotiveKind signed_level = MotiveKind::signed_level;
    return {
        // name, kind, level, weight, drift, toward, tier
        {"self_preservation", signed_level, 0, 4, 0.02F, 0, Tier::need},
        {"pain", signed_level, 0, 2, 0.05F, 0, Tier::need},
        {"hunger", satiable, 0.3F, 1, 0.005F, 1, Tier::need},
        {"sex", satiable, 0, 0.5F, 0.001F, 0.7F, Tier::want},
        {"affection", satiable, 0.2F, 0.6F, 0.002F, 0.7F, Tier::want},
        {"comfort", satiable, 0.2F, 0.4F, 0.003F, 0.7F, Tier::want},
        {"greed", signed_level, 0.3F, 0.3F, 0.002F, 0.6F, Tier::desire},
        {"morality", signed_level, -1, 1, 0.02F, -1, Tier::none},
        {"justice", signed_level, 0, 0.5F, 0.005F, 0, Tier::desire},
        {"fear", signed_level, 0, 1.5F, 0.05F, 0, Tier::need},
        {"power", signed_level, 0.2F, 0.3F, 0.001F, 0.5F, Tier::desire},
        {"curiosity", satiable, 0.5F, 0.5F, 0.02F, 0.5F, Tier::desire},
    };
}

} // namespace wits
