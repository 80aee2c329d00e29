#pragma once

#include <wits/core/functions.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/learner.hpp>
#include <wits/mind/detail/motive_levels.hpp>
#include <wits/mind/detail/promise.hpp>
#include <wits/mind/learning.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// All that one mind's judgements go by. It is valid until the mind next changes.
struct MindView {
    const MotiveLevels& levels;
    std::span<const Tag> motives;
    const Knowledge& instincts;
    const Learner* learner;   ///< Null without learning,
    const Learning* learning; ///< and so is this.
    std::optional<std::size_t> curiosity;
    double now;

    ExpectedEffects expectations_of(const Attempt& attempt) const {
        return expectations_from(learner != nullptr ? &learner->experience.knowledge : nullptr,
                                 instincts, attempt.behavior, attempt.tags);
    }

    /// The level once the late relief that is on its way has come.
    float coming_level(std::size_t motive) const {
        const float relief = learner != nullptr ? learner->late.coming_relief(motive) : 0;
        return std::max<float>(levels.level(motive) + relief, -1);
    }

    /// The part of that which is above 0.
    float need(std::size_t motive) const { return std::max<float>(coming_level(motive), 0); }

    /// What bringing that down to 0 is worth.
    float coming_urgency(std::size_t motive) const {
        return levels.reward_from(motive, need(motive), -need(motive));
    }
};

/// Whether a relief has stopped, for its whole kind or for this thing, which may be null.
inline bool has_stopped(const ExpectedEffect& relief, const TriedThing* thing) {
    return relief.own.has_lapsed() || (thing != nullptr && thing->emptiness > 0);
}

/// How far a mind believes again in a relief that has stopped, from 0 to 1. It leaves the thing
/// alone for a time. Each retry that should have worked and did not lengthens that time, and leaves
/// less belief. A worse `need`, from 0 to 1, shortens it. `age` is the seconds since its last try
/// of the kind.
inline float renewed_belief(const ExpectedEffect& relief, float need, double age,
                            const TriedThing* thing, double now) {
    const float first_wait = 8 - math::unfused(5 * need);   // Seconds.
    const float growth = 0.7F - math::unfused(0.3F * need); // The logarithm of the factor.
    const float longest_wait = 120 + 600 / std::max<float>(relief.all_hits(), 1);
    const float tries = relief.own.tries() + relief.innate.tries();
    const auto after = [&](int retries, double seconds) {
        // The misses may be bad luck after all, at poorer odds than it thought.
        const float misses = 4 + static_cast<float>(retries);
        const float odds = std::max<float>(relief.all_hits() / (tries + 2 * misses), 0.15F);
        const float lost = math::unfused(static_cast<float>(retries) * odds);
        const float wait = std::min<float>(
            first_wait * math::exp(growth * std::min<float>(lost, 20)), longest_wait);
        // The outcome of its last try is not known until the effect was due.
        const float waited = static_cast<float>(seconds) - relief.effect.delay;
        return waited > wait ? (1 - wait / waited) / ((1 + lost / 3) * (1 + lost / 3)) : 0;
    };
    const float of_kind = relief.own.has_lapsed() ? after(relief.own.lapse - 1, age) : 1;
    const bool is_empty = thing != nullptr && thing->emptiness > 0;
    return math::unfused(of_kind * (is_empty ? after(thing->emptiness - 1, now - thing->time) : 1));
}

/// Values one behavior on one thing: each expected change by the present need, and then the
/// optimism and the curiosity that are due to what is not known.
class Appraiser {
public:
    Appraiser(const MindView& mind, const Attempt& attempt)
        : mind_(mind), attempt_(attempt), expected_(mind.expectations_of(attempt)),
          thing_(mind.learner != nullptr ? mind.learner->experience.things.find(attempt)
                                         : nullptr) {}

    Appraisal appraise(std::span<const Promise> promises = {}) {
        for (const Promise& promise : promises) {
            add_promise(promise);
        }
        add_suspicions();
        Appraisal appraisal{.novelty = novelty()};
        for (std::size_t i = 0; i < mind_.levels.size(); ++i) {
            const ExpectedEffect& each = expected_.motives[i];
            const bool has_ended = each.effect.odds == 0;
            const auto count = static_cast<float>(each.count);
            const float chance = chance_of(each);
            const float worth = worth_of(i, each.effect.change);
            appraisal.motives[i] = {has_ended ? 0 : each.effect.change,
                                    has_ended ? each.fit : chance,
                                    each.fit * count / (count + 1),
                                    math::unfused(chance * worth),
                                    each.basis,
                                    each.drew_on,
                                    each.effect.delay};
            appraisal.reward += appraisal.motives[i].reward;
            appraisal.optimism += worth > 0 ? math::unfused(extra_chance_of(i, each) * worth) : 0;
        }
        if (const std::optional<std::size_t> motive = mind_.curiosity;
            motive && mind_.learning != nullptr) {
            const float relief =
                mind_.levels.relief(*motive, mind_.learning->novelty * appraisal.novelty);
            appraisal.curiosity = mind_.levels.reward_of(*motive, -relief);
        }
        appraisal.reward += appraisal.optimism + appraisal.curiosity;
        return appraisal;
    }

    float novelty() const {
        if (expected_.same == nullptr || mind_.learning == nullptr) {
            return 1 - expected_.familiarity;
        }
        const Example& same = *expected_.same;
        const std::uint32_t tries = mind_.learning->tries;
        const float tried = share_of(std::min<std::uint32_t>(same.count, tries), tries);
        return std::max<float>(1 - math::unfused(tried * same.trust), doubt());
    }

private:
    /// The weight of a try halves in this many seconds after the latest one.
    static constexpr float half_life = 600;

    void add_promise(const Promise& promise) {
        const auto found = std::find(mind_.motives.begin(), mind_.motives.end(), promise.motive);
        if (found != mind_.motives.end()) {
            ExpectedEffect& held =
                expected_.motives[static_cast<std::size_t>(found - mind_.motives.begin())];
            if (held.basis != Basis::experience || held.own.all_hits() == 0) {
                held = {{promise.change}, 1, true, 1, Basis::offer, &no_tags};
            }
        }
    }

    void add_suspicions() {
        if (mind_.learner == nullptr || mind_.learner->late.suspects().all().empty()) {
            return;
        }
        const KindKey kind = attempt_.kind();
        for (const Suspect& suspect : mind_.learner->late.suspects().all()) {
            ExpectedEffect& held = expected_.motives[suspect.motive];
            if (suspect.kind == kind && suspect.is_likely() &&
                std::abs(suspect.effect.mean() * suspect.chance) >
                    std::abs(held.effect.mean() * held.fit)) {
                held = {suspect.effect, suspect.chance,   true,
                        suspect.hits,   Basis::suspicion, &suspect.tags};
            }
        }
    }

    /// A harm costs no less for a motive that is at its worst already.
    float worth_of(std::size_t motive, float change) const {
        if (change == 0) {
            return 0;
        }
        const float from = change < 0 ? mind_.coming_level(motive)
                                      : std::min<float>(mind_.levels.level(motive), 1 - change);
        return mind_.levels.reward_from(motive, std::max<float>(from, -1), change);
    }

    bool is_used_up() const { return thing_ != nullptr && thing_->emptiness > 0; }

    float chance_of(const ExpectedEffect& expected) const {
        const float change = expected.effect.change;
        const float chance = math::unfused(expected.fit * (change != 0 ? expected.effect.odds : 1));
        if (change < 0) {
            return is_used_up() && expected.basis != Basis::offer ? 0 : chance;
        }
        return change > 0 ? math::unfused(chance * (1 - doubt_of_harm(expected))) : chance;
    }

    /// The upper confidence bound of the odds of a relief, less the odds themselves.
    float extra_chance_of(std::size_t motive, const ExpectedEffect& expected) const {
        if (mind_.learner == nullptr || expected.effect.change >= 0 ||
            !expected.is_of_this_kind()) {
            return 0;
        }
        const Tally& own = expected.own;
        const float odds = expected.effect.odds;
        if (has_stopped(expected, thing_)) {
            const float belief =
                renewed_belief(expected, mind_.need(motive), age(), thing_, mind_.now);
            return std::max<float>(
                math::unfused(belief * expected.odds_when_it_worked()) - chance_of(expected), 0);
        }
        const float fading = math::exp(-0.693F * static_cast<float>(age()) / half_life);
        const float evidence = math::unfused(own.tries() * fading) + expected.innate.tries();
        const float error = std::sqrt(odds * (1 - odds) / std::max<float>(evidence, 1));
        return std::min<float>(error, 1 - odds);
    }

    double age() const { return expected_.same != nullptr ? mind_.now - expected_.same->time : 0; }

    float doubt() const {
        const float doubt_time = mind_.learning->doubt_time;
        return doubt_time > 0 ? std::clamp(static_cast<float>(age()) / doubt_time - 1, 0.0F, 1.0F)
                              : 0;
    }

    /// A harm that it met seldom may have been chance. The longer that it is desperate, the more it
    /// doubts a harm that it only guesses at, and that of a thing which has relieved it before.
    float doubt_of_harm(const ExpectedEffect& harm) const {
        if (mind_.learner == nullptr || harm.basis == Basis::instinct ||
            harm.basis == Basis::offer) {
            return 0;
        }
        constexpr float first_wait = 60; // Seconds.
        const bool is_met = harm.basis == Basis::experience;
        const bool has_relieved =
            std::any_of(expected_.motives.begin(), expected_.motives.end(),
                        [](const ExpectedEffect& each) { return each.effect.change < 0; });
        float waited = mind_.learner->desperate_for;
        float wait = first_wait;
        if (expected_.same != nullptr) {
            waited = std::min<float>(waited, static_cast<float>(age()));
            wait *= math::exp(0.693F * std::min<float>(harm.own.all_hits(), 5));
        }
        const float of_need =
            !is_met || has_relieved ? std::clamp(waited / wait - 1, 0.0F, 1.0F) : 0;
        const float of_time = is_met ? doubt() / static_cast<float>(expected_.same->count) : 0;
        return std::max<float>(of_need, of_time);
    }

    static inline const TagSet no_tags{};

    const MindView& mind_;
    const Attempt& attempt_;
    ExpectedEffects expected_;
    const TriedThing* thing_;
};

} // namespace wits::detail
