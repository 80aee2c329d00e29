#include "io/csv_number.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <locale>
#include <sstream>
#include <string>

namespace wits::detail {
namespace {

bool skip_any_of(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return true;
        }
    }
    return false;
}

bool skip_number_space(std::string_view& text) {
    return skip_any_of(text, {" ", "\xC2\xA0", "\xE2\x80\xAF"});
}

/// Removes a sign, and says whether it was a minus: a hyphen, U+2212 or an en dash.
bool take_minus_sign(std::string_view& text) {
    return !skip_any_of(text, {"+"}) && skip_any_of(text, {"-", "\xE2\x88\x92", "\xE2\x80\x93"});
}

std::string_view take_digit_run(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// The digits before the decimal mark, which may be in groups of three.
std::string take_grouped_digits(std::string_view& text, char mark) {
    std::string digits(take_digit_run(text));
    if (digits.empty() || digits.size() > 3 || digits.front() == '0') {
        return digits;
    }
    while (true) {
        std::string_view rest = text;
        const bool has_separator =
            skip_number_space(rest) ||
            skip_any_of(rest, {mark == '.' ? "," : ".", "'", "\xE2\x80\x99"});
        const std::string_view group = take_digit_run(rest);
        if (!has_separator || group.size() != 3) {
            return digits;
        }
        digits += group;
        text = rest;
    }
}

std::optional<int> take_power_of_ten(std::string_view& text) {
    if (!skip_any_of(text, {"e", "E"})) {
        return 0;
    }
    const bool is_negative = take_minus_sign(text);
    const std::string_view digits = take_digit_run(text);
    short power = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), power).ec != std::errc()) {
        return std::nullopt;
    }
    return is_negative ? -power : power;
}

/// The number as C writes it, if the cell is one with this decimal mark.
std::optional<std::string> in_c_notation(std::string_view cell, char mark) {
    // The accounting formats put a negative number in brackets.
    const bool is_bracketed = cell.starts_with('(') && cell.ends_with(')');
    if (is_bracketed) {
        cell = cell.substr(1, cell.size() - 2);
    }
    const bool is_negative = is_bracketed || take_minus_sign(cell);
    const std::size_t size_before = cell.size();
    const std::string whole = take_grouped_digits(cell, mark);
    const bool is_grouped = size_before - cell.size() > whole.size();
    const bool has_mark = skip_any_of(cell, {std::string_view(&mark, 1)});
    const std::string_view fraction = has_mark ? take_digit_run(cell) : std::string_view();
    std::optional<int> power = is_grouped ? 0 : take_power_of_ten(cell);
    skip_number_space(cell);
    if (power && skip_any_of(cell, {"%"})) {
        *power -= 2;
    }
    if (!power || !cell.empty() || (whole.empty() && fraction.empty())) {
        return std::nullopt;
    }
    return fmt::format("{}0{}.{}0e{}", is_negative ? "-" : "", whole, fraction, *power);
}

/// A stream, since some standard libraries have no from_chars for floats. An overflow gives a value
/// beyond every range, so the stream's state is of no interest.
template <class Number>
Number from_c_notation(const std::string& text) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    Number value = 0;
    stream >> value;
    return value;
}

double value_for_range(const std::string& text, const NumberRange& range) {
    // Going by way of a double would round twice, and change the last bit of a few floats.
    return range.is_whole ? from_c_notation<double>(text)
                          : static_cast<double>(from_c_notation<float>(text));
}

bool is_in_number_range(double value, const NumberRange& range) {
    return value >= range.lowest && value <= range.highest &&
           (!range.is_whole || value == std::floor(value));
}

Error outside_number_range(std::string_view cell, const NumberRange& range,
                           std::string_view remark = "") {
    return {ErrorCode::bad_data,
            fmt::format("must be {}, not {}{}", range.wording, in_quotes(cell), remark)};
}

} // namespace

bool is_sheet_number(std::string_view cell) {
    return in_c_notation(cell, '.') || in_c_notation(cell, ',');
}

void DecimalMark::learn_from(std::string_view cell) {
    const bool reads_with_point = in_c_notation(cell, '.').has_value();
    const bool reads_with_comma = in_c_notation(cell, ',').has_value();
    has_seen_point_ = has_seen_point_ || (reads_with_point && !reads_with_comma);
    has_seen_comma_ = has_seen_comma_ || (reads_with_comma && !reads_with_point);
}

std::optional<char> DecimalMark::mark_for(std::string_view cell) const {
    if (has_seen_point_ != has_seen_comma_) {
        return has_seen_point_ ? '.' : ',';
    }
    const bool is_usual = usual_ && cell.find(*usual_) != std::string_view::npos;
    return is_usual && !has_seen_point_ ? usual_ : std::nullopt;
}

Result<double> DecimalMark::read(std::string_view cell, const NumberRange& range) const {
    const std::optional<std::string> with_point = in_c_notation(cell, '.');
    const std::optional<std::string> with_comma = in_c_notation(cell, ',');
    if (!with_point && !with_comma) {
        return Error(ErrorCode::bad_data, "must be a number, not " + in_quotes(cell));
    }
    if (!with_point || !with_comma || with_point == with_comma) {
        const double value = value_for_range(with_point ? *with_point : *with_comma, range);
        if (!is_in_number_range(value, range)) {
            return outside_number_range(cell, range);
        }
        return value;
    }

    if (const std::optional<char> mark = mark_for(cell)) {
        const double value = value_for_range(*mark == '.' ? *with_point : *with_comma, range);
        if (!is_in_number_range(value, range)) {
            return outside_number_range(
                cell, range,
                fmt::format(", which is {:g} as the file's decimal mark is '{}'", value, *mark));
        }
        return value;
    }

    const double one = value_for_range(*with_point, range);
    const double other = value_for_range(*with_comma, range);
    if (is_in_number_range(one, range) && is_in_number_range(other, range)) {
        return Error(ErrorCode::bad_data,
                     fmt::format("{} is ambiguous: it could be {:g} or {:g}; leave out the "
                                 "thousands separator, or add a 0 to the decimals",
                                 in_quotes(cell), std::min(one, other), std::max(one, other)));
    }
    for (const double value : {one, other}) {
        if (is_in_number_range(value, range)) {
            return value;
        }
    }
    return outside_number_range(cell, range);
}

} // namespace wits::detail
