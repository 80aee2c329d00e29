#pragma once

#include <wits/core/tag.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/estimate.hpp>
#include <wits/mind/motive.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>

namespace wits::detail {

/// What a mind's knowledge says that a behavior on a kind of thing does to one motive.
struct ExpectedEffect {
    /// After a lapse it keeps the change that there used to be, at odds of 0.
    Effect effect{};
    float fit = 0;           ///< The chance that the knowledge holds for this thing.
    bool fits_fully = false; ///< Whether the thing has all the tags that it is about.
    std::uint32_t count = 0; ///< The outcomes that it rests on.
    Basis basis = Basis::nothing;
    const TagSet* drew_on = nullptr;

    // The evidence about this very kind, if there is any.
    Tally own{};
    Tally innate{};

    float all_hits() const { return own.all_hits() + innate.hits; }
    float odds_when_it_worked() const {
        return own.has_lapsed() ? own.odds_when_it_worked() : effect.odds;
    }
    bool is_of_this_kind() const { return own.tries() + innate.tries() > 0; }

    /// Own experience is final, and word of this very thing that is as likely as not is an
    /// exception to what the mind has concluded. Otherwise the likelier wins, then the more
    /// specific, and then the stronger effect of two that are about different tags.
    void prefer(const ExpectedEffect& rival) {
        const bool is_exception =
            basis == Basis::hearsay && fit >= 0.5F && rival.basis != Basis::instinct;
        if (rival.drew_on == nullptr || basis == Basis::experience || is_exception) {
            return;
        }
        const auto is_outranked = [&] {
            const bool is_stronger = *rival.drew_on != *drew_on &&
                                     std::abs(rival.effect.mean()) > std::abs(effect.mean());
            return std::tuple(rival.fit, rival.drew_on->size(), is_stronger) >
                   std::tuple(fit, drew_on->size(), false);
        };
        if (drew_on == nullptr || is_outranked()) {
            *this = rival;
        }
    }

    /// An instinct that fits the thing counts as so many tries of its own, which came first.
    void add_instinct(const ExpectedEffect& instinct) {
        const float innate_tries = math::unfused(static_cast<float>(instinct.count) * instinct.fit);
        const float innate_odds = instinct.effect.change != 0 ? instinct.effect.odds : 0;
        if (basis != Basis::experience) {
            prefer(instinct);
        }
        if (!instinct.fits_fully || (basis != Basis::experience && basis != Basis::instinct)) {
            return;
        }
        innate = Tally::of(innate_tries, innate_odds);
        if (basis == Basis::instinct) {
            return;
        }
        const auto own_tries = static_cast<float>(count);
        const float own_hits = effect.change != 0 ? math::unfused(own_tries * effect.odds) : 0;
        const float innate_hits = math::unfused(innate_tries * innate_odds);
        const float hits = own_hits + innate_hits;
        if (hits > 0) {
            const float share = innate_hits / hits;
            effect.change += math::unfused((instinct.effect.change - effect.change) * share);
            effect.delay = own.all_hits() > 0 ? effect.delay : instinct.effect.delay;
            effect.odds = hits / (own_tries + innate_tries);
        }
        if (innate_hits > own_hits) {
            basis = Basis::instinct;
            drew_on = instinct.drew_on;
        }
        count += std::min<std::uint32_t>(instinct.count, UINT32_MAX - count);
    }
};

struct Example;

/// The same for all motives.
struct ExpectedEffects {
    std::array<ExpectedEffect, max_motives> motives{};
    float familiarity = 0;         ///< Of the most like thing that it knows, from 0 to 1.
    const Example* same = nullptr; ///< Of this very kind.
};

} // namespace wits::detail
