#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

// Pieces of messages and explanations. None depends on the locale.

namespace wits::detail {

inline std::string decimal_text(double number, std::chars_format format, int precision) {
    std::array<char, 352> letters{}; // The largest double has 309 digits before its point.
    char* const first = letters.data();
    return {first, std::to_chars(first, first + letters.size(), number, format, precision).ptr};
}

/// With two decimals. A half rounds up, so that an eighth of a second is 0.13 s.
inline std::string seconds_text(double seconds) {
    const double rounded = static_cast<double>(std::llround(seconds * 100)) / 100;
    return decimal_text(rounded, std::chars_format::fixed, 2) + " s";
}

/// With no more significant digits than it needs.
inline std::string number_text(double number, int most_digits = 4) {
    if (std::isnan(number)) {
        return "NaN";
    }
    const int digits = std::abs(number) < 1000 ? most_digits : std::max<int>(most_digits, 10);
    return decimal_text(number, std::chars_format::general, digits);
}

inline std::string signed_text(float number) {
    return (number > 0 ? "+" : "") + number_text(static_cast<double>(number), 3);
}

inline std::string spaced(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : " ") + word;
    }
    return text;
}

} // namespace wits::detail
