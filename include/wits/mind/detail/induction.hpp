#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>
#include <wits/mind/detail/examples.hpp>
#include <wits/mind/detail/rule_book.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Finds the rules for one behavior and one motive, one pass over the examples at a time.
///
/// It grows a regression tree. Each draft of a rule owns some examples, and gives those that have
/// the most telling tag to a new draft, its exception. The first draft is "nothing happens".
class Induction {
public:
    Induction(std::size_t examples, std::size_t rules, std::pmr::memory_resource* memory,
              Growth growth)
        : owners_(memory), drafts_(memory) {
        owners_.reserve(room_at_first(examples, growth));
        drafts_.reserve(room_at_first(rules + 1, growth));
    }

    bool is_under_way() const { return !drafts_.empty(); }

    /// Call it whenever the examples change.
    void abandon() {
        owners_.clear();
        drafts_.clear();
        cursor_ = {};
    }

    /// Returns true once it has put its rules in the book, in place of the earlier ones.
    bool step(const ExampleTable& examples, RuleBook& book, Tag behavior, std::size_t motive) {
        const Topic topic{examples, behavior, motive};
        if (!is_under_way()) {
            start(topic);
            return false;
        }
        const std::size_t room = book.room() + book.about(behavior, motive).size();
        if (cursor_.draft == drafts_.size() || drafts_.size() > room) {
            finish(topic, book);
            return true;
        }
        if (find_next_tag(examples)) {
            weigh(topic, examples[cursor_.example].tags.begin()[cursor_.tag++]);
        } else if (cursor_.best.gain > 0) {
            split(examples);
            cursor_ = {cursor_.draft};
        } else {
            cursor_ = {cursor_.draft + 1};
        }
        return false;
    }

    bool fits(const ExampleTable& examples) const {
        const bool has_split = cursor_.best.gain > 0;
        if (!is_under_way()) {
            return owners_.empty() && !has_split;
        }
        return owners_.size() == examples.size() && cursor_.draft <= drafts_.size() &&
               (!has_split || cursor_.best.example < examples.size());
    }

    void fields(Archive& archive) { archive(owners_, drafts_, cursor_); }

private:
    static constexpr std::uint32_t nobody = UINT32_MAX;

    struct Topic {
        const ExampleTable& examples;
        Tag behavior;
        std::size_t motive;

        Effect effect(std::size_t index) const {
            return examples.estimates(index)[motive].effect();
        }
        float change(std::size_t index) const { return effect(index).mean(); }

        /// Each kind of thing counts once, however often it was tried.
        float weight(std::size_t index) const {
            const Example& example = examples[index];
            const std::size_t kinds =
                std::min<std::size_t>(example.count, 1 + example.sometimes.size());
            return math::unfused(static_cast<float>(kinds) * example.trust);
        }
    };

    struct Mean {
        float weight = 0;
        float sum = 0;

        void add(float more, float change) {
            weight += math::unfused(more);
            sum += math::unfused(more * change);
        }
        float value() const { return weight > 0 ? sum / weight : 0; }
    };

    struct Split {
        float gain = 0;   ///< The squared error that it removes.
        float weight = 0; ///< Of the examples that have the tag.
        Tag tag{};
        std::uint32_t example = 0; ///< One of those.

        void fields(Archive& archive) { archive(gain, weight, tag, example); }
    };

    struct Cursor {
        std::uint32_t draft = 0;
        std::uint32_t example = 0;
        std::uint32_t tag = 0;
        Split best{};

        void fields(Archive& archive) { archive(draft, example, tag, best); }
    };

    /// The share of an example's things that had the tag.
    static float presence(const Example& example, Tag tag) {
        if (example.tags.contains(tag)) {
            return 1;
        }
        return example.sometimes.contains(tag) ? 0.5F : 0;
    }

    void start(const Topic& topic) {
        bool has_effect = false;
        for (std::size_t i = 0; i < topic.examples.size(); ++i) {
            const bool is_evidence = topic.examples[i].behavior == topic.behavior &&
                                     topic.examples.estimates(i)[topic.motive].is_known();
            owners_.push_back(is_evidence ? 0 : nobody);
            has_effect = has_effect || (is_evidence && topic.change(i) != 0);
        }
        drafts_.emplace_back();
        cursor_.draft = has_effect ? 0 : 1;
    }

    bool find_next_tag(const ExampleTable& examples) {
        for (; cursor_.example < owners_.size(); ++cursor_.example, cursor_.tag = 0) {
            if (owners_[cursor_.example] == cursor_.draft &&
                cursor_.tag < examples[cursor_.example].tags.size()) {
                return true;
            }
        }
        return false;
    }

    void weigh(const Topic& topic, Tag tag) {
        Mean with;
        Mean others;
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            if (owners_[i] == cursor_.draft) {
                const float share = presence(topic.examples[i], tag);
                with.add(topic.weight(i) * share, topic.change(i));
                others.add(topic.weight(i) * (1 - share), topic.change(i));
            }
        }
        const bool is_first = cursor_.draft == 0;
        const float otherwise = is_first ? 0 : others.value();
        const float weight =
            is_first ? with.weight : with.weight * others.weight / (with.weight + others.weight);
        const float difference = with.value() - otherwise;
        const float gain = weight * (difference * difference);
        // Of two sides that say the same, the smaller one is the exception.
        const bool is_better = gain > cursor_.best.gain ||
                               (gain == cursor_.best.gain && with.weight < cursor_.best.weight);
        if (is_better && !are_alike(with.value(), otherwise)) {
            cursor_.best = {gain, with.weight, tag, cursor_.example};
        }
    }

    /// The new draft takes every tag that divides the examples as the best one does.
    void split(const ExampleTable& examples) {
        const Tag best = cursor_.best.tag;
        TagSet tags = examples[cursor_.best.example].tags;
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            if (owners_[i] != cursor_.draft) {
                continue;
            }
            for (const Tag tag : examples[cursor_.best.example].tags) {
                if (presence(examples[i], tag) != presence(examples[i], best) &&
                    !drafts_[cursor_.draft].contains(tag)) {
                    tags.erase(tag);
                }
            }
            if (examples[i].tags.contains(best)) {
                owners_[i] = static_cast<std::uint32_t>(drafts_.size());
            }
        }
        drafts_.push_back(tags);
    }

    void finish(const Topic& topic, RuleBook& book) {
        book.drop(topic.behavior, topic.motive);
        for (std::uint32_t draft = 1; draft < drafts_.size() && book.room() > 0; ++draft) {
            Mean mean;
            Blend when_any; // Of the examples that have an effect.
            Example evidence{.trust = 0};
            for (std::size_t i = 0; i < owners_.size(); ++i) {
                if (owners_[i] == draft) {
                    mean.add(topic.weight(i), topic.change(i));
                    when_any.add(topic.weight(i), topic.effect(i), {});
                    evidence.add_count(topic.examples[i].count);
                    evidence.trust = std::max<float>(evidence.trust, topic.examples[i].trust);
                }
            }
            Effect effect = when_any.effect();
            effect.change = std::clamp(mean.value() / effect.odds, -2.0F, 2.0F);
            book.add({topic.behavior, static_cast<std::uint32_t>(topic.motive), drafts_[draft],
                      effect, evidence.count, evidence.trust});
        }
        abandon();
    }

    std::pmr::vector<std::uint32_t> owners_; ///< One an example: its draft.
    std::pmr::vector<TagSet> drafts_;
    Cursor cursor_;
};

} // namespace wits::detail
