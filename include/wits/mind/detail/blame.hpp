#pragma once

#include <wits/core/math.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/detail/trial_log.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::detail {

/// Weighs what may have caused one change of a motive.
///
/// Each trial shortly before the change suggests a theory: that its kind has this effect at about
/// this delay. A theory is weighed by its Bayes factor against the changes coming at random, over
/// all open changes of about this size. So it gains from each other change that followed such a
/// trial at the same delay, and loses from each such trial that nothing followed.
class Blame {
public:
    /// A change, and the trial that a theory puts it down to. Both are places in the log.
    struct Match {
        std::uint8_t change = 0;
        std::uint8_t trial = 0;
    };

    /// One kind of trial that may be the cause, with the best of its theories.
    struct Verdict {
        std::size_t trial = 0; ///< One of that kind, by its place in the log.
        double weight = 0;     ///< Of all its theories.
        double best_weight = 0;
        float delay = 0;
        float tries = 0; ///< Those whose effect would have come by now.
        std::uint8_t hits = 0;
        std::array<Match, TrialLog::most_changes> matches{}; ///< Oldest first.
    };

    /// `horizon` is the longest delay that it considers, in seconds.
    Blame(const TrialLog& log, const Knowledge& knowledge, const OpenChange& asked, float horizon,
          double now)
        : log_(log), knowledge_(knowledge), asked_(asked), horizon_(horizon), now_(now) {
        for (std::size_t i = 0; i < log.changes.size(); ++i) {
            const OpenChange& each = log.changes[i];
            // One that came on cue is well explained, and says nothing about one that did not.
            if (each.motive == asked.motive && could_share_a_cause(each.amount, asked.amount) &&
                (asked.is_on_cue || !each.is_on_cue)) {
                const bool follows =
                    change_count_ > 0 && each.time - change(change_count_ - 1).time < burst_gap;
                bursts_ += follows ? 0 : 1;
                changes_[change_count_++] = {static_cast<std::uint8_t>(i), follows};
            }
        }
    }

    /// Calls `visit(const Verdict&)` for each kind. Returns the weight of all explanations, so that
    /// a verdict's share of that is the chance that it is right.
    template <class Visit>
    double weigh(Visit visit) {
        double total = 1 + weight_of_prompt_cause();
        for (std::size_t i = 0; i < log_.trials.size(); ++i) {
            const auto is_earlier_kin = [&](const PastTrial& other) {
                return other.kind == log_.trials[i].kind && is_candidate(other);
            };
            const auto before = std::span(log_.trials).first(i);
            if (is_candidate(log_.trials[i]) &&
                std::none_of(before.rbegin(), before.rend(), is_earlier_kin)) {
                const Verdict verdict = judge(i);
                total += verdict.weight;
                visit(verdict);
            }
        }
        return total;
    }

private:
    /// Random changes come in bursts, as the bites of a wolf do. A change within this many seconds
    /// of the last is therefore no wonder.
    static constexpr double burst_gap = 5;
    static constexpr double chance_that_burst_goes_on = 0.4;
    /// Before any evidence, a change with no cause is expected once in this many seconds.
    static constexpr double usual_quiet = 300;
    // Harm often strikes out of the blue, and relief seldom does.
    static constexpr double prior_of_late_harm = 0.25;
    static constexpr double prior_of_late_relief = 1;

    struct Alike {
        std::uint8_t place = 0; ///< In the log.
        bool follows = false;   ///< Whether it is in a burst, and not its first.
    };

    /// The delays that a theory allows, in seconds.
    struct Window {
        double from = 0;
        double until = 0;
    };

    using Densities = std::array<double, TrialLog::most_changes>;

    const OpenChange& change(std::size_t i) const { return log_.changes[changes_[i].place]; }
    const PastTrial& kin(std::size_t i) const { return log_.trials[kin_[i]]; }

    bool may_be_cause(const PastTrial& trial) const {
        return trial.is_fair && !trial.is_credited(asked_.motive);
    }

    bool is_candidate(const PastTrial& trial) const {
        const double delay = asked_.time - trial.ended;
        return may_be_cause(trial) && trial.id != asked_.during && delay > 0 &&
               delay <= static_cast<double>(horizon_);
    }

    void list_kin_of(const PastTrial& trial) {
        kin_count_ = 0;
        for (std::size_t i = 0; i < log_.trials.size(); ++i) {
            if (log_.trials[i].kind == trial.kind && may_be_cause(log_.trials[i])) {
                kin_[kin_count_++] = static_cast<std::uint8_t>(i);
            }
        }
        const auto index = knowledge_.examples.find(trial.attempt.behavior, trial.attempt.tags);
        known_ = index ? knowledge_.examples.estimates(*index)[asked_.motive] : Estimate{};
        known_tries_ = index ? knowledge_.examples[*index].tries_of_one_kind() : 0;
    }

    /// A kind that was often tried with no such effect must have changed, which is less likely.
    double discount_for_earlier_tries(std::size_t first_cause) const {
        const std::size_t later = kin_count_ - first_cause;
        const std::size_t earlier = std::max<std::size_t>(known_tries_, kin_count_) - later;
        return 1 / static_cast<double>(1 + earlier);
    }

    /// The changes as a Poisson process with this theory's part, against one without. The odds of
    /// the effect and the rate of random changes are integrated out. `densities` has, for each
    /// change, the chance a second that the theory gives it.
    double bayes_factor(const Densities& densities, double tries, double since) const {
        const double span = std::max<double>(now_ - since, static_cast<double>(horizon_));
        double factor = 1 / (tries + 1);
        double hits = 0;
        double bursts_left = bursts_;
        for (std::size_t i = 0; i < change_count_; ++i) {
            if (densities[i] == 0) {
                continue;
            }
            double wait = burst_gap / chance_that_burst_goes_on;
            if (!changes_[i].follows) {
                wait = (hits == 0 ? span + usual_quiet : span) / bursts_left;
                bursts_left -= 1;
            }
            hits += 1;
            factor *= hits * densities[i] * wait / (tries + 1);
        }
        return std::min<double>(factor, 1e100);
    }

    /// That the trial which the change came in caused it, as the mind takes it for now.
    double weight_of_prompt_cause() {
        const PastTrial* own = log_.find(asked_.during);
        if (own == nullptr) {
            return 0;
        }
        list_kin_of(*own);
        Densities densities{};
        std::size_t first = kin_count_;
        for (std::size_t i = 0; i < change_count_; ++i) {
            const PastTrial* its = log_.find(change(i).during);
            if (its != nullptr && its->kind == own->kind) {
                densities[i] = 1 / static_cast<double>(change(i).moment);
                while (first > 0 && kin(first - 1).ended >= its->ended) {
                    --first;
                }
            }
        }
        const double since = first < kin_count_ ? kin(first).ended : own->ended;
        return math::unfused(
            discount_for_earlier_tries(first) *
            bayes_factor(densities, static_cast<double>(kin_count_ - first), since));
    }

    Verdict judge(std::size_t trial) {
        constexpr std::array tolerances{0.3, 1.2, 5.0, 18.0, 1e9};
        list_kin_of(log_.trials[trial]);
        const auto horizon = static_cast<double>(horizon_);
        Verdict verdict{trial};
        for (std::size_t i = 0; i < kin_count_; ++i) {
            if (!is_candidate(kin(i))) {
                continue;
            }
            const double delay = asked_.time - kin(i).ended;
            for (const double tolerance : tolerances) {
                Verdict theory = try_theory(i, {std::max<double>(delay - tolerance, 1e-3),
                                                std::min<double>(delay + tolerance, horizon)});
                theory.best_weight /= static_cast<double>(tolerances.size());
                theory.weight = verdict.weight += theory.best_weight;
                verdict = theory.best_weight > verdict.best_weight ? theory : verdict;
            }
        }
        return verdict;
    }

    /// `cause` is the one among the kin that caused the change in question.
    Verdict try_theory(std::size_t cause, Window window) const {
        Verdict theory{kin_[cause]};
        const double width = std::max<double>(window.until - window.from, 0.1);
        Densities densities{};
        std::size_t first_cause = cause;
        std::size_t oldest = 0; // The kin from here to `end` are in the window of a change.
        std::size_t end = 0;
        std::size_t unused = 0;
        double delays = 0;
        for (std::size_t i = 0; i < change_count_; ++i) {
            const double time = change(i).time;
            for (; end < kin_count_ && time - kin(end).ended >= window.from; ++end) {
            }
            for (; oldest < end && time - kin(oldest).ended > window.until; ++oldest) {
            }
            unused = std::max<std::size_t>(unused, oldest);
            const bool is_asked = &change(i) == &asked_;
            unused += !is_asked && unused == cause ? 1U : 0U;
            if (!is_asked && unused >= end) {
                continue;
            }
            const std::size_t its_cause = is_asked ? cause : unused++;
            densities[i] = is_asked ? density_of_delay(time - kin(cause).ended)
                                    : static_cast<double>(end - oldest) / width;
            first_cause = std::min<std::size_t>(first_cause, its_cause);
            delays += time - kin(its_cause).ended;
            theory.matches[theory.hits++] = {changes_[i].place, kin_[its_cause]};
        }
        double tries = 0;
        for (std::size_t i = first_cause; i < kin_count_; ++i) {
            tries += std::clamp((now_ - kin(i).ended - window.from) / width, 0.0, 1.0);
        }
        tries = std::max<double>(tries, theory.hits);
        theory.tries = static_cast<float>(tries);
        theory.delay = static_cast<float>(delays / theory.hits);
        theory.best_weight = math::unfused(prior_for(first_cause) *
                                           bayes_factor(densities, tries, kin(first_cause).ended));
        return theory;
    }

    /// Before any evidence, a short delay is likelier than a long one.
    double density_of_delay(double seconds) const {
        const auto horizon = static_cast<double>(horizon_);
        return (1.95 - math::unfused(1.9 * seconds / horizon)) / horizon;
    }

    double prior_for(std::size_t first_cause) const {
        if (known_.is_late() && could_share_a_cause(known_.size.change, asked_.amount)) {
            return 1;
        }
        return (asked_.amount < 0 ? prior_of_late_relief : prior_of_late_harm) *
               discount_for_earlier_tries(first_cause);
    }

    const TrialLog& log_;
    const Knowledge& knowledge_;
    const OpenChange& asked_;
    float horizon_;
    double now_;
    std::array<Alike, TrialLog::most_changes> changes_{};
    std::size_t change_count_ = 0;
    double bursts_ = 0;

    // Of the kind that is being judged.
    std::array<std::uint8_t, TrialLog::most_trials> kin_{};
    std::size_t kin_count_ = 0;
    Estimate known_{};
    std::size_t known_tries_ = 0;
};

} // namespace wits::detail
