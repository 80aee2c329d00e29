#pragma once

#include <wits/core/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The one place where files become text, so that every reader accepts the same forms.

namespace wits::detail {

inline constexpr std::size_t max_file_size = std::size_t{256} << 20U;

/// `path` is UTF-8. A file over `most_bytes`, a whole number of MiB, is refused.
Result<std::string> read_file(const std::string& path, std::size_t most_bytes = max_file_size);
Result<void> write_file(const std::string& path, std::string_view contents);
bool is_same_file(const std::string& one, const std::string& other);

/// All or nothing, and only what read_file() would accept.
Result<void> replace_file(const std::string& path, std::string_view contents);

/// The text in UTF-8, with no byte order mark. `storage` holds it if it had to be converted.
std::string_view decode_text(std::string_view bytes, std::string& storage);

/// As decode_text(), but a file with no mark and no UTF-8 in it is taken as Windows-1252, which is
/// what Excel's plain "CSV" is in Western languages.
std::string_view decode_legacy_text(std::string_view bytes, std::string& storage);

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character from UTF-8 text. A broken sequence gives U+FFFD and costs one byte.
char32_t take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);

/// Removes the first word from `text`, with the blanks before it.
std::string_view take_word(std::string_view& text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
/// Only the letters A to Z change.
std::string lower_case(std::string_view text);

/// A user's text for an error message: in quotes, cut short, and with control characters named.
std::string in_quotes(std::string_view text);

/// As a JSON string. What is not UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);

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
