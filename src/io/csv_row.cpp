#include "io/csv_row.hpp"

#include "io/text.hpp"
#include "io/unicode.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace wits::detail {
namespace {

bool has_broken_character(std::string_view text) {
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const bool is_layout = character == '\t' || character == '\r' || character == '\n';
        if (character == replacement_character || (character < 0x20 && !is_layout)) {
            return true;
        }
    }
    return false;
}

bool is_failed_formula(std::string_view cell) {
    constexpr std::array<std::string_view, 9> results{
        "#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"};
    return std::find(results.begin(), results.end(), cell) != results.end();
}

} // namespace

void CsvRow::read_name(std::string_view column, std::string& value) {
    if (std::string text = text_in(column); !text.empty()) {
        value = std::move(text);
    }
}

void CsvRow::read_names(std::string_view column, std::size_t most,
                        std::vector<std::string>& value) {
    const std::string text = text_in(column);
    for (const std::string_view name : split_list(text)) {
        if (std::find(value.begin(), value.end(), name) != value.end()) {
            continue;
        }
        if (value.size() == most) {
            fail(column, fmt::format("{} is past the limit of {} here", in_quotes(name), most),
                 ErrorCode::over_limit);
            return;
        }
        value.emplace_back(name);
    }
}

void CsvRow::read_yes_or_no(std::string_view column, bool& value) {
    constexpr std::array<std::string_view, 6> answers{"yes", "no", "true", "false", "1", "0"};
    if (const std::optional<std::size_t> index = keyword_in(column, answers)) {
        value = *index % 2 == 0;
    }
}

void CsvRow::fail(std::string_view column, std::string_view message, ErrorCode code) {
    if (status_) {
        status_ = table_->error(*record_, table_->position_of(column).value_or(0), message, code);
    }
}

std::string CsvRow::text_in(std::string_view column) {
    const std::optional<std::size_t> position = table_->position_of(column);
    if (!position) {
        return {};
    }
    const CsvColumn& rules = *table_->column_at(*position);
    const std::string_view cell = record_->cell(*position);
    if (cell.empty() && rules.is_required && rules.type != CsvType::list) {
        fail(column, "the cell is empty, but needs a value");
    } else if (has_broken_character(cell)) {
        fail(column, in_quotes(cell) + " has a broken or a control character in it; type it "
                                       "again, and save as CSV UTF-8");
    } else if (is_failed_formula(cell)) {
        fail(column, in_quotes(cell) + " is the result of a formula that failed");
    }
    return without_formula_guards(cell);
}

std::optional<double> CsvRow::number_in(std::string_view column, const NumberRange& range) {
    const std::string text = text_in(column);
    if (text.empty()) {
        return std::nullopt;
    }
    const Result<double> number = table_->decimal_mark().read(text, range);
    if (!number) {
        fail(column, number.error().message());
        return std::nullopt;
    }
    return *number;
}

std::optional<std::size_t> CsvRow::keyword_in(std::string_view column,
                                              std::span<const std::string_view> keywords) {
    const std::string text = text_in(column);
    if (text.empty()) {
        return std::nullopt;
    }
    const std::string word = lower_case(text);
    const auto found = std::find(keywords.begin(), keywords.end(), word);
    if (found == keywords.end()) {
        fail(column, fmt::format("must be {} or {}, not {}{}",
                                 fmt::join(keywords.first(keywords.size() - 1), ", "),
                                 keywords.back(), in_quotes(text), suggestion_for(word, keywords)));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - keywords.begin());
}

} // namespace wits::detail
