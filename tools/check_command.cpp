#include "check_command.hpp"

#include "archetype_loading.hpp"
#include "io/archetype/limits.hpp"
#include "io/file.hpp"
#include "io/json.hpp"
#include "io/json_writer.hpp"
#include "io/slips.hpp"
#include "io/text.hpp"
#include "program.hpp"

#include <wits/agent/save.hpp>
#include <wits/debug/recorder.hpp>
#include <wits/io/goap_file.hpp>
#include <wits/io/mind_tables.hpp>
#include <wits/io/moving_ai.hpp>
#include <wits/io/station_file.hpp>
#include <wits/mind/species.hpp>
#include <wits/nav/navmesh.hpp>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <array>
#include <locale>
#include <set>

namespace tool {
namespace {

using namespace wits;
using detail::OrderedJson;

/// What a good file holds.
struct CheckReport {
    std::string summary;
    OrderedJson json;
    MotiveTable motives{};
    KnowledgeTable knowledge{};
    std::vector<std::string> has_motives{};    ///< Of a table or an archetype.
    std::vector<std::string> served_motives{}; ///< Those that its stations change.
};

/// With the digits of the float, as nlohmann would print those of the nearest double: 0.1 and not
/// 0.10000000149011612. -0 equals 0, so it must print the same.
OrderedJson json_number(float number) {
    return detail::json_value(number == 0 ? "0" : fmt::format("{}", number));
}

OrderedJson json_row(const MotiveTable::Row& row) {
    const Motive& motive = row.motive;
    return {{"species", row.species},
            {"motive", motive.name},
            {"kind", to_string(motive.kind)},
            {"level", json_number(motive.level)},
            {"weight", json_number(motive.weight)},
            {"drift", json_number(motive.drift)},
            {"toward", json_number(motive.toward)},
            {"tier", to_string(motive.tier)},
            {"urgent", json_number(motive.urgent)},
            {"variation", json_number(motive.variation)}};
}

OrderedJson json_row(const KnowledgeTable::Row& row) {
    const Lesson& lesson = row.lesson;
    return {{"species", row.species},
            {"behavior", lesson.behavior},
            {"tags", lesson.tags},
            {"motive", lesson.motive},
            {"change", json_number(lesson.change)},
            {"scope", to_string(lesson.scope)},
            {"count", lesson.count},
            {"trust", json_number(lesson.trust)},
            {"at_least", lesson.at_least},
            {"sometimes", lesson.sometimes},
            {"odds", json_number(lesson.odds)},
            {"delay", json_number(lesson.delay)}};
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

template <class Table>
CheckReport report_on_table(std::string_view kind, const Table& table) {
    for (const std::string& warning : table.warnings) {
        print_warning(warning);
    }
    OrderedJson rows = OrderedJson::array();
    std::set<std::string_view> species;
    for (const auto& row : table.rows) {
        rows.push_back(json_row(row));
        species.insert(row.species);
    }
    return {
        fmt::format("{}, {} for {} species", kind, count_of(rows.size(), "row"), species.size()),
        {{"kind", kind}, {"version", mind_table_version}, {"rows", rows}}};
}

Result<CheckReport> check_table(const std::string& path) {
    const auto table = load_mind_table(path);
    if (!table) {
        return table.error();
    }
    if (const auto* motives = std::get_if<MotiveTable>(&*table)) {
        CheckReport report = report_on_table("motives", *motives);
        report.motives = *motives;
        for (const MotiveTable::Row& row : motives->rows) {
            report.has_motives.push_back(row.motive.name);
        }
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
        print_warning(warning);
    }
    if (!problem->hopeless.empty()) {
        print_warning(problem->hopeless);
    }
    const std::size_t facts = problem->start.size();
    const std::size_t actions = problem->domain.description().actions.size();
    return CheckReport{fmt::format("GOAP problem, {} and {}", count_of(facts, "fact"),
                                   count_of(actions, "action")),
                       {{"kind", "goap"}, {"facts", facts}, {"actions", actions}}};
}

Result<CheckReport> check_map(const std::string& path) {
    const Result<Grid> grid = load_map(path);
    if (!grid) {
        return grid.error();
    }
    return CheckReport{fmt::format("map, {} x {}", grid->width(), grid->height()),
                       {{"kind", "map"}, {"width", grid->width()}, {"height", grid->height()}}};
}

/// NAME.map.scen goes with NAME.map, unless a map came before it.
Result<CheckReport> check_scenarios(const std::string& path, const std::string& earlier_map) {
    const std::string stem = path.substr(0, path.rfind('.'));
    const std::string own_map = detail::lower_case(stem).ends_with(".map") ? stem : stem + ".map";
    const Result<Grid> grid = load_map(earlier_map.empty() ? own_map : earlier_map);
    if (!grid) {
        return grid.error().within(path + ": needs its map, beside it or named before it");
    }
    const Result<std::vector<Scenario>> rows = load_scenarios(path, *grid);
    if (!rows) {
        return rows.error();
    }
    return CheckReport{count_of(rows->size(), "scenario"),
                       {{"kind", "scenarios"}, {"rows", rows->size()}}};
}

Result<CheckReport> check_save(const std::string& path, std::string_view contents) {
    const Result<SaveInfo> info = inspect_save(std::as_bytes(std::span(contents)));
    if (!info) {
        return info.error().within(path);
    }
    const std::string kind = info->is_one_agent ? "agent save" : "save";
    return CheckReport{
        fmt::format("{}, {} ({})", kind, count_of(info->agents, "agent"),
                    fmt::join(info->archetypes, ", ")),
        {{"kind", kind}, {"agents", info->agents}, {"archetypes", info->archetypes}}};
}

Result<CheckReport> check_navmesh(const std::string& path, std::string_view contents) {
    const Result<NavMesh> mesh = NavMesh::load(std::as_bytes(std::span(contents)));
    if (!mesh) {
        return mesh.error().within(path);
    }
    const std::string_view up = mesh->up() == UpAxis::y ? "y" : "z";
    return CheckReport{fmt::format("navmesh, with {} up", up), {{"kind", "navmesh"}, {"up", up}}};
}

Result<CheckReport> check_recording(const std::string& path, std::string_view contents) {
    const Result<InspectorPage> page = make_inspector_page(std::as_bytes(std::span(contents)));
    if (!page) {
        return page.error().within(path);
    }
    if (page->is_cut) {
        print_warning(path + ": is cut short or damaged");
    }
    return CheckReport{"recording, " + count_of(page->frames, "frame"),
                       {{"kind", "recording"}, {"frames", page->frames}}};
}

Result<CheckReport> check_archetype(const std::string& path, const CheckArguments& arguments) {
    const Result<ArchetypeFile> file = load_for_tool(path, arguments.schema);
    if (!file) {
        return file.error();
    }
    const std::string& name = file->archetype.name();
    CheckReport report{fmt::format("archetype {}, from {}", detail::in_quotes(name),
                                   count_of(file->files.size(), "file")),
                       {{"kind", "archetype"},
                        {"name", name},
                        {"files", file->files},
                        {"warnings", file->warnings}}};
    if (const Species* species = file->archetype.species()) {
        for (const Motive& motive : species->motives()) {
            report.has_motives.push_back(motive.name);
        }
    }
    return report;
}

Result<CheckReport> check_stations(const std::string& path, std::string_view contents) {
    const Result<StationFile> file = parse_stations(contents, path);
    if (!file) {
        return file.error();
    }
    for (const std::string& warning : file->warnings) {
        print_warning(warning);
    }
    CheckReport report{count_of(file->stations.size(), "station"),
                       {{"kind", "stations"}, {"stations", file->stations.size()}}};
    for (const Station& station : file->stations) {
        for (const Offer& offer : station.offers) {
            for (const MotiveChange& change : offer.changes) {
                report.served_motives.push_back(change.motive);
            }
        }
    }
    return report;
}

/// Of a motive that a station changes, and that none of the characters or tables has.
void warn_of_unserved(const detail::Mentions& served, const detail::Mentions& had) {
    detail::Warnings warnings;
    detail::Mentions all = had;
    all.add_all(served);
    if (!had.empty() && !served.empty()) {
        all.warn_of_twins(warnings);
        served.warn_of_strangers(had, "belongs to none of these characters", warnings);
    }
    for (const std::string& warning : warnings) {
        print_warning(warning);
    }
}

/// The keys tell what it is.
Result<CheckReport> check_json(const std::string& path, std::string_view contents,
                               const CheckArguments& arguments) {
    detail::JsonBudget budget{detail::limits::values};
    const Result<detail::Json> root = detail::parse_json(contents, path, budget);
    if (!root) {
        return root.error();
    }
    const auto has = [&](const char* key) { return root->find(key) != nullptr; };
    const bool is_character =
        has("behavior") || has("trees") || has("extends") || has("sight") || has("movement");
    if ((has("goal") || has("actions")) && !is_character) {
        return check_goap(path);
    }
    if (has("stations") && !is_character) {
        return check_stations(path, contents);
    }
    if (has("x-wits")) {
        const Result<Registry> names = Registry::from_schema(contents, path);
        return names ? Result<CheckReport>(CheckReport{"schema", {{"kind", "schema"}}})
                     : names.error();
    }
    return check_archetype(path, arguments);
}

Result<CheckReport> check_file(const std::string& path, const CheckArguments& arguments,
                               std::string& latest_map) {
    const std::string lower = detail::lower_case(path);
    if (lower.ends_with(".map")) {
        latest_map = path;
        return check_map(path);
    }
    if (lower.ends_with(".scen")) {
        return check_scenarios(path, latest_map);
    }
    const bool is_json =
        lower.ends_with(".json") || lower.ends_with(".jsonc") || lower.ends_with(".wits");
    const Result<std::string> contents =
        detail::read_file(path, is_json ? detail::limits::bytes : detail::max_file_size);
    if (!contents) {
        return contents.error();
    }
    if (lower.ends_with(".sav") || contents->starts_with("WITSSAVE")) {
        return check_save(path, *contents);
    }
    if (lower.ends_with(".navmesh") || contents->starts_with("WITSMESH")) {
        return check_navmesh(path, *contents);
    }
    if (lower.ends_with(".rec") || contents->starts_with("\x1F\x8B")) {
        return check_recording(path, *contents);
    }
    // Spreadsheets save as .csv, .tsv, .txt and more.
    return is_json ? check_json(path, *contents, arguments) : check_table(path);
}

} // namespace

int run_check(const CheckArguments& arguments) {
    int status = 0;
    std::string latest_map;
    MotiveTable motives;
    std::vector<std::pair<std::string, KnowledgeTable>> knowledge;
    detail::Mentions had("motive");
    detail::Mentions served("motive");
    for (const std::string& path : arguments.files) {
        const Result<CheckReport> report = check_file(path, arguments, latest_map);
        if (!report) {
            status = program::fail("wits", report.error().message());
            continue;
        }
        fmt::print("{}\n", arguments.json ? detail::json_line(report->json)
                                          : path + ": " + report->summary);
        // Of several tables of motives, which may be variants of one, the last counts.
        motives = report->motives.rows.empty() ? motives : report->motives;
        knowledge.emplace_back(path, report->knowledge);
        for (const std::string& motive : report->has_motives) {
            had.add(motive, path);
        }
        for (const std::string& motive : report->served_motives) {
            served.add(motive, path);
        }
    }
    warn_of_unserved(served, had);
    for (const auto& [path, table] : knowledge) {
        if (const auto fits = check_together(motives, table); !motives.rows.empty() && !fits) {
            status = program::fail("wits", fits.error().within(path).message());
        }
    }
    return status;
}

} // namespace tool
