#include "io/json_writer.hpp"

#include <nlohmann/json.hpp>

namespace wits::detail {

std::string json_line(const OrderedJson& value) {
    // nlohmann writes spaces only along with line breaks. A string's own breaks are escaped.
    std::string line;
    for (const char letter : value.dump(0, ' ', false, OrderedJson::error_handler_t::replace)) {
        if (letter != '\n') {
            line += letter;
        } else if (line.ends_with(',')) {
            line += ' ';
        }
    }
    return line;
}

std::string json_string(std::string_view text) { return json_line(text); }

OrderedJson json_value(std::string_view json) { return OrderedJson::parse(json); }

} // namespace wits::detail
