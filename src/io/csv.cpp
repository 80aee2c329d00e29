#include "io/csv.hpp"

#include "io/text.hpp"

#include <algorithm>
#include <array>

namespace wits::detail {
namespace {

constexpr std::size_t max_sheet_columns = 16'384;

/// What cannot be seen in a cell. The longer ones come with pasted text: the no-break, narrow,
/// zero-width and ideographic spaces, and the byte order mark.
constexpr std::array<std::string_view, 10> cell_blanks{
    " ",        "\t",           "\r",           "\n",           "\x1A",
    "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xE3\x80\x80", "\xEF\xBB\xBF"};

std::size_t leading_cell_blank(std::string_view text) {
    for (const std::string_view blank : cell_blanks) {
        if (text.starts_with(blank)) {
            return blank.size();
        }
    }
    return 0;
}

std::size_t trailing_cell_blank(std::string_view text) {
    for (const std::string_view blank : cell_blanks) {
        if (text.ends_with(blank)) {
            return blank.size();
        }
    }
    return 0;
}

std::string_view trimmed_cell(std::string_view text) {
    while (const std::size_t size = leading_cell_blank(text)) {
        text.remove_prefix(size);
    }
    while (const std::size_t size = trailing_cell_blank(text)) {
        text.remove_suffix(size);
    }
    return text;
}

void skip_row_end(std::string_view& text) {
    // A CRLF that Windows wrote in text mode has gained a second CR.
    for (const std::string_view end : {"\r\r\n", "\r\n", "\r", "\n"}) {
        if (text.starts_with(end)) {
            text.remove_prefix(end.size());
            return;
        }
    }
}

/// Removes what follows an opening quote, with the closing one. It gives nothing if there is none.
std::optional<std::string> take_quoted_cell(std::string_view& text) {
    std::string cell;
    while (!text.empty()) {
        if (text.starts_with("\"\"") || text.starts_with("\r\n")) {
            text.remove_prefix(1);
        } else if (text.starts_with('"')) {
            text.remove_prefix(1);
            return cell;
        }
        cell += text.front();
        text.remove_prefix(1);
    }
    return std::nullopt;
}

void note_csv_fault(CsvRecord& record, const char* message) {
    if (!record.fault) {
        record.fault = {record.cells.size(), message};
    }
}

/// A spreadsheet that expects another delimiter ignores our quotes, and starts cells inside ours.
bool could_start_cell(std::string_view text, std::size_t at) {
    return at == 0 || std::string_view(";\t\r\n").find(text[at - 1]) != std::string_view::npos;
}

/// Blanks and quotes count since an import may drop them, and the apostrophe since it is the guard.
bool needs_formula_guard(char letter) {
    return std::string_view("=+-@\t\r\n \"'").find(letter) != std::string_view::npos;
}

} // namespace

std::optional<CsvRecord> CsvReader::next() {
    const auto is_filled = [](const std::string& cell) { return !cell.empty(); };
    while (!rest_.empty()) {
        CsvRecord record = take_record();
        if (record.fault || std::any_of(record.cells.begin(), record.cells.end(), is_filled)) {
            return record;
        }
    }
    return std::nullopt;
}

CsvRecord CsvReader::take_record() {
    CsvRecord record{.row = ++row_};
    while (true) {
        std::string cell = take_cell(record);
        if (record.cells.size() < max_sheet_columns) {
            record.cells.push_back(std::move(cell));
        } else if (!cell.empty()) {
            note_csv_fault(record, "the row has more cells than a spreadsheet has columns");
        }
        if (!rest_.starts_with(delimiter_)) {
            skip_row_end(rest_);
            return record;
        }
        rest_.remove_prefix(1);
    }
}

std::string CsvReader::take_cell(CsvRecord& record) {
    const std::size_t plain_size = cell_size(rest_);
    const std::string_view plain = trimmed_cell(rest_.substr(0, plain_size));
    if (plain.starts_with('"')) {
        std::string_view after = rest_.substr(rest_.find('"') + 1);
        const std::optional<std::string> quoted = take_quoted_cell(after);
        const std::size_t tail_size = cell_size(after);
        if (quoted && trimmed_cell(after.substr(0, tail_size)).empty()) {
            rest_ = after.substr(tail_size);
            return std::string(trimmed_cell(*quoted));
        }
        note_csv_fault(record, "the quote that opens the cell is not closed at the cell's end; "
                               "close it, and double any quote inside");
    }
    rest_.remove_prefix(plain_size);
    return std::string(plain);
}

std::size_t CsvReader::cell_size(std::string_view text) const {
    const std::array ends{delimiter_, '\r', '\n'};
    return std::min(text.find_first_of(ends.data(), 0, ends.size()), text.size());
}

std::optional<char> take_declared_delimiter(std::string_view& text) {
    const std::size_t size = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = text.substr(0, size);
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"')) {
        line = line.substr(1, line.size() - 2);
    }
    if (line.size() != 5 || !equals_ignoring_case(line.substr(0, 4), "sep=")) {
        return std::nullopt;
    }
    text.remove_prefix(size);
    skip_row_end(text);
    return line.back();
}

std::vector<std::string_view> split_list(std::string_view cell) {
    const auto separator_size = [](std::string_view text) -> std::size_t {
        return text.starts_with(',') || text.starts_with(';') ? 1 : leading_cell_blank(text);
    };
    std::vector<std::string_view> parts;
    while (!cell.empty()) {
        std::size_t size = 0;
        while (size < cell.size() && separator_size(cell.substr(size)) == 0) {
            ++size;
        }
        if (size > 0) {
            parts.push_back(cell.substr(0, size));
        }
        cell.remove_prefix(size + separator_size(cell.substr(size)));
    }
    return parts;
}

std::string column_letters(std::size_t column) {
    std::string letters;
    for (std::size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
    }
    return letters;
}

std::string with_formula_guards(std::string_view text) {
    std::string guarded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (could_start_cell(text, i) && needs_formula_guard(text[i])) {
            guarded += '\'';
        }
        guarded += text[i];
    }
    return guarded;
}

std::string without_formula_guards(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_guard = text[i] == '\'' && could_start_cell(text, i) && i + 1 < text.size() &&
                              needs_formula_guard(text[i + 1]);
        if (!is_guard) {
            plain += text[i];
        }
    }
    return plain;
}

void append_csv_row(std::string& text, const std::vector<std::string>& cells) {
    std::string_view delimiter;
    for (const std::string& cell : cells) {
        text += delimiter;
        delimiter = ",";
        if (cell.find_first_of(",;\t\r\n\"") == std::string::npos) {
            text += cell;
            continue;
        }
        text += '"';
        for (const char letter : cell) {
            text.append(letter == '"' ? 2 : 1, letter);
        }
        text += '"';
    }
    text += "\r\n";
}

} // namespace wits::detail
