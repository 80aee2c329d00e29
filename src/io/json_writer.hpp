#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

// JSON output, for the schema and the programs. Only a source that builds a value needs the whole
// of <nlohmann/json.hpp>.

namespace wits::detail {

/// Its members keep the order in which they were added.
using OrderedJson = nlohmann::ordered_json;

/// On one line, with a space after each colon and comma. What is not UTF-8 becomes U+FFFD.
std::string json_line(const OrderedJson& value);

/// The text as a JSON string, in quotes.
std::string json_string(std::string_view text);

/// The value of JSON that wits itself wrote. Files go through parse_json(), which locates errors.
OrderedJson json_value(std::string_view json);

} // namespace wits::detail
