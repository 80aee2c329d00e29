#include "support/testing.hpp"

#include <wits/io/moving_ai.hpp>

using namespace wits;
using namespace testing;

namespace {

const std::string clean_map = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const std::string clean_scenarios = "version 1\n0\ta.map\t4\t2\t0\t0\t2\t0\t2.5\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string wide;
    for (const char letter : ascii) {
        wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return wide;
}

/// The ways in which editors and tools save one text.
std::vector<std::string> as_saved(const std::string& text) {
    return {text,
            replaced(text, "\n", "\r\n"),
            replaced(text, "\n", "\r"),
            replaced(text, "\n", "\r\r\n"),
            replaced(text, "\n", " \t\n"),
            replaced(text, " ", "\xC2\xA0"),
            text.substr(0, text.size() - 1),
            "\n" + text + "\n\n",
            text + "\x1A",
            "\xEF\xBB\xBF" + text,
            "\xFF\xFE" + utf16(text, false),
            "\xFE\xFF" + utf16(text, true)};
}

} // namespace

TEST_CASE("each letter of a map has its meaning", "[io]") {
    const Grid grid = *parse_map(clean_map);
    REQUIRE(grid.width() == 4);
    REQUIRE(grid.height() == 2);
    for (const Cell floor : {Cell{0, 0}, Cell{1, 0}, Cell{2, 0}, Cell{3, 1}}) {
        CHECK(grid.at(floor) == Terrain{});
    }
    for (const Cell wall : {Cell{3, 0}, Cell{0, 1}, Cell{1, 1}}) {
        CHECK(grid.at(wall) == Terrain::wall());
    }
    CHECK(grid.at({2, 1}) == Terrain{.walkable = false, .opaque = false});
}

TEST_CASE("a map reads the same however it was saved", "[io]") {
    std::vector<std::string> forms = as_saved(clean_map);
    forms.emplace_back("WIDTH\t4\nHeight  2\nType Octile\nMAP\n.GS@\nOTW.\n");
    for (const std::string& form : forms) {
        CAPTURE(form);
        const Result<Grid> grid = parse_map(form);
        REQUIRE(message_of(grid) == "no error");
        CHECK(hash_state(*grid) == hash_state(*parse_map(clean_map)));
    }
}

TEST_CASE("UTF-16 without its byte order mark is refused", "[io]") {
    const Grid grid = *parse_map(clean_map);
    for (const bool big_endian : {false, true}) {
        CHECK_ERROR(parse_map(utf16(clean_map, big_endian), "a.map"),
                    "a.map:1: the text is not UTF-8, or has a zero byte in it; save the file as");
        CHECK_ERROR(parse_scenarios(utf16("version 1\n", big_endian), grid, "a.scen"),
                    "a.scen:1: the text is not UTF-8");
    }
}

TEST_CASE("a broken map's error names its line and cause", "[io]") {
    const auto broken = [](std::string_view from, std::string_view to) {
        return parse_map(replaced(clean_map, from, to), "a.map");
    };
    CHECK_ERROR(parse_map("", "a.map"), "a.map:1: the file ends before the line 'map'");
    CHECK_ERROR(broken("OTW.\n", ""), "a.map:6: the file ends after 1 of 2 rows");
    CHECK_ERROR(broken("OTW.", "OTW"), "a.map:6: the row has 3 cells, but the width is 4");
    CHECK_ERROR(broken(".GS@", ".GS@@"), "a.map:5: the row has 5 cells");
    CHECK_ERROR(broken("OTW.", "OTW.\n...."), "a.map:7: there are more rows");
    CHECK_ERROR(broken("OTW.", "OT#."), "a.map:6: unknown letter '#' in column 3");
    CHECK_ERROR(broken("OTW.", "O\xC3\xA9W."), "unknown letter '\xC3\xA9' in column 2");
    CHECK_ERROR(broken("OTW.", "O\x1BW."), "unknown letter '\\x1B'");
    CHECK_ERROR(broken("height 2", "height 8193"),
                "a.map:2: the height must be from 1 to the limit of 8192");
    CHECK_ERROR(broken("height 2", "height 99999999999999999999"), "limit of 8192");
    CHECK_ERROR(broken("width 4", "width -4"), "a.map:3: the width must be from 1");
    CHECK_ERROR(broken("width 4", "width 4.5"),
                "a.map:3: the width must be a whole number, not '4.5'");
    CHECK_ERROR(broken("width 4", "height 2"), "a.map:3: the height is given twice");
    CHECK_ERROR(broken("width 4\n", ""), "a.map:3: the width must come before 'map'");
    CHECK_ERROR(broken("octile", "hex"), "a.map:1: the type must be 'octile'");
    CHECK_ERROR(parse_map(replaced(replaced(clean_map, "W", "?"), "\n", "\r\n"), "a.map"),
                "a.map:6:");
}

TEST_CASE("a map that is cut anywhere is refused", "[io]") {
    for (std::size_t size = 0; size + 1 < clean_map.size(); ++size) {
        CHECK_FALSE(parse_map(clean_map.substr(0, size)));
    }
}

TEST_CASE("scenarios read the same however they were saved", "[io]") {
    std::vector<std::string> forms = as_saved(clean_scenarios);
    forms.emplace_back("version 1.0\n0 my maps/a.map 4 2 0 0 2 0 2,5\n");
    for (const std::string& form : forms) {
        CAPTURE(form);
        const auto scenarios = parse_scenarios(form, *parse_map(clean_map));
        REQUIRE(message_of(scenarios) == "no error");
        REQUIRE(scenarios->size() == 1);
        CHECK(scenarios->front().from == Cell{0, 0});
        CHECK(scenarios->front().to == Cell{2, 0});
        CHECK(scenarios->front().optimal_length == 2.5);
    }
}

TEST_CASE("a broken scenario's error names its line and cause", "[io]") {
    const auto with_row = [](const char* row) {
        return parse_scenarios(clean_scenarios + row, *parse_map(clean_map), "a.scen");
    };
    CHECK_ERROR(with_row("0 a.map 4 2 0 0 2"), "a.scen:3: the row has 7 of its 9 fields");
    CHECK_ERROR(with_row("0 a.map 4 2 0 x 2 0 1"),
                "a.scen:3: the start y must be a whole number, not 'x'");
    CHECK_ERROR(with_row("0 a.map 4 2 0 0 2 0 far"), "the length must be a number");
    CHECK_ERROR(with_row("0 a.map 4 2 0 0 2 0 -5"), "a.scen:3: the length cannot be negative");
    CHECK_ERROR(with_row("0 a.map 4 2 0 0 4 0 1"), "a.scen:3: (4, 0) is outside the map");
    CHECK_ERROR(with_row("0 b.map 9 9 0 0 2 0 1"), "for a map of 9 x 9, but this map is 4 x 2");
    CHECK_ERROR(parse_scenarios(clean_map, Grid(), "a.scen"),
                "a.scen:1: a .scen file starts with 'version 1'");
}

TEST_CASE("a file that cannot be read says why", "[io]") {
    CHECK_ERROR(load_map("no/such.map"), "no/such.map: cannot be read: No such file");
    CHECK_ERROR(load_map("."), "is a folder");
}
