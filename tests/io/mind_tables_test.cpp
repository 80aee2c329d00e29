#include "support/testing.hpp"

#include <wits/io/mind_tables.hpp>

#include <fmt/format.h>

#include <bit>
#include <filesystem>
#include <random>

using namespace wits;
using namespace testing;

namespace {
namespace sheets {

constexpr std::string_view motives = "species,motive,kind,level,weight,drift,toward\n"
                                     "human,hunger,satiable,0.5,1,0.01,1\n"
                                     "human,pain,signed,0,2,0.05,0\n"
                                     "zombie,morality,signed,-1,0,0,-1\n";

constexpr std::string_view knowledge = "species,behavior,tags,motive,change\n"
                                       "human,eat,bread baked,hunger,-0.25\n"
                                       "human,eat,meat human,morality,2\n"
                                       "zombie,eat,meat,hunger,-0.3\n";

std::string with(std::string_view sheet, std::string_view old_text, std::string_view new_text) {
    std::string text(sheet);
    for (std::size_t at = text.find(old_text); at != std::string::npos;
         at = text.find(old_text, at + new_text.size())) {
        text.replace(at, old_text.size(), new_text);
    }
    return text;
}

std::string in_utf16(std::string_view ascii, bool is_big_endian) {
    std::string wide = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : ascii) {
        wide += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return wide;
}

std::vector<std::string> forms_of(std::string_view sheet) {
    const std::string plain(sheet);
    const std::string german = with(with(plain, ",", ";"), ".", ",");
    const std::string tabs = with(plain, ",", "\t");
    const std::string quoted = "\"" + with(with(plain, ",", "\",\""), "\n", "\"\n\"") + "\"";
    return {
        plain,
        german,
        tabs,
        quoted,
        with(quoted, ".", ","),
        with(tabs, ".", ","),
        "\xEF\xBB\xBF" + with(german, "\n", "\r\n"),
        with(plain, "\n", "\r"),
        plain.substr(0, plain.size() - 1),
        in_utf16(with(tabs, "\n", "\r\n"), false),
        in_utf16(german, true),
        "sep=;\r\n" + german,
        "Species, motive, and more;;;;\n;;;;\n" + german,
        "\"Draft\" 2; by\tme\n\"two\nlines\",,\n\n" + plain,
        "\"An open quote\n" + plain,
        with(plain, "\n", "\n\n,,,\n"),
        ",," + with(plain, "\n", ",,\n,,"),
        with(quoted, ",", " ,\xC2\xA0"),
        with(with(plain, "species", "SPECIES"), "motive", " Motive "),
        "Notes," + with(plain, "\n", "\n\"a, \"\"b\"\"\r\nc\",") + "\n",
        with(plain, "-", "\xE2\x88\x92"),
    };
}

/// The weight in the first row, where the second holds `other`.
Result<float> weight_of(const std::string& cell, const std::string& other = "1",
                        std::string_view delimiter = "\t") {
    const std::string sheet = "species|motive|kind|level|weight|drift|toward\na|b|signed|0|\"" +
                              cell + "\"|0|0\na|c|signed|0|\"" + other + "\"|0|0\n";
    const Result<MotiveTable> table = parse_motives(with(sheet, "|", delimiter));
    if (!table) {
        return table.error();
    }
    return table->rows[0].motive.weight;
}

Result<MotiveTable> motives_with(std::string_view old_text, std::string_view new_text) {
    return parse_motives(with(motives, old_text, new_text), "m.csv");
}

Result<KnowledgeTable> lesson_with(const std::string& columns, const std::string& cells) {
    return parse_knowledge(
        "species,behavior,tags,motive,change," + columns + "\na,b,c,d,0," + cells, "k.csv");
}

Result<std::string> export_of(const std::vector<Lesson>& lessons) {
    KnowledgeTable table;
    table.add("human", lessons);
    return format_knowledge(table);
}

std::string random_name(Random& random, std::string_view letters) {
    std::string name;
    for (std::uint32_t i = random.below(5); i > 0; --i) {
        name += letters[random.below(static_cast<std::uint32_t>(letters.size()))];
    }
    return name + "é";
}

Lesson random_lesson(Random& random, int number) {
    constexpr std::uint32_t bits_of_one = 0x3F800000;
    Lesson lesson{
        .behavior = random_name(random, "=+-@'\"\t\r ,;a") + std::to_string(number),
        .tags = {random_name(random, "=+-@'\"#a"), "#1a2b3c4d"},
        .motive = random_name(random, "=+-@'\"\t\n ,;a"),
        .change = random.chance(0.5F) ? random.uniform(-2, 2) : 1.125F,
        .count = 1 + random.below(0xFFFFFFFF),
        .trust = std::bit_cast<float>(1 + random.below(bits_of_one)),
    };
    if (random.chance(0.5F)) {
        lesson.scope = LessonScope::example;
        lesson.at_least = random.chance(0.5F);
        lesson.sometimes = {random_name(random, "=+-@'\"") + "s"};
    }
    return lesson;
}

} // namespace sheets
} // namespace

TEST_CASE("motives are read however the sheet was saved", "[io]") {
    const std::vector<Motive> human{{"hunger", MotiveKind::satiable, 0.5F, 1, 0.01F, 1},
                                    {"pain", MotiveKind::signed_level, 0, 2, 0.05F, 0}};
    const std::vector<Motive> zombie{{"morality", MotiveKind::signed_level, -1, 0, 0, -1}};
    for (const std::string& form : sheets::forms_of(sheets::motives)) {
        CAPTURE(form);
        const Result<MotiveTable> table = parse_motives(form);
        REQUIRE(message_of(table) == "no error");
        CHECK(table->of("human").value() == human);
        CHECK(table->of("zombie").value() == zombie);
    }
    CHECK_ERROR(parse_motives(sheets::motives)->of("Human"), "did you mean 'human'?");
}

TEST_CASE("knowledge is read however the sheet was saved", "[io]") {
    const std::vector<Lesson> human{{"eat", {"bread", "baked"}, "hunger", -0.25F},
                                    {"eat", {"meat", "human"}, "morality", 2}};
    const std::vector<Lesson> zombie{{"eat", {"meat"}, "hunger", -0.3F}};
    for (const std::string& form : sheets::forms_of(sheets::knowledge)) {
        CAPTURE(form);
        const Result<KnowledgeTable> table = parse_knowledge(form);
        REQUIRE(message_of(table) == "no error");
        CHECK(table->of("human") == human);
        CHECK(table->of("zombie") == zombie);
        CHECK(table->of("elf").empty());
    }
}

TEST_CASE("optional columns are read in any order", "[io]") {
    const auto motives = parse_motives("Variation;Tier;toward;drift;weight;level;KIND;motive;"
                                       "species;urgent;version\n"
                                       "20%;Need;1;0;2;,5;SIGNED;Fear;Elf;0,6;1\n"
                                       ";;1;0;2;0;signed;joy;Elf\n");
    CHECK(motives->of("Elf").value() ==
          std::vector<Motive>{
              {"Fear", MotiveKind::signed_level, 0.5F, 2, 0, 1, Tier::need, 0.6F, 0.2F},
              {"joy", MotiveKind::signed_level, 0, 2, 0, 1}});

    const auto knowledge = parse_knowledge(
        "At least,sometimes,trust,count,scope,change,motive,tags,Behaviour,species\n"
        "TRUE,wet,0.5,3,Example,1,pain,\"a, b;a\nc\",touch,elf\n"
        ",,,,,1,pain,,'tis,elf\n");
    CHECK(knowledge->of("elf") ==
          std::vector<Lesson>{
              {"touch", {"a", "b", "c"}, "pain", 1, LessonScope::example, 3, 0.5F, true, {"wet"}},
              {"'tis", {}, "pain", 1}});
}

TEST_CASE("a sheet in a legacy encoding is refused, with the way to save it", "[io]") {
    const char* western = "b\x9Cuf \xE9";      // Windows-1252
    const char* russian = "\xE2\xEE\xEB\xEA";  // Windows-1251
    const char* japanese = "\x83\x5D\x83\x93"; // Shift JIS
    for (const char* species : {western, russian, japanese, "é\xE9"}) {
        CHECK_ERROR(sheets::motives_with("zombie", species),
                    "m.csv:4: the text is not UTF-8; save the sheet as UTF-8, which Excel calls "
                    "\"CSV UTF-8\"");
    }
    for (const char* species : {"bœuf é", "волк", "ゾン"}) {
        CHECK(sheets::motives_with("zombie", species)->rows[2].species == species);
    }
    CHECK_ERROR(sheets::motives_with("zombie", "é\xEF\xBF\xBD"), "row 4, column A (species): 'é");
}

TEST_CASE("numbers are read as spreadsheets show them", "[io]") {
    for (const char* half : {"+0.5", ".5", "0,500", "5E-01", "5,00e-1", "50%", "50,0\xC2\xA0%"}) {
        CAPTURE(half);
        CHECK(sheets::weight_of(half).value() == 0.5F);
    }
    for (const char* grouped : {"1,234.5", "1.234,5", "1 234,5", "1'234.5", "1,2345E+03"}) {
        CAPTURE(grouped);
        CHECK(sheets::weight_of(grouped).value() == 1234.5F);
    }
    for (const char* wrong : {"nan", "inf", "0x1", "1e", "-", ".", "1.2.3", "1 2", "01. Mai"}) {
        CHECK_ERROR(sheets::weight_of(wrong), "row 2, column E (weight): must be a number");
    }
    CHECK_ERROR(sheets::weight_of("1e999"), "must be from 0 to 1e12, not '1e999'");
    CHECK(sheets::motives_with("0.5", "(0.5)")->rows[0].motive.level == -0.5F);
}

TEST_CASE("a number with two readings needs evidence", "[io]") {
    CHECK_ERROR(sheets::weight_of("1,250"), "'1,250' is ambiguous: it could be 1.25 or 1250");
    CHECK_ERROR(sheets::weight_of("1.250", "1", ";"), "ambiguous");
    CHECK_ERROR(sheets::weight_of("1,250", "1", ","), "ambiguous");
    CHECK(sheets::weight_of("1.250", "1", ",").value() == 1.25F);
    CHECK(sheets::weight_of("1,250", "0,5").value() == 1.25F);
    CHECK(sheets::weight_of("1,250", "0.5").value() == 1250);
    CHECK(sheets::weight_of("0.125").value() == 0.125F);
    CHECK(sheets::lesson_with("trust", "\"1,000\"")->rows[0].lesson.trust == 1);
    CHECK_ERROR(sheets::motives_with("0.5", "\"1,000\""), "which is 1000 as the file's decimal");
}

TEST_CASE("a wrong header is named", "[io]") {
    using sheets::motives_with;
    CHECK_ERROR(motives_with("weight", "Wieght"),
                "m.csv: row 1, column E: unknown column 'Wieght'; did you mean 'weight'?");
    CHECK_ERROR(motives_with("toward", "toward,Level"), "column H (Level): repeats column D");
    CHECK_ERROR(motives_with("species,", ""), "row 1: the column 'species' is missing");
    CHECK_ERROR(motives_with("species,", "elf,joy,signed,0,1,0,0\nspecies,"),
                "row 1, column A (species): this looks like data, but the header is below");
    CHECK_ERROR(parse_motives(sheets::knowledge), "a table of knowledge, not of motives");
    CHECK_ERROR(parse_motives("\n"), "the file is empty");
    CHECK_ERROR(parse_motives("a,b\n1,2\n"), "row 1: there is no header");
    CHECK_ERROR(parse_motives("PK\x03\x04"), "save the sheet as CSV");
    CHECK_ERROR(sheets::lesson_with("mood,version", "x,2"),
                "column G (version): version 2 is newer");
    CHECK_ERROR(load_mind_table("no/such.csv"), "no/such.csv: cannot be read");
}

TEST_CASE("a wrong cell is named by row and column", "[io]") {
    using sheets::lesson_with;
    using sheets::motives_with;
    CHECK_ERROR(motives_with("0.5", "1.5"),
                "m.csv: row 2, column D (level): must be from -1 to 1, not '1.5'");
    CHECK_ERROR(motives_with("pain", ""), "row 3, column B (motive): the cell is empty");
    CHECK_ERROR(motives_with("satiable", "satable"), "did you mean 'satiable'?");
    CHECK_ERROR(motives_with("pain", "#REF!"), "a formula that failed");
    CHECK_ERROR(motives_with("pain", "\"pain"), "row 3, column B (motive): the quote");
    CHECK_ERROR(motives_with("0.5", "0,5"), "row 2, column H: '1' has no header");
    CHECK_ERROR(lesson_with("notes", "25,"), "'25' may be the decimals of a number");
    CHECK_ERROR(lesson_with("count", "1.5"), "column F (count): must be a whole number");
    CHECK_ERROR(lesson_with("trust", "0"), "column F (trust): must be above 0");
    CHECK_ERROR(lesson_with("at_least", "yes"), "column F (at_least): is only for examples");
    CHECK_ERROR(lesson_with("scope,sometimes", "example,1 2 3 4 5 6 7 8 9 a b d e f g h"),
                "column G (sometimes): 'h' is past the limit");
    // The line "sep=" is no row, and a cell of two lines is in one.
    CHECK_ERROR(parse_motives("sep=,\n\"a\nb\"\n\n" + sheets::with(sheets::motives, "0.5", "x")),
                "row 4, column D");
}

TEST_CASE("repeated and surplus rows are refused", "[io]") {
    CHECK_ERROR(sheets::motives_with("pain", "hunger"),
                "row 3, column B (motive): 'human' already has the motive 'hunger' in row 2");
    CHECK_ERROR(parse_knowledge(std::string(sheets::knowledge) + "human,eat,baked bread,hunger,1"),
                "row 5, column D (motive): row 2 already says");
    std::string sheet(sheets::motives);
    for (std::size_t i = 0; i < max_motives; ++i) {
        sheet += "elf,m" + std::to_string(i) + ",signed,0,1,0,0\n";
    }
    CHECK(parse_motives(sheet));
    CHECK_ERROR(parse_motives(sheet + "elf,more,signed,0,1,0,0"), "the limit of 16 motives");
}

TEST_CASE("exported text cannot turn into a formula", "[io]") {
    CHECK(sheets::export_of({{"=1+1", {"@a", "b"}, "x;-y", -0.3F}}).value() ==
          "\xEF\xBB\xBFspecies,behavior,tags,motive,change,scope,count,trust,at_least,sometimes,"
          "odds,delay,version\r\nhuman,'=1+1,'@a b,\"x;'-y\",-0.3,rule,1,1,no,,1,0,1\r\n");
}

TEST_CASE("knowledge that would not read back is not exported", "[io]") {
    using sheets::export_of;
    CHECK_ERROR(format_knowledge({{{"human", {"eat", {"raw meat"}, "hunger"}}}}),
                "row 2: the tag 'raw meat'");
    CHECK(has(export_of({{"eat", {"raw meat"}, "hunger"}}).value(),
              fmt::format(",#{:08x},", Tag("raw meat").value())));
    CHECK_ERROR(export_of({{"eat", {""}, "hunger"}}), "is empty");
    CHECK_ERROR(export_of({{"eat", {"a", "a"}, "hunger"}}), "twice");
    CHECK_ERROR(export_of({{"eat ", {}, "hunger"}}), "would lose a blank");
    CHECK_ERROR(export_of({{"eat", {}, "hunger", not_a_number}}), "change must be");
    CHECK_ERROR(export_of({{"eat", {}, "hunger"}, {"eat", {}, "hunger"}}), "row 2 already says");
    CHECK(parse_knowledge(export_of({}).value())->rows.empty());
}

TEST_CASE("exported knowledge reads back the same", "[io]") {
    Random random(7);
    // The shortest text of this float gives its neighbor if it is read by way of a double.
    std::vector<Lesson> lessons{{"eat", {}, "hunger", 7.038531e-26F}};
    for (int i = 0; i < 300; ++i) {
        lessons.push_back(sheets::random_lesson(random, i));
    }
    KnowledgeTable table;
    table.add("-elf", lessons);
    const std::string name = "wits-" + std::to_string(std::random_device()()) + ".csv";
    const std::string path = (std::filesystem::temp_directory_path() / name).string();
    REQUIRE(message_of(save_knowledge(table, path)) == "no error");
    CHECK(load_knowledge(path)->of("-elf") == lessons);
    CHECK(std::holds_alternative<KnowledgeTable>(load_mind_table(path).value()));
    std::filesystem::remove(path);
}
