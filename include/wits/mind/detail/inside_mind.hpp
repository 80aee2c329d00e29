#pragma once

#include <wits/mind/detail/retries.hpp>
#include <wits/mind/mind.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

namespace wits::detail {

/// What the mind's decider and an agent ask of a Mind beyond its public interface.
class InsideMind {
public:
    explicit InsideMind(const Mind& mind) : mind_(mind) {}

    /// Null unless one is running or settling.
    static OpenTrial* open_trial(Mind& mind) { return mind.trial_ ? &*mind.trial_ : nullptr; }

    /// For a thing that no longer exists.
    static void forget(Mind& mind, Target thing) {
        if (mind.learning()) {
            mind.learner().experience.things.forget(thing);
        }
    }

    MindView view() const { return mind_.view(); }
    NameSources names() const { return {mind_.species_.tag_names(), mind_.further_names_}; }

    /// Whether a trial has ended, and is not yet learned from.
    bool is_settling() const { return mind_.trial_ && mind_.trial_->ended; }

    /// Whether the open trial has changed a motive so far.
    bool has_felt_trial() const {
        for (std::size_t i = 0; i < mind_.levels_.size(); ++i) {
            if (mind_.levels_.outcome(i).change != 0) {
                return true;
            }
        }
        return false;
    }

    /// Whether a need with no known remedy makes it try new things. It does if it learns, unless it
    /// has the motive that Learning::curiosity names with a weight of 0.
    bool is_curious() const {
        const std::optional<std::size_t> curiosity = mind_.data().curiosity;
        return mind_.learning() && (!curiosity || mind_.levels_.weight(*curiosity) > 0);
    }

    bool has_tried(Target thing) const {
        return mind_.learning() && mind_.learner().experience.things.contains(thing);
    }

    /// Whether a Consequence says that the attempt uses up its thing.
    bool consumes(const Attempt& attempt) const {
        bool does = false;
        for_each_consequence(mind_.data().consequences, attempt,
                             [&](const ConsequenceRule& rule) { does = does || rule.consumes; });
        return does;
    }

    /// The most that any behavior it knows of is expected to gain or lose on this thing.
    float largest_effect_of(const TagSet& thing) const {
        float most = 0;
        const auto weigh = [&](Tag behavior) {
            const Appraisal appraisal = mind_.appraise(behavior, thing);
            most = std::max<float>(most, std::abs(appraisal.reward - appraisal.curiosity));
        };
        if (mind_.learning()) {
            mind_.learned().for_each_behavior(weigh);
        }
        mind_.data().instincts.for_each_behavior(weigh);
        return most;
    }

private:
    const Mind& mind_;
};

inline InsideMind inside(const Mind& mind) { return InsideMind(mind); }

} // namespace wits::detail
