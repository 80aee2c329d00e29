#pragma once

#include <wits/core/result.hpp>

#include <optional>
#include <string_view>

// Numbers as spreadsheets show them, in any locale. Nothing here depends on the program's own.

namespace wits::detail {

struct NumberRange {
    double lowest = 0;
    double highest = 0;
    const char* wording = ""; ///< It follows "must be".
    bool is_whole = false;    ///< If not, the number is rounded to a float.
};

bool is_sheet_number(std::string_view cell);

/// What the numbers of a file say about its decimal mark. Only the likes of "1,250" need that.
class DecimalMark {
public:
    /// `usual` is taken for a decimal mark if the file has no evidence against it.
    explicit DecimalMark(std::optional<char> usual = std::nullopt) : usual_(usual) {}

    void learn_from(std::string_view cell);

    /// An error has no place in its message.
    Result<double> read(std::string_view cell, const NumberRange& range) const;

private:
    std::optional<char> mark_for(std::string_view cell) const;

    std::optional<char> usual_;
    bool has_seen_point_ = false;
    bool has_seen_comma_ = false;
};

} // namespace wits::detail
