#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/spelling.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/lesson.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

// Between Knowledge and its plain form.

namespace wits::detail {

/// Its name or, if that is unknown or would not read back as one word, its value.
inline std::string word_for(Tag tag, const TagNames& names) {
    const std::string_view name = names.name_of(tag);
    if (!name.empty() && name.find_first_of(" \t\r\n,;") == std::string_view::npos) {
        return std::string(name);
    }
    // The ninth digit keeps the leading zeros, and then gives its place to the sign.
    std::string word(9, '0');
    std::to_chars(word.data(), word.data() + word.size(), 0x1'0000'0000ULL + tag.value(), 16);
    word.front() = '#';
    return word;
}

/// In alphabetical order.
inline std::vector<std::string> words_for(const TagSet& tags, const TagNames& names) {
    std::vector<std::string> words;
    for (const Tag tag : tags) {
        words.push_back(word_for(tag, names));
    }
    std::sort(words.begin(), words.end());
    return words;
}

inline Result<Tag> tag_for(const std::string& word, TagNames& names) {
    std::uint32_t value = 0;
    const char* end = word.data() + word.size();
    if (word.size() == 9 && word.front() == '#' &&
        std::from_chars(word.data() + 1, end, value, 16).ptr == end) {
        return Tag::from_value(value);
    }
    return names.add(word);
}

inline Result<TagSet> tags_for(const std::vector<std::string>& words, TagNames& names) {
    TagSet tags;
    for (const std::string& word : words) {
        const Result<Tag> tag = tag_for(word, names);
        if (!tag) {
            return tag.error();
        }
        tags.insert(*tag);
    }
    return tags;
}

/// Turns lessons into instincts. The knowledge must have room for them.
class LessonReader {
public:
    LessonReader(Knowledge& knowledge, std::span<const Motive> motives, TagNames& names)
        : knowledge_(knowledge), names_(names) {
        for (const Motive& motive : motives) {
            motives_.push_back(motive.name);
        }
    }

    Result<void> add(const Lesson& lesson) {
        if (auto valid = lesson.validate(); !valid) {
            return valid;
        }
        const auto motive = static_cast<std::uint32_t>(
            std::find(motives_.begin(), motives_.end(), lesson.motive) - motives_.begin());
        // That nothing happens is written under any one motive, which this species need not have.
        const bool says_nothing = lesson.scope == LessonScope::example && lesson.change == 0;
        if (motive == motives_.size() && !says_nothing) {
            return Error(ErrorCode::not_found, "there is no motive " + quoted_name(lesson.motive) +
                                                   suggestion_for(lesson.motive, motives_));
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
            knowledge_.rules.add(
                {*behavior, motive, *tags, lesson.change, lesson.count, lesson.trust});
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
                knowledge_.examples.estimates(index)[motive].change = ruled.change();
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
                estimate.weight = 1;
            }
        }
        if (key.motive < motives_.size()) {
            examples.estimates(index)[key.motive] = {.change = lesson.change};
            examples.estimates(index)[key.motive].weight = lesson.at_least ? 0 : 1;
        }
    }

    Knowledge& knowledge_;
    TagNames& names_;
    std::vector<std::string> motives_;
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

/// By behavior, with its rules first.
inline std::vector<Lesson> lessons_of(const Knowledge& knowledge, std::span<const Motive> motives,
                                      const TagNames& names) {
    std::vector<Lesson> lessons;
    for (const TagRule& rule : knowledge.rules.all()) {
        lessons.push_back({word_for(rule.behavior, names), words_for(rule.tags, names),
                           motives[rule.motive].name, rule.change, LessonScope::rule, rule.count,
                           rule.trust});
    }
    for (std::size_t i = 0; i < knowledge.examples.size(); ++i) {
        const Example& example = knowledge.examples[i];
        if (knowledge.examples.find_same(example) != i) {
            continue;
        }
        const std::size_t before = lessons.size();
        const auto add = [&](std::size_t motive) {
            const Estimate& estimate = knowledge.examples.estimates(i)[motive];
            lessons.push_back({word_for(example.behavior, names), words_for(example.tags, names),
                               motives[motive].name, estimate.change, LessonScope::example,
                               example.count, example.trust, estimate.weight == 0,
                               words_for(example.sometimes, names)});
        };
        for (std::size_t motive = 0; motive < motives.size(); ++motive) {
            const Estimate& estimate = knowledge.examples.estimates(i)[motive];
            if (estimate.change != 0 || estimate.weight == 0) {
                add(motive);
            }
        }
        if (lessons.size() == before) {
            add(0);
        }
    }
    return by_behavior(lessons);
}

} // namespace wits::detail
