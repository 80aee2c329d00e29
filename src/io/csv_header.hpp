#pragma once

#include "io/csv.hpp"

#include <wits/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Finds the header by the names of its columns. That settles the delimiter too, which counting
// characters cannot do in a file with a title or with decimal commas.

namespace wits::detail {

enum class CsvType : std::uint8_t { text, list, number };

struct CsvColumn {
    std::string_view name{};
    CsvType type = CsvType::text;
    bool is_required = false; ///< Then so are its cells, unless they are lists.
    std::string_view alias{};
};

struct CsvSchema {
    std::string_view kind{};
    std::span<const CsvColumn> columns{};
    int version = 1; ///< The highest that the column "version" may hold.
};

/// A row that may be the header, with one delimiter and one schema.
struct CsvHeaderMatch {
    CsvRecord record{};
    char delimiter = ',';
    const CsvSchema* schema = nullptr;
    std::size_t known = 0;   ///< The schema's columns that it has.
    bool is_complete = true; ///< Whether it has all the required ones.
};

/// The row that is most like a header. If it is not complete, the error is about that row.
CsvHeaderMatch find_csv_header(std::string_view text, std::string_view delimiters,
                               std::span<const CsvSchema> schemas);
Error no_csv_header(std::string_view text, std::span<const CsvSchema> schemas);

/// "at_least" for "At least".
std::string csv_heading_key(std::string_view heading);
bool is_heading_of(const CsvColumn& column, std::string_view key);
bool is_notes_heading(std::string_view heading);
std::vector<std::string_view> csv_column_names(const CsvSchema& schema, bool only_required);

} // namespace wits::detail
