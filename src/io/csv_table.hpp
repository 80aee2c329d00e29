#pragma once

#include "io/csv.hpp"
#include "io/csv_header.hpp"
#include "io/csv_number.hpp"

#include <wits/core/result.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A saved spreadsheet whose header and rows have the right shape. csv_row.hpp reads its cells.

namespace wits::detail {

class CsvTable {
public:
    /// Takes the one of `schemas` that the header fits best. They and `name` must outlive it.
    static Result<CsvTable> parse(std::string_view contents, std::string_view name,
                                  std::span<const CsvSchema> schemas);

    const CsvSchema& schema() const { return *schema_; }
    const CsvRecord& header() const { return header_; }
    const std::vector<CsvRecord>& rows() const { return rows_; }
    const DecimalMark& decimal_mark() const { return decimal_mark_; }

    /// Where the column with this name in the schema is, if the file has it.
    std::optional<std::size_t> position_of(std::string_view column) const;
    /// It is null for notes, and for a column with no name.
    const CsvColumn* column_at(std::size_t position) const;

    /// "name: row 3".
    std::string place_of(const CsvRecord& row) const;

    /// "name: row 3, column D (level): message".
    Error error(const CsvRecord& row, std::size_t position, std::string_view message,
                ErrorCode code = ErrorCode::bad_data) const;

private:
    CsvTable(std::string_view name, const CsvSchema& schema, CsvRecord header, char delimiter);

    void learn_decimal_mark();
    Result<void> check(const std::vector<CsvRecord>& titles) const;
    Result<void> check_version() const;
    Result<void> check_header() const;
    Result<void> check_shape(const CsvRecord& row) const;
    bool has_only_notes(const CsvRecord& row) const;
    bool looks_like_data(const CsvRecord& row) const;

    std::string_view name_;
    const CsvSchema* schema_;
    CsvRecord header_;
    char delimiter_;
    std::vector<const CsvColumn*> columns_; ///< One for each cell of the header.
    std::vector<CsvRecord> rows_;
    DecimalMark decimal_mark_;
};

} // namespace wits::detail
