#include "check_command.hpp"

#include "program.hpp"

#include <wits/io/goap_file.hpp>
#include <wits/io/mind_tables.hpp>
#include <wits/io/moving_ai.hpp>
#include <wits/mind/species.hpp>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <array>
#include <locale>
#include <set>

namespace tool {
namespace {

using namespace wits;

/// What a good file holds.
struct CheckReport {
    std::string summary;
    std::string json;
    MotiveTable motives{};
    KnowledgeTable knowledge{};
};

std::string json_text(std::string_view text) { return nlohmann::json(text).dump(); }

std::string json_list(const std::vector<std::string>& texts) {
    std::vector<std::string> items;
    items.reserve(texts.size());
    for (const std::string& text : texts) {
        items.push_back(json_text(text));
    }
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// -0 equals 0, so it must print the same.
std::string json_number(float number) { return number == 0 ? "0" : fmt::format("{}", number); }

std::string json_row(const MotiveTable::Row& row) {
    const Motive& motive = row.motive;
    return fmt::format(
        R"({{"species": {}, "motive": {}, "kind": "{}", "level": {}, "weight": {}, )"
        R"("drift": {}, "toward": {}, "tier": "{}", "urgent": {}, "variation": {}}})",
        json_text(row.species), json_text(motive.name), keyword_of(motive.kind),
        json_number(motive.level), json_number(motive.weight), json_number(motive.drift),
        json_number(motive.toward), keyword_of(motive.tier), json_number(motive.urgent),
        json_number(motive.variation));
}

std::string json_row(const KnowledgeTable::Row& row) {
    const Lesson& lesson = row.lesson;
    return fmt::format(R"({{"species": {}, "behavior": {}, "tags": {}, "motive": {}, )"
                       R"("change": {}, "scope": "{}", "count": {}, "trust": {}, )"
                       R"("at_least": {}, "sometimes": {}}})",
                       json_text(row.species), json_text(lesson.behavior), json_list(lesson.tags),
                       json_text(lesson.motive), json_number(lesson.change),
                       keyword_of(lesson.scope), lesson.count, json_number(lesson.trust),
                       lesson.at_least, json_list(lesson.sometimes));
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

template <class Table>
CheckReport report_on_table(std::string_view kind, const Table& table) {
    std::vector<std::string> rows;
    std::set<std::string_view> species;
    for (const auto& row : table.rows) {
        rows.push_back(json_row(row));
        species.insert(row.species);
    }
    return {
        fmt::format("{}, {} for {} species", kind, count_of(rows.size(), "row"), species.size()),
        fmt::format(R"({{"kind": "{}", "version": {}, "rows": [{}]}})", kind, mind_table_version,
                    fmt::join(rows, ", "))};
}

Result<CheckReport> check_table(const std::string& path) {
    const auto table = load_mind_table(path);
    if (!table) {
        return table.error();
    }
    if (const auto* motives = std::get_if<MotiveTable>(&*table)) {
        CheckReport report = report_on_table("motives", *motives);
        report.motives = *motives;
        return report;
    }
    CheckReport report = report_on_table("knowledge", std::get<KnowledgeTable>(*table));
    report.knowledge = std::get<KnowledgeTable>(*table);
    return report;
}

/// Whether each species of the knowledge is among the motives, and can have those instincts.
Result<void> check_together(const MotiveTable& motives, const KnowledgeTable& knowledge) {
    std::set<std::string_view> checked;
    for (const KnowledgeTable::Row& row : knowledge.rows) {
        if (!checked.insert(row.species).second) {
            continue;
        }
        const Result<std::vector<Motive>> its = motives.of(row.species);
        if (!its) {
            return its.error();
        }
        if (const auto built = Species::build({*its, knowledge.of(row.species)}); !built) {
            return built.error().within(row.species);
        }
    }
    return {};
}

Result<CheckReport> check_goap(const std::string& path) {
    const Result<GoapProblem> problem = load_goap(path);
    if (!problem) {
        return problem.error();
    }
    for (const std::string& warning : problem->warnings) {
        fmt::print(stderr, "wits: warning: {}\n", warning);
    }
    const std::size_t facts = problem->start.size();
    const std::size_t actions = problem->domain.description().actions.size();
    return CheckReport{
        fmt::format("GOAP problem, {} and {}", count_of(facts, "fact"),
                    count_of(actions, "action")),
        fmt::format(R"({{"kind": "goap", "facts": {}, "actions": {}}})", facts, actions)};
}

Result<CheckReport> check_map(const std::string& path) {
    const Result<Grid> grid = load_map(path);
    if (!grid) {
        return grid.error();
    }
    return CheckReport{fmt::format("map, {} x {}", grid->width(), grid->height()),
                       fmt::format(R"({{"kind": "map", "width": {}, "height": {}}})", grid->width(),
                                   grid->height())};
}

struct FileChecker {
    std::string_view extension;
    Result<CheckReport> (*check)(const std::string& path);
};

constexpr std::array file_checkers{
    FileChecker{".json", check_goap},
    FileChecker{".map", check_map},
};

Result<CheckReport> check_file(const std::string& path) {
    std::string lower = path;
    for (char& letter : lower) {
        letter = std::tolower(letter, std::locale::classic());
    }
    for (const FileChecker& checker : file_checkers) {
        if (lower.ends_with(checker.extension)) {
            return checker.check(path);
        }
    }
    // Spreadsheets save as .csv, .tsv, .txt and more.
    return check_table(path);
}

} // namespace

int run_check(const CheckArguments& arguments) {
    int status = 0;
    MotiveTable motives;
    std::vector<std::pair<std::string, KnowledgeTable>> knowledge;
    for (const std::string& path : arguments.files) {
        const Result<CheckReport> report = check_file(path);
        if (!report) {
            status = program::fail("wits", report.error().message());
            continue;
        }
        fmt::print("{}\n", arguments.json ? report->json : path + ": " + report->summary);
        // Of several tables of motives, which may be variants of one, the last counts.
        motives = report->motives.rows.empty() ? motives : report->motives;
        knowledge.emplace_back(path, report->knowledge);
    }
    for (const auto& [path, table] : knowledge) {
        if (const auto fits = check_together(motives, table); !motives.rows.empty() && !fits) {
            status = program::fail("wits", fits.error().within(path).message());
        }
    }
    return status;
}

} // namespace tool
