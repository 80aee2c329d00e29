#pragma once

#include <wits/core/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Words, lines and quotations of UTF-8 text, which the readers share.

namespace wits::detail {

/// Removes the first word from `text`, with the blanks before it.
std::string_view take_word(std::string_view& text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
/// Only the letters A to Z change.
std::string lower_case(std::string_view text);

/// A user's text for an error message: in quotes, cut short, and with control characters named.
std::string in_quotes(std::string_view text);

/// The keys of a map of names.
template <class Map>
std::vector<std::string_view> names_in(const Map& map) {
    std::vector<std::string_view> names;
    names.reserve(map.size());
    for (const auto& entry : map) {
        names.emplace_back(entry.first);
    }
    return names;
}

/// Goes through the lines that are not blank, whichever way they end.
class LineReader {
public:
    LineReader(std::string_view text, std::string_view name) : rest_(text), name_(name) {}

    /// The next line, with no blanks at its ends.
    std::optional<std::string_view> next();

    /// "name:line: message", for the line that next() gave last, or for the end of the text.
    Error error(std::string_view message, ErrorCode code = ErrorCode::bad_data) const;

private:
    std::string_view rest_;
    std::string_view name_;
    std::size_t line_ = 0;
    bool is_past_end_ = false;
};

} // namespace wits::detail
