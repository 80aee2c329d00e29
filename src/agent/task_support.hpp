#pragma once

#include <wits/core/detail/spelling.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/setup.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/filter.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// The first error among the results, if there is one.
inline Result<void> first_error(std::initializer_list<Result<void>> results) {
    for (const Result<void>& result : results) {
        if (!result) {
            return result;
        }
    }
    return {};
}

inline Result<void> require_target(const TaskSetup& setup) {
    return setup.has_target()
               ? Result<void>()
               : invalid("needs a target; put it in an option or an action that has `for_each`");
}

inline bool matches(const Track& track, Filter filter) {
    return filter.matches(track.entity.tags, track.attitude);
}

/// A stock task's name for a kind of event or a sense. It may be empty to match everything.
struct TagArgument {
    explicit TagArgument(std::string_view text) : name(text), tag(text) {}

    Result<void> declare(TaskSetup& setup) const {
        if (name.empty()) {
            return {};
        }
        auto declared = setup.tag(name);
        return declared ? Result<void>() : declared.error();
    }

    /// Such as "sees(intruder)".
    std::string label(const char* task) const {
        return name.empty() ? task : task + ("(" + name + ")");
    }

    std::string name;
    Tag tag;
};

/// An error for a misspelled side, which would be taken for a part of the tag and match nothing.
inline Result<void> check_side_in(std::string_view text) {
    const std::size_t at = text.rfind('@');
    if (at == std::string_view::npos || Filter(text).names_side()) {
        return {};
    }
    const std::string suggestion = suggestion_for(text.substr(at), Filter::side_names);
    if (at > 0 && suggestion.empty()) {
        return {};
    }
    return Error(
        ErrorCode::invalid_value,
        "there is no side " + quoted_name(text.substr(at)) +
            (suggestion.empty() ? "; use @ally, @neutral, @hostile or @stranger" : suggestion));
}

/// For a setting that holds tags, each of which may name a side. It can check only those whose
/// `names` it knows, as it does for all in a file.
inline Result<void> check_sides_among(const TagSet& tags, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (!tags.contains(name)) {
            continue;
        }
        if (auto valid = check_side_in(name); !valid) {
            return valid;
        }
    }
    return {};
}

/// A stock task's Filter, with the text that it was made of.
struct FilterArgument {
    explicit FilterArgument(std::string_view text) : name(text), filter(text) {}

    Result<void> declare(TaskSetup& setup) const {
        const std::string tag = filter.names_side() ? name.substr(0, name.rfind('@')) : name;
        return first_error({check_side_in(name), TagArgument(tag).declare(setup)});
    }

    std::string label(const char* task) const { return TagArgument(name).label(task); }

    std::string name;
    Filter filter;
};

} // namespace wits::detail
