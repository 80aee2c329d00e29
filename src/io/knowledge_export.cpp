#include <wits/io/mind_tables.hpp>

#include "io/csv.hpp"
#include "io/file.hpp"
#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits {
namespace {
namespace knowledge_export {

using detail::in_quotes;

Result<void> check_for_export(const Lesson& lesson) {
    for (const std::vector<std::string>* tags : {&lesson.tags, &lesson.sometimes}) {
        for (const std::string& tag : *tags) {
            if (detail::split_list(tag) != std::vector<std::string_view>{tag}) {
                return Error(ErrorCode::invalid_value,
                             fmt::format("the tag {} is empty, or has a blank, comma or semicolon "
                                         "in it",
                                         in_quotes(tag)));
            }
            if (std::count(tags->begin(), tags->end(), tag) > 1) {
                return Error(ErrorCode::invalid_value,
                             fmt::format("the tag {} is there twice", in_quotes(tag)));
            }
        }
    }
    return lesson.validate();
}

std::vector<std::string> headings() {
    return {"species", "behavior", "tags",      "motive", "change", "scope",  "count",
            "trust",   "at_least", "sometimes", "odds",   "delay",  "version"};
}

std::vector<std::string> cells_of(const KnowledgeTable::Row& row) {
    using detail::with_formula_guards;
    const Lesson& lesson = row.lesson;
    return {
        with_formula_guards(row.species),
        with_formula_guards(lesson.behavior),
        with_formula_guards(fmt::format("{}", fmt::join(lesson.tags, " "))),
        with_formula_guards(lesson.motive),
        fmt::format("{}", lesson.change),
        std::string(to_string(lesson.scope)),
        fmt::format("{}", lesson.count),
        fmt::format("{}", lesson.trust),
        lesson.at_least ? "yes" : "no",
        with_formula_guards(fmt::format("{}", fmt::join(lesson.sometimes, " "))),
        fmt::format("{}", lesson.odds),
        fmt::format("{}", lesson.delay),
        fmt::format("{}", mind_table_version),
    };
}

constexpr std::string_view export_name = "knowledge to export";

std::string export_place(std::size_t index) {
    return fmt::format("{}: row {}", export_name, index + 2);
}

/// Only the reader knows all that it refuses or tidies up, so it is asked.
Result<void> check_reads_back(std::string_view text, const KnowledgeTable& table) {
    const Result<KnowledgeTable> read = parse_knowledge(text, export_name);
    if (!read) {
        return Error(ErrorCode::invalid_value, read.error().message());
    }
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const KnowledgeTable::Row& row = table.rows[i];
        if (read->rows[i].species != row.species || read->rows[i].lesson != row.lesson) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("{}: one of {}, {} and {} would lose a blank or a line break",
                                     export_place(i), in_quotes(row.species),
                                     in_quotes(row.lesson.behavior), in_quotes(row.lesson.motive)));
        }
    }
    return {};
}

} // namespace knowledge_export
} // namespace

Result<std::string> format_knowledge(const KnowledgeTable& table) {
    // Without the mark, Excel does not take the file for UTF-8.
    std::string text = "\xEF\xBB\xBF";
    detail::append_csv_row(text, knowledge_export::headings());
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (auto valid = knowledge_export::check_for_export(table.rows[i].lesson); !valid) {
            return valid.error().within(knowledge_export::export_place(i));
        }
        detail::append_csv_row(text, knowledge_export::cells_of(table.rows[i]));
    }
    if (auto same = knowledge_export::check_reads_back(text, table); !same) {
        return same.error();
    }
    return text;
}

Result<void> save_knowledge(const KnowledgeTable& table, const std::string& path) {
    const Result<std::string> text = format_knowledge(table);
    return text ? detail::write_file(path, *text) : text.error().within(path);
}

} // namespace wits
