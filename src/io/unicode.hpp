#pragma once

#include <wits/core/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>

// The one place where bytes become text, so that every reader accepts the same encodings.
// Only unicode.cpp includes utfcpp.

namespace wits::detail {

/// A file's text in UTF-8, with no byte order mark. `storage` holds it if it had to be converted.
/// The file must be UTF-8, or UTF-16 with its mark. Other encodings cannot be told apart, so they
/// give an error that names the line and ends in `remedy`.
Result<std::string_view> decode_text(std::string_view bytes, std::string_view name,
                                     std::string& storage,
                                     std::string_view remedy = "save the file as UTF-8");

bool is_utf8(std::string_view bytes);

inline constexpr char32_t replacement_character = 0xFFFD;

/// Removes the first character from UTF-8 text. A broken sequence gives U+FFFD and costs one byte,
/// as the names that a host passes in have not been through decode_text().
char32_t take_character(std::string_view& text);

/// As take_character() counts them.
std::size_t count_characters(std::string_view text);

void append_utf8(std::string& text, char32_t character);

} // namespace wits::detail
