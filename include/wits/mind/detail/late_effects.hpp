#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/detail/experience.hpp>
#include <wits/mind/detail/suspects.hpp>
#include <wits/mind/detail/trial_log.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Puts changes down to trials that ended earlier.
///
/// While a kind is not known to have a late effect, its trials count as misses, and a change that
/// nothing explains is logged. Once the game names the cause or Suspects finds it, the record is
/// put right. From then on each trial of that kind is awaited until its effect comes or is overdue.
class LateEffects {
public:
    /// What each call works on.
    struct Scope {
        Experience& experience;
        float horizon; ///< Learning::longest_delay.
        double now;
    };

    LateEffects(std::pmr::memory_resource* memory, Growth growth)
        : log_(memory, growth), suspects_(memory, growth), awaited_(memory) {
        awaited_.reserve(room_at_first(most_awaited, growth));
    }

    const Suspects& suspects() const { return suspects_; }

    /// The relief of a motive that is on its way, which is 0 or negative.
    float coming_relief(std::size_t motive) const {
        float sum = suspects_.coming_relief(motive);
        for (const Awaited& each : awaited_) {
            sum += each.motive == motive ? std::min<float>(each.expected, 0) : 0;
        }
        return sum;
    }

    /// Logs a trial that has settled. It withholds the outcomes that are still to come.
    void add_trial(const Scope& scope, const OpenTrial& trial, Outcomes& outcomes) {
        const PastTrial past{trial.attempt, trial.attempt.kind(), trial.id,
                             trial.ended.value_or(scope.now), trial.is_fair()};
        log_.add(past);
        if (!past.is_fair) {
            return;
        }
        suspects_.note_try(past.kind, scope.now);
        const ExpectedEffects expected = scope.experience.expectations_of(past.attempt);
        const TriedThing* thing = scope.experience.things.find(past.attempt);
        for (std::size_t i = 0; i < scope.experience.knowledge.examples.motive_count(); ++i) {
            const ExpectedEffect& each = expected.motives[i];
            Outcome& outcome = outcomes.each[i];
            if (each.effect.delay > 0 && !could_share_a_cause(outcome.change, each.effect.change)) {
                const bool is_empty = thing != nullptr && thing->emptiness > 0;
                await(scope, past, i, outcome.change, is_empty ? 0 : each.fit);
                outcome = {0, true};
            }
        }
    }

    /// For a change whose cause the game did not name. Returns whether it is put down to an earlier
    /// trial. Otherwise it belongs to the open one, if there is one.
    bool take_change(const Scope& scope, std::size_t motive, float amount, const OpenTrial* open,
                     float settle_time) {
        if (continues_trickle(scope, motive, amount)) {
            return static_cast<bool>(trickle_.trial);
        }
        trickle_ = {static_cast<std::uint8_t>(motive), amount, scope.now};
        const Estimate* prompt =
            open != nullptr ? scope.experience.knowledge.find(open->attempt, motive) : nullptr;
        const bool is_usual = prompt != nullptr && !prompt->is_late() &&
                              could_share_a_cause(prompt->size.change, amount);
        // A change just as a behavior ends is most likely its own, unless one was due just then.
        const bool is_on_cue =
            open != nullptr && open->ended && (prompt == nullptr || !prompt->is_late());
        const Awaited* due = is_on_cue && is_usual ? nullptr : find_due(motive, amount, scope.now);
        if (due != nullptr &&
            (!is_on_cue || std::abs(scope.now - due->due) <= static_cast<double>(due->precision))) {
            trickle_.trial = due->trial;
            credit(scope, due->trial, motive, amount, scope.now);
            return true;
        }
        const bool is_settled = is_usual && prompt->tally.all_hits() >= (is_on_cue ? 3.0F : 8.0F);
        if (!is_settled && scope.horizon > 0) {
            log_change(scope, motive, amount, open, settle_time);
        }
        return false;
    }

    /// The change came at `time`. It does nothing if the trial is no longer in the log.
    void credit(const Scope& scope, TrialId cause, std::size_t motive, float amount, double time) {
        PastTrial* trial = log_.find(cause);
        if (trial == nullptr) {
            return;
        }
        const auto delay = std::max<float>(static_cast<float>(time - trial->ended), 0.01F);
        const auto awaited = std::find_if(awaited_.begin(), awaited_.end(), [&](const auto& each) {
            return each.trial == cause && each.motive == motive;
        });
        const bool goes_on = trial->is_credited(motive);
        const bool was_awaited = awaited != awaited_.end();
        trial->credited = static_cast<std::uint16_t>(trial->credited | 1U << motive);
        if (was_awaited) {
            const float whole = std::clamp(awaited->so_far + amount, -2.0F, 2.0F);
            awaited_.erase(awaited);
            scope.experience.learn_late(trial->attempt, motive, {whole}, scope.now);
        }
        bool is_discovery = false;
        revise(scope, *trial, motive, [&](Estimate& known) {
            if (goes_on) {
                known.size.enlarge(amount);
                return;
            }
            is_discovery = !was_awaited && !known.is_late();
            if (is_discovery) {
                const float prompt = known.tally.odds() > 0.5F ? known.size.change : 0;
                known = {};
                known.add({std::clamp(prompt + amount, -2.0F, 2.0F)});
            } else if (!was_awaited) {
                known.size.add({std::clamp(amount, -2.0F, 2.0F)});
                known.tally.correct_to(true);
            }
            known.delay.add(delay, known.is_late() ? known.tally.all_hits() : 1);
        });
        if (is_discovery) {
            reopen_later_trials(scope, *trial, motive);
        }
    }

    void update(const Scope& scope) {
        for (std::size_t i = 0; i < awaited_.size();) {
            if (awaited_[i].due + static_cast<double>(awaited_[i].tolerance) < scope.now) {
                give_up_on(scope, i);
            } else {
                ++i;
            }
        }
        if (suspects_.is_due(scope.now)) {
            drop_old_evidence(scope);
            const auto proof =
                suspects_.review(log_, scope.experience.knowledge, scope.horizon, scope.now);
            if (proof) {
                convict(scope, *proof);
            }
        }
    }

    void clear() {
        log_.changes.clear();
        log_.trials.clear();
        suspects_.clear();
        awaited_.clear();
        trickle_ = {};
    }

    bool fits(std::size_t motives) const {
        const auto is_known = [&](const auto& each) { return each.motive < motives; };
        return awaited_.size() <= most_awaited && suspects_.fits(motives) &&
               std::all_of(awaited_.begin(), awaited_.end(), is_known) &&
               std::all_of(log_.changes.begin(), log_.changes.end(), is_known);
    }

    void fields(Archive& archive) { archive(log_, suspects_, awaited_, trickle_); }

private:
    static constexpr std::size_t most_awaited = 128;

    /// The effect of one trial on one motive, which is yet to come.
    struct Awaited {
        TrialId trial{};
        std::uint8_t motive = 0;
        float so_far = 0;   ///< What it did at once.
        float change = 0;   ///< What is to come, if it does.
        float expected = 0; ///< That times its chance.
        double due = 0;
        float tolerance = 0; ///< Seconds to either side, in which it may come.
        float precision = 0; ///< The same, in which it usually does.

        void fields(Archive& archive) {
            archive(trial, motive, so_far, change, expected, due, tolerance, precision);
        }
    };

    /// The latest change. Small ones in quick succession are one effect, as of a slow poison.
    struct Trickle {
        static constexpr float largest_step = 0.05F;
        static constexpr double longest_gap = 1.5;

        std::uint8_t motive = 0;
        float amount = 0;
        double time = 0;
        TrialId trial{}; ///< The earlier trial that has the credit, if one does.
        bool is_logged = false;

        void fields(Archive& archive) { archive(motive, amount, time, trial, is_logged); }
    };

    template <class Edit>
    static void revise(const Scope& scope, const PastTrial& trial, std::size_t motive, Edit edit) {
        scope.experience.knowledge.revise(
            trial.attempt.behavior, trial.attempt.tags, scope.now,
            [&](Example& /*example*/, std::span<Estimate> known) { edit(known[motive]); });
    }

    void await(const Scope& scope, const PastTrial& trial, std::size_t motive, float so_far,
               float chance) {
        if (awaited_.size() == most_awaited) {
            awaited_.erase(awaited_.begin());
        }
        const ExpectedEffect expected =
            scope.experience.expectations_of(trial.attempt).motives[motive];
        const Estimate* own = scope.experience.knowledge.find(trial.attempt, motive);
        const bool is_measured = own != nullptr && own->is_late();
        const EffectDelay delay = is_measured ? own->delay : EffectDelay{expected.effect.delay};
        const float change = expected.effect.change - so_far;
        awaited_.push_back({trial.id, static_cast<std::uint8_t>(motive), so_far, change,
                            math::unfused(change * expected.effect.odds * chance),
                            trial.ended + static_cast<double>(delay.mean),
                            delay.tolerance(is_measured ? own->tally.all_hits() : 2),
                            0.05F + math::unfused(2 * delay.spread)});
    }

    void give_up_on(const Scope& scope, std::size_t index) {
        const Awaited overdue = awaited_[index];
        awaited_.erase(awaited_.begin() + static_cast<std::ptrdiff_t>(index));
        if (const PastTrial* trial = log_.find(overdue.trial)) {
            scope.experience.learn_late(trial->attempt, overdue.motive, {overdue.so_far},
                                        scope.now);
        }
    }

    const Awaited* find_due(std::size_t motive, float amount, double now) const {
        const Awaited* nearest = nullptr;
        for (const Awaited& each : awaited_) {
            const double error = std::abs(now - each.due);
            const bool may_trickle =
                std::abs(amount) <= Trickle::largest_step && amount * each.change > 0;
            if (each.motive == motive && error <= static_cast<double>(each.tolerance) &&
                (may_trickle || could_share_a_cause(amount, each.change)) &&
                (nearest == nullptr || error < std::abs(now - nearest->due))) {
                nearest = &each;
            }
        }
        return nearest;
    }

    bool continues_trickle(const Scope& scope, std::size_t motive, float amount) {
        if (trickle_.motive != motive || trickle_.amount * amount <= 0 ||
            std::max<float>(std::abs(amount), std::abs(trickle_.amount)) > Trickle::largest_step ||
            scope.now - trickle_.time > Trickle::longest_gap) {
            return false;
        }
        trickle_.time = scope.now;
        if (trickle_.trial) {
            credit(scope, trickle_.trial, motive, amount, scope.now);
        } else if (trickle_.is_logged && !log_.changes.empty()) {
            float& sum = log_.changes.back().amount;
            sum = std::clamp(sum + amount, -2.0F, 2.0F);
        }
        return true;
    }

    void log_change(const Scope& scope, std::size_t motive, float amount, const OpenTrial* open,
                    float settle_time) {
        constexpr float shortest_moment = 0.1F;
        OpenChange change{static_cast<std::uint8_t>(motive), std::clamp(amount, -2.0F, 2.0F),
                          scope.now};
        if (open != nullptr) {
            // On average, a change that comes at any time in a behavior comes half way through.
            const auto running = static_cast<float>(2 * (scope.now - open->began));
            change.during = open->id;
            change.is_on_cue = open->ended.has_value();
            change.moment = std::max<float>(open->ended ? settle_time : running, shortest_moment);
        }
        log_.add(change);
        trickle_.is_logged = true;
        suspects_.note_change(scope.now);
    }

    /// The trials of the kind since this one were counted as misses before their effect was due.
    void reopen_later_trials(const Scope& scope, const PastTrial& first, std::size_t motive) {
        for (const PastTrial* each = &first + 1; each != log_.trials.data() + log_.trials.size();
             ++each) {
            if (each->kind != first.kind || !each->is_fair) {
                continue;
            }
            await(scope, *each, motive, 0, 1);
            if (awaited_.back().due + static_cast<double>(awaited_.back().tolerance) < scope.now) {
                awaited_.pop_back();
                revise(scope, first, motive, [](Estimate& known) { known.tally.absorb({0, 1}); });
            }
        }
    }

    void convict(const Scope& scope, const Blame::Verdict& proof) {
        for (const Blame::Match match : std::span(proof.matches).first(proof.hits)) {
            reassign(scope, log_.changes[match.change], log_.trials[match.trial]);
        }
        // The theory may have left out some that the known delay now explains.
        const PastTrial& culprit = log_.trials[proof.trial];
        const std::size_t motive = log_.changes[proof.matches.front().change].motive;
        const Estimate known = *scope.experience.knowledge.find(culprit.attempt, motive);
        for (OpenChange& change : log_.changes) {
            const auto explains = [&](const PastTrial& trial) {
                const auto delay = static_cast<float>(change.time - trial.ended);
                return trial.kind == culprit.kind && !trial.is_credited(motive) && delay > 0 &&
                       std::abs(delay - known.delay.mean) <=
                           0.3F + math::unfused(2 * known.delay.spread);
            };
            const auto cause = std::find_if(log_.trials.begin(), log_.trials.end(), explains);
            if (change.motive == motive && could_share_a_cause(change.amount, known.size.change) &&
                cause != log_.trials.end()) {
                reassign(scope, change, *cause);
            }
        }
        std::erase_if(log_.changes, [](const OpenChange& each) { return each.amount == 0; });
        trickle_ = {};
        suspects_.note_change(scope.now);
    }

    /// The credit goes from the trial that the change came in, if any, to its cause. The change is
    /// left with an amount of 0.
    void reassign(const Scope& scope, OpenChange& change, const PastTrial& cause) {
        if (const PastTrial* bystander = log_.find(change.during)) {
            revise(scope, *bystander, change.motive, [](Estimate& known) {
                if (!known.is_late()) {
                    known.tally.correct_to(false);
                    known = known.tally.all_hits() > 0
                                ? known
                                : Estimate{.tally = Tally::of(known.tally.tries(), 0)};
                }
            });
        }
        credit(scope, cause.id, change.motive, std::exchange(change.amount, 0), change.time);
    }

    /// It keeps the trials that an open change may have come from, and always the latest few, which
    /// the game may yet name.
    void drop_old_evidence(const Scope& scope) {
        constexpr double credited_change_lasts = 600;
        constexpr double stray_change_lasts = 3600;
        constexpr std::size_t always_kept = 64;
        std::erase_if(log_.changes, [&](const OpenChange& each) {
            return scope.now - each.time >
                   (each.during ? credited_change_lasts : stray_change_lasts);
        });
        const double oldest = log_.changes.empty() ? scope.now : log_.changes.front().time;
        std::size_t dropped = 0;
        while (log_.trials.size() - dropped > always_kept &&
               log_.trials[dropped].ended < oldest - static_cast<double>(2 * scope.horizon)) {
            ++dropped;
        }
        log_.trials.erase(log_.trials.begin(),
                          log_.trials.begin() + static_cast<std::ptrdiff_t>(dropped));
    }

    TrialLog log_;
    Suspects suspects_;
    std::pmr::vector<Awaited> awaited_; ///< Oldest first.
    Trickle trickle_;
};

} // namespace wits::detail
