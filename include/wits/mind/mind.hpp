#pragma once

// Motives, and the knowledge of what satisfies them. There is nothing to link.

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/appraiser.hpp>
#include <wits/mind/detail/consequences.hpp>
#include <wits/mind/detail/learner.hpp>
#include <wits/mind/detail/lessons.hpp>
#include <wits/mind/detail/motive_levels.hpp>
#include <wits/mind/lesson_text.hpp>
#include <wits/mind/species.hpp>
#include <wits/mind/starter_motives.hpp>
#include <wits/mind/trial.hpp>
#include <wits/search/search.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits {

namespace detail {

class InsideMind;

/// How a simulation houses the mind of an agent.
struct MindHousing {
    std::pmr::memory_resource* fixed_memory;
    std::pmr::memory_resource* store_memory;
    Growth growth;
    const FurtherNames* further_names; ///< It may be null, and must otherwise outlive the mind.
};

} // namespace detail

/// One individual's motives and what it has learned. One that you make yourself allocates only
/// then. A motive that its species lacks reads as 0, and changing it gives an error. It belongs to
/// one thread at a time.
class Mind {
public:
    /// `seed` gives the individual variation of its weights.
    explicit Mind(const Species& species, std::uint64_t seed = 0,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : Mind(species, seed, {memory, memory, detail::Growth::at_once, nullptr}) {}

    /// @private
    Mind(const Species& species, std::uint64_t seed, const detail::MindHousing& housing)
        : species_(species), levels_(species.motives(), Random(seed, 0), housing.fixed_memory),
          learner_(housing.fixed_memory),
          consequences_(Random(seed, 1), housing.store_memory,
                        detail::room_at_first(
                            data().consequences.empty() ? 0 : detail::PendingConsequences::capacity,
                            housing.growth)),
          further_names_(housing.further_names) {
        if (learning()) {
            learner_.emplace_back(data().instincts,
                                  detail::Knowledge::Room{learning()->examples, learning()->rules,
                                                          levels_.size(), housing.store_memory,
                                                          housing.growth});
        }
    }

    // A copy would lose the room that was reserved. Copy its state with write_state() instead.
    Mind(Mind&&) = default;
    Mind(const Mind&) = delete;
    Mind& operator=(Mind&&) = delete;
    Mind& operator=(const Mind&) = delete;
    ~Mind() = default;

    const Species& species() const { return species_; }

    /// Lets the motives drift, and learns from a trial that has settled. An Agent calls it itself.
    Result<void> update(float dt) {
        if (auto valid = detail::validate_dt(dt); !valid) {
            return valid;
        }
        now_ += static_cast<double>(dt);
        levels_.drift(dt);
        apply_consequences();
        const float settle_time = learning() ? learning()->settle_time : 0;
        if (trial_ && trial_->ended && detail::has_elapsed(*trial_->ended, now_, settle_time)) {
            conclude_trial();
        }
        if (learning()) {
            learner().late.update(late_scope());
            learner().desperate_for = levels_.is_desperate() ? learner().desperate_for + dt : 0;
        }
        return {};
    }

    float level(Tag motive) const {
        const std::optional<std::size_t> index = species_.find(motive);
        return index ? levels_.level(*index) : 0;
    }

    float weight(Tag motive) const {
        const std::optional<std::size_t> index = species_.find(motive);
        return index ? levels_.weight(*index) : 0;
    }

    /// What a change of this motive is worth now. It is 0 while an urgent one mutes it.
    float reward_of(Tag motive, float change) const {
        const std::optional<std::size_t> index = species_.find(motive);
        return index ? levels_.reward_of(*index, change) : 0;
    }

    /// What bringing the motive down to 0 is worth now.
    float urgency(Tag motive) const {
        return reward_of(motive, -std::max<float>(level(motive), 0));
    }

    /// The game's way to apply a consequence. The level stops at -1 and 1.
    Result<void> change(Tag motive, float amount, Cause cause = Cause::behavior) {
        const Result<std::size_t> index = checked_change(motive, amount);
        if (!index) {
            return index.error();
        }
        const bool is_of_earlier_trial =
            cause == Cause::behavior && learning() && amount != 0 &&
            learner().late.take_change(late_scope(), *index, amount, trial_ ? &*trial_ : nullptr,
                                       learning()->settle_time);
        if (cause == Cause::behavior && !is_of_earlier_trial) {
            levels_.change(*index, static_cast<double>(amount), false);
        } else {
            levels_.change_unseen(*index, amount);
        }
        return {};
    }

    /// The same for a change that this trial caused, however long ago it ended. The mind learns
    /// from it if the trial is among its latest 64.
    Result<void> change(Tag motive, float amount, TrialId cause) {
        const Result<std::size_t> index = checked_change(motive, amount);
        if (!index) {
            return index.error();
        }
        if (trial_ && trial_->id == cause) {
            levels_.change(*index, static_cast<double>(amount), false);
            return {};
        }
        levels_.change_unseen(*index, amount);
        if (learning() && amount != 0) {
            learner().late.credit(late_scope(), cause, *index, amount, now_);
        }
        return {};
    }

    /// During a trial this counts as a change.
    Result<void> set_level(Tag motive, float level) {
        const Result<std::size_t> index =
            checked(motive, math::is_share(std::abs(level)), "a level must be from -1 to 1");
        if (!index) {
            return index.error();
        }
        levels_.set_level(*index, level);
        return {};
    }

    Result<void> set_weight(Tag motive, float weight) {
        const Result<std::size_t> index =
            checked(motive, math::is_non_negative(weight), "a weight cannot be negative or NaN");
        if (!index) {
            return index.error();
        }
        levels_.set_weight(*index, weight);
        return {};
    }

    /// From now until the trial has ended and settled, changes are put down to this behavior on
    /// this kind of thing. An earlier trial is first learned from as it stands. With `id`, the mind
    /// can tell a thing that is used up from a kind that does not work.
    TrialId begin_trial(Tag behavior, const TagSet& thing, std::optional<Target> id = {}) {
        if (trial_) {
            apply_consequences();
            conclude_trial();
        }
        latest_trial_.number = latest_trial_.number % UINT32_MAX + 1;
        trial_ = detail::OpenTrial{{behavior, thing, id}, latest_trial_, now_};
        levels_.clear_outcomes();
        return latest_trial_;
    }

    /// The one that began last, which is the one that an event of its behavior belongs to.
    TrialId latest_trial() const { return latest_trial_; }

    /// The next update() after Learning::settle_time learns from it. A behavior that was not
    /// completed teaches only that its changes are at least as large as they were.
    void end_trial(bool completed = true) {
        if (trial_ && !trial_->ended) {
            trial_->ended = now_;
            trial_->completed = completed;
        }
    }

    /// Learns nothing from it, and applies no consequence.
    void cancel_trial() { trial_.reset(); }

    /// Whether a trial is running or settling.
    bool is_trying() const { return trial_.has_value(); }

    /// With `id`, it also counts what it knows of that one thing.
    Appraisal appraise(Tag behavior, const TagSet& thing, std::optional<Target> id = {}) const {
        return detail::Appraiser(view(), {behavior, thing, id}).appraise();
    }

    /// Finds rules and merges examples, in at most `budget` passes over the examples. Returns
    /// whether it has finished. Otherwise the next call goes on.
    bool reflect(std::size_t budget = unlimited) {
        return !learning() || learned().reflect(budget);
    }

    /// Takes over the teacher's examples, for the motives that both have, with their trust
    /// multiplied by `trust`. What it has better grounds for stays.
    Result<void> learn_from(const Mind& teacher, float trust) {
        if (!math::is_share(trust) || !learning()) {
            return detail::invalid("trust must be from 0 to 1, and the pupil must have learning");
        }
        if (!teacher.learning()) {
            return {};
        }
        const detail::ExampleTable& examples = teacher.learned().examples;
        for (std::size_t i = 0; i < examples.size() && &teacher != this; ++i) {
            std::array<detail::Estimate, max_motives> estimates{};
            for (std::size_t motive = 0; motive < levels_.size(); ++motive) {
                if (const auto its = teacher.species_.find(data().motive_tags[motive])) {
                    estimates[motive] = examples.estimates(i)[*its];
                }
            }
            detail::Example told = examples[i];
            told.trust *= trust;
            if (told.trust > 0) {
                learned().hear(told, std::span(estimates).first(levels_.size()), now_);
            }
        }
        return {};
    }

    /// What it has learned, without its instincts. Print them with to_string(), or give them to
    /// another species as instincts.
    std::vector<Lesson> lessons() const {
        if (!learning()) {
            return {};
        }
        return detail::lessons_of(learned(), learner().late.suspects().all(), species_.motives(),
                                  {species_.tag_names(), further_names_});
    }

    /// A mind of another species reads the motives and the knowledge by the motives' names.
    void fields(Archive& archive) {
        detail::MindLayout layout = data().layout;
        archive(layout);
        if (data().layout.has_room_for(layout)) {
            archive(now_, levels_, trial_);
            if (learning()) {
                learner().fields(archive);
            }
        } else {
            read_as(layout, archive);
            detail::inside(archive).note_cut();
        }
        archive.field("latest_trial", latest_trial_);
        archive.field("consequences", consequences_);
    }

private:
    friend class detail::InsideMind;

    const Species::Data& data() const { return *species_.data_; }
    const std::optional<Learning>& learning() const { return species_.learning(); }
    detail::Learner& learner() { return learner_.front(); }
    const detail::Learner& learner() const { return learner_.front(); }
    detail::Knowledge& learned() { return learner().experience.knowledge; }
    const detail::Knowledge& learned() const { return learner().experience.knowledge; }

    detail::LateEffects::Scope late_scope() {
        return {learner().experience, learning()->longest_delay, now_};
    }

    detail::MindView view() const {
        return {levels_,
                data().motive_tags,
                data().instincts,
                learning() ? &learner() : nullptr,
                learning() ? &*learning() : nullptr,
                data().curiosity,
                now_};
    }

    Result<std::size_t> checked_change(Tag motive, float amount) const {
        return checked(motive, math::is_valid(amount), "the amount cannot be NaN or beyond 1e12");
    }

    Result<std::size_t> checked(Tag motive, bool is_valid, const char* complaint) const {
        const std::optional<std::size_t> index = species_.find(motive);
        if (!index) {
            return Error::literal(ErrorCode::not_found, "its species has no such motive");
        }
        return is_valid ? Result<std::size_t>(*index) : detail::invalid(complaint);
    }

    /// A weight keeps its individual share of the species' weight. A trial is dropped, and so are
    /// the late effects that it waits for.
    void read_as(const detail::MindLayout& was, Archive& archive) {
        const detail::MindLayout& is = data().layout;
        const std::vector<Motive> unnamed(was.motive_count);
        detail::MotiveLevels levels(unnamed, Random(), std::pmr::get_default_resource());
        detail::Learner known(data().instincts,
                              {was.examples, was.rules, was.motive_count,
                               std::pmr::get_default_resource(), detail::Growth::on_demand});
        archive(now_, levels, trial_);
        if (was.examples > 0) {
            known.fields(archive);
        }
        trial_.reset();
        for (std::size_t i = 0; i < is.motive_count; ++i) {
            if (const std::optional<std::size_t> old = was.find(is.motives[i])) {
                const float base = was.weights[*old];
                const float scaled =
                    base > 0 ? levels.weight(*old) / base * is.weights[i] : is.weights[i];
                levels_.set_level(i, levels.level(*old));
                const float capped = scaled < math::largest_input ? scaled : math::largest_input;
                levels_.set_weight(i, base == is.weights[i] ? levels.weight(*old) : capped);
            }
        }
        if (learning()) {
            learned().clear();
            learner().late.clear();
            detail::carry_over(known.experience.knowledge, was, learned(), is);
        }
    }

    /// Those of a trial that has just ended, and the late ones that are due.
    void apply_consequences() {
        const auto apply = [&](Tag motive, float amount, TrialId cause) {
            change(motive, amount, cause);
        };
        if (trial_ && trial_->ended && !std::exchange(trial_->has_had_consequences, true) &&
            trial_->is_fair()) {
            consequences_.roll(data().consequences, *trial_, apply);
        }
        consequences_.apply_due(now_, apply);
    }

    void conclude_trial() {
        const detail::OpenTrial trial = *trial_;
        trial_.reset();
        if (!learning() || trial.attempt.behavior.empty()) {
            return;
        }
        detail::Outcomes outcomes;
        bool has_news = trial.is_fair();
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            detail::Outcome& outcome = outcomes.each[i] = levels_.outcome(i);
            outcome.at_least =
                outcome.at_least || !trial.completed || (!trial.is_fair() && outcome.change == 0);
            has_news = has_news || outcome.change != 0;
        }
        learner().late.add_trial(late_scope(), trial, outcomes);
        if (!has_news) {
            return;
        }
        if (const std::optional<std::size_t> motive = data().curiosity) {
            const float novelty = detail::Appraiser(view(), trial.attempt).novelty();
            levels_.change_unseen(*motive, -levels_.relief(*motive, learning()->novelty * novelty));
        }
        learner().experience.learn(trial.attempt, outcomes, now_);
    }

    Species species_;
    double now_ = 0;
    detail::MotiveLevels levels_;
    std::optional<detail::OpenTrial> trial_;
    TrialId latest_trial_;
    std::pmr::vector<detail::Learner> learner_; ///< One if it has learning, and otherwise none.
    detail::PendingConsequences consequences_;
    const detail::FurtherNames* further_names_;
};

} // namespace wits
