#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/spelling.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/detail/suspects.hpp>
#include <wits/mind/detail/tag_words.hpp>
#include <wits/mind/lesson.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

// Between Knowledge and its plain form.

namespace wits::detail {

inline Result<void> require_motive(const std::string& name, std::span<const Motive> motives) {
    std::vector<std::string_view> names;
    for (const Motive& motive : motives) {
        names.emplace_back(motive.name);
    }
    if (std::find(names.begin(), names.end(), name) != names.end()) {
        return {};
    }
    return Error(ErrorCode::not_found,
                 "there is no motive " + quoted_name(name) + suggestion_for(name, names));
}

/// Turns lessons into instincts. The knowledge must have room for them.
class LessonReader {
public:
    LessonReader(Knowledge& knowledge, std::span<const Motive> motives, TagNames& names)
        : knowledge_(knowledge), names_(names), motives_(motives) {}

    Result<void> add(const Lesson& lesson) {
        if (auto valid = lesson.validate(); !valid) {
            return valid;
        }
        const auto is_named = [&](const Motive& each) { return each.name == lesson.motive; };
        const auto motive = static_cast<std::uint32_t>(
            std::find_if(motives_.begin(), motives_.end(), is_named) - motives_.begin());
        // That nothing happens is written under any one motive, which this species need not have.
        const bool says_nothing = lesson.scope == LessonScope::example && lesson.change == 0;
        if (motive == motives_.size() && !says_nothing) {
            return require_motive(lesson.motive, motives_);
        }
        const Result<Tag> behavior = tag_for(lesson.behavior, names_);
        const Result<TagSet> tags = tags_for(lesson.tags, names_);
        const Result<TagSet> sometimes = tags_for(lesson.sometimes, names_);
        if (!behavior) {
            return behavior.error();
        }
        if (!tags || !sometimes) {
            return tags ? sometimes.error() : tags.error();
        }
        const Key key{*behavior, *tags, without(*sometimes, *tags), lesson.scope, motive};
        if (motive < motives_.size() && is_stated(key)) {
            return invalid("an earlier one has the same behavior, tags and motive");
        }
        keys_.push_back(key);
        if (lesson.scope == LessonScope::rule) {
            knowledge_.rules.add({*behavior,
                                  motive,
                                  *tags,
                                  {lesson.change, lesson.odds, lesson.delay},
                                  lesson.count,
                                  lesson.trust});
        } else {
            add_example(key, lesson);
        }
        return {};
    }

    void finish() {
        for (std::size_t i = 0; i < knowledge_.examples.size(); ++i) {
            fill_from_rules(i);
            knowledge_.examples[i].is_explained =
                rules_explain(knowledge_.rules, knowledge_.examples, i);
        }
    }

private:
    struct Key {
        Tag behavior;
        TagSet tags;
        TagSet sometimes;
        LessonScope scope;
        std::uint32_t motive;

        friend bool operator==(const Key&, const Key&) = default;
    };

    static Estimate estimate_of(const Effect& effect, std::uint32_t count, bool at_least) {
        const auto tries = static_cast<float>(count);
        if (effect.change == 0) {
            return {.tally = Tally::of(at_least ? 0 : tries, 0)};
        }
        return {{.change = effect.change, .weight = at_least ? std::uint8_t{0} : std::uint8_t{1}},
                Tally::of(tries, effect.odds),
                {effect.delay}};
    }

    bool is_stated(const Key& key) const {
        return std::find(keys_.begin(), keys_.end(), key) != keys_.end();
    }

    /// An example's silence about a motive does not overrule a rule that fits it.
    void fill_from_rules(std::size_t index) {
        const Example& example = knowledge_.examples[index];
        for (std::uint32_t motive = 0; motive < motives_.size(); ++motive) {
            const Blend ruled = knowledge_.rules.apply(example.behavior, motive, example.tags);
            const Key key{example.behavior, example.tags, example.sometimes, LessonScope::example,
                          motive};
            if (ruled.weight() >= 1 && !is_stated(key)) {
                knowledge_.examples.estimates(index)[motive] =
                    estimate_of(ruled.effect(), example.count, false);
            }
        }
    }

    /// The lessons about one kind of thing make one example. It leaves other motives alone.
    void add_example(const Key& key, const Lesson& lesson) {
        ExampleTable& examples = knowledge_.examples;
        const Example example{key.behavior, key.tags, key.sometimes, lesson.count, lesson.trust};
        const std::size_t index = examples.find_same(example).value_or(examples.size());
        if (index == examples.size()) {
            examples.add(example);
            for (Estimate& estimate : examples.estimates(index)) {
                estimate = estimate_of({}, lesson.count, false);
            }
        }
        if (key.motive < motives_.size()) {
            examples.estimates(index)[key.motive] = estimate_of(
                {lesson.change, lesson.odds, lesson.delay}, lesson.count, lesson.at_least);
        }
    }

    Knowledge& knowledge_;
    TagNames& names_;
    std::span<const Motive> motives_;
    std::vector<Key> keys_;
};

/// Those of one behavior keep their order.
inline std::vector<Lesson> by_behavior(const std::vector<Lesson>& lessons) {
    std::vector<Lesson> sorted;
    sorted.reserve(lessons.size());
    const auto precedes = [](const Lesson& a, const Lesson& b) { return a.behavior < b.behavior; };
    for (const Lesson& lesson : lessons) {
        sorted.insert(std::upper_bound(sorted.begin(), sorted.end(), lesson, precedes), lesson);
    }
    return sorted;
}

inline void add_lessons_of_example(const Knowledge& knowledge, std::size_t index,
                                   std::span<const Motive> motives, const NameSources& names,
                                   std::vector<Lesson>& lessons) {
    const Example& example = knowledge.examples[index];
    const std::span<const Estimate> known = knowledge.examples.estimates(index);
    const std::size_t before = lessons.size();
    const auto add = [&](std::size_t motive) {
        const Estimate& estimate = known[motive];
        const float change = estimate.size.change;
        lessons.push_back({word_for(example.behavior, names), words_for(example.tags, names),
                           motives[motive].name, change, LessonScope::example, example.count,
                           example.trust, estimate.is_cut_short(),
                           words_for(example.sometimes, names),
                           change != 0 ? estimate.tally.odds() : 1, estimate.delay.mean});
    };
    for (std::size_t motive = 0; motive < motives.size(); ++motive) {
        if (known[motive].size.change != 0 || known[motive].is_cut_short()) {
            add(motive);
        }
    }
    if (lessons.size() == before) {
        add(0);
    }
}

/// A suspicion that the mind goes by is an example whose trust is its chance. It takes the place of
/// "nothing happens", but not of an effect that the tries have shown.
inline void add_lesson_of_suspect(const Suspect& suspect, std::span<const Motive> motives,
                                  const NameSources& names, std::vector<Lesson>& lessons) {
    const Lesson lesson{.behavior = word_for(suspect.behavior, names),
                        .tags = words_for(suspect.tags, names),
                        .motive = motives[suspect.motive].name,
                        .change = suspect.effect.change,
                        .scope = LessonScope::example,
                        .count = std::max<std::uint32_t>(suspect.hits, 1),
                        .trust = suspect.chance,
                        .odds = suspect.effect.odds,
                        .delay = suspect.effect.delay};
    const auto is_of_its_kind = [&](const Lesson& other) {
        return other.scope == lesson.scope && other.behavior == lesson.behavior &&
               other.tags == lesson.tags && other.sometimes.empty();
    };
    std::erase_if(lessons,
                  [&](const Lesson& other) { return is_of_its_kind(other) && other.change == 0; });
    if (std::none_of(lessons.begin(), lessons.end(), [&](const Lesson& other) {
            return is_of_its_kind(other) && other.motive == lesson.motive;
        })) {
        lessons.push_back(lesson);
    }
}

/// By behavior, with its rules first.
inline std::vector<Lesson> lessons_of(const Knowledge& knowledge, std::span<const Suspect> suspects,
                                      std::span<const Motive> motives, const NameSources& names) {
    std::vector<Lesson> lessons;
    for (const TagRule& rule : knowledge.rules.all()) {
        lessons.push_back({.behavior = word_for(rule.behavior, names),
                           .tags = words_for(rule.tags, names),
                           .motive = motives[rule.motive].name,
                           .change = rule.effect.change,
                           .count = rule.count,
                           .trust = rule.trust,
                           .odds = rule.effect.odds,
                           .delay = rule.effect.delay});
    }
    for (std::size_t i = 0; i < knowledge.examples.size(); ++i) {
        if (knowledge.examples.find_same(knowledge.examples[i]) == i) {
            add_lessons_of_example(knowledge, i, motives, names, lessons);
        }
    }
    for (const Suspect& suspect : suspects) {
        if (suspect.is_likely()) {
            add_lesson_of_suspect(suspect, motives, names, lessons);
        }
    }
    return by_behavior(lessons);
}

} // namespace wits::detail
