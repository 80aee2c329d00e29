#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// Whether two changes of a motive count as the same effect.
inline bool are_alike(float a, float b) {
    const float larger = std::max<float>(std::abs(a), std::abs(b));
    return std::abs(a - b) <= 0.001F + math::unfused(0.15F * larger);
}

/// What one try did to one motive.
struct Outcome {
    float change = 0;
    bool at_least = false; ///< It was cut short. A change of 0 then says nothing.

    void fields(Archive& archive) { archive(change, at_least); }
};

/// A running mean of outcomes, which starts again when the world seems to have changed.
struct Estimate {
    static constexpr std::uint8_t window = 32; ///< Older outcomes fade.
    static constexpr int convincing_streak = 3;

    float change = 0;
    float spread = 0;        ///< The usual error, leaving out the present streak.
    std::uint8_t weight = 0; ///< The whole outcomes in it. With none, `change` is only a bound.
    std::int8_t streak = 0;  ///< Surprises in a row, signed by their side.
    float streak_error = 0;  ///< The largest in it.

    bool is_known() const { return weight > 0 || change != 0; }

    bool is_news(Outcome outcome) const {
        const bool is_within =
            outcome.change > 0 ? change >= outcome.change : change <= outcome.change;
        return !outcome.at_least || (outcome.change != 0 && !is_within);
    }

    bool is_surprised_by(Outcome outcome) const {
        return weight > 0 && is_news(outcome) && !are_alike(outcome.change, change) &&
               std::abs(outcome.change - change) > 4 * spread;
    }

    void add(Outcome outcome) {
        if (!is_news(outcome)) {
            return;
        }
        const float error = outcome.change - change;
        const int side = error > 0 ? 1 : -1;
        const bool extends_streak = is_surprised_by(outcome) && streak * side >= 0;
        // A streak that breaks off was noise, and its like is no surprise from then on.
        spread = extends_streak ? spread : std::max<float>(spread, streak_error / 2);
        streak_error = extends_streak ? std::max<float>(streak_error, std::abs(error)) : 0;
        streak = static_cast<std::int8_t>(extends_streak ? streak + side : 0);
        if (weight == 0 || std::abs(streak) == convincing_streak) {
            *this = {outcome.change, 0, outcome.at_least ? std::uint8_t{0} : std::uint8_t{1}};
            return;
        }
        weight = std::min<std::uint8_t>(static_cast<std::uint8_t>(weight + 1), window);
        change += error / static_cast<float>(weight);
        if (!extends_streak) {
            const int outcomes = std::abs(error) > spread ? weight - 1 : window;
            spread += (std::abs(error) - spread) / static_cast<float>(outcomes);
        }
    }

    bool agrees_with(const Estimate& other) const {
        return (weight == 0) == (other.weight == 0) && are_alike(change, other.change);
    }

    /// For one that agrees.
    void absorb(const Estimate& other) {
        const int both = weight + other.weight;
        if (both > 0) {
            const float share = static_cast<float>(other.weight) / static_cast<float>(both);
            change += math::unfused((other.change - change) * share);
        }
        spread = std::max<float>(spread, other.spread);
        weight = static_cast<std::uint8_t>(std::min<int>(both, window));
        streak = 0;
        streak_error = 0;
    }

    void fields(Archive& archive) {
        archive(change, spread, weight, streak, streak_error);
        archive.expect([&] { return math::is_valid(change) && weight <= window; });
    }
};

} // namespace wits::detail
