#include <wits/io/mind_tables.hpp>

#include "io/csv_row.hpp"
#include "io/file.hpp"
#include "io/slips.hpp"
#include "io/text.hpp"

#include <wits/core/detail/spelling.hpp>
#include <wits/mind/detail/tag_words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <tuple>

namespace wits {
namespace {
namespace mind_csv {

using detail::CsvColumn;
using detail::CsvRecord;
using detail::CsvRow;
using detail::CsvSchema;
using detail::CsvTable;
using detail::CsvType;
using detail::in_quotes;
using detail::NumberRange;

constexpr bool required = true;

constexpr auto motive_columns = std::to_array<CsvColumn>({
    {"species", CsvType::text, required},
    {"motive", CsvType::text, required},
    {"kind", CsvType::text},
    {"level", CsvType::number},
    {"weight", CsvType::number},
    {"drift", CsvType::number},
    {"toward", CsvType::number},
    {"tier", CsvType::text},
    {"urgent", CsvType::number},
    {"variation", CsvType::number},
    {"version", CsvType::number},
});

constexpr auto knowledge_columns = std::to_array<CsvColumn>({
    {"species", CsvType::text, required},
    {"behavior", CsvType::text, required, "behaviour"},
    {"tags", CsvType::list},
    {"motive", CsvType::text, required},
    {"change", CsvType::number, required},
    {"scope", CsvType::text},
    {"count", CsvType::number},
    {"trust", CsvType::number},
    {"at_least", CsvType::text},
    {"sometimes", CsvType::list},
    {"odds", CsvType::number},
    {"delay", CsvType::number},
    {"version", CsvType::number},
});

constexpr CsvSchema motive_schema{"motives", motive_columns, mind_table_version};
constexpr CsvSchema knowledge_schema{"knowledge", knowledge_columns, mind_table_version};
constexpr std::array schemas{motive_schema, knowledge_schema};

constexpr std::array<std::string_view, 2> kind_words{"satiable", "signed"};
constexpr std::array<std::string_view, 4> tier_words{"none", "need", "want", "desire"};
constexpr std::array<std::string_view, 2> scope_words{"rule", "example"};

// These repeat Motive::validate() and Lesson::validate(), which cannot name the column at fault.
constexpr NumberRange levels{-1, 1, "from -1 to 1"};
constexpr NumberRange amounts{0, math::largest_input, "from 0 to 1e12"};
constexpr NumberRange shares{0, 1, "from 0 to 1"};
constexpr NumberRange changes{-2, 2, "from -2 to 2"};
constexpr NumberRange trusts{std::numeric_limits<float>::denorm_min(), 1, "above 0 and at most 1"};
constexpr NumberRange counts{1, std::numeric_limits<std::uint32_t>::max(),
                             "a whole number from 1 to 4294967295", true};

MotiveTable::Row read_motive(CsvRow& cells) {
    MotiveTable::Row row;
    Motive& motive = row.motive;
    cells.read_name("species", row.species);
    cells.read_name("motive", motive.name);
    cells.read_keyword("kind", kind_words, motive.kind);
    cells.read_number("level", levels, motive.level);
    cells.read_number("weight", amounts, motive.weight);
    cells.read_number("drift", amounts, motive.drift);
    cells.read_number("toward", levels, motive.toward);
    cells.read_keyword("tier", tier_words, motive.tier);
    cells.read_number("urgent", levels, motive.urgent);
    cells.read_number("variation", shares, motive.variation);
    if (const Result<void> valid = motive.validate(); !valid) {
        cells.fail("motive", valid.error().message());
    }
    return row;
}

detail::Warnings slips_in(const MotiveTable& table) {
    detail::Warnings warnings;
    detail::Mentions species("species");
    detail::Mentions motives("motive");
    for (const MotiveTable::Row& row : table.rows) {
        species.add(row.species, row.place);
        motives.add(row.motive.name, row.place);
        if (const std::string slip = detail::slip_in_drift_of(row.motive, false);
            !slip.empty() && warnings.size() < 16) {
            warnings.push_back(row.place + ": " + slip);
        }
    }
    species.warn_of_twins(warnings);
    motives.warn_of_twins(warnings);
    return warnings;
}

detail::Warnings slips_in(const KnowledgeTable& table) {
    std::array names{detail::Mentions("species"), detail::Mentions("behavior"),
                     detail::Mentions("motive"), detail::Mentions("tag")};
    auto& [species, behaviors, motives, tags] = names;
    for (const KnowledgeTable::Row& row : table.rows) {
        species.add(row.species, row.place);
        behaviors.add(row.lesson.behavior, row.place);
        motives.add(row.lesson.motive, row.place);
        for (const std::string& tag : row.lesson.tags) {
            tags.add(tag, row.place);
        }
    }
    detail::Warnings warnings;
    for (const detail::Mentions& each : names) {
        each.warn_of_twins(warnings);
    }
    return warnings;
}

Result<MotiveTable> read_motives(const CsvTable& sheet) {
    MotiveTable table;
    std::map<std::string, std::map<std::string, std::size_t>> rows_by_species;
    for (const CsvRecord& record : sheet.rows()) {
        CsvRow cells(sheet, record);
        MotiveTable::Row row = read_motive(cells);
        row.place = sheet.place_of(record);
        auto& rows = rows_by_species[row.species];
        const auto [first, is_new] = rows.emplace(row.motive.name, record.row);
        if (!is_new) {
            cells.fail("motive",
                       fmt::format("{} already has the motive {} in row {}", in_quotes(row.species),
                                   in_quotes(row.motive.name), first->second));
        } else if (rows.size() > max_motives) {
            cells.fail("motive",
                       fmt::format("{} has more than the limit of {} motives",
                                   in_quotes(row.species), max_motives),
                       ErrorCode::over_limit);
        }
        if (!cells.status()) {
            return cells.status().error();
        }
        table.rows.push_back(std::move(row));
    }
    table.warnings = slips_in(table);
    return table;
}

KnowledgeTable::Row read_lesson(CsvRow& cells) {
    KnowledgeTable::Row row;
    Lesson& lesson = row.lesson;
    cells.read_name("species", row.species);
    cells.read_name("behavior", lesson.behavior);
    cells.read_names("tags", TagSet::capacity, lesson.tags);
    cells.read_name("motive", lesson.motive);
    cells.read_number("change", changes, lesson.change);
    cells.read_keyword("scope", scope_words, lesson.scope);
    cells.read_number("count", counts, lesson.count);
    cells.read_number("trust", trusts, lesson.trust);
    cells.read_yes_or_no("at_least", lesson.at_least);
    cells.read_names("sometimes", TagSet::capacity - lesson.tags.size(), lesson.sometimes);
    cells.read_number("odds", shares, lesson.odds);
    cells.read_number("delay", amounts, lesson.delay);
    if (lesson.scope == LessonScope::rule && (lesson.at_least || !lesson.sometimes.empty())) {
        cells.fail(lesson.at_least ? "at_least" : "sometimes",
                   "is only for examples; empty the cell, or set the scope to 'example'");
    }
    if (const Result<void> valid = lesson.validate(); !valid) {
        cells.fail("behavior", valid.error().message());
    }
    return row;
}

/// What two rows must not share.
auto subject_of(KnowledgeTable::Row row) {
    Lesson& lesson = row.lesson;
    std::sort(lesson.tags.begin(), lesson.tags.end());
    std::sort(lesson.sometimes.begin(), lesson.sometimes.end());
    return std::tuple(row.species, lesson.behavior, lesson.tags, lesson.sometimes, lesson.scope,
                      lesson.motive);
}

Result<KnowledgeTable> read_knowledge(const CsvTable& sheet) {
    KnowledgeTable table;
    std::map<decltype(subject_of({})), std::size_t> rows;
    for (const CsvRecord& record : sheet.rows()) {
        CsvRow cells(sheet, record);
        KnowledgeTable::Row row = read_lesson(cells);
        row.place = sheet.place_of(record);
        const auto [first, is_new] = rows.emplace(subject_of(row), record.row);
        if (!is_new) {
            cells.fail("motive", fmt::format("row {} already says how this behavior with these "
                                             "tags changes {}",
                                             first->second, in_quotes(row.lesson.motive)));
        }
        if (!cells.status()) {
            return cells.status().error();
        }
        table.rows.push_back(std::move(row));
    }
    table.warnings = slips_in(table);
    return table;
}

/// It tries both schemas, so that a mix-up of two files is named as that.
Result<CsvTable> parse_sheet(std::string_view contents, std::string_view name,
                             const CsvSchema& wanted) {
    Result<CsvTable> sheet = CsvTable::parse(contents, name, schemas);
    if (sheet && sheet->schema().kind != wanted.kind) {
        return Error(ErrorCode::bad_data,
                     fmt::format("{}: row {}: this is a table of {}, not of {}", name,
                                 sheet->header().row, sheet->schema().kind, wanted.kind));
    }
    return sheet;
}

template <class Table>
Result<std::variant<MotiveTable, KnowledgeTable>> as_either(Result<Table> table) {
    if (!table) {
        return table.error();
    }
    return std::variant<MotiveTable, KnowledgeTable>(std::move(*table));
}

} // namespace mind_csv
} // namespace

const char* to_string(MotiveKind kind) {
    return mind_csv::kind_words[static_cast<std::size_t>(kind)].data();
}

const char* to_string(Tier tier) {
    return mind_csv::tier_words[static_cast<std::size_t>(tier)].data();
}

const char* to_string(LessonScope scope) {
    return mind_csv::scope_words[static_cast<std::size_t>(scope)].data();
}

Result<std::vector<Motive>> MotiveTable::of(std::string_view species) const {
    std::vector<Motive> motives;
    std::vector<std::string_view> others;
    for (const Row& row : rows) {
        if (row.species == species) {
            motives.push_back(row.motive);
        } else {
            others.emplace_back(row.species);
        }
    }
    if (motives.empty()) {
        return Error(ErrorCode::not_found, "there are no motives for the species " +
                                               detail::in_quotes(species) +
                                               detail::suggestion_for(species, others));
    }
    return motives;
}

std::vector<Lesson> KnowledgeTable::of(std::string_view species) const {
    std::vector<Lesson> lessons;
    for (const Row& row : rows) {
        if (row.species == species) {
            lessons.push_back(row.lesson);
        }
    }
    return lessons;
}

void KnowledgeTable::add(std::string_view species, const std::vector<Lesson>& lessons) {
    // A copy, since `species` may point into a row that is about to move.
    const std::string name(species);
    for (const Lesson& lesson : lessons) {
        Lesson& added = rows.emplace_back(Row{name, lesson}).lesson;
        for (std::vector<std::string>* tags : {&added.tags, &added.sometimes}) {
            for (std::string& tag : *tags) {
                const bool fits =
                    tag.empty() || detail::split_list(tag) == std::vector<std::string_view>{tag};
                tag = fits ? tag : detail::hash_word_for(tag);
            }
        }
    }
}

Result<MotiveTable> parse_motives(std::string_view contents, std::string_view name) {
    const auto sheet = mind_csv::parse_sheet(contents, name, mind_csv::motive_schema);
    return sheet ? mind_csv::read_motives(*sheet) : sheet.error();
}

Result<MotiveTable> load_motives(const std::string& path) {
    const auto contents = detail::read_file(path);
    return contents ? parse_motives(*contents, path) : contents.error();
}

Result<KnowledgeTable> parse_knowledge(std::string_view contents, std::string_view name) {
    const auto sheet = mind_csv::parse_sheet(contents, name, mind_csv::knowledge_schema);
    return sheet ? mind_csv::read_knowledge(*sheet) : sheet.error();
}

Result<KnowledgeTable> load_knowledge(const std::string& path) {
    const auto contents = detail::read_file(path);
    return contents ? parse_knowledge(*contents, path) : contents.error();
}

Result<std::variant<MotiveTable, KnowledgeTable>> load_mind_table(const std::string& path) {
    const auto contents = detail::read_file(path);
    if (!contents) {
        return contents.error();
    }
    const auto sheet = detail::CsvTable::parse(*contents, path, mind_csv::schemas);
    if (!sheet) {
        return sheet.error();
    }
    if (sheet->schema().kind == mind_csv::motive_schema.kind) {
        return mind_csv::as_either(mind_csv::read_motives(*sheet));
    }
    return mind_csv::as_either(mind_csv::read_knowledge(*sheet));
}

} // namespace wits
