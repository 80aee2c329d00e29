#pragma once

#include <wits/core/detail/time.hpp>
#include <wits/decide/detail/choice_options.hpp>
#include <wits/decide/step.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace wits::detail {

/// One tick of a utility choice. It goes on with the running option or, when that is due, scores
/// all the options and starts the one that wins.
class ChoiceTick {
public:
    /// Scratch for a scoring. Its arrays are large, so only the entries in use are ever set.
    struct Round {
        InputSlots::Values values;
        Scorer::Scores scores;
        std::array<std::array<std::byte, sizeof(Target)>, utility::max_options> targets;
    };

    /// `notes` is the choice's part of the trace, or null.
    ChoiceTick(const Node& choice, const utility::Settings& settings, const ChoiceOptions& options,
               Frame& frame, std::byte* notes, Round& round)
        : choice_(choice), settings_(settings), options_(options), frame_(frame),
          slice_(frame.state + choice.state_offset), notes_(notes), round_(round) {}

    TaskStatus run() {
        if (choice_.is_running(frame_.state)) {
            current_ = commitment().option;
            if (!has_elapsed(commitment().scored_at, frame_.now, settings_.interval) &&
                options_.passes_guards(frame_, current_) &&
                options_.still_has_target(frame_, current_)) {
                return go_on();
            }
        } else if (choice_.may_linger) {
            // If it ends at once while a task below it is still stopping, this is in snapshots.
            commitment() = {};
        }
        const std::uint32_t incumbent = current_;
        score();
        const TaskStatus status = decide();
        if (notes_ != nullptr) {
            note_outcome(incumbent);
        }
        return status;
    }

private:
    Commitment& commitment() const { return object_at<Commitment>(slice_); }
    const OptionDescription& option(std::uint32_t i) const { return options_.description(i); }

    OptionNotes notes_on(std::uint32_t i) const {
        return OptionNotes(notes_ != nullptr ? notes_ + options_.place(i).notes_at : nullptr);
    }

    void note_outcome(std::uint32_t incumbent) const {
        const auto known = [](std::uint32_t i) {
            return i != no_option ? std::optional(i) : std::nullopt;
        };
        options_.scoring_notes(notes_, frame_.tracer())
            .note_outcome(choice_.index, settings_,
                          {.incumbent = known(incumbent),
                           .winner = known(started_),
                           .has_gone_on = current_ != no_option && started_ == no_option,
                           .has_lost_target = has_lost_target_,
                           .since = frame_.previous - static_cast<double>(settings_.interval)},
                          round_.values);
    }

    /// Afterward, the scores are those of the rivals: the running option has none, unless for
    /// another target.
    void score() {
        const Scorer& scorer = options_.scorer();
        const Target enclosing = choice_.target(frame_.state);
        if (notes_ == nullptr) {
            scorer.read(frame_.context, enclosing, round_.values);
        } else {
            options_.scoring_notes(notes_, frame_.tracer())
                .read_inputs(frame_.context, enclosing, round_.values);
        }
        scorer.score(round_.values, round_.scores);
        for (std::uint32_t i = 0; notes_ != nullptr && i < options_.size(); ++i) {
            if (!option(i).targets) {
                notes_on(i).scored(round_.scores[i]);
                scorer.copy_inputs(i, round_.values, notes_on(i).inputs());
            }
        }
        if (current_ != no_option) {
            current_score_ = std::exchange(round_.scores[current_], 0.0F);
        }
        for (const std::uint32_t i : options_.conditional()) {
            if (const char* obstacle = screen(i)) {
                rule_out(i, obstacle);
            }
        }
    }

    /// Applies an option's cooldown, guards and targets. Returns why it cannot run, or null.
    const char* screen(std::uint32_t i) {
        if (option(i).targets) {
            notes_on(i).unscored();
        }
        if (i == current_ && !options_.still_has_target(frame_, i)) {
            drop_current();
            has_lost_target_ = true;
        }
        if (i != current_ && option(i).cooldown > 0 &&
            frame_.is_waiting(options_.last_run(slice_, i), option(i).cooldown)) {
            return obstacles::cooldown;
        }
        if (!options_.passes_guards(frame_, i)) {
            return obstacles::guard;
        }
        if (!option(i).targets) {
            return nullptr;
        }
        if (!aim(i)) {
            return obstacles::no_target;
        }
        if (i != current_ && !(round_.scores[i] > 0) &&
            options_.failed_targets(slice_, i).count > 0) {
            options_.forgive_targets(slice_, i);
            aim(i);
        }
        return nullptr;
    }

    /// Returns whether the option has any target.
    bool aim(std::uint32_t i) {
        const std::optional<Target> aimed_at =
            i == current_ ? std::optional(options_.task(i).target(frame_.state)) : std::nullopt;
        const Scorer::Aims aims =
            options_.scorer().aim({i, frame_.context, aimed_at, &options_.failed_targets(slice_, i),
                                   notes_on(i).inputs()},
                                  round_.values);
        const Scorer::Aim rival = aims.rival.value_or(Scorer::Aim{});
        current_score_ = aims.current.value_or(current_score_);
        round_.scores[i] = rival.score;
        store(round_.targets[i].data(), rival.target);
        if (aims.best) {
            notes_on(i).scored(aims.best->score, aims.best->target);
        }
        return aims.best.has_value();
    }

    void rule_out(std::uint32_t i, const char* why) {
        round_.scores[i] = 0;
        notes_on(i).rule_out(why);
        if (i == current_) {
            drop_current();
        }
    }

    void drop_current() {
        options_.task(current_).interrupt(frame_, ExitReason::interrupted);
        current_ = no_option;
    }

    /// An option that fails on its first tick is passed over for the next best.
    TaskStatus decide() {
        if (current_ != no_option) {
            commitment().scored_at = frame_.now;
        }
        std::size_t failures = 0;
        while (true) {
            const float bar = current_ != no_option ? bar_for_rivals() : 0;
            const std::uint32_t best = best_above(bar);
            if (best == no_option) {
                break;
            }
            const bool is_random = settings_.pick == utility::Pick::weighted_random;
            const std::uint32_t picked = is_random ? draw(best, bar) : best;
            const TaskStatus status = start(picked, round_.scores[best]);
            if (status != TaskStatus::failure) {
                return status;
            }
            if (++failures > FailedTargets().targets.size() || !option(picked).targets ||
                !aim(picked) || !(round_.scores[picked] > 0)) {
                rule_out(picked, obstacles::failure);
            }
        }
        if (current_ != no_option) {
            explain_losers();
            return go_on();
        }
        Step(frame_, choice_, false)
            .explain(failures > 0 ? "each option with a score failed"
                                  : "no option can run with a score above zero");
        return TaskStatus::failure;
    }

    void explain_losers() const {
        for (std::uint32_t i = 0; notes_ != nullptr && i < options_.size(); ++i) {
            if (round_.scores[i] > current_score_) {
                notes_on(i).rule_out(options_.place(i).is_fallback ? "a fallback never interrupts"
                                                                   : "too little to interrupt");
            }
        }
    }

    float bar_for_rivals() const {
        const Commitment& held = commitment();
        const float least = current_score_ > held.floor ? current_score_ : held.floor;
        return least * held.handicap * (1 + settings_.commitment);
    }

    /// A fallback, which has nothing to react to, never challenges a running option.
    float challenge_of(std::uint32_t i) const {
        const bool holds_back = current_ != no_option && options_.place(i).is_fallback;
        return holds_back ? 0 : round_.scores[i];
    }

    /// No comparison with a NaN holds, so a NaN never wins.
    std::uint32_t best_above(float bar) const {
        std::uint32_t best = no_option;
        for (std::uint32_t i = 0; i < options_.size(); ++i) {
            const float challenge = challenge_of(i);
            best = challenge > bar ? i : best;
            bar = challenge > bar ? challenge : bar;
        }
        return best;
    }

    std::uint32_t draw(std::uint32_t best, float bar) const {
        const float least = round_.scores[best] * settings_.cutoff;
        const auto weight_of = [&](std::uint32_t i) {
            const float challenge = challenge_of(i);
            return challenge > bar && challenge >= least ? static_cast<double>(challenge) : 0;
        };
        double total = 0;
        for (std::uint32_t i = 0; i < options_.size(); ++i) {
            total += weight_of(i);
        }
        const double drawn = static_cast<double>(frame_.random->uniform()) * total;
        double covered = 0;
        for (std::uint32_t i = 0; i < options_.size(); ++i) {
            covered += weight_of(i);
            if (covered > drawn) {
                return i;
            }
        }
        return best;
    }

    TaskStatus start(std::uint32_t i, float best_score) {
        const Node& task = options_.task(i);
        const bool replaces = current_ != no_option;
        if (task.holds_target) {
            if (i == current_) {
                drop_current();
            }
            if (is_stopping(task.run_state(frame_.state))) {
                // It needs its old target until it has stopped. The options are then scored anew.
                commitment() = {frame_.now - static_cast<double>(settings_.interval), i};
                return TaskStatus::running;
            }
            if (task.target(frame_.state) != load<Target>(round_.targets[i].data())) {
                task.start_all_over(frame_.state);
            }
            store(frame_.state + task.target_offset, round_.targets[i]);
        }
        const TaskStatus status = run_option(i);
        if (status == TaskStatus::failure) {
            recover_current();
            return status;
        }
        if (status == TaskStatus::running) {
            const float own = round_.scores[i];
            commitment() = {frame_.now, i, option(i).holds_score ? own : 0, best_score / own};
        }
        restart_cooldown(i);
        started_ = i;
        choice_.note_choice(frame_, task,
                            replaces ? "outscored the running option" : "was picked by score");
        return status;
    }

    /// A rival with an enter or an exit ends the running option even if it then fails. That option
    /// may then compete again.
    void recover_current() {
        if (current_ == no_option || is_active(options_.task(current_).run_state(frame_.state))) {
            return;
        }
        const std::uint32_t ended = std::exchange(current_, no_option);
        round_.scores[ended] = current_score_;
        store(round_.targets[ended].data(), options_.task(ended).target(frame_.state));
    }

    TaskStatus go_on() const {
        restart_cooldown(current_);
        return run_option(current_);
    }

    void restart_cooldown(std::uint32_t i) const {
        if (option(i).cooldown > 0) {
            options_.set_last_run(slice_, i, frame_.now);
            frame_.tick_again_by(earliest_end(frame_.now, option(i).cooldown));
        }
    }

    TaskStatus run_option(std::uint32_t i) const {
        const Node& task = options_.task(i);
        const TaskStatus status = choice_.run_child(frame_, task);
        if (task.holds_target && status == TaskStatus::failure) {
            options_.failed_targets(slice_, i).add(task.target(frame_.state));
        } else if (task.holds_target && status == TaskStatus::success) {
            options_.forgive_targets(slice_, i);
        }
        return status;
    }

    const Node& choice_;
    const utility::Settings& settings_;
    const ChoiceOptions& options_;
    Frame& frame_;
    std::byte* slice_;
    std::byte* notes_;
    Round& round_;
    std::uint32_t current_ = no_option; ///< The option that is running.
    float current_score_ = 0;
    std::uint32_t started_ = no_option;
    bool has_lost_target_ = false;
};

} // namespace wits::detail
