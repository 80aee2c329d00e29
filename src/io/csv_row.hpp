#pragma once

#include "io/csv_table.hpp"

#include <wits/core/result.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// Reads the cells of one row by their columns' names. An empty cell leaves `value` as it is. The
/// first error is kept, so that a caller reads all cells and then looks at status() once.
class CsvRow {
public:
    CsvRow(const CsvTable& table, const CsvRecord& record) : table_(&table), record_(&record) {}

    void read_name(std::string_view column, std::string& value);
    /// A repeated name counts once, and more than `most` is an error.
    void read_names(std::string_view column, std::size_t most, std::vector<std::string>& value);

    template <class Number>
    void read_number(std::string_view column, const NumberRange& range, Number& value) {
        if (const std::optional<double> number = number_in(column, range)) {
            value = static_cast<Number>(*number);
        }
    }

    /// `keywords` are in the order of the enum's values.
    template <class Enum>
    void read_keyword(std::string_view column, std::span<const std::string_view> keywords,
                      Enum& value) {
        if (const std::optional<std::size_t> index = keyword_in(column, keywords)) {
            value = static_cast<Enum>(*index);
        }
    }

    void read_yes_or_no(std::string_view column, bool& value);

    void fail(std::string_view column, std::string_view message,
              ErrorCode code = ErrorCode::bad_data);
    const Result<void>& status() const { return status_; }

private:
    std::string text_in(std::string_view column);
    std::optional<double> number_in(std::string_view column, const NumberRange& range);
    std::optional<std::size_t> keyword_in(std::string_view column,
                                          std::span<const std::string_view> keywords);

    const CsvTable* table_;
    const CsvRecord* record_;
    Result<void> status_;
};

} // namespace wits::detail
