#include "io/text.hpp"

#include "io/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::detail {
namespace {

/// The bytes of the blank that `text` starts with, or 0. A no-break space comes with pasted text,
/// and Ctrl-Z ends files from some Windows tools.
std::size_t blank_at_start(std::string_view text) {
    if (text.starts_with("\xC2\xA0")) {
        return 2;
    }
    return text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\x1A') ? 1 : 0;
}

std::string_view trimmed(std::string_view text) {
    while (const std::size_t size = blank_at_start(text)) {
        text.remove_prefix(size);
    }
    while (!text.empty()) {
        const std::size_t size =
            text.ends_with("\xC2\xA0") ? 2 : blank_at_start(text.substr(text.size() - 1));
        if (size == 0) {
            break;
        }
        text.remove_suffix(size);
    }
    return text;
}

} // namespace

std::string_view take_word(std::string_view& text) {
    text = trimmed(text);
    std::size_t size = 0;
    while (size < text.size() && blank_at_start(text.substr(size)) == 0) {
        ++size;
    }
    const std::string_view word = text.substr(0, size);
    text = trimmed(text.substr(size));
    return word;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](char x, char y) { return lower(x) == lower(y); });
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string in_quotes(std::string_view text) {
    std::string shown = "'";
    for (int count = 0; count < 40 && !text.empty(); ++count) {
        const char32_t character = take_character(text);
        if (character < 0x20 || (character >= 0x7F && character <= 0xA0)) {
            shown += fmt::format("\\x{:02X}", static_cast<unsigned>(character));
        } else {
            append_utf8(shown, character);
        }
    }
    return shown + (text.empty() ? "'" : "...'");
}

std::optional<std::string_view> LineReader::next() {
    while (!rest_.empty()) {
        const auto is_break = [](char letter) { return letter == '\n' || letter == '\r'; };
        const auto size = static_cast<std::size_t>(
            std::find_if(rest_.begin(), rest_.end(), is_break) - rest_.begin());
        const std::string_view line = trimmed(rest_.substr(0, size));
        rest_.remove_prefix(size);
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
        ++line_;
        if (!line.empty()) {
            return line;
        }
    }
    is_past_end_ = true;
    return std::nullopt;
}

Error LineReader::error(std::string_view message, ErrorCode code) const {
    return {code, fmt::format("{}:{}: {}", name_, line_ + (is_past_end_ ? 1 : 0), message)};
}

} // namespace wits::detail
