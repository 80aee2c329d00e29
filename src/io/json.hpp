#pragma once

#include "io/text.hpp"

#include <wits/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// A JSON value that knows where it stands, so that every reader's errors look alike.
struct Json {
    /// No file has an `expression`. It is the source text of an argument within one.
    enum class Type : std::uint8_t { null, boolean, number, string, array, object, expression };

    Type type = Type::null;
    bool truth = false;
    double number = 0;
    std::string text{};
    std::vector<Json> items{}; ///< Of an array or an object, in the order of the file.

    std::string key{};  ///< In its object.
    std::string path{}; ///< Such as "actions[2].cost". It is empty for the root.
    std::string_view file{};
    std::size_t line = 0;

    /// Null if this object has no such key.
    const Json* find(std::string_view wanted) const;

    bool is_scalar() const { return type != Type::array && type != Type::object; }

    /// Text has no quotes.
    std::string scalar_text() const;

    /// "file:line: path".
    std::string where() const;

    /// "file:line: path: message".
    std::string locate(std::string_view message) const;
    Error error(std::string_view message) const { return {ErrorCode::bad_data, locate(message)}; }

    Error over_limit(std::size_t limit, std::string_view what) const;

    /// An error that also shows what is there instead.
    Error expected(std::string_view what) const;

    /// An error unless this is an object with all the required keys, and no unknown ones.
    Result<void> check_keys(std::initializer_list<std::string_view> required,
                            std::initializer_list<std::string_view> optional) const;

    Result<std::int32_t> as_integer() const;
};

/// Takes the encodings that decode_text() does, comments and trailing commas. A repeated key is an
/// error. `file` must outlive the result.
Result<Json> parse_json(std::string_view contents, std::string_view file);

/// Counts the values of several files toward one limit.
struct JsonBudget {
    std::size_t limit = SIZE_MAX;
    std::size_t used = 0;
};

Result<Json> parse_json(std::string_view contents, std::string_view file, JsonBudget& budget);

} // namespace wits::detail
