#pragma once

// Motives, and the knowledge of what satisfies them. There is nothing to link.

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/detail/lessons.hpp>
#include <wits/mind/detail/motive_levels.hpp>
#include <wits/mind/lesson_text.hpp>
#include <wits/mind/species.hpp>
#include <wits/mind/starter_motives.hpp>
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
}

/// What a mind takes a change of a motive to come from.
enum class Cause : std::uint8_t {
    behavior,  ///< That of the present trial, if there is one.
    elsewhere, ///< Such as an arrow that hits it during a meal. It learns nothing from this.
};

/// One individual's motives and what it has learned. It allocates only when it is made. A motive
/// that its species lacks reads as 0, and changing it gives an error. It belongs to one thread at a
/// time.
class Mind {
public:
    /// `seed` gives the individual variation of its weights.
    explicit Mind(const Species& species, std::uint64_t seed = 0,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : species_(species), levels_(species.motives(), Random(seed, 0), memory), learned_(memory) {
        if (learning()) {
            learned_.emplace_back(learning()->examples, learning()->rules, levels_.size(), memory);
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
        auto valid = detail::validate_dt(dt);
        if (valid) {
            now_ += static_cast<double>(dt);
            levels_.drift(dt);
            const float settle_time = learning() ? learning()->settle_time : 0;
            if (trial_ && trial_->ended && detail::has_elapsed(*trial_->ended, now_, settle_time)) {
                conclude_trial();
            }
        }
        return valid;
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
        const Result<std::size_t> index =
            checked(motive, math::is_valid(amount), "the amount cannot be NaN or beyond 1e12");
        if (!index) {
            return index.error();
        }
        if (cause == Cause::behavior) {
            levels_.change(*index, static_cast<double>(amount), false);
        } else {
            levels_.change_unseen(*index, amount);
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
    /// this kind of thing. An earlier trial is first learned from as it stands.
    void begin_trial(Tag behavior, const TagSet& thing) {
        if (trial_) {
            conclude_trial();
        }
        trial_ = Trial{behavior, thing};
        levels_.clear_outcomes();
    }

    /// The next update() after Learning::settle_time learns from it. A behavior that was not
    /// completed teaches only that its changes are at least as large as they were.
    void end_trial(bool completed = true) {
        if (trial_ && !trial_->ended) {
            trial_->ended = now_;
            trial_->completed = completed;
        }
    }

    /// Learns nothing from it, as when another took the thing first.
    void cancel_trial() { trial_.reset(); }

    /// Whether a trial is running or settling.
    bool is_trying() const { return trial_.has_value(); }

    Appraisal appraise(Tag behavior, const TagSet& thing) const {
        Appraisal appraisal;
        const detail::Example* same =
            learning() ? learned().inform(appraisal, behavior, thing, false) : nullptr;
        instincts().inform(appraisal, behavior, thing, true);
        if (same != nullptr) {
            appraisal.novelty = novelty_of(*same);
        }
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            ExpectedChange& expected = appraisal.motives[i];
            const float worth = levels_.reward_of(i, expected.change);
            if (same != nullptr && expected.basis == Basis::experience && worth < 0) {
                // A harm that it met seldom and long ago may have been chance.
                expected.chance *= 1 - doubt_of(*same) / static_cast<float>(same->count);
            }
            expected.reward = math::unfused(expected.chance * worth);
            appraisal.reward += expected.reward;
        }
        if (const std::optional<std::size_t> motive = species_.data_->curiosity) {
            const float relief = levels_.relief(*motive, learning()->novelty * appraisal.novelty);
            appraisal.curiosity = levels_.reward_of(*motive, -relief);
            appraisal.reward += appraisal.curiosity;
        }
        return appraisal;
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
                if (const auto its = teacher.species_.find(species_.data_->motive_tags[motive])) {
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
        return detail::lessons_of(learned(), species_.motives(), species_.tag_names());
    }

    /// A mind of another species reads the motives and the knowledge by the motives' names.
    void fields(Archive& archive) {
        detail::MindLayout layout = species_.data_->layout;
        archive(layout);
        if (layout == species_.data_->layout) {
            archive(now_, levels_, trial_);
            if (learning()) {
                archive(learned());
            }
        } else {
            read_as(layout, archive);
            detail::inside(archive).note_cut();
        }
    }

private:
    friend class detail::InsideMind;

    struct Trial {
        Tag behavior{};
        TagSet thing{};
        std::optional<double> ended{};
        bool completed = false;

        void fields(Archive& archive) { archive(behavior, thing, ended, completed); }
    };

    /// Whether a trial has ended, and is not yet learned from.
    bool is_settling() const { return trial_ && trial_->ended; }

    /// The most that any behavior it knows of is expected to gain or lose on this thing.
    float largest_effect_of(const TagSet& thing) const {
        float most = 0;
        const auto weigh = [&](Tag behavior) {
            const Appraisal appraisal = appraise(behavior, thing);
            most = std::max<float>(most, std::abs(appraisal.reward - appraisal.curiosity));
        };
        if (learning()) {
            learned().for_each_behavior(weigh);
        }
        instincts().for_each_behavior(weigh);
        return most;
    }

    /// Whether a need with no known remedy makes it try new things. It does if it learns, unless it
    /// has the motive that Learning::curiosity names with a weight of 0.
    bool is_curious() const {
        const std::optional<std::size_t> curiosity = species_.data_->curiosity;
        return learning() && (!curiosity || levels_.weight(*curiosity) > 0);
    }

    const std::optional<Learning>& learning() const { return species_.learning(); }
    detail::Knowledge& learned() { return learned_.front(); }
    const detail::Knowledge& learned() const { return learned_.front(); }
    const detail::Knowledge& instincts() const { return species_.data_->instincts; }

    Result<std::size_t> checked(Tag motive, bool is_valid, const char* complaint) const {
        const std::optional<std::size_t> index = species_.find(motive);
        if (!index) {
            return Error::literal(ErrorCode::not_found, "its species has no such motive");
        }
        return is_valid ? Result<std::size_t>(*index) : detail::invalid(complaint);
    }

    float novelty_of(const detail::Example& example) const {
        const std::uint32_t tries = learning()->tries;
        const float tried = detail::share_of(std::min<std::uint32_t>(example.count, tries), tries);
        return std::max<float>(1 - math::unfused(tried * example.trust), doubt_of(example));
    }

    float doubt_of(const detail::Example& example) const {
        const float doubt_time = learning()->doubt_time;
        const auto age = static_cast<float>(now_ - example.time);
        return doubt_time > 0 ? std::clamp(age / doubt_time - 1, 0.0F, 1.0F) : 0;
    }

    /// A weight keeps its individual share of the species' weight. A trial is dropped.
    void read_as(const detail::MindLayout& was, Archive& archive) {
        const detail::MindLayout& is = species_.data_->layout;
        const std::vector<Motive> unnamed(was.motive_count);
        detail::MotiveLevels levels(unnamed, Random(), std::pmr::get_default_resource());
        detail::Knowledge known(was.examples, was.rules, was.motive_count,
                                std::pmr::get_default_resource());
        archive(now_, levels, trial_);
        if (was.examples > 0) {
            archive(known);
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
            detail::carry_over(known, was, learned(), is);
        }
    }

    void conclude_trial() {
        const Trial trial = *trial_;
        trial_.reset();
        std::array<detail::Outcome, max_motives> outcomes{};
        bool has_news = trial.completed;
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            outcomes[i] = levels_.outcome(i);
            outcomes[i].at_least = outcomes[i].at_least || !trial.completed;
            has_news = has_news || outcomes[i].change != 0;
        }
        if (!learning() || !has_news || trial.behavior.empty()) {
            return;
        }
        if (const std::optional<std::size_t> motive = species_.data_->curiosity) {
            const float novelty = appraise(trial.behavior, trial.thing).novelty;
            levels_.change_unseen(*motive, -levels_.relief(*motive, learning()->novelty * novelty));
        }
        learned().learn(trial.behavior, trial.thing, std::span(outcomes).first(levels_.size()),
                        now_);
    }

    Species species_;
    double now_ = 0;
    detail::MotiveLevels levels_;
    std::optional<Trial> trial_;
    std::pmr::vector<detail::Knowledge> learned_; ///< One if it has learning, and otherwise none.
};

namespace detail {

/// What the mind's decider and an agent's memory ask of a Mind beyond its public interface.
class InsideMind {
public:
    explicit InsideMind(const Mind& mind) : mind_(mind) {}

    bool is_settling() const { return mind_.is_settling(); }
    bool is_curious() const { return mind_.is_curious(); }
    float largest_effect_of(const TagSet& thing) const { return mind_.largest_effect_of(thing); }

private:
    const Mind& mind_;
};

inline InsideMind inside(const Mind& mind) { return InsideMind(mind); }

} // namespace detail

} // namespace wits
