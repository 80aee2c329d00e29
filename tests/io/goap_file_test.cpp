#include "support/testing.hpp"

#include <wits/decide/goap/search.hpp>
#include <wits/io/goap_file.hpp>

using namespace wits;
using namespace testing;

namespace {

constexpr std::string_view ferry = R"({
  "version": 1, // The fare is three coins.
  "start": { "coins": 1 },
  "goal": { "across": true },
  "actions": [
    { "name": "busk", "cost": 1.5, "effects": { "coins": "+1" } },
    { "name": "færge", "requires": { "coins": ">= 3" }, "effects": { "across": true, "coins": "-3" } }
  ]
})";

std::optional<double> cost_of(std::string_view text) {
    const GoapProblem problem = parse_goap(text).value();
    goap::Search search(problem.domain);
    search.start({.facts = problem.start});
    return search.advance() == SearchStatus::found ? std::optional(search.cost()) : std::nullopt;
}

std::string ferry_with(std::string_view old_text, std::string_view new_text) {
    std::string text(ferry);
    for (std::size_t at = text.find(old_text); at != std::string::npos;
         at = text.find(old_text, at + new_text.size())) {
        text.replace(at, old_text.size(), new_text);
    }
    return text;
}

} // namespace

TEST_CASE("a GOAP file is read however it was saved", "[io]") {
    CHECK(cost_of(ferry) == 4);
    CHECK(cost_of("\xEF\xBB\xBF" + ferry_with("\n", "\r\n") + "\r\n\x1A") == 4);
    CHECK(cost_of(ferry_with("\n", "\r")) == 4);
    CHECK(cost_of(ferry_with("  ", "\xC2\xA0")) == 4);
    std::string wide = "\xFF\xFE";
    for (const char letter : ferry_with("æ", "\xE6")) {
        wide += {letter, '\0'};
    }
    CHECK(parse_goap(wide)->domain.description().actions[1].name == "færge");
}

TEST_CASE("a GOAP file has every comparison", "[io]") {
    const auto fare = [](std::string_view condition) {
        return cost_of(ferry_with(R"(">= 3")", condition));
    };
    CHECK(fare(R"(">3")") == 5.5);
    CHECK(fare(R"("== 2")") == 2.5);
    CHECK(fare("2") == 2.5);
    CHECK(fare(R"("!= 1")") == 2.5);
    CHECK(fare(R"(" <= 1 ")") == 1);
    CHECK(fare(R"("< 1")") == std::nullopt);
    CHECK(fare(R"(">= -4")") == 1);
    CHECK(cost_of(ferry_with(R"("+1")", "7")) == 2.5);
}

TEST_CASE("a mistake in a GOAP file is named with its line and place", "[io]") {
    const auto with = [](std::string_view old_text, std::string_view new_text) {
        return parse_goap(ferry_with(old_text, new_text), "f.json");
    };
    CHECK_ERROR(with("requires", "requries"),
                "f.json:7: actions[1].requries: unknown key 'requries'; did you mean 'requires'?");
    CHECK_ERROR(with("1.5", "-1"),
                "f.json:6: actions[0].cost: expected a cost from 0 to 1e12 for 'busk'");
    CHECK_ERROR(with("1.5", "\"1\""), "not the text '1'");
    CHECK_ERROR(with("1.5", "NaN"), "invalid literal, near 'NaN'");
    CHECK_ERROR(with("1.5", "1e999"), "f.json:6: actions[0]: not valid JSON: number overflow");
    CHECK_ERROR(with("\"+1\"", "\"1\""), "a change such as \"+1\"");
    CHECK_ERROR(with("\"+1\"", "\"--1\""), "a change such as");
    CHECK_ERROR(with(">= 3", "=> 3"), "actions[1].requires.coins: expected true, false");
    CHECK_ERROR(with(">= 3", ">= 3000000000"), "a comparison");
    CHECK_ERROR(with("\"coins\": 1", "\"coins\": 1.5"), "f.json:3: start.coins: expected a whole");
    CHECK_ERROR(with("\"coins\": 1", "\"coins\": true"), "a number, as 'coins' is on line 6");
    CHECK_ERROR(with("\"version\": 1", "\"version\": 2"), "f.json:2: version: expected 1");
    CHECK_ERROR(with("\"cost\"", "\"name\""),
                "f.json:6: actions[0]: the key 'name' is there twice");
    CHECK_ERROR(with("færge", "busk"), "f.json:7: actions[1].name: there is already an action");
    CHECK_ERROR(with("\"name\": \"busk\",", ""), "actions[0]: the key 'name' is missing");
    CHECK(with("} }\n", "} },\n"));
    CHECK(with("]\n", "],\n"));
    CHECK_ERROR(with("æ", "\xE6"), "not UTF-8");
    CHECK_ERROR(parse_goap(ferry.substr(0, ferry.find("true"))), "unexpected end of input");
    CHECK_ERROR(parse_goap(std::string(ferry) + '\0' + "more"), "zero byte");
    CHECK_ERROR(parse_goap("[]"), "expected an object, not a list");
    CHECK_ERROR(parse_goap(" \n"), "empty");
    CHECK_ERROR(parse_goap(std::string(100'000, '[')), "nested");
}

TEST_CASE("a start fact that nothing uses gives a warning", "[io]") {
    CHECK(parse_goap(ferry)->warnings.empty());
    CHECK(parse_goap(ferry_with("\"coins\": 1", "\"cions\": 1"))->warnings ==
          std::vector<std::string>{
              "problem:3: start.cions: no action or goal uses this fact; did you mean 'coins'?"});
}

TEST_CASE("a GOAP file is loaded from its path", "[io]") {
    const GoapProblem problem = load_goap(WITS_SOURCE_DIR "/tests/fuzz/goap/ferry.json").value();
    goap::Search search(problem.domain);
    search.start({.facts = problem.start});
    REQUIRE(search.advance() == SearchStatus::found);
    CHECK(search.cost() == 1.5 + 1.5 + 1);
    CHECK_ERROR(load_goap(WITS_SOURCE_DIR "/tests/data/missing.json"), "missing.json");
}
