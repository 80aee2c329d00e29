#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>
#include <wits/mind/detail/tally.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// Whether two changes of a motive count as the same effect.
inline bool are_alike(float a, float b) {
    const float larger = std::max<float>(std::abs(a), std::abs(b));
    return std::abs(a - b) <= 0.001F + math::unfused(0.15F * larger);
}

/// Whether two changes go the same way, and neither is more than twice the other.
inline bool could_share_a_cause(float a, float b) {
    return a * b > 0 && std::abs(a) <= 2 * std::abs(b) && std::abs(b) <= 2 * std::abs(a);
}

/// What one try did to one motive.
struct Outcome {
    float change = 0;
    bool at_least = false; ///< It was cut short. A change of 0 then says nothing.

    bool is_miss() const { return change == 0 && !at_least; }

    void fields(Archive& archive) { archive(change, at_least); }
};

/// What a piece of knowledge says that a behavior does to one motive.
struct Effect {
    float change = 0; ///< When it has any.
    float odds = 1;
    float delay = 0; ///< Seconds.

    float mean() const { return math::unfused(change * odds); }
};

/// How large an effect is when it comes: a running mean, which starts again when the world seems to
/// have changed.
struct EffectSize {
    static constexpr std::uint8_t window = 32; ///< Older outcomes fade.
    static constexpr int convincing_streak = 3;

    float change = 0;
    float spread = 0;        ///< The usual error, leaving out the present streak.
    std::uint8_t weight = 0; ///< The whole outcomes in it. With none, `change` is only a bound.
    std::int8_t streak = 0;  ///< Surprises in a row, signed by their side.
    float streak_error = 0;  ///< The largest in it.

    bool is_news(Outcome outcome) const {
        const bool is_within =
            outcome.change > 0 ? change >= outcome.change : change <= outcome.change;
        return outcome.change != 0 && (!outcome.at_least || !is_within);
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

    /// The latest outcome has turned out to go on, by this much.
    void enlarge(float amount) {
        const auto outcomes = static_cast<float>(std::max<int>(weight, 1));
        change = std::clamp(change + amount / outcomes, -2.0F, 2.0F);
    }

    /// For one that is alike.
    void absorb(const EffectSize& other) {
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
};

/// How long after a behavior its effect comes, in seconds. It is 0 for one that comes at once.
struct EffectDelay {
    float mean = 0;
    float spread = 0; ///< The usual error.

    /// `hits` includes this one.
    void add(float seconds, float hits) {
        const float weight = std::clamp(hits, 1.0F, 8.0F);
        const float error = seconds - mean;
        mean += error / weight;
        spread =
            weight > 1 ? spread + (std::abs(error) - spread) / std::max<float>(weight - 1, 1) : 0;
    }

    /// How far from the mean an effect may come. A mean of few hits is rough.
    float tolerance(float hits) const {
        const float few = std::max<float>(hits, 1.5F);
        return 1 + math::unfused(3 * spread) + 2 * mean / (few * few);
    }

    void fields(Archive& archive) {
        archive(mean, spread);
        archive.expect([&] { return mean >= 0 && spread >= 0; });
    }
};

/// All that the tries of one behavior on one kind of thing say about one motive.
struct Estimate {
    EffectSize size{};
    Tally tally{};
    EffectDelay delay{};
    /// Since the last hit: the empty things that suggest that the whole kind has stopped working.
    std::uint8_t bad_signs = 0;

    bool is_known() const { return tally.tries() > 0; }
    /// Whether the true change may be larger.
    bool is_cut_short() const { return size.weight == 0 && (size.change != 0 || !is_known()); }
    bool is_late() const { return delay.mean > 0; }

    Effect effect() const {
        return tally.odds() > 0 ? Effect{size.change, tally.odds(), delay.mean} : Effect{};
    }

    bool is_surprised_by(Outcome outcome) const {
        if (!is_known() || (outcome.change == 0 && outcome.at_least)) {
            return false;
        }
        return outcome.is_miss() ? tally.odds() > 0
                                 : tally.odds() == 0 || size.is_surprised_by(outcome);
    }

    void add(Outcome outcome) {
        if (outcome.change != 0 || !outcome.at_least) {
            size.add(outcome);
            tally.add(outcome.change != 0);
            bad_signs = outcome.change != 0 ? std::uint8_t{0} : bad_signs;
        }
    }

    /// Whether its latest tries may be the start of a change.
    bool is_in_doubt() const {
        return size.change != 0 && (tally.has_lapsed() || tally.misses_in_a_row() > 0);
    }

    bool agrees_with(const Estimate& other) const {
        return is_cut_short() == other.is_cut_short() && !is_in_doubt() && !other.is_in_doubt() &&
               are_alike(size.change, other.size.change) &&
               are_alike(tally.odds(), other.tally.odds()) &&
               are_alike(delay.mean, other.delay.mean);
    }

    /// For one that agrees.
    void absorb(const Estimate& other) {
        size.absorb(other.size);
        tally.absorb(other.tally);
        delay.spread = std::max<float>(delay.spread, other.delay.spread);
    }

    void fields(Archive& archive) {
        archive(size.change, size.spread, size.weight, size.streak, size.streak_error);
        if (!archive.field("tally", tally)) {
            // Format version 1 kept one mean, in which a miss counted as a change of 0.
            const bool has_effect = size.change != 0;
            tally = Tally::of(static_cast<float>(std::max<int>(size.weight, has_effect ? 1 : 0)),
                              has_effect ? 1 : 0);
            size = has_effect ? size : EffectSize{};
        }
        archive.field("delay", delay);
        archive.field("bad_signs", bad_signs);
        archive.expect(
            [&] { return math::is_valid(size.change) && size.weight <= EffectSize::window; });
    }
};

} // namespace wits::detail
