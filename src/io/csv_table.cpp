#include "io/csv_table.hpp"

#include "io/text.hpp"
#include "io/unicode.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

bool is_workbook(std::string_view bytes) {
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0");
}

bool is_only_digits(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

} // namespace

Result<CsvTable> CsvTable::parse(std::string_view contents, std::string_view name,
                                 std::span<const CsvSchema> schemas) {
    if (is_workbook(contents)) {
        return Error(ErrorCode::bad_data,
                     fmt::format("{}: is a workbook or a zip file; save the sheet as CSV", name));
    }
    std::string storage;
    const Result<std::string_view> decoded = decode_text(
        contents, name, storage, R"(save the sheet as UTF-8, which Excel calls "CSV UTF-8")");
    if (!decoded) {
        return decoded.error();
    }
    std::string_view text = *decoded;
    std::string delimiters = ",;\t|";
    if (const std::optional<char> declared = take_declared_delimiter(text)) {
        delimiters.insert(delimiters.begin(), *declared);
    }
    CsvHeaderMatch match = find_csv_header(text, delimiters, schemas);
    // One known word, such as "Species", is more likely a title.
    if (match.known < 2) {
        return no_csv_header(text, schemas).within(std::string(name));
    }

    CsvTable table(name, *match.schema, std::move(match.record), match.delimiter);
    std::vector<CsvRecord> titles;
    CsvReader reader(text, match.delimiter);
    while (std::optional<CsvRecord> record = reader.next()) {
        if (record->row < table.header_.row) {
            titles.push_back(std::move(*record));
        } else if (record->row > table.header_.row) {
            table.rows_.push_back(std::move(*record));
        }
    }
    table.learn_decimal_mark();
    if (auto valid = table.check(titles); !valid) {
        return valid.error();
    }
    std::erase_if(table.rows_, [&](const CsvRecord& row) { return table.has_only_notes(row); });
    return table;
}

CsvTable::CsvTable(std::string_view name, const CsvSchema& schema, CsvRecord header, char delimiter)
    : name_(name), schema_(&schema), header_(std::move(header)), delimiter_(delimiter),
      decimal_mark_(delimiter == ',' ? std::optional('.') : std::nullopt) {
    for (const std::string& heading : header_.cells) {
        const std::string key = csv_heading_key(heading);
        const auto is_it = [&](const CsvColumn& column) { return is_heading_of(column, key); };
        const auto found = std::find_if(schema.columns.begin(), schema.columns.end(), is_it);
        columns_.push_back(found == schema.columns.end() ? nullptr : &*found);
    }
}

std::optional<std::size_t> CsvTable::position_of(std::string_view column) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i] != nullptr && columns_[i]->name == column) {
            return i;
        }
    }
    return std::nullopt;
}

const CsvColumn* CsvTable::column_at(std::size_t position) const {
    return position < columns_.size() ? columns_[position] : nullptr;
}

std::string CsvTable::place_of(const CsvRecord& row) const {
    return fmt::format("{}: row {}", name_, row.row);
}

Error CsvTable::error(const CsvRecord& row, std::size_t position, std::string_view message,
                      ErrorCode code) const {
    const std::string_view heading = header_.cell(position);
    const bool is_named = column_at(position) != nullptr || is_notes_heading(heading);
    return {code,
            fmt::format("{}: row {}, column {}{}: {}", name_, row.row, column_letters(position),
                        is_named ? fmt::format(" ({})", heading) : "", message)};
}

void CsvTable::learn_decimal_mark() {
    for (const CsvRecord& row : rows_) {
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            if (column_at(i) != nullptr && column_at(i)->type == CsvType::number) {
                decimal_mark_.learn_from(without_formula_guards(row.cells[i]));
            }
        }
    }
}

Result<void> CsvTable::check(const std::vector<CsvRecord>& titles) const {
    // The version comes first, since a later one may well have other columns.
    if (auto valid = check_version(); !valid) {
        return valid;
    }
    if (auto valid = check_header(); !valid) {
        return valid;
    }
    // Sorting a whole sheet moves its header down, and the rows above would pass for a title.
    for (const CsvRecord& title : titles) {
        if (looks_like_data(title)) {
            return error(title, position_of(schema_->columns.front().name).value_or(0),
                         fmt::format("this looks like data, but the header is below it in row {}; "
                                     "move the header up",
                                     header_.row));
        }
    }
    for (const CsvRecord& row : rows_) {
        if (auto valid = check_shape(row); !valid) {
            return valid;
        }
    }
    return {};
}

Result<void> CsvTable::check_version() const {
    const std::optional<std::size_t> position = position_of("version");
    if (!position) {
        return {};
    }
    constexpr NumberRange versions{1, 999, "a whole number from 1 to 999", true};
    for (const CsvRecord& row : rows_) {
        // A row of the wrong shape may have another column's cell here.
        if (row.cell(*position).empty() || !check_shape(row)) {
            continue;
        }
        const Result<double> version = decimal_mark_.read(row.cell(*position), versions);
        if (!version) {
            return error(row, *position, version.error().message());
        }
        if (*version > schema_->version) {
            return error(row, *position,
                         fmt::format("version {:g} is newer than version {}, which this wits "
                                     "reads; upgrade wits",
                                     *version, schema_->version));
        }
    }
    return {};
}

Result<void> CsvTable::check_header() const {
    if (header_.fault) {
        return error(header_, header_.fault->column, header_.fault->message);
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const std::string& heading = header_.cells[i];
        if (columns_[i] != nullptr) {
            const std::size_t first = position_of(columns_[i]->name).value_or(i);
            if (first != i) {
                return error(header_, i, "repeats column " + column_letters(first));
            }
        } else if (!heading.empty() && !is_notes_heading(heading)) {
            const std::vector<std::string_view> names = csv_column_names(*schema_, false);
            std::string hint = suggestion_for(csv_heading_key(heading), names);
            if (hint.empty()) {
                hint = fmt::format("; name it 'notes' to have it ignored, or use one of {}",
                                   fmt::join(names, ", "));
            }
            return error(header_, i, "unknown column " + in_quotes(heading) + hint);
        }
    }
    for (const std::string_view name : csv_column_names(*schema_, true)) {
        if (!position_of(name)) {
            return Error(
                ErrorCode::bad_data,
                fmt::format("{}: row {}: the column '{}' is missing; a table of {} needs {}", name_,
                            header_.row, name, schema_->kind,
                            fmt::join(csv_column_names(*schema_, true), ", ")));
        }
    }
    return {};
}

Result<void> CsvTable::check_shape(const CsvRecord& row) const {
    if (row.fault) {
        return error(row, row.fault->column, row.fault->message);
    }
    const std::string delimiter = in_quotes({&delimiter_, 1});
    if (row.cells.size() == 1) {
        return error(row, 0,
                     fmt::format("the row has only the cell {}; separate cells by {}, as the "
                                 "header does",
                                 in_quotes(row.cells[0]), delimiter));
    }
    const bool may_have_split_number = delimiter_ == ',' && row.cells.size() > columns_.size();
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        const std::string& cell = row.cells[i];
        if (!cell.empty() && header_.cell(i).empty()) {
            return error(row, i,
                         fmt::format("{} has no header, so the row has too many cells; put quotes "
                                     "around a cell with {} in it, or name the column 'notes'",
                                     in_quotes(cell), delimiter));
        }
        // The decimals of a bare 0,25 would vanish in a column of notes.
        if (may_have_split_number && column_at(i) == nullptr && is_only_digits(cell)) {
            return error(row, i,
                         fmt::format("the row has too many cells, and {} may be the decimals of a "
                                     "number; use a decimal point, or put the number in quotes",
                                     in_quotes(cell)));
        }
    }
    return {};
}

bool CsvTable::has_only_notes(const CsvRecord& row) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i] != nullptr && !row.cell(i).empty()) {
            return false;
        }
    }
    return true;
}

bool CsvTable::looks_like_data(const CsvRecord& row) const {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const CsvColumn* column = columns_[i];
        if (column == nullptr || !column->is_required || column->type == CsvType::list) {
            continue;
        }
        const std::string_view cell = row.cell(i);
        if (cell.empty() || (column->type == CsvType::number && !is_sheet_number(cell))) {
            return false;
        }
    }
    return true;
}

} // namespace wits::detail
