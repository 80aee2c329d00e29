#pragma once

#include <wits/core/detail/text.hpp>
#include <wits/mind/lesson.hpp>

#include <algorithm>
#include <cmath>
#include <string>

namespace wits {

namespace detail {

/// Such as "eat meat rotten".
inline std::string topic_of(const Lesson& lesson) {
    return lesson.behavior + (lesson.tags.empty() ? "" : " ") + spaced(lesson.tags);
}

/// Such as "7 times in 10". It counts in hundreds where tens would say never or always.
inline std::string odds_text(float odds) {
    const long tens = std::lround(odds * 10);
    const bool needs_hundreds = tens == 0 || tens == 10;
    const long times = needs_hundreds ? std::clamp(std::lround(odds * 100), 1L, 99L) : tens;
    return std::to_string(times) + (times == 1 ? " time in " : " times in ") +
           (needs_hundreds ? "100" : "10");
}

/// What follows the change in a lesson's text, such as ", 7 times in 10, after 30 s".
inline std::string odds_and_delay_of(const Lesson& lesson) {
    std::string text;
    if (lesson.odds < 1) {
        text = lesson.odds > 0 ? ", " + odds_text(lesson.odds) : ", but no longer";
    }
    if (lesson.delay > 0 && lesson.odds > 0) {
        const int digits = lesson.delay < 99.5F ? 2 : 3;
        text += ", after " + number_text(static_cast<double>(lesson.delay), digits) + " s";
    }
    return text;
}

} // namespace detail

/// Such as "eat anything with meat: hunger -0.3, 7 times in 10 (count 9, confidence 0.9)".
inline std::string to_string(const Lesson& lesson) {
    std::string text = detail::topic_of(lesson);
    if (lesson.scope == LessonScope::rule) {
        text.insert(lesson.behavior.size(), lesson.tags.empty() ? " anything" : " anything with");
    }
    if (!lesson.sometimes.empty()) {
        text += " (sometimes " + detail::spaced(lesson.sometimes) + ")";
    }
    if (lesson.change != 0) {
        text += ": " + lesson.motive + " " + detail::signed_text(lesson.change);
        text += lesson.at_least ? " or more" : "";
        text += detail::odds_and_delay_of(lesson);
    } else if (lesson.at_least) {
        text += ": " + lesson.motive + " unknown";
    } else {
        text += lesson.scope == LessonScope::rule ? ": " + lesson.motive + " stays"
                                                  : ": nothing happens";
    }
    return text + " (count " + std::to_string(lesson.count) + ", confidence " +
           detail::number_text(static_cast<double>(lesson.confidence()), 2) + ")";
}

} // namespace wits
