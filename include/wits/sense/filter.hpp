#pragma once

#include <wits/core/tag.hpp>
#include <wits/world/attitude.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace wits {

/// Which things or sounds a question is about: those with a tag, those of a side, or both.
///
/// As text it is a tag such as "footstep", a side such as "@hostile", or both, as in
/// "footstep@hostile". The sides are "@ally", "@neutral", "@hostile", and "@stranger" for all but
/// allies. An empty filter matches everything.
class Filter {
public:
    static constexpr std::array<std::string_view, 4> side_names{"@neutral", "@ally", "@hostile",
                                                                "@stranger"};

    constexpr Filter() = default;
    constexpr Filter(Attitude attitude) : attitudes_(bit_of(attitude)) {}
    constexpr Filter(Tag tag, Attitude attitude) : tag_(tag), attitudes_(bit_of(attitude)) {}

    /// A tag that was made of a side's name alone stands for that side.
    constexpr Filter(Tag tag) : tag_(tag) {
        for (std::size_t side = 0; side < side_tags.size(); ++side) {
            if (tag == side_tags[side]) {
                tag_ = {};
                attitudes_ = attitudes_of_side[side];
            }
        }
    }

    constexpr Filter(std::string_view text) {
        for (std::size_t side = 0; side < side_names.size(); ++side) {
            if (text.ends_with(side_names[side])) {
                text.remove_suffix(side_names[side].size());
                attitudes_ = attitudes_of_side[side];
                break;
            }
        }
        tag_ = text;
    }
    constexpr Filter(const char* text) : Filter(std::string_view(text)) {}
    Filter(const std::string& text) : Filter(std::string_view(text)) {}

    /// Empty if any tag will do.
    constexpr Tag tag() const { return tag_; }
    constexpr bool names_side() const { return attitudes_ != all_attitudes; }
    constexpr bool empty() const { return tag_.empty() && !names_side(); }

    bool matches(const TagSet& tags, Attitude attitude) const {
        return (attitudes_ & bit_of(attitude)) != 0 && (tag_.empty() || tags.contains(tag_));
    }

    /// For what has one kind in place of tags, as a stimulus does.
    bool matches(Tag kind, Attitude attitude) const {
        return (attitudes_ & bit_of(attitude)) != 0 && (tag_.empty() || kind == tag_);
    }

private:
    static constexpr std::uint8_t all_attitudes = 7;
    static constexpr std::array<std::uint8_t, 4> attitudes_of_side{1, 2, 4, 5};
    static constexpr std::array<Tag, 4> side_tags{side_names[0], side_names[1], side_names[2],
                                                  side_names[3]};

    static constexpr std::uint8_t bit_of(Attitude attitude) {
        return static_cast<std::uint8_t>(1U << static_cast<unsigned>(attitude));
    }

    Tag tag_{};
    std::uint8_t attitudes_ = all_attitudes; ///< A bit for each that matches.
};

namespace detail {

/// For a setting that keeps only the hash of a filter's text. A name is hashed letter by letter, so
/// the hash of "tag@side" follows from that of the tag.
inline bool is_named_by(Tag wanted, const TagSet& tags, Attitude attitude) {
    if (Filter(wanted).matches(tags, attitude)) {
        return true;
    }
    const auto names_it_with = [&](std::string_view side) {
        return std::any_of(tags.begin(), tags.end(),
                           [&](Tag tag) { return hash_name(side, tag.value()) == wanted.value(); });
    };
    return names_it_with(Filter::side_names[static_cast<std::size_t>(attitude)]) ||
           (attitude != Attitude::ally && names_it_with(Filter::side_names.back()));
}

/// For a list such as Sight::notices: whether it is empty, or names the thing.
inline bool is_noticed(const TagSet& notices, const TagSet& tags, Attitude attitude) {
    for (const Tag wanted : notices) {
        if (is_named_by(wanted, tags, attitude)) {
            return true;
        }
    }
    return notices.empty();
}

} // namespace detail
} // namespace wits
