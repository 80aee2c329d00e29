#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace wits::detail {
namespace {

std::filesystem::path to_path(const std::string& utf8) {
    return {std::u8string(utf8.begin(), utf8.end())};
}

Error file_error(const std::string& path, const char* verb) {
    const std::string cause = std::generic_category().message(errno != 0 ? errno : EIO);
    return {ErrorCode::bad_data, fmt::format("{}: cannot be {}: {}", path, verb, cause)};
}

bool is_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xE000; }

std::string from_utf16(std::string_view bytes, bool is_big_endian) {
    const auto unit_at = [&](std::size_t i) {
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        return static_cast<char32_t>(is_big_endian ? first * 256 + second : second * 256 + first);
    };
    std::string text;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t character = unit_at(i);
        const char32_t low = i + 3 < bytes.size() ? unit_at(i + 2) : 0;
        if (is_surrogate(character) && character < 0xDC00 && is_surrogate(low) && low >= 0xDC00) {
            character = 0x10000 + (character - 0xD800) * 0x400 + (low - 0xDC00);
            i += 2;
        }
        append_utf8(text, is_surrogate(character) ? replacement_character : character);
    }
    if (bytes.size() % 2 != 0) {
        append_utf8(text, replacement_character);
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // The other bytes equal their characters.
    constexpr std::array<char32_t, 32> from_0x80{
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80U] : byte);
    }
    return text;
}

bool has_utf8_sequence(std::string_view text) {
    while (!text.empty()) {
        const std::size_t size_before = text.size();
        take_character(text);
        if (size_before - text.size() > 1) {
            return true;
        }
    }
    return false;
}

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

Result<std::string> read_file(const std::string& path, std::size_t most_bytes) {
    errno = 0;
    std::error_code ignored;
    if (std::filesystem::is_directory(to_path(path), ignored)) {
        return Error(ErrorCode::bad_data, path + ": is a folder, not a file");
    }
    std::ifstream file(to_path(path), std::ios::binary);
    if (!file) {
        return file_error(path, "read");
    }
    std::string contents;
    std::array<char, 16'384> chunk{};
    while (file) {
        file.read(chunk.data(), chunk.size());
        contents.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
        if (contents.size() > most_bytes) {
            return Error(
                ErrorCode::over_limit,
                fmt::format("{}: is larger than the limit of {} MiB", path, most_bytes >> 20U));
        }
    }
    if (file.bad()) {
        return file_error(path, "read");
    }
    return contents;
}

Result<void> write_file(const std::string& path, std::string_view contents) {
    errno = 0;
    std::ofstream file(to_path(path), std::ios::binary);
    file.write(contents.data(), static_cast<std::streamsize>(contents.size()));
    if (file) {
        file.close();
    }
    return file ? Result<void>() : file_error(path, "written");
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return std::filesystem::equivalent(to_path(one), to_path(other), ignored);
}

Result<void> replace_file(const std::string& path, std::string_view contents) {
    if (contents.size() > max_file_size) {
        return Error(ErrorCode::over_limit, path + ": would be larger than the limit of 256 MiB");
    }
    const std::string draft = path + ".part";
    Result<void> written = write_file(draft, contents);
    std::error_code error;
    if (written) {
        std::filesystem::rename(to_path(draft), to_path(path), error);
    }
    if (error) {
        written = Error(ErrorCode::bad_data, path + ": cannot be written: " + error.message());
    }
    if (!written && std::filesystem::is_regular_file(to_path(draft), error)) {
        std::filesystem::remove(to_path(draft), error);
    }
    return written;
}

std::string_view decode_text(std::string_view bytes, std::string& storage) {
    // Without a mark, UTF-16 shows in the zero byte of its first, ASCII, character.
    const bool has_one_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || has_one_zero) {
        storage = from_utf16(bytes, bytes[0] == 0 || bytes[0] == '\xFE');
        bytes = storage;
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    return bytes;
}

std::string_view decode_legacy_text(std::string_view bytes, std::string& storage) {
    const std::string_view text = decode_text(bytes, storage);
    const bool is_known_as_unicode = text.data() != bytes.data() || has_utf8_sequence(text);
    if (is_known_as_unicode) {
        return text;
    }
    storage = from_windows_1252(bytes);
    return storage;
}

char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) {
        text.remove_prefix(1);
        return lead;
    }
    constexpr std::array<char32_t, 5> lowest_of_size{0, 0, 0x80, 0x800, 0x10000};
    bool is_whole = size >= 2 && size <= 4 && size <= text.size();
    char32_t character = lead & (0x7FU >> size);
    for (std::size_t i = 1; is_whole && i < size; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        is_whole = (next & 0xC0U) == 0x80U;
        character = character << 6U | (next & 0x3FU);
    }
    is_whole = is_whole && character >= lowest_of_size[size] && character <= 0x10FFFF &&
               !is_surrogate(character);
    text.remove_prefix(is_whole ? size : 1);
    return is_whole ? character : replacement_character;
}

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    const unsigned tail = 1U + (character >= 0x800 ? 1U : 0U) + (character >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> tail) | (character >> (6 * tail)));
    for (unsigned i = tail; i > 0; --i) {
        text += static_cast<char>(0x80U | ((character >> (6 * (i - 1))) & 0x3FU));
    }
}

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

std::string json_string(std::string_view text) {
    std::string json = "\"";
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character < 0x20) {
            json += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
        } else {
            json += character == '"' || character == '\\' ? "\\" : "";
            append_utf8(json, character);
        }
    }
    return json + '"';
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
