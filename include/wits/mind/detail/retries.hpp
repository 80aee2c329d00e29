#pragma once

#include <wits/core/functions.hpp>
#include <wits/mind/detail/appraiser.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// Says what is worth another try, for one need that nothing at hand is known to relieve.
///
/// A kind that has never helped waits longer after each miss, by a factor that is smaller the worse
/// the need is. So a starving mind gives a thing enough tries to find one that seldom works, and a
/// mind with a mild want gives it a few.
class Retries {
public:
    struct Prospect {
        float weight = 0;          ///< From 0, for what is not due, to 1.
        bool has_evidence = false; ///< Whether anything says that it helps.
    };

    /// The mind must have learning.
    Retries(const MindView& mind, std::size_t motive, bool is_curious)
        : mind_(mind), learner_(*mind.learner), motive_(motive), is_curious_(is_curious),
          knows_remedy_((reliefs_of({}) >> motive & 1U) != 0) {
        constexpr float strong_lead = 0.3F;
        // A strong lead is followed up alone, unless the mind cannot afford that.
        if (mind.levels.passes_by_itself(motive) ||
            (!takes_risks() && learner_.late.suspects().lead_for(motive, mind.now) > strong_lead)) {
            return;
        }
        const float level = mind.need(motive);
        pressure_ = (level * level) * (level * level);
        if (knows_remedy_) {
            // That remedy will probably turn up again.
            constexpr float longest_faith = 600; // Seconds.
            const float despair = std::min<float>(learner_.desperate_for / longest_faith, 1);
            pressure_ *= 0.15F + math::unfused(0.85F * despair);
        }
    }

    /// Whether it knows of a kind of thing that relieves the need, at hand or not.
    bool knows_remedy() const { return knows_remedy_; }

    /// While the need is mild, it would rather look for the remedy that it knows.
    bool tries_new_things() const {
        constexpr float mild = 0.6F;
        return is_curious_ && (!knows_remedy_ || mind_.levels.level(motive_) >= mild);
    }

    /// Whether it has been desperate for so long that it will try what it expects to hurt.
    bool takes_risks() const { return learner_.desperate_for >= 60; }

    /// The seconds that retries get for each second of exploring. Exploring pays most while there
    /// is a known remedy to look for, and least once it has long turned up nothing.
    float guessing_ratio() const {
        constexpr float long_search = 180; // Seconds.
        if (knows_remedy_ && !takes_risks()) {
            return 1;
        }
        return learner_.desperate_for < long_search ? 2 : 8;
    }

    /// Whether the behavior could be of use. Short of urgency, it does not try to meet this need
    /// with a behavior that it knows only as a remedy for others.
    bool considers(Tag behavior) const {
        const std::uint32_t reliefs = reliefs_of(behavior);
        return mind_.levels.is_urgent(motive_) || reliefs == 0 || (reliefs >> motive_ & 1U) != 0 ||
               learner_.late.suspects().lead_for(motive_, mind_.now) > 0;
    }

    Prospect prospect_of(const Attempt& attempt) const {
        const ExpectedEffects expected = mind_.expectations_of(attempt);
        const ExpectedEffect& relief = expected.motives[motive_];
        const TriedThing* thing = learner_.experience.things.find(attempt);
        const double age = mind_.now - (expected.same != nullptr ? expected.same->time : 0);
        const bool has_worked = relief.effect.change < 0 && relief.is_of_this_kind();
        if (has_worked && has_stopped(relief, thing)) {
            constexpr float least_belief = 0.3F; // Below this, a retry is no more than a guess.
            const float belief = renewed_belief(relief, mind_.need(motive_), age, thing, mind_.now);
            return {math::unfused(belief * relief.odds_when_it_worked() / 2),
                    belief >= least_belief};
        }
        if (const float suspicion = weight_of_suspicion(attempt); suspicion > 0) {
            return {suspicion, true};
        }
        // Against a kind that has worked, a miss counts for less: that thing may be empty.
        float misses = has_worked ? static_cast<float>(relief.own.misses_in_a_row()) / 3
                                  : relief.innate.misses;
        if (!has_worked && expected.same != nullptr) {
            misses += static_cast<float>(expected.same->tries_of_one_kind());
        }
        if ((expected.same == nullptr && !tries_new_things()) || !is_due(misses, age)) {
            return {};
        }
        // Laplace's rule for a kind that works at unknown odds, and a little for one that has
        // changed. Another thing of the kind comes before one that has missed, which may be empty.
        const float weight = 2 / ((misses + 1) * (misses + 2)) + 0.01F;
        return {weight / (1 + (thing != nullptr ? static_cast<float>(thing->misses) / 4 : 0))};
    }

private:
    /// A bit for each motive that the behavior, or any if it is empty, is known to relieve.
    std::uint32_t reliefs_of(Tag behavior) const {
        return learner_.experience.knowledge.reliefs_of(behavior) |
               mind_.instincts.reliefs_of(behavior);
    }

    bool is_due(float misses, double age) const {
        constexpr float growth = 0.24F;     // The logarithm of the factor, at the worst need.
        constexpr float longest_wait = 900; // Seconds, at the worst need.
        if (pressure_ < 1e-6F) {
            return false;
        }
        const float wait = math::exp(std::min<float>(growth * misses / pressure_, 30));
        return age >=
               static_cast<double>(std::min<float>(wait, longest_wait / pressure_ / pressure_));
    }

    /// A try that is still pending lowers what another would tell. Among many suspects, one try of
    /// each tells the most.
    float weight_of_suspicion(const Attempt& attempt) const {
        constexpr float least_weight = 0.025F;
        constexpr float main_suspect = 0.3F;
        const Suspect* suspect = learner_.late.suspects().find(attempt.kind(), motive_);
        if (suspect == nullptr) {
            return 0;
        }
        const int halvings =
            std::min<int>(suspect->pending_tries, 10) * (suspect->chance < main_suspect ? 3 : 1);
        const float weight = std::ldexp(suspect->lead(mind_.now), -halvings);
        return weight >= least_weight ? std::sqrt(weight) : 0;
    }

    const MindView& mind_;
    const Learner& learner_;
    std::size_t motive_;
    bool is_curious_;
    bool knows_remedy_;
    float pressure_ = 0; ///< From 0 to 1.
};

} // namespace wits::detail
