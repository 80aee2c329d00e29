#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/examples.hpp>
#include <wits/mind/detail/expected_effect.hpp>
#include <wits/mind/detail/reflection.hpp>
#include <wits/mind/detail/rule_book.hpp>
#include <wits/mind/detail/trial_record.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>

namespace wits::detail {

/// What behaviors do to motives, which it knows by their places in the species' list. It serves
/// both for what one mind has learned and for a species' instincts.
class Knowledge {
public:
    struct Room {
        std::size_t examples = 0;
        std::size_t rules = 0;
        std::size_t motives = 0;
        std::pmr::memory_resource* memory = std::pmr::new_delete_resource();
        Growth growth = Growth::at_once;
    };

    explicit Knowledge(const Room& room)
        : examples(room.examples, room.motives, room.memory, room.growth),
          rules(room.rules, room.memory, room.growth),
          reflection_(room.examples, room.rules, room.memory, room.growth) {}

    /// One outcome a motive. `tries` is 0 if the try itself was counted earlier.
    void learn(Tag behavior, const TagSet& thing, std::span<const Outcome> outcomes,
               std::uint32_t tries, double now) {
        const std::size_t index = place_for(behavior, thing, outcomes);
        for (std::size_t motive = 0; motive < outcomes.size(); ++motive) {
            examples.estimates(index)[motive].add(outcomes[motive]);
        }
        Example& example = examples[index];
        const bool is_new_try = tries > 0 || example.count == 0;
        example.add_count(is_new_try ? 1 : 0);
        note_change(index, is_new_try ? now : example.time);
    }

    /// Calls `edit(Example&, std::span<Estimate>)` on its own example of just this kind.
    template <class Edit>
    void revise(Tag behavior, const TagSet& thing, double now, Edit edit) {
        const std::size_t index = place_apart(behavior, thing);
        Example& example = examples[index];
        const double last_try = example.count > 0 ? example.time : now;
        example.count = std::max<std::uint32_t>(example.count, 1);
        edit(example, examples.estimates(index));
        note_change(index, last_try);
    }

    /// What its own tries of this kind say, or null.
    const Estimate* find(const Attempt& attempt, std::size_t motive) const {
        const std::optional<std::size_t> index = examples.find(attempt.behavior, attempt.tags);
        return index && !examples[*index].is_hearsay ? &examples.estimates(*index)[motive]
                                                     : nullptr;
    }

    /// A bit for each motive that the behavior, or any if it is empty, relieves on something.
    std::uint32_t reliefs_of(Tag behavior) const {
        std::uint32_t bits = 0;
        for (const TagRule& rule : rules.all()) {
            const bool counts = behavior.empty() || rule.behavior == behavior;
            bits |= counts && rule.effect.mean() < 0 ? 1U << rule.motive : 0;
        }
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const bool counts = behavior.empty() || examples[i].behavior == behavior;
            for (std::size_t motive = 0; motive < examples.motive_count() && counts; ++motive) {
                bits |= examples.estimates(i)[motive].effect().mean() < 0 ? 1U << motive : 0;
            }
        }
        return bits;
    }

    /// Takes another's example, unless it knows better.
    void hear(const Example& told, std::span<const Estimate> estimates, double now) {
        if (const std::optional<std::size_t> index = examples.find(told.behavior, told.tags)) {
            const Example& known = examples[*index];
            if (!known.is_hearsay ||
                std::pair(told.trust, told.count) <= std::pair(known.trust, known.count)) {
                return;
            }
            if (told.sometimes.contains_all(known.sometimes)) {
                examples.remove(*index);
            }
        }
        if (examples.is_full()) {
            const std::size_t weakest = examples.weakest();
            if (examples[weakest].importance(examples.estimates(weakest)) >=
                told.importance(estimates)) {
                return;
            }
        }
        const std::size_t index = examples.add(told);
        examples[index].is_hearsay = true;
        std::copy(estimates.begin(), estimates.end(), examples.estimates(index).begin());
        note_change(index, now);
    }

    void clear() {
        while (examples.size() > 0) {
            examples.remove(examples.size() - 1);
        }
        rules.clear();
        reflection_.notice_change();
    }

    /// Returns whether it has finished.
    bool reflect(std::size_t budget) {
        for (; budget > 0; --budget) {
            if (!reflection_.step(examples, rules)) {
                return true;
            }
        }
        return false;
    }

    /// For each motive, what it has the best grounds for.
    ExpectedEffects expectations_of(Tag behavior, const TagSet& thing, bool is_innate) const {
        ExpectedEffects expected;
        const std::optional<std::size_t> same = examples.find(behavior, thing);
        expected.same = same ? &examples[*same] : nullptr;
        std::optional<Likenesses>
            like; // It takes a pass over the examples, and is often not needed.
        for (std::size_t motive = 0; motive < examples.motive_count(); ++motive) {
            ExpectedEffect& held = expected.motives[motive];
            if (same && examples.estimates(*same)[motive].is_known()) {
                held = expectation_from(*same, motive, is_innate);
            }
            if (held.basis == Basis::experience) {
                continue;
            }
            if (!like) {
                like = compare(behavior, thing);
                expected.familiarity = like->familiarity;
            }
            held.prefer(expectation_from(rules.apply(behavior, motive, thing), 1, thing,
                                         is_innate ? Basis::instinct : Basis::rule));
            held.prefer(expectation_from(like->blends[motive], 1 / std::max<float>(like->total, 1),
                                         thing, is_innate ? Basis::instinct : Basis::likeness));
        }
        return expected;
    }

    /// Calls `visit` once with each behavior that it knows of.
    template <class Visit>
    void for_each_behavior(Visit visit) const {
        const std::span<const TagRule> all_rules = rules.all();
        for (std::size_t i = 0; i < all_rules.size(); ++i) {
            if (i == 0 || all_rules[i].behavior != all_rules[i - 1].behavior) {
                visit(all_rules[i].behavior);
            }
        }
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const auto is_same = [&](const auto& other) {
                return other.behavior == examples[i].behavior;
            };
            const std::span<const Example> earlier = examples.all().first(i);
            if (std::none_of(earlier.begin(), earlier.end(), is_same) &&
                std::none_of(all_rules.begin(), all_rules.end(), is_same)) {
                visit(examples[i].behavior);
            }
        }
    }

    void fields(Archive& archive) {
        archive(examples, rules, reflection_);
        const auto has_motive = [&](const TagRule& rule) {
            return rule.motive < examples.motive_count();
        };
        if (!reflection_.fits(examples) ||
            !std::all_of(rules.all().begin(), rules.all().end(), has_motive)) {
            clear();
            archive.reject();
        }
    }

    ExampleTable examples;
    RuleBook rules;

private:
    struct Likenesses {
        std::array<Blend, max_motives> blends{};
        float total = 0;
        float familiarity = 0;
    };

    static Blend::Source source_of(const Example& example) {
        return {&example.tags, example.count, example.trust};
    }

    ExpectedEffect expectation_from(std::size_t index, std::size_t motive, bool is_innate) const {
        const Example& example = examples[index];
        const Estimate& known = examples.estimates(index)[motive];
        ExpectedEffect made{known.effect(),
                            example.trust,
                            true,
                            example.count,
                            is_innate ? Basis::instinct : Basis::hearsay,
                            &example.tags};
        if (!is_innate && !example.is_hearsay) {
            made.basis = Basis::experience;
            made.own = known.tally;
            if (known.tally.has_lapsed()) {
                made.effect = {known.size.change, 0, known.delay.mean};
            }
        }
        return made;
    }

    static ExpectedEffect expectation_from(const Blend& blend, float scale, const TagSet& thing,
                                           Basis basis) {
        const Blend::Source& source = blend.source();
        if (source.tags == nullptr) {
            return {};
        }
        const float fit = std::min<float>(blend.weight() * scale, 1);
        return {blend.effect(),
                math::unfused(fit * source.trust),
                thing.contains_all(*source.tags),
                source.count,
                basis,
                source.tags};
    }

    /// The rules speak for the examples that they explain, which here only water down the others.
    Likenesses compare(Tag behavior, const TagSet& thing) const {
        Likenesses like;
        for (std::size_t i = 0; i < examples.size(); ++i) {
            const Example& example = examples[i];
            if (example.behavior != behavior) {
                continue;
            }
            const float likeness = example.likeness_to(thing);
            like.total += likeness;
            like.familiarity =
                std::max<float>(like.familiarity, math::unfused(likeness * example.trust));
            for (std::size_t m = 0; m < examples.motive_count() && !example.is_explained; ++m) {
                if (const Effect effect = examples.estimates(i)[m].effect(); effect.change != 0) {
                    like.blends[m].add(likeness, effect, source_of(example));
                }
            }
        }
        return like;
    }

    /// Hearsay gives way to a first try. A merged example gives up a kind that surprises it, and
    /// one that does nothing, since that is then being tried again.
    std::size_t place_for(Tag behavior, const TagSet& thing, std::span<const Outcome> outcomes) {
        const std::optional<std::size_t> index = examples.find(behavior, thing);
        if (!index) {
            return examples.add({behavior, thing});
        }
        Example& known = examples[*index];
        bool is_surprise = false;
        bool has_effect = false;
        for (std::size_t motive = 0; motive < outcomes.size(); ++motive) {
            const Estimate& estimate = examples.estimates(*index)[motive];
            is_surprise = is_surprise || estimate.is_surprised_by(outcomes[motive]);
            has_effect = has_effect || estimate.size.change != 0;
        }
        if (!known.is_hearsay) {
            const bool stands_apart = (is_surprise || !has_effect) && known.tags != thing;
            return stands_apart ? split_off(*index, thing) : *index;
        }
        if (is_surprise) {
            known.sometimes = without(known.sometimes, thing);
        }
        if (known.sometimes.empty()) {
            examples.remove(*index);
        }
        return examples.add({behavior, thing});
    }

    std::size_t place_apart(Tag behavior, const TagSet& thing) {
        const std::optional<std::size_t> index = examples.find(behavior, thing);
        if (!index || examples[*index].is_hearsay) {
            return place_for(behavior, thing, {});
        }
        return examples[*index].tags != thing ? split_off(*index, thing) : *index;
    }

    /// The kind takes its share of the outcomes with it, so that one dud does not outweigh them.
    std::size_t split_off(std::size_t merged, const TagSet& thing) {
        Example& whole = examples[merged];
        const Example part{whole.behavior, thing, {}, whole.tries_of_one_kind(), 1, whole.time};
        whole.count = std::max<std::uint32_t>(
            whole.count - std::min<std::uint32_t>(whole.count, part.count), 1);
        whole.sometimes = without(whole.sometimes, thing);
        std::array<Estimate, max_motives> shares{};
        for (std::size_t motive = 0; motive < examples.motive_count(); ++motive) {
            Estimate& share = shares[motive] = examples.estimates(merged)[motive];
            share.tally.shrink_to(static_cast<float>(part.count));
            share.size.weight =
                static_cast<std::uint8_t>(std::min<std::uint32_t>(share.size.weight, part.count));
        }
        const std::size_t index = examples.add(part);
        std::copy_n(shares.begin(), examples.motive_count(), examples.estimates(index).begin());
        return index;
    }

    void note_change(std::size_t index, double now) {
        examples.touch(index, now);
        examples[index].is_explained = rules_explain(rules, examples, index);
        reflection_.notice_change();
    }

    Reflection reflection_;
};

/// What a mind has learned, which may be null, together with its instincts.
inline ExpectedEffects expectations_from(const Knowledge* learned, const Knowledge& instincts,
                                         Tag behavior, const TagSet& thing) {
    ExpectedEffects expected =
        learned != nullptr ? learned->expectations_of(behavior, thing, false) : ExpectedEffects{};
    if (instincts.examples.size() + instincts.rules.all().size() > 0) {
        const ExpectedEffects innate = instincts.expectations_of(behavior, thing, true);
        for (std::size_t motive = 0; motive < instincts.examples.motive_count(); ++motive) {
            expected.motives[motive].add_instinct(innate.motives[motive]);
        }
        expected.familiarity = std::max<float>(expected.familiarity, innate.familiarity);
    }
    return expected;
}

} // namespace wits::detail
