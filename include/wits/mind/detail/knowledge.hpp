#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/appraisal.hpp>
#include <wits/mind/detail/examples.hpp>
#include <wits/mind/detail/reflection.hpp>
#include <wits/mind/detail/rule_book.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <tuple>

namespace wits::detail {

/// What behaviors do to motives, which it knows by their places in the species' list. It serves
/// both for what one mind has learned and for a species' instincts.
class Knowledge {
public:
    Knowledge(std::size_t example_room, std::size_t rule_room, std::size_t motives,
              std::pmr::memory_resource* memory)
        : examples(example_room, motives, memory), rules(rule_room, memory),
          reflection_(example_room, rule_room, memory) {}

    /// One outcome a motive.
    void learn(Tag behavior, const TagSet& thing, std::span<const Outcome> outcomes, double now) {
        const std::size_t index = place_for(behavior, thing, outcomes);
        for (std::size_t motive = 0; motive < outcomes.size(); ++motive) {
            examples.estimates(index)[motive].add(outcomes[motive]);
        }
        examples[index].add_count(1);
        note_change(index, now);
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

    /// Replaces each of the appraisal's expectations for which it has better grounds, and lowers
    /// its novelty by what it knows of like things. Returns the example of this very thing.
    const Example* inform(Appraisal& appraisal, Tag behavior, const TagSet& thing,
                          bool is_innate) const {
        const std::optional<std::size_t> same = examples.find(behavior, thing);
        const Likenesses like = compare(behavior, thing);
        for (std::size_t motive = 0; motive < examples.motive_count(); ++motive) {
            const auto offer = [&](const Blend& blend, float scale, Basis basis) {
                prefer(appraisal.motives[motive], blend, scale,
                       is_innate ? Basis::instinct : basis);
            };
            if (same && examples.estimates(*same)[motive].is_known()) {
                Blend blend;
                blend.add(1, examples.estimates(*same)[motive].change, source_of(examples[*same]));
                offer(blend, 1, examples[*same].is_hearsay ? Basis::hearsay : Basis::experience);
            }
            offer(rules.apply(behavior, motive, thing), 1, Basis::rule);
            offer(like.blends[motive], 1 / std::max<float>(like.total, 1), Basis::likeness);
        }
        appraisal.novelty = std::min<float>(appraisal.novelty, 1 - like.familiarity);
        return same ? &examples[*same] : nullptr;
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

    /// Own experience is final, and word of this very thing that is as likely as not is an
    /// exception to what it has concluded. Otherwise the likelier wins, then the more specific, and
    /// then the stronger effect of two that are about different tags.
    static void prefer(ExpectedChange& held, const Blend& blend, float scale, Basis basis) {
        const Blend::Source& source = blend.source();
        const bool is_exception =
            held.basis == Basis::hearsay && held.chance >= 0.5F && basis != Basis::instinct;
        if (source.tags == nullptr || held.basis == Basis::experience || is_exception) {
            return;
        }
        const float chance = std::min<float>(blend.weight() * scale, 1) * source.trust;
        const auto outranks_held = [&] {
            const bool is_stronger =
                *source.tags != *held.drew_on && std::abs(blend.change()) > std::abs(held.change);
            return std::tuple(chance, source.tags->size(), is_stronger) >
                   std::tuple(held.chance, held.drew_on->size(), false);
        };
        if (held.drew_on == nullptr || outranks_held()) {
            const auto count = static_cast<float>(source.count);
            held = {blend.change(), chance, chance * count / (count + 1), 0, basis, source.tags};
        }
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
                if (const float change = examples.estimates(i)[m].change; change != 0) {
                    like.blends[m].add(likeness, change, source_of(example));
                }
            }
        }
        return like;
    }

    /// Hearsay gives way to a first try. A merged example gives up a kind that surprises it.
    std::size_t place_for(Tag behavior, const TagSet& thing, std::span<const Outcome> outcomes) {
        const std::optional<std::size_t> index = examples.find(behavior, thing);
        if (!index) {
            return examples.add({behavior, thing});
        }
        Example& known = examples[*index];
        bool is_surprise = false;
        for (std::size_t motive = 0; motive < outcomes.size(); ++motive) {
            is_surprise =
                is_surprise || examples.estimates(*index)[motive].is_surprised_by(outcomes[motive]);
        }
        if (!known.is_hearsay) {
            return is_surprise && known.tags != thing ? split_off(*index, thing) : *index;
        }
        if (is_surprise) {
            known.sometimes = without(known.sometimes, thing);
        }
        if (known.sometimes.empty()) {
            examples.remove(*index);
        }
        return examples.add({behavior, thing});
    }

    /// The kind takes its share of the outcomes with it, so that one dud does not outweigh them.
    std::size_t split_off(std::size_t merged, const TagSet& thing) {
        Example& whole = examples[merged];
        const auto kinds = static_cast<std::uint32_t>(1 + whole.sometimes.size());
        const Example part{whole.behavior, thing, {}, whole.count / kinds};
        whole.count -= part.count;
        whole.sometimes = without(whole.sometimes, thing);
        std::array<Estimate, max_motives> shares{};
        for (std::size_t motive = 0; motive < examples.motive_count() && part.count > 0; ++motive) {
            shares[motive] = examples.estimates(merged)[motive];
            shares[motive].weight = static_cast<std::uint8_t>(
                std::min<std::uint32_t>(shares[motive].weight, part.count));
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

} // namespace wits::detail
