#include "support/files.hpp"

using namespace wits;
using namespace testing;

TEST_CASE("a file that extends another gives its constants new values", "[io]") {
    const Files files{
        {{"base.json", file_with(R"("include": ["shared.json"], "constants": {"range": 5},
            "sight": {"range": "$range"}, "movement": {"speed": "$walk"})")},
         {"shared.json", file_with(R"("constants": {"walk": 2, "spare": 1})")},
         {"scout.json", file_with(R"("extends": "base.json", "constants": {"range": 30})")}}};
    const ArchetypeFile scout = files.load("scout.json").value();
    CHECK(scout.archetype.sight()->range == 30);
    CHECK(scout.archetype.movement()->speed == 2);
    CHECK(scout.warnings.empty());
    CHECK(files.load("base.json")->archetype.sight()->range == 5);
}

TEST_CASE("a mistake with a constant is named", "[io]") {
    const auto load = [](const std::string& rest) {
        return load_members(R"("constants": {"range": 5, "post": [1, 2]}, )" + rest);
    };
    CHECK_ERROR(load(R"("sight": {"range": "$rnage"})"), "did you mean '$range'");
    CHECK_ERROR(load(R"("behavior": {"if": "$rnage > 1"})"), "did you mean '$range'");
    CHECK_ERROR(load(R"("behavior": {"if": "$post > 1"})"), "$post");
    CHECK_ERROR(load(R"("sight": {"range": "$post"})"), "sight.range");
    CHECK_ERROR(load_members(R"("sight": {"range": "$range"})"), "$range");
    CHECK_ERROR(load_members(R"("constants": {"two words": 1})"), "two words");
    CHECK(has(load(R"("sight": {"range": "$range"})")->warnings.at(0), "post"));
}

TEST_CASE("a tag that starts with a dollar sign is still a tag", "[io]") {
    const ArchetypeFile file = load_members(R"("behavior": {"emit": "$cash"})").value();
    CHECK(file.archetype.tag_names().name_of("$cash") == "$cash");
}
