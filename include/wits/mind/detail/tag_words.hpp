#pragma once

#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Between tags and the words that lessons and explanations have for them.

namespace wits::detail {

/// Such as "#0a1b2c3d", which reads back as the same tag.
inline std::string hash_word_for(Tag tag) {
    // The ninth digit keeps the leading zeros, and then gives its place to the sign.
    std::string word(9, '0');
    std::to_chars(word.data(), word.data() + word.size(), 0x1'0000'0000ULL + tag.value(), 16);
    word.front() = '#';
    return word;
}

/// Knows names that a species was not given, as a simulation does.
class FurtherNames {
public:
    /// Empty if it is unknown.
    virtual std::string_view name_of(Tag tag) const = 0;

protected:
    ~FurtherNames() = default;
};

/// The names that a mind can show.
struct NameSources {
    const TagNames& own;
    const FurtherNames* further = nullptr;
};

/// Its name or, if that is unknown, its value.
inline std::string word_for(Tag tag, const NameSources& names) {
    std::string_view name = names.own.name_of(tag);
    name = name.empty() && names.further != nullptr ? names.further->name_of(tag) : name;
    return name.empty() ? hash_word_for(tag) : std::string(name);
}

/// In alphabetical order.
inline std::vector<std::string> words_for(const TagSet& tags, const NameSources& names) {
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

} // namespace wits::detail
