#include "io/unicode.hpp"

#include <fmt/format.h>
// The rest of utfcpp throws, and so does not compile with -fno-exceptions.
#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

namespace wits::detail {
namespace {

/// The text up to the first thing that is wrong with its encoding.
struct DecodedText {
    std::string_view text;
    bool is_whole = false;
};

DecodedText from_utf8(std::string_view bytes) {
    const auto size = utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin();
    const std::string_view text = bytes.substr(0, static_cast<std::size_t>(size));
    return {text, text.size() == bytes.size()};
}

std::string to_utf8(std::u16string units) {
    // utfcpp 3 reads past the end of a text that stops within a surrogate pair, so a space follows.
    units += u' ';
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    text.pop_back();
    return text;
}

DecodedText from_utf16(std::string_view bytes, bool is_big_endian, std::string& storage) {
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto high = static_cast<unsigned char>(bytes[2 * i + (is_big_endian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * i + (is_big_endian ? 1 : 0)]);
        units[i] = static_cast<char16_t>(high * 256 + low);
    }
    storage = to_utf8(units);

    // The conversion checks nothing, and turns half a surrogate pair into some other character.
    // The valid part of the text is the part that converts back to the same units.
    const std::string_view valid = from_utf8(storage).text;
    std::u16string back;
    utf8::unchecked::utf8to16(valid.begin(), valid.end(), std::back_inserter(back));
    if (back != units) {
        units.erase(std::mismatch(units.begin(), units.end(), back.begin(), back.end()).first,
                    units.end());
        storage = to_utf8(units);
    }
    return {storage, units.size() * 2 == bytes.size()};
}

/// The number of the line that `text` ends in, whichever way its lines end.
std::size_t last_line_of(std::string_view text) {
    std::size_t line = 1;
    char before = 0;
    for (const char letter : text) {
        line += letter == '\r' || (letter == '\n' && before != '\r') ? 1U : 0U;
        before = letter;
    }
    return line;
}

} // namespace

Result<std::string_view> decode_text(std::string_view bytes, std::string_view name,
                                     std::string& storage, std::string_view remedy) {
    const bool is_big_endian = bytes.starts_with("\xFE\xFF");
    const bool is_utf16 = is_big_endian || bytes.starts_with("\xFF\xFE");
    auto [text, is_whole] = is_utf16 ? from_utf16(bytes, is_big_endian, storage) : from_utf8(bytes);

    // Unicode allows a zero, but no text file has one. UTF-32, and UTF-16 without its mark, are
    // full of them.
    const std::size_t zero = text.find('\0');
    if (!is_whole || zero != std::string_view::npos) {
        return Error(ErrorCode::bad_data,
                     fmt::format("{}:{}: the text is not {}{}; {}", name,
                                 last_line_of(text.substr(0, zero)), is_utf16 ? "UTF-16" : "UTF-8",
                                 zero != std::string_view::npos ? ", or has a zero byte in it" : "",
                                 remedy));
    }
    while (utf8::starts_with_bom(text.begin(), text.end())) {
        text.remove_prefix(std::size(utf8::bom));
    }
    return text;
}

bool is_utf8(std::string_view bytes) { return from_utf8(bytes).is_whole; }

char32_t take_character(std::string_view& text) {
    constexpr std::size_t longest_character = 4;
    if (from_utf8(text.substr(0, longest_character)).text.empty()) {
        text.remove_prefix(1);
        return replacement_character;
    }
    const char* next = text.data();
    const char32_t character = utf8::unchecked::next(next);
    text.remove_prefix(static_cast<std::size_t>(next - text.data()));
    return character;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        take_character(text);
    }
    return count;
}

void append_utf8(std::string& text, char32_t character) {
    utf8::unchecked::append(character, std::back_inserter(text));
}

} // namespace wits::detail
