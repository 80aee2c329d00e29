#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace wits {

/// Which things a Lesson holds for.
enum class LessonScope : std::uint8_t {
    rule,    ///< It holds for all that has its tags, unless a rule with further tags does too.
    example, ///< It holds for things with just its tags.
};

/// One piece of knowledge as plain text and numbers: an instinct, or a row of what was learned.
/// A tag whose name is unknown is written as '#' and the eight hex digits of its value.
struct Lesson {
    std::string behavior{};
    std::vector<std::string> tags{};
    std::string motive{};
    float change = 0; ///< Of the motive's level, from -2 to 2.
    LessonScope scope = LessonScope::rule;
    std::uint32_t count = 1; ///< The outcomes that it rests on. An instinct counts as that many.
    float trust = 1;         ///< Above 0, and below 1 for hearsay.
    /// Whether the change was cut short, so that the true one may be larger.
    bool at_least = false;
    std::vector<std::string> sometimes{}; ///< Of an example: further tags that made no difference.
    float odds =
        1; ///< The share of the tries that have the change. It is 0 once they have stopped.
    float delay = 0; ///< Seconds from the end of the behavior to the change.

    /// From 0 to 1. It grows with the count.
    float confidence() const {
        return trust * static_cast<float>(count) / (static_cast<float>(count) + 1);
    }

    Result<void> validate() const {
        if (behavior.empty() || motive.empty()) {
            return detail::invalid("a lesson needs a behavior and a motive");
        }
        if (!math::is_valid(change) || change < -2 || change > 2) {
            return detail::invalid("change must be from -2 to 2");
        }
        if (count < 1 || !math::is_share(trust) || trust == 0) {
            return detail::invalid("count must be at least 1, and trust above 0 and at most 1");
        }
        if (!math::is_share(odds) || !math::is_non_negative(delay)) {
            return detail::invalid("odds must be from 0 to 1, and delay cannot be negative");
        }
        if (tags.size() + sometimes.size() > TagSet::capacity) {
            return detail::invalid("a lesson has at most 16 tags");
        }
        if (scope == LessonScope::rule && (at_least || !sometimes.empty())) {
            return detail::invalid("at_least and sometimes are for examples, not for rules");
        }
        return {};
    }

    friend bool operator==(const Lesson&, const Lesson&) = default;
};

} // namespace wits
