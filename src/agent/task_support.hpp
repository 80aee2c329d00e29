#pragma once

#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/setup.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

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
    return setup.has_target() ? Result<void>()
                              : invalid("needs a target; put it in an option that has `for_each`");
}

/// An empty tag matches everything.
inline bool matches(const TagSet& tags, Tag tag) { return tag.empty() || tags.contains(tag); }

/// A stock task's tag, which may be empty to match everything.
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

} // namespace wits::detail
