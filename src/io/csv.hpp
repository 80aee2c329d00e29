#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The syntax of CSV: rows, cells and quotes. csv_table.hpp gives them a meaning.

namespace wits::detail {

struct CsvRecord {
    struct Fault {
        std::size_t column = 0;
        const char* message = "";
    };

    std::size_t row = 0;              ///< From 1, as a spreadsheet counts them.
    std::vector<std::string> cells{}; ///< With no quotes around them and no blanks at their ends.
    /// The first mistake of syntax. It is kept for later, since it does no harm in a title.
    std::optional<Fault> fault{};

    /// It is empty beyond the end of the row.
    std::string_view cell(std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
};

/// Goes through the rows that are not blank, whichever way they end.
class CsvReader {
public:
    CsvReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

    std::optional<CsvRecord> next();
    char delimiter() const { return delimiter_; }

private:
    CsvRecord take_record();
    std::string take_cell(CsvRecord& record);
    std::size_t cell_size(std::string_view text) const;

    std::string_view rest_;
    char delimiter_;
    std::size_t row_ = 0;
};

/// Removes a first line such as "sep=;", which Excel obeys and hides, and gives its delimiter.
std::optional<char> take_declared_delimiter(std::string_view& text);

/// The parts of a cell between blanks, commas and semicolons.
std::vector<std::string_view> split_list(std::string_view cell);

/// "A" for 0, and "AA" for 26.
std::string column_letters(std::size_t column);

/// Puts an apostrophe wherever a spreadsheet could see the start of a formula.
std::string with_formula_guards(std::string_view text);
std::string without_formula_guards(std::string_view text);

/// Adds a row with commas, and with quotes where they are needed.
void append_csv_row(std::string& text, const std::vector<std::string>& cells);

} // namespace wits::detail
