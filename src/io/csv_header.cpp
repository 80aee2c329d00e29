#include "io/csv_header.hpp"

#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits::detail {
namespace {

CsvHeaderMatch match_csv_header(const std::vector<std::string>& keys, const CsvSchema& schema) {
    CsvHeaderMatch match{.schema = &schema};
    for (const CsvColumn& column : schema.columns) {
        const auto names_it = [&](const std::string& key) { return is_heading_of(column, key); };
        if (std::any_of(keys.begin(), keys.end(), names_it)) {
            ++match.known;
        } else if (column.is_required) {
            match.is_complete = false;
        }
    }
    return match;
}

/// One schema's required columns may all be among another's, or in a title, so the number of known
/// ones decides.
bool is_better(const CsvHeaderMatch& a, const CsvHeaderMatch& b) {
    return std::pair(a.known, a.is_complete) > std::pair(b.known, b.is_complete);
}

CsvHeaderMatch best_match_of(const std::vector<std::string>& keys,
                             std::span<const CsvSchema> schemas) {
    CsvHeaderMatch best{.is_complete = false};
    for (const CsvSchema& schema : schemas) {
        const CsvHeaderMatch match = match_csv_header(keys, schema);
        best = is_better(match, best) ? match : best;
    }
    return best;
}

} // namespace

std::string csv_heading_key(std::string_view heading) {
    std::string key = lower_case(heading);
    std::replace(key.begin(), key.end(), ' ', '_');
    std::replace(key.begin(), key.end(), '-', '_');
    return key;
}

bool is_notes_heading(std::string_view heading) {
    const std::string key = csv_heading_key(heading);
    return key == "note" || key == "notes" || key == "comment" || key == "comments" ||
           key == "remark" || key == "remarks";
}

bool is_heading_of(const CsvColumn& column, std::string_view key) {
    return !key.empty() && (key == column.name || key == column.alias);
}

std::vector<std::string_view> csv_column_names(const CsvSchema& schema, bool only_required) {
    std::vector<std::string_view> names;
    for (const CsvColumn& column : schema.columns) {
        if (column.is_required || !only_required) {
            names.push_back(column.name);
        }
    }
    return names;
}

CsvHeaderMatch find_csv_header(std::string_view text, std::string_view delimiters,
                               std::span<const CsvSchema> schemas) {
    constexpr int most_title_rows = 1000;
    constexpr std::size_t beyond_any_title = 5; // Known columns.
    CsvHeaderMatch best{.is_complete = false};
    for (const char delimiter : delimiters) {
        CsvReader reader(text, delimiter);
        std::optional<CsvRecord> record = reader.next();
        for (int i = 0; record && i <= most_title_rows; ++i, record = reader.next()) {
            std::vector<std::string> keys;
            for (const std::string& cell : record->cells) {
                keys.push_back(csv_heading_key(cell));
            }
            const CsvHeaderMatch match = best_match_of(keys, schemas);
            if (is_better(match, best)) {
                best = match;
                best.record = *record;
                best.delimiter = delimiter;
            }
            if (best.is_complete && best.known >= beyond_any_title) {
                return best;
            }
        }
    }
    return best;
}

Error no_csv_header(std::string_view text, std::span<const CsvSchema> schemas) {
    const std::optional<CsvRecord> first = CsvReader(text, ',').next();
    std::string message = first
                              ? fmt::format("row {}: there is no header here or below", first->row)
                              : "the file is empty";
    for (const CsvSchema& schema : schemas) {
        message += fmt::format("; a table of {} has the columns {}", schema.kind,
                               fmt::join(csv_column_names(schema, true), ", "));
    }
    return {ErrorCode::bad_data, message};
}

} // namespace wits::detail
