// Every reader decodes its text in one place, which these tests reach through archetype files.

#include "support/files.hpp"

namespace {
namespace encodings {

std::string bytes_of(std::u16string_view text, bool is_big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit & 0xFFU);
        bytes += is_big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

/// The archetype's name, or the error.
std::string name_in(const std::string& bytes) {
    const auto file = wits::parse_archetype(bytes, "a.json");
    return file ? file->archetype.name() : testing::message_of(file);
}

} // namespace encodings
} // namespace

TEST_CASE("bytes that are not UTF-8 are refused at their line", "[io]") {
    // A lone lead, a lone trail, an overlong form, a surrogate, and a value past U+10FFFF.
    for (const char* wrong : {"\xE9", "\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        for (const std::string end : {"\n", "\r\n", "\r"}) {
            const std::string start =
                R"({"version": 1})" + testing::repeated(end, 2) + "// " + wrong;
            for (const std::string& file : {start, start + end, "\xEF\xBB\xBF" + start}) {
                CHECK(encodings::name_in(file) ==
                      "a.json:3: the text is not UTF-8; save the file as UTF-8");
            }
        }
    }
}

TEST_CASE("UTF-16 is read only if its surrogates are in pairs", "[io]") {
    using encodings::bytes_of;
    using encodings::name_in;
    const bool is_big_endian = GENERATE(false, true);
    const std::u16string start = u"\uFEFF{\"version\": 1,\r\n\"name\": \"";
    const std::string whole = bytes_of(start + u"é狼\U0001F43A\U0010FFFD\"}", is_big_endian);
    CHECK(name_in(whole) == "é狼\xF0\x9F\x90\xBA\xF4\x8F\xBF\xBD");

    const std::string refusal = "a.json:2: the text is not UTF-16; save the file as UTF-8";
    CHECK(name_in(whole + "\n") == refusal);
    const std::vector<std::u16string> broken{{0xD83D},         {0xDC3A},         {0xDC3A, 0xD83D},
                                             {0xD83D, 0xD83D}, {0xD83D, 0xE000}, {0xDBFF, 0xFFFD}};
    for (const std::u16string& units : broken) {
        CHECK(name_in(bytes_of(start + units, is_big_endian)) == refusal);
        CHECK(name_in(bytes_of(start + units + u"\"\n}", is_big_endian)) == refusal);
    }
}

TEST_CASE("UTF-32 is not taken for UTF-16, whose mark it starts with", "[io]") {
    const std::string empty_object("\xFF\xFE\0\0{\0\0\0}\0\0\0", 12);
    CHECK(encodings::name_in(empty_object) ==
          "a.json:1: the text is not UTF-16, or has a zero byte in it; save the file as UTF-8");
}

TEST_CASE("a file with only a byte order mark is empty", "[io]") {
    for (const char* mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
        CHECK(encodings::name_in(mark) == "a.json: the file is empty");
    }
}
